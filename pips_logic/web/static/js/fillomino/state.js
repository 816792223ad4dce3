// The Fillomino: a table of givens with 0 for a blank, and the largest number or null.

import { MAX_SIDE } from "../cells.js";
import { Store } from "../store.js";

export const BLANK = 0;
const MAX_NUMBER = MAX_SIDE * MAX_SIDE;

const SAMPLE = [
  [0, 3, 0, 0, 3, 3, 0],
  [0, 4, 0, 0, 1, 2, 5],
  [2, 4, 0, 2, 0, 0, 5],
  [0, 0, 0, 2, 0, 0, 0],
  [4, 0, 0, 4, 0, 2, 5],
  [1, 3, 2, 0, 0, 6, 0],
  [0, 3, 1, 0, 0, 1, 0],
];

export const store = new Store("fillomino", { grid: SAMPLE, max: null });

export const asLink = (grid) => grid.map((row) => row.join(".")).join("_");

/** The grid that `asLink` wrote, or null if that is not what `text` is. */
export function fromLink(text) {
  const grid = text.split("_").map((row) => row.split("."));
  const isNumber = (digits) => /^\d+$/.test(digits) && digits <= MAX_NUMBER;
  const isRow = (row) =>
    row.length === grid[0].length && row.length <= MAX_SIDE && row.every(isNumber);
  return grid.length <= MAX_SIDE && grid.every(isRow) ? grid.map((row) => row.map(Number)) : null;
}

export const asMax = (text) =>
  /^0*[1-9]\d*$/.test(text) ? Math.min(Number(text), MAX_NUMBER) : null;
