// Playing: picking up, placing, turning and taking back, by tap, by drag and by key.

import { among, boxAround, sameCell } from "../cells.js";
import { Coach } from "../coach.js";
import { announce, byId } from "../dom.js";
import { Grid, isErase, isMainPress, isPress, preventFlings } from "../grid.js";
import { notify } from "../messages.js";
import { cellName } from "../wording.js";
import { boardArt, coveredBy } from "./art.js";
import { cellsOf, dominoName, dominoesOf, isOnBoard } from "./draft.js";
import { drag, headingOf, spotAt, spotNear, turned } from "./hand.js";
import { UNTOLD, doubtsScene, move, placement, position, standAt, store } from "./state.js";
import { describer, drawLegend, drawTray, keepFitted, showOriginal } from "./table.js";

const grid = new Grid(byId("play-board"), "Board", keyPressed);
const tray = byId("play-tray");
const fit = keepFitted(byId("play-table"));
const EMPTY_HAND = { held: null, heading: 0, pivot: null };
const NO_ROOM = "There is no room for a domino there.";

export const coach = new Coach(byId("coach"));

let hand = EMPTY_HAND;
let broken = [];
// The scene that a hint, a step or a solution lays over the game. With its own `placed` it cannot
// be played, and if it `isCompared` the screenshot is shown beside it.
let overlay = {};

export function showOverlay(scene) {
  if (JSON.stringify(scene) === JSON.stringify(overlay)) return;
  overlay = scene;
  if (scene.placed) hand = EMPTY_HAND;
  drawPlay();
}

/** Makes a call about the game, with any further `fields`, as `coach.search` does. */
export function ask(doing, name, use, fields) {
  coach.search(doing, name, { ...position(), ...fields }, use);
}

/** After a tap that has changed the board: what it did, the way back, and the `next` action. */
export function showChange({ cells, next, ...words }) {
  showOverlay({ lit: cells });
  const back = { label: "Put it back", narrow: true, run: () => store.undo() };
  coach.answer({ tone: "good", ...words, actions: [back, next] });
}

export function showBroken(cells) {
  if (String(cells) === String(broken)) return;
  broken = cells;
  drawPlay();
}

export function drawPlay(dragged = {}) {
  const { draft, isBehind, marks, mode } = store.value;
  const placed = placement();
  // An answer can arrive before the board that it is about.
  const over = isBehind ? {} : overlay;
  if (hand.held >= placed.length) hand = EMPTY_HAND;
  const game = { placed, ...(!over.placed && { broken, ...marks }), ...doubtsScene(), ...hand };
  const scene = { ...game, ...over, ...dragged };
  const marked = { ...scene, isDraggable: among(coveredBy(scene.placed)) };
  grid.show(boxAround(cellsOf(draft)), boardArt(draft, scene), describer(draft, scene), marked);
  drawLegend(draft, scene);
  // A finger's drag would end if the button under it were replaced.
  if (!dragged.isLifted) drawTray(draft, scene);
  if (mode === "play") showOriginal(scene.isCompared);
  fit();
  tray.inert = !isPlayable();
  byId("turn").ariaDisabled = hand.held === null;
  byId("take-back").ariaDisabled = !placed[hand.held];
  const isBare = ![...placed, ...marks.candidates, ...marks.paired].some(Boolean);
  byId("clear").ariaDisabled = !isPlayable() || isBare;
}

const isPlayable = () => !overlay.placed && !store.value.isBehind;
const dominoAt = (index) => dominoesOf(store.value.draft)[index];
const indexAt = (cell) => placement().findIndex((at) => at?.some((own) => sameCell(own, cell)));

/** A test for the cells that the domino `index` could lie on. */
function roomFor(index) {
  const isTaken = among(coveredBy(placement().toSpliced(index, 1)));
  return (cell) => isOnBoard(store.value.draft, cell) && !isTaken(cell);
}

