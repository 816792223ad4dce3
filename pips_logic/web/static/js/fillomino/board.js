// The grid on the page, and typing givens into it.

import { among, boxOf, range, valueAt, withValues } from "../cells.js";
import { announce, byId, html } from "../dom.js";
import { Grid, isErase } from "../grid.js";
import { crossingsByCell, gridArt } from "./art.js";
import { BLANK, store } from "./state.js";

// A digit this soon after another, in the same cell, makes a longer number.
const SAME_NUMBER_MILLISECONDS = 800;

const grid = new Grid(byId("fillomino-board"), "Fillomino grid", keyPressed);
let scene = {};
let typing = {};

/** Draws the givens, and over them what `gridArt` takes as a scene. */
export function drawBoard(next) {
  const givens = store.value.grid;
  scene = next;
  const shown = { numbers: givens, selected: !scene.numbers && grid.cursor, ...scene };
  grid.show(boxOf(givens), gridArt(givens, shown), describer(givens, shown));
}

function describer(givens, { numbers, lit = [], broken = [], crossedOut = [] }) {
  const [isLit, isBroken, crossings] = [among(lit), among(broken), crossingsByCell(crossedOut)];
  return (cell) => {
    const [number, crossed] = [valueAt(numbers, cell), crossings.get(String(cell))];
    const notes = [
      number || "blank",
      valueAt(givens, cell) && "given",
      !number && crossed && `not ${crossed.join(" or ")}`,
      isBroken(cell) && "rule broken",
      isLit(cell) && "lit",
    ];
    return notes.filter(Boolean).join("; ");
  };
}

function write(number, gesture) {
  store.update({ grid: withValues(store.value.grid, [[grid.cursor, number]]) }, gesture);
  announce(String(number || "Blank"));
}

function typeDigit(digit) {
  const [cell, now] = [String(grid.cursor), performance.now()];
  const { grid: givens, max } = store.value;
  const longer = 10 * valueAt(givens, grid.cursor) + digit;
  const goesOn =
    typing.cell === cell &&
    now - typing.time < SAME_NUMBER_MILLISECONDS &&
    longer <= (max ?? givens.flat().length);
  if (!goesOn) typing = { cell };
  typing.time = now;
  write(goesOn ? longer : digit, typing);
}

function keyPressed(_, key) {
  if (/^\d$/.test(key)) typeDigit(Number(key));
  else if (isErase(key) || key === "." || key === " ") write(BLANK);
  else return false;
  return true;
}

const digitKey = (digit) => html("button", { onclick: () => typeDigit(digit) }, String(digit));

byId("number-keys").append(
  ...range(10).map((index) => digitKey((index + 1) % 10)),
  html("button", { "aria-label": "Erase the cell", onclick: () => write(BLANK) }, "⌫"),
);
grid.listen("focusin", () => scene.numbers || drawBoard(scene));
