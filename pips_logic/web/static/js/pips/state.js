// The Pips board, in both its forms, and the player's game on it.
//
// `text` is what the library is given and `draft` is what is drawn. Painting rewrites the text at
// once. After typing, the draft `isBehind` until the library has read the text. It then has the
// size of the `canvas` that was last painted on, and `unread` lists the lines that it leaves out.
// `placed` has a position for each domino of the tray or, after an edit, of the `playedTray`.
// `mode` is "paint", "type" or "play". A screenshot's `doubts` are about the draft `asRead`.
// `told` lists the steps that hints have shown. From them the library works out the pencil `marks`
// that still hold: the `candidates` of cells, and the cells that are `paired`.

import { boxOf, resized } from "../cells.js";
import { RecentBoards } from "../recent.js";
import { Store, recall } from "../store.js";
import { boardIcon } from "./art.js";
import {
  BLANK,
  GAP,
  asText,
  describeCell,
  dominoesOf,
  isFinished,
  isOnBoard,
  puzzleKey,
} from "./draft.js";

const SAMPLE = {
  grid: ["ABB*", "A.BD", "CEED", ".F.."].map((row) => [...row]),
  rules: { A: "<3", B: "=", C: "4", D: "!=", E: ">8", F: "0" },
  halves: [0, 4, 2, 4, 0, 1, 1, 1, 2, 3, 5, 2],
};
const SAMPLE_TITLE = "A first puzzle";
export const UNTOLD = { told: [], marks: { candidates: [], paired: [] } };

const FIRST_VISIT = {
  mode: "play",
  text: asText(SAMPLE),
  draft: SAMPLE,
  isBehind: false,
  canvas: null,
  unread: null, // Not yet known.
  title: SAMPLE_TITLE,
  isEdited: false,
  placed: [],
  playedTray: null,
  ...UNTOLD,
  doubts: [],
  asRead: null,
};
export const store = new Store("pips", FIRST_VISIT, { mode: recall("mode") ?? "play" });
export const recent = new RecentBoards("pips", store, describe);

export const setMode = (mode) => store.amend({ mode });

/** A date or a constructor's name belongs to the puzzle as it was published. */
export function titleOf({ title, isEdited }) {
  const isCredited = /^(?!Edited).*(\d{4}-\d\d-\d\d|, by )/.test(title);
  return isEdited && isCredited ? `Edited from ${title}` : title || "Your board";
}

/** True of the sample until it is edited or played on. */
export function isUntouchedSample({ title, placed } = store.value) {
  return title === SAMPLE_TITLE && !placed.some(Boolean);
}

export const hasNothingToLose = () => !describe(store.value);

/** Painting rewrites the text from the draft, so the draft must hold all that the text says. */
export function isDraftComplete({ text, draft, isBehind, unread } = store.value) {
  return !isBehind && (unread?.length === 0 || text === asText(draft));
}

function describe(value) {
  const { text, draft, title, isEdited } = value;
  if (!text.trim() || isUntouchedSample(value)) return null;
  const [placed, tray] = [placement(value), dominoesOf(draft)];
  const halves = (position, index) =>
    position.map((cell, half) => `${tray[index][half]} on ${cell}`);
  const moves = placed.flatMap((position, index) =>
    position ? String(halves(position, index).sort()) : [],
  );
  return {
    key: isDraftComplete(value) && isFinished(draft) ? puzzleKey(draft) : text,
    moves,
    title: titleOf(value),
    detail: isFinished(draft) ? `${moves.length} of ${tray.length} laid` : "Not all entered",
    isOwn: isEdited || !title || value.told.length > 0,
    picture: () => boardIcon(draft, placed),
  };
}

/**
 * Takes up another board. Without a draft, the text will be read. Without a `game` of its own, one
 * that was begun on the same puzzle goes on.
 */
export function load({ text, draft, title = "", unread = [], mode = "play" }, game) {
  const board = { text, draft: draft ?? BLANK, isBehind: !draft, unread, title };
  recent.replace({ ...board, ...game }, { isAsGiven: Boolean(game) });
  setMode(mode);
}

export function paint(changes, gesture) {
  if (!isDraftComplete()) return;
  revise({ ...store.value.draft, ...changes }, gesture);
}