function put(index, position, pivot = position?.[0]) {
  const domino = dominoAt(index);
  hand = position ? { ...EMPTY_HAND, held: index, pivot } : EMPTY_HAND;
  move([[index, position]]);
  drawPlay();
  const half = (cell, which) => `${domino[which]} on ${cellName(cell)}`;
  announce(position ? position.map(half).join("; ") : `${dominoName(domino)} is back in the tray`);
}

function turn(index, pivot) {
  const position = placement()[index];
  if (position) {
    const about = position.find((cell) => pivot && sameCell(cell, pivot)) ?? position[0];
    const [first, second] = dominoAt(index);
    put(index, turned(position, about, roomFor(index), first === second), about);
  } else {
    hand = { ...hand, heading: (hand.heading + 1) % 4 };
    drawPlay();
    announce(`Second half ${["to the right", "below", "to the left", "above"][hand.heading]}`);
  }
}

function tapTray(index) {
  if (placement()[index]) return put(index, null);
  if (hand.held === index) return turn(index);
  hand = { ...EMPTY_HAND, held: index };
  drawPlay();
}

function tapCell(cell) {
  if (indexAt(cell) >= 0) return turn(indexAt(cell), cell);
  if (hand.held === null || placement()[hand.held]) {
    hand = EMPTY_HAND;
    drawPlay();
    return notify("Pick a domino from the tray first.");
  }
  const spot = spotAt(cell, hand.heading, roomFor(hand.held));
  if (spot) put(hand.held, spot);
  else notify(NO_ROOM);
}

function keyPressed(cell, key) {
  if (!isPlayable()) return false;
  const index = indexAt(cell);
  if (isPress(key)) tapCell(cell);
  else if (isErase(key) && index >= 0) put(index, null);
  else if (key.toLowerCase() === "r" && index >= 0) turn(index, cell);
  else if (key.toLowerCase() === "r" && hand.held !== null) turn(hand.held, hand.pivot);
  else return false;
  return true;
}

function pressDomino(index, press) {
  if (!isPlayable() || !isMainPress(press) || index < 0) return;
  const position = placement()[index];
  const inTray = hand.held === index ? hand.heading : 0;
  const heading = position ? headingOf(position) : inTray;
  const landingOf = (event) => spotNear(grid.pointAt(event), heading, roomFor(index));
  const over = (event) => drawPlay({ held: index, isLifted: true, landing: landingOf(event) });
  const drop = (event) => {
    if (!event) return drawPlay();
    const isOverBoard = isOnBoard(store.value.draft, grid.pointAt(event).map(Math.floor));
    if (landingOf(event) || !isOverBoard) return put(index, landingOf(event));
    drawPlay();
    notify(NO_ROOM);
  };
  drag(press, { domino: dominoAt(index), heading, cellPixels: grid.cellPixels }, { over, drop });
}

function onSlot(handle) {
  return (event) => {
    const slot = event.target.closest("[data-index]");
    if (slot) handle(Number(slot.dataset.index), event);
  };
}

grid.listen("pointerdown", (cell, press) => pressDomino(indexAt(cell), press));
grid.listen("click", (cell) => isPlayable() && tapCell(cell));
preventFlings(tray);
tray.onpointerdown = onSlot(pressDomino);
tray.onclick = onSlot((index, event) => {
  tapTray(index);
  const isByKey = event.detail === 0;
  if (isByKey && hand.held === index) grid.focus(grid.cursor);
});
byId("turn").onclick = () => hand.held !== null && turn(hand.held, hand.pivot);
byId("take-back").onclick = () => placement()[hand.held] && put(hand.held, null);
byId("clear").onclick = () => isPlayable() && standAt(placement().fill(null), UNTOLD);
store.subscribe((now, before) => {
  if (before.placed[hand.held] && !now.placed[hand.held]) hand = EMPTY_HAND;
  if (now.text === before.text && now.id === before.id) return;
  [hand, broken, overlay] = [EMPTY_HAND, [], {}];
});
