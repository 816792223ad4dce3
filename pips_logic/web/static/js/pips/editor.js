// The board while it is being entered: painted here, or previewed as it is typed.

import { boxOf, range, resized, valueAt, withValues } from "../cells.js";
import { announce, byId, setValue } from "../dom.js";
import { Grid, isErase, isPress } from "../grid.js";
import { follow, isMainPress } from "../pointer.js";
import { sizeSteppers } from "../stepper.js";
import { typingIn } from "../store.js";
import { gapsArt, groundArt, rulesArt } from "./art.js";
import { GAP, PLAIN } from "./draft.js";
import { drawHalves } from "./halves.js";
import { currentBrush, drawPalette, pickBrush, typeRuleOf } from "./palette.js";
import { paint, store, type } from "./state.js";
import { describeCell } from "./words.js";

const grid = new Grid(byId("editor-board"), "Board to paint", keyPressed);
const showSize = sizeSteppers(byId("board-size"), (size) =>
  paint({ grid: resized(store.value.draft.grid, size, GAP) }),
);
let isPainting = false;

export function drawEditor(mode) {
  const { draft, text, isBehind } = store.value;
  isPainting = mode === "paint" && !isBehind;
  const art = [gapsArt(draft), groundArt(draft), rulesArt(draft)];
  grid.show(boxOf(draft.grid), art, (cell) => describeCell(draft, cell));
  grid.holdTouches(() => isPainting);
  byId("paint").inert = isBehind;
  showSize(boxOf(draft.grid));
  drawPalette();
  drawHalves();
  setValue(byId("text"), text);
}

function colour(cells, label, gesture) {
  const { grid: table } = store.value.draft;
  const changes = cells.filter((cell) => (valueAt(table, cell) ?? label) !== label);
  if (changes.length)
    paint(
      {
        grid: withValues(
          table,
          changes.map((cell) => [cell, label]),
        ),
      },
      gesture,
    );
}

const labelAt = (cell) => valueAt(store.value.draft.grid, cell);

/** A drag paints. So does a tap, unless the cell has that colour already: then it erases. */
function pressed(cell, press) {
  if (!isPainting || !isMainPress(press)) return;
  const brush = currentBrush();
  const wasPainted = labelAt(cell) === brush;
  let point = grid.pointAt(press);
  let hasLeft = false;
  colour([cell], brush, press);
  const moved = (event) => {
    const crossed = cellsBetween(point, (point = grid.pointAt(event)));
    hasLeft ||= crossed.some((other) => String(other) !== String(cell));
    colour(crossed, brush, press);
  };
  follow(press, moved, (lift) => lift && wasPainted && !hasLeft && colour([cell], GAP));
}

/** A quick stroke skips cells between two events. Cells that it only grazes are left alone. */
function cellsBetween(from, to) {
  const steps = Math.ceil(5 * Math.hypot(to[0] - from[0], to[1] - from[1]));
  const along = (step) =>
    from.map((start, axis) => start + ((to[axis] - start) * (step + 1)) / steps);
  const isWellInside = (point) => Math.hypot(...point.map((part) => (part % 1) - 0.5)) < 0.5;
  return range(steps)
    .map(along)
    .filter(isWellInside)
    .map((point) => point.map(Math.floor));
}

function keyPressed(cell, key) {
  if (!isPainting) return false;
  if (/^[\d<>=!]$/.test(key)) typeRuleOf(labelAt(cell));
  let label;
  if (isPress(key)) label = labelAt(cell) === currentBrush() ? GAP : currentBrush();
  else if (isErase(key) || key === GAP) label = GAP;
  else if (key === PLAIN || /^[a-z]$/i.test(key)) pickBrush((label = labelFor(key)));
  else return false;
  colour([cell], label);
  announce(describeCell(store.value.draft, cell));
  return true;
}

/** A letter means its capital, unless the board has a region of just that name. */
function labelFor(key) {
  return store.value.draft.grid.flat().includes(key) ? key : key.toUpperCase();
}

grid.listen("pointerdown", pressed);
// A screen reader's "activate" is a click with no pointer behind it.
grid.listen("click", (cell, event) => event.detail === 0 && keyPressed(cell, "Enter"));
byId("text").oninput = ({ target }) => type(target.value, typingIn(target));