/** Changes the board, and keeps its title and the game. */
export function revise(draft, gesture) {
  const text = asText(draft);
  const changes = text === store.value.text ? {} : withText(text);
  store.update({ ...changes, draft, isBehind: false, canvas: null, unread: [] }, gesture);
}

export function type(text, gesture) {
  const { canvas, draft } = store.value;
  store.update({ ...withText(text), isBehind: true, canvas: canvas ?? boxOf(draft.grid) }, gesture);
}

function withText(text) {
  const { title, draft, playedTray } = store.value;
  return {
    text,
    title: title === SAMPLE_TITLE ? "" : title,
    isEdited: true,
    playedTray: playedTray ?? dominoesOf(draft),
    ...UNTOLD,
  };
}

/** Takes the library's reading of the text. Where it makes out nothing, the last drawing stays. */
export function catchUp({ draft, unread, name }) {
  const { text, isBehind, canvas, title } = store.value;
  if (!isBehind) return store.amend({ unread });
  const shown = draft ?? (text.trim() ? store.value.draft : BLANK);
  const atLeast = (side) => Math.max(boxOf(shown.grid)[side], canvas?.[side] ?? 1);
  const grid = resized(shown.grid, { rows: atLeast("rows"), columns: atLeast("columns") }, GAP);
  store.amend({ draft: { ...shown, grid }, isBehind: false, unread, title: name ?? title });
}

/** A position or null for each domino. A domino whose cells were erased is back in the tray. */
export function placement({ draft, placed, playedTray } = store.value) {
  const tray = dominoesOf(draft);
  const stands = (position) => position?.every((cell) => isOnBoard(draft, cell));
  return formerIndexes(tray, playedTray ?? tray).map((at) =>
    stands(placed[at]) ? placed[at] : null,
  );
}

/** Where each domino was in the tray before an edit. One that was only mended keeps its place. */
function formerIndexes(tray, former) {
  const unmatched = new Set(former.keys());
  const take = (index) => (unmatched.delete(index) ? index : undefined);
  const isSame = (index, at) => String(tray[index]) === String(former[at]);
  const isAsLong = tray.length === former.length;
  return tray
    .map((_, index) => (isAsLong && isSame(index, index) ? take(index) : undefined))
    .map((found, index) => found ?? take([...unmatched].find((at) => isSame(index, at))))
    .map((found, index) => found ?? (isAsLong ? take(index) : undefined));
}

/** The doubts, each with just those of its `cells` and `dominoes` that are still as they were read. */
export function openDoubts() {
  const { draft, doubts, asRead } = store.value;
  const isAsRead = (cell) => describeCell(draft, cell) === describeCell(asRead, cell);
  const stillInTray = (was) => {
    const [tray, former] = [draft, asRead].map(dominoesOf);
    const now = formerIndexes(tray, former).indexOf(was);
    return String(tray[now]) === String(former[was]) ? now : [];
  };
  return doubts.flatMap((doubt) => {
    const [cells, dominoes] = [doubt.cells.filter(isAsRead), doubt.dominoes.flatMap(stillInTray)];
    return (doubt.dominoes.length ? dominoes : cells).length ? { doubt, cells, dominoes } : [];
  });
}

export function doubtsScene() {
  const parts = (name) => openDoubts().flatMap((open) => open[name]);
  return { doubted: parts("cells"), unsure: parts("dominoes") };
}

/** Makes moves: pairs of a tray index and its new position, or null. */
export function move(moves) {
  standAt(afterMoves(placement(), moves));
}

/** The marks may rest on a domino that is moved, so they go until the library has seen to them. */
export function standAt(placed, notes) {
  const before = placement();
  const isMoved = before.some((at, index) => at && String(at) !== String(placed[index]));
  if (!notes && JSON.stringify(placed) === JSON.stringify(before)) return;
  store.update({ placed, playedTray: null, ...(isMoved && { marks: UNTOLD.marks }), ...notes });
}

export function afterMoves(placed, moves) {
  return Object.assign([...placed], Object.fromEntries(moves));
}

/** The fields of a call about the game. Until the text has been read, even the tray is unknown. */
export function position() {
  const [{ text, isBehind, told }, placed] = [store.value, placement()];
  return { text, told, placed: !isBehind && placed.some(Boolean) ? placed : null };
}
