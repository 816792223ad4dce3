// The Fillomino half of the page, put together.

import { boxOf, resized } from "../cells.js";
import { byId, setValue, svg } from "../dom.js";
import { notify } from "../notice.js";
import { keepRecent } from "../recent.js";
import { sizeSteppers } from "../stepper.js";
import { typingIn } from "../store.js";
import { counted, sentence } from "../wording.js";
import { gridArt } from "./art.js";
import { setSettingUp } from "./board.js";
import { explain, hint } from "./explain.js";
import { showAnswer } from "./solve.js";
import { coach, review } from "./standing.js";
import {
  BLANK,
  SAMPLE,
  asLink,
  asMax,
  change,
  fromLink,
  isSameGame,
  numbersOf,
  resize,
  sizeName,
  store,
} from "./state.js";

const [largest, pasted] = [byId("largest"), byId("fillomino-text")];
const showSize = sizeSteppers(byId("fillomino-size"), resize);
const replace = keepRecent("fillomino", store, describe);
let hasLoaded = false;

export const fillomino = {
  store,
  linkKey: "fillomino",
  leave: () => coach.rest(),
  linkFields() {
    const { grid, max } = store.value;
    return { fillomino: asLink(grid), ...(max && { max }) };
  },
  openLink(fields) {
    const grid = fromLink(fields.get("fillomino"));
    if (grid) open({ grid, max: asMax(fields.get("max")) });
    else coach.complain("that link is cut short or damaged");
  },
};

function describe(value) {
  const { grid, max, entries } = value;
  const { rows, columns } = boxOf(grid);
  const blanks = grid.flat().filter((number) => number === BLANK).length;
  const isUntouched = blanks === rows * columns || asLink(grid) === asLink(SAMPLE);
  if (isUntouched && !entries.length) return null;
  const look = { class: "piece", viewBox: `0 0 ${columns} ${rows}`, "aria-hidden": true };
  return {
    key: `${asLink(grid)} ${max}`,
    title: `Fillomino ${sizeName(grid)}`,
    detail: `${entries.length} of ${blanks} filled in`,
    isWork: entries.length > 0 || value.isTyped,
    picture: () => svg("svg", look, gridArt(grid, { numbers: numbersOf(value) })),
  };
}

function open(puzzle) {
  replace(puzzle);
  setMode(false);
  window.scrollTo(0, 0); // On a phone, the box to paste into is below the grid.
}

function setMode(isSettingUp) {
  setSettingUp(isSettingUp);
  coach.rest();
}

function draw() {
  const { grid, max } = store.value;
  const givens = counted(grid.flat().filter(Boolean).length, "given");
  const tally = [sizeName(grid), givens, max && `up to ${max}`];
  byId("fillomino-tally").textContent = tally.filter(Boolean).join(", ");
  showSize(boxOf(grid));
  setValue(largest, max ?? "");
  review();
  coach.rest();
}

/** No format states the largest number, so the one that was set stays. */
function load(text) {
  coach.search("Reading…", "fillomino-read", { text }, ({ grid, warnings }) => {
    [pasted.value, hasLoaded] = ["", true];
    open({ grid, max: store.value.max });
    if (!warnings.length) return;
    const actions = [coach.dismissal("Close")];
    coach.answer({ title: "Check the grid", list: warnings.map(sentence), actions });
  });
}

/** Pasting loads by itself and empties the box, so Load may find nothing left to do. */
function loadTyped() {
  if (pasted.value.trim()) return load(pasted.value);
  window.scrollTo(0, 0);
  notify(hasLoaded ? "The puzzle is loaded." : "Paste or type a puzzle in the box first.");
}

function clear() {
  const { grid, max } = store.value;
  replace({ grid: resized([], boxOf(grid), BLANK), max }, { isAsGiven: true });
  setMode(true);
}

const inPlay = (ask) => () => {
  setSettingUp(false);
  ask();
};

byId("fillomino-set-up").onclick = () => setMode(true);
byId("fillomino-play").onclick = () => setMode(false);
byId("fillomino-restart").onclick = () => change({ entries: [], marks: [] });
byId("fillomino-hint").onclick = inPlay(hint);
byId("fillomino-step").onclick = inPlay(explain);
byId("fillomino-solve").onclick = inPlay(showAnswer);
byId("fillomino-load").onclick = loadTyped;
byId("fillomino-clear").onclick = clear;
largest.oninput = () => change({ max: asMax(largest.value) }, typingIn(largest));
pasted.oninput = ({ inputType }) => inputType === "insertFromPaste" && loadTyped();
window.addEventListener("paste", ({ target, clipboardData }) => {
  const text = clipboardData.getData("text");
  const isForTheGrid = !byId("fillomino").hidden && !target.closest?.("input, textarea, dialog");
  if (isForTheGrid && text.trim()) load(text);
});
// A new place in the explanation is no reason to close it.
store.subscribe((now, before) => isSameGame(now, before) || draw());
draw();
