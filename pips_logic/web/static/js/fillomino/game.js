// The Fillomino half of the page, put together: how the game stands, and where a grid comes from.

import { following, onRecovery } from "../backend/bridge.js";
import { MAX_SIDE, boxOf, resized } from "../cells.js";
import { brokenCard, uncheckedCard } from "../coach.js";
import { byId, setValue } from "../dom.js";
import { icon } from "../drawing.js";
import { sizeSteppers } from "../grid.js";
import { notify } from "../messages.js";
import { RecentBoards } from "../recent.js";
import { typingIn } from "../store.js";
import { counted, sentence } from "../wording.js";
import { MOST_LISTED, explain, hint, showAnswer } from "./advice.js";
import { gridArt } from "./art.js";
import { coach, drawBoard } from "./board.js";
import { BLANK, SAMPLE, change, isSameGame, numbersOf, position, resize, store } from "./state.js";

const MAX_NUMBER = MAX_SIDE * MAX_SIDE;

const [largest, pasted] = [byId("largest"), byId("fillomino-text")];
const showSize = sizeSteppers(byId("fillomino-size"), resize);
const recent = new RecentBoards("fillomino", store, describe);
let hasLoaded = false;
let checked = {}; // The library's word on the present position, once it has come.

const linkKey = "fillomino";
export const fillomino = { store, recent, coach, linkKey, linkFields, openLink, openText };

const asRows = (grid) => grid.map((row) => row.join(".")).join("_");
const asMax = (text) => (/^0*[1-9]\d*$/.test(text) ? Math.min(Number(text), MAX_NUMBER) : null);
const sizeName = (grid) => `${grid[0].length} × ${grid.length}`;

/** The "s" at the start seals the link: it says that `end` comes last, so that any cut shows. */
function linkFields() {
  const { grid, max } = store.value;
  return { [linkKey]: `s${asRows(grid)}`, ...(max && { max }), end: 1 };
}

function openLink(fields) {
  const [, seal, numbers] = fields.get(linkKey).match(/^(s?)(.*)$/s);
  const rows = numbers.split("_").map((row) => row.split("."));
  const isNumber = (digits) => /^\d+$/.test(digits) && digits <= MAX_NUMBER;
  const isTable = rows.every((row) => row.length === rows[0].length && row.every(isNumber));
  const isTooLarge = Math.max(rows.length, rows[0].length) > MAX_SIDE;
  if (!isTable || isTooLarge || (seal && !fields.has("end"))) {
    return coach.complain("that link is cut short or damaged");
  }
  open({ grid: rows.map((row) => row.map(Number)), max: asMax(fields.get("max")) });
  // A link with no seal looks whole if it is cut at the end of a row, but is then seldom square.
  if (seal || rows.length >= rows[0].length) return;
  const text = `It is ${sizeName(rows)}. If it should have more rows, its link was cut short.`;
  coach.answer({ title: "Check the grid", text });
}

function describe(value) {
  const { grid, max, entries } = value;
  const { rows, columns } = boxOf(grid);
  const blanks = grid.flat().filter((number) => number === BLANK).length;
  const isUntouched = blanks === rows * columns || asRows(grid) === asRows(SAMPLE);
  if (isUntouched && !entries.length) return null;
  return {
    key: `${asRows(grid)} ${max}`,
    title: `Fillomino ${sizeName(grid)}`,
    detail: `${entries.length} of ${blanks} filled in`,
    moves: entries.map(String),
    isOwn: value.isTyped,
    picture: () => icon([0, 0, columns, rows], gridArt(grid, { numbers: numbersOf(value) })),
  };
}

function open(puzzle) {
  recent.replace(puzzle);
  setSettingUp(false);
  coach.dismiss();
  window.scrollTo(0, 0); // On a phone, the box to paste into is below the grid.
}

const setSettingUp = (isSettingUp) => store.amend({ isSettingUp });

function draw() {
  const { grid, max, isSettingUp } = store.value;
  byId("fillomino").dataset.showing = isSettingUp ? "set-up" : "play";
  byId("fillomino-set-up").ariaPressed = isSettingUp;
  byId("fillomino-play").ariaPressed = !isSettingUp;
  const givens = counted(grid.flat().filter(Boolean).length, "given");
  const tally = [sizeName(grid), givens, max && `up to ${max}`];
  byId("fillomino-tally").textContent = tally.filter(Boolean).join(", ");
  showSize(boxOf(grid));
  setValue(largest, max ?? "");
  review();
  coach.rest();
}

/** No format states the largest number, so the one that was set stays, unless a given breaks it. */
function openText(text) {
  pasted.value = text; // If it cannot be read, it waits in the box to be mended or replaced.
  const use = ({ grid, max, warnings }) => {
    [pasted.value, hasLoaded] = ["", true];
    open({ grid, max });
    if (warnings.length) coach.answer({ title: "Check the grid", list: warnings.map(sentence) });
  };
  coach.search("Reading…", "fillomino-read", { ...position(), text }, use, { isReading: true });
}

/** Pasting loads by itself and empties the box, so Load may find nothing left to do. */
function loadTyped() {
  if (pasted.value.trim()) return openText(pasted.value);
  window.scrollTo(0, 0);
  notify(hasLoaded ? "The puzzle is loaded." : "Paste or type a puzzle in the box first.");
}

function clear() {
  const { grid, max } = store.value;
  const blank = resized([], boxOf(grid), BLANK);
  recent.replace({ grid: blank, max, isSettingUp: true }, { isAsGiven: true });
}

const inPlay = (ask) => () => {
  setSettingUp(false);
  ask();
};

const check = following("fillomino-check", (reply) => {
  checked = reply;
  if (coach.isResting) drawGame();
  coach.refresh();
});

/** Asks the library about the position, which may have changed. */
function review() {
  checked = { ...checked, solved: false };
  check(position());
}

/** While the puzzle is set up the player's numbers are not shown, and nor are their faults. */
function violations() {
  return (store.value.isSettingUp && !checked.givens_clash ? null : checked.violations) ?? [];
}

function drawGame() {
  drawBoard({ broken: violations().flatMap(({ cells }) => cells) });
}

function restingCard() {
  const { place, isSettingUp } = store.value;
  if (checked.failed) return uncheckedCard(checked, !isSettingUp, review);
  const broken = brokenCard(violations().slice(0, MOST_LISTED));
  if (checked.givens_clash) return { ...broken, title: "The givens clash" };
  if (violations().length) return broken;
  if (isSettingUp) return { text: "Tap a cell and a number to set a given, or paste a puzzle." };
  if (checked.solved) return { tone: "good", title: "Solved!", text: "Every group has its size." };
  if (place) return { text: `Explain goes on from step ${place[0] + 1}.` };
  return { text: "Tap a cell, then a number. Each group of one number has that many cells." };
}

onRecovery(review);
Object.assign(coach, { restingCard, onRest: drawGame });
byId("fillomino-set-up").onclick = () => setSettingUp(true);
byId("fillomino-play").onclick = () => setSettingUp(false);
byId("fillomino-restart").onclick = () => change({ entries: [], marks: [] });
byId("fillomino-hint").onclick = inPlay(hint);
byId("fillomino-step").onclick = inPlay(explain);
byId("fillomino-solve").onclick = inPlay(showAnswer);
byId("fillomino-load").onclick = loadTyped;
byId("fillomino-clear").onclick = clear;
largest.oninput = () => change({ max: asMax(largest.value) }, typingIn(largest));
// A new place in the explanation is no reason to close it.
store.subscribe((now, before) => isSameGame(now, before) || draw());
draw();
