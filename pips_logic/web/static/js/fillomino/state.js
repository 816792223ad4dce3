// The Fillomino, and the player's game on it.
//
// `grid` is a table of givens with 0 for a blank, and `max` is the largest number or null.
// `entries` (the player's numbers) and `marks` (numbers crossed out) are pairs of a cell and a
// number. `place` is where the explanation of this position was left, or null. A grid
// `isTyped` once the user has set a given in it, which they do while it `isSettingUp`.

import { among, resized, sameCell, valueAt, withValues } from "../cells.js";
import { Store, recall } from "../store.js";

export const BLANK = 0;

export const SAMPLE = [
  [0, 3, 0, 0, 3, 3, 0],
  [0, 4, 0, 0, 1, 2, 5],
  [2, 4, 0, 2, 0, 0, 5],
  [0, 0, 0, 2, 0, 0, 0],
  [4, 0, 0, 4, 0, 2, 5],
  [1, 3, 2, 0, 0, 6, 0],
  [0, 3, 1, 0, 0, 1, 0],
];

const NO_GAME = { entries: [], marks: [], place: null };
const FIRST_VISIT = { grid: SAMPLE, max: null, isTyped: false, isSettingUp: false, ...NO_GAME };
const keptApart = { isSettingUp: recall("fillomino-setting-up") ?? false };
export const store = new Store("fillomino", FIRST_VISIT, keptApart);

/** The givens and the player's numbers in one table. */
export const numbersOf = ({ grid, entries }) => withValues(grid, entries);

/** The fields of a call about the game. */
export function position(value = store.value) {
  return { grid: value.grid, max: value.max, placed: numbersOf(value) };
}

/** Changes the puzzle or the game. What was worked out for the old position no longer holds. */
export function change(changes, gesture) {
  const next = { ...store.value, marks: [], ...changes, place: null };
  next.entries = next.entries.filter(([cell]) => valueAt(next.grid, cell) === BLANK);
  // A key that changes nothing must not cost the marks or the place.
  const before = changes.marks ? store.value : { ...store.value, marks: [] };
  if (!isSameGame(next, before)) store.update(next, gesture);
}

export function isSameGame(one, other) {
  const game = (value) => JSON.stringify([position(value), value.marks, value.isSettingUp]);
  return game(one) === game(other);
}

export function setGiven(cell, number, gesture) {
  change({ grid: withValues(store.value.grid, [[cell, number]]), isTyped: true }, gesture);
}

/** The marks may rest on any entry, so they stay only while none is changed. */
export function enter(cell, number, gesture) {
  const { entries, marks } = store.value;
  const others = entries.filter(([other]) => !sameCell(other, cell));
  const kept = others.length === entries.length ? marks : [];
  change({ entries: number ? [...others, [cell, number]] : others, marks: kept }, gesture);
}

export function rubOut(cells) {
  const isRubbedOut = among(cells);
  change({ entries: store.value.entries.filter(([cell]) => !isRubbedOut(cell)) });
}

/** The entries and marks of `start` once `steps` have been taken. */
export function afterSteps(start, steps) {
  const entries = [...start.entries, ...steps.flatMap((step) => step.placed)];
  const isFilled = among(entries.map(([cell]) => cell));
  const marks = [...start.marks, ...steps.flatMap((step) => step.crossed_out)];
  const distinct = new Map(marks.map((mark) => [String(mark), mark]));
  return { entries, marks: [...distinct.values()].filter(([cell]) => !isFilled(cell)) };
}

let resizing = {}; // The game as it was `before` a run of resizes, and `after` the last.

/** What one tap cuts off, the opposite tap brings back. */
export function resize(size) {
  const before = resizing.after === store.value ? resizing.before : store.value;
  change({ grid: resized(before.grid, size, BLANK), entries: before.entries });
  resizing = { before, after: store.value };
}
