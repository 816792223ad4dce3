// The grid on the page, and writing in it: givens while it is set up, and entries in play.

import { call } from "../backend/bridge.js";
import { among, boxOf, range, sameCell, valueAt } from "../cells.js";
import { Coach } from "../coach.js";
import { all, announce, byId, html } from "../dom.js";
import { Grid, isErase } from "../grid.js";
import { notify } from "../messages.js";
import { crossingsByCell, gridArt } from "./art.js";
import { BLANK, enter, numbersOf, setGiven, store } from "./state.js";

// A digit this soon after another, in the same cell, makes a longer number.
const SAME_NUMBER_MILLISECONDS = 800;

const grid = new Grid(byId("fillomino-board"), "Fillomino grid", keyPressed);
const keypad = byId("number-keys");
export let scene = {}; // What was last drawn over the game.
let typing = {};

export const coach = new Coach(byId("fillomino-coach"));

/**
 * Draws the game, and over it what `gridArt` takes as a scene. A scene with `numbers` of its own
 * is not the player's grid, so nothing can be written while it shows.
 */
export function drawBoard(next) {
  const { grid: givens, marks, isSettingUp } = store.value;
  const isLocked = Boolean(next.numbers);
  const own = isSettingUp ? givens : numbersOf(store.value);
  const game = { numbers: own, crossedOut: isSettingUp ? [] : marks, selected: grid.cursor };
  const shown = { own, ...(!isLocked && game), ...next };
  scene = next;
  keypad.classList.toggle("locked", isLocked);
  for (const key of all("#number-keys button")) key.disabled = isLocked;
  grid.show(boxOf(givens), gridArt(givens, shown), describer(givens, shown), shown);
}

/** Draws what an answer is about, and scrolls there if the grid is larger than its frame. */
export function pointOut(next) {
  drawBoard(next);
  const marked = grid.element.querySelector(".lit, .mistake, .clash");
  marked?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function describer(givens, shown) {
  const { numbers, own, wrong = [], supposed = [] } = shown;
  const isWrong = among(wrong);
  const crossings = crossingsByCell([...(shown.crossedOut ?? []), ...(shown.supposedOut ?? [])]);
  const suppositions = new Map(supposed.map(([cell, number]) => [String(cell), number]));
  return (cell) => {
    const [number, crossed] = [valueAt(numbers, cell), crossings.get(String(cell))];
    const guess = suppositions.get(String(cell));
    return [
      number || (guess ? `supposed ${guess}` : "blank"),
      valueAt(givens, cell) ? "given" : number && number === valueAt(own, cell) && "yours",
      !number && !guess && crossed && `not ${crossed.join(" or ")}`,
      isWrong(cell) && "a mistake",
    ];
  };
}

function write(cell, number, gesture) {
  if (scene.numbers) return notify("Close the card to write in the grid.");
  if (store.value.isSettingUp) setGiven(cell, number, gesture);
  else if (valueAt(store.value.grid, cell) === BLANK) enter(cell, number, gesture);
  else return notify("That number is given. To change it, go to Set up.");
  announce(String(number || "Blank"));
}

/** A quick second digit corrects the first, unless the library finds room for the longer number. */
async function typeDigit(digit) {
  const [cell, now] = [grid.cursor, performance.now()];
  const goesOn = now - typing.time < SAME_NUMBER_MILLISECONDS && sameCell(typing.cell, cell);
  const gesture = (typing = goesOn ? typing : { cell, digits: "" });
  Object.assign(gesture, { time: now, digits: gesture.digits + digit });
  write(cell, digit, gesture);
  if (!goesOn) return;
  const [{ id, grid: givens, max }, number] = [store.value, Number(gesture.digits)];
  const fields = { grid: givens, max, row: cell[0], column: cell[1], number };
  const { fits } = await call("fillomino-number", fields).catch(() => ({}));
  const isUnchanged = store.value.id === id && valueAt(numbersOf(store.value), cell) === digit;
  if (!isUnchanged || Number(gesture.digits) !== number) return;
  if (fits) write(cell, number, gesture);
  else gesture.digits = String(digit);
}

function erase() {
  typing = {};
  write(grid.cursor, BLANK);
}

function keyPressed(_, key) {
  if (/^\d$/.test(key)) typeDigit(Number(key));
  else if (isErase(key) || key === "." || key === " ") erase();
  else return false;
  return true;
}

const digitKey = (digit) => html("button", { onclick: () => typeDigit(digit) }, String(digit));

keypad.append(
  ...range(10).map((index) => digitKey((index + 1) % 10)),
  html("button", { "aria-label": "Erase the cell", onclick: erase }, "⌫"),
);
grid.listen("focusin", () => scene.numbers || drawBoard(scene));
