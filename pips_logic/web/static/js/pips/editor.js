// The board while it is being entered: painted here, or previewed as it is typed.

import { boxOf, range, resized, valueAt, withValues } from "../cells.js";
import { announce, byId, classes, html, refill, setValue } from "../dom.js";
import { Grid, follow, isErase, isMainPress, isPress, sizeSteppers } from "../grid.js";
import { notify } from "../messages.js";
import { typingIn } from "../store.js";
import { boardArt, dominoIcon, gapsArt, halfIcon } from "./art.js";
import { BLANK, GAP, PLAIN, cellsOf, describeCell, halvesAsText, inPairs } from "./draft.js";
import { currentBrush, drawPalette, pickBrush, typeRuleOf } from "./palette.js";
import { doubtsScene, isDraftComplete, load, paint, store, type } from "./state.js";
import { describer, keepFitted, showOriginal } from "./table.js";

const grid = new Grid(byId("editor-board"), "Board to paint", keyPressed);
const showSize = sizeSteppers(byId("board-size"), resize);
const fit = keepFitted(byId("editor-table"));
let isPainting = false;
let isReplacingAll = false;

export function drawEditor() {
  const { draft, text, mode } = store.value;
  const scene = { placed: [], ...doubtsScene() };
  isPainting = mode === "paint" && isDraftComplete();
  const art = [gapsArt(draft), boardArt(draft, scene)];
  grid.show(boxOf(draft.grid), art, describer(draft, scene), { isDraggable: () => isPainting });
  byId("paint").inert = byId("editor-tray").inert = !isDraftComplete();
  showSize(boxOf(draft.grid));
  drawPalette();
  drawHalves(scene.unsure);
  showOriginal(true);
  fit();
  setValue(byId("text"), text);
}

/** The canvas shrinks no further than its painted cells. */
function resize(size) {
  const { draft } = store.value;
  const needed = (axis) => Math.max(0, ...cellsOf(draft).map((cell) => cell[axis] + 1));
  const [rows, columns] = [Math.max(size.rows, needed(0)), Math.max(size.columns, needed(1))];
  if (rows > size.rows) notify(`Row ${rows} has cells. Erase them first.`);
  if (columns > size.columns) notify(`Column ${columns} has cells. Erase them first.`);
  paint({ grid: resized(draft.grid, { rows, columns }, GAP) });
}

/** A region that loses its last cell loses its rule, which the next to take its letter would get. */
function colour(cells, label, gesture) {
  const { grid: table, rules } = store.value.draft;
  const changed = cells.filter((cell) => (valueAt(table, cell) ?? label) !== label);
  if (!changed.length) return;
  const changes = changed.map((cell) => [cell, label]);
  const painted = withValues(table, changes);
  const isGone = (name) => changed.map(labelAt).includes(name) && !painted.flat().includes(name);
  const kept = Object.entries(rules).filter(([name]) => !isGone(name));
  paint({ grid: painted, rules: Object.fromEntries(kept) }, gesture);
}

const labelAt = (cell) => valueAt(store.value.draft.grid, cell);

/**
 * A drag paints, and so does a tap, unless the cell has that colour already: then it erases. A
 * finger may only be trying to scroll, so its drag never changes a cell that is already painted,
 * and does nothing at all if it starts on another colour.
 */
function pressed(cell, press) {
  if (!isPainting || !isMainPress(press)) return;
  const [brush, first] = [currentBrush(), labelAt(cell)];
  const isStroke = first === GAP || first === brush;
  const isPaintable = (other) =>
    press.pointerType !== "touch" || (isStroke && labelAt(other) === GAP);
  let point = grid.pointAt(press);
  let isTap = true;
  colour([cell].filter(isPaintable), brush, press);
  const moved = (event) => {
    const crossed = cellsBetween(point, (point = grid.pointAt(event)));
    isTap &&= String(point.map(Math.floor)) === String(cell);
    colour(crossed.filter(isPaintable), brush, press);
  };
  const lifted = (lift) => lift && isTap && colour([cell], first === brush ? GAP : brush, press);
  follow(press, moved, lifted);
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
byId("text").oninput = ({ target }) => {
  const text = target.value;
  if (isReplacingAll) load({ text: "", draft: BLANK, mode: "type" });
  isReplacingAll = false;
  type(text, typingIn(target));
};
// Typing or pasting over all of a board starts another.
byId("text").addEventListener("beforeinput", ({ target }) => {
  const { value, selectionStart, selectionEnd } = target;
  isReplacingAll = value.includes("\n") && selectionEnd - selectionStart === value.length;
});

// Entering the dominoes: typed as digits, or tapped half by half.

const field = byId("halves");

const digitsIn = (text) =>
  (text.match(/[\d?]/g) ?? []).map((half) => (half === "?" ? null : +half));

function drawHalves(unsure) {
  const { halves } = store.value.draft;
  // What is being typed is left as it is typed, so long as it means these halves.
  if (halvesAsText(digitsIn(field.value)) !== halvesAsText(halves)) {
    field.value = halvesAsText(halves);
  }
  const slots = inPairs(halves).map((domino, at) => removable(domino, at, unsure.includes(at)));
  refill(byId("editor-tray"), slots);
}

function removable(domino, index, unsure) {
  const { halves } = store.value.draft;
  const look = {
    class: classes("slot removable", { unfinished: domino.length < 2, unsure }),
    "aria-label": `Remove domino ${halvesAsText(domino)}${unsure ? ", in doubt" : ""}`,
    title: "Remove",
    onclick: () => paint({ halves: halves.toSpliced(2 * index, 2) }),
  };
  return html("button", look, dominoIcon(domino));
}

/** A key that turns the list of halves into `changed(halves)`. */
function pipKey(label, content, changed) {
  const onclick = () => {
    const halves = changed(store.value.draft.halves);
    paint({ halves });
    announce(halvesAsText(halves).split(" ").at(-1));
  };
  return html("button", { class: "quiet", "aria-label": label, onclick }, content);
}

const halfKey = (pips) =>
  pipKey(`Add a half with ${pips}`, halfIcon(pips), (now) => [...now, pips]);
const backKey = pipKey("Remove the last half", "⌫", (now) => now.slice(0, -1));

byId("pip-keys").append(...range(7).map(halfKey), backKey);
field.oninput = () => paint({ halves: digitsIn(field.value) }, typingIn(field));
field.onchange = () => (field.value = halvesAsText(store.value.draft.halves));
