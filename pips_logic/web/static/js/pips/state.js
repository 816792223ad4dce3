// The Pips board, in both its forms, and the player's game on it.
//
// `text` is what the library is given and `draft` is what is drawn. Painting rewrites the text at
// once. After typing, the draft `isBehind` until the library has read the text. It then has the
// size of the `canvas` that was last painted on, and `unread` lists the lines that it leaves out.
// `placed` has a position for each domino of the tray or, after an edit, of the `playedTray`.

import { boxOf, resized } from "../cells.js";
import { keepRecent } from "../recent.js";
import { Store } from "../store.js";
import { boardIcon } from "./art.js";
import { BLANK, GAP, asText, dominoesOf, isFinished, isOnBoard } from "./draft.js";

const SAMPLE = {
  grid: ["ABB*", "A.BD", "CEED", ".F.."].map((row) => [...row]),
  rules: { A: "<3", B: "=", C: "4", D: "!=", E: ">8", F: "0" },
  halves: [0, 4, 2, 4, 0, 1, 1, 1, 2, 3, 5, 2],
};
const SAMPLE_TITLE = "A first puzzle";
export const NO_MARKS = { candidates: [], paired: [] };

export const store = new Store("pips", {
  text: asText(SAMPLE),
  draft: SAMPLE,
  isBehind: false,
  canvas: null,
  unread: null, // Not yet known.
  title: SAMPLE_TITLE,
  isEdited: false,
  placed: [],
  playedTray: null,
  marks: NO_MARKS,
});
const replace = keepRecent("pips", store, describe);

export function titleOf({ title }) {
  return title || "Your board";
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
  const { text, draft, title, isEdited, placed } = value;
  if (!text.trim() || isUntouchedSample(value)) return null;
  const [laid, all] = [placed.filter(Boolean).length, dominoesOf(draft).length];
  return {
    key: isDraftComplete(value) ? asText(draft) : text,
    title: titleOf(value),
    detail: isFinished(draft) ? `${laid} of ${all} laid` : "Not all entered",
    isWork: laid > 0 || isEdited || !title,
    picture: () => boardIcon(draft),
  };
}

/**
 * Takes up another board. Without a draft, the text will be read. Without `placed`, a game that was
 * begun on the same puzzle goes on.
 */
export function load({ text, draft, title = "", unread = [] }, placed) {
  const board = { text, draft: draft ?? BLANK, isBehind: !draft, unread, title };
  replace({ ...board, placed: placed ?? [] }, { isAsGiven: Boolean(placed) });
}

export function paint(changes, gesture) {
  if (!isDraftComplete()) return;
  const draft = { ...store.value.draft, ...changes };
  revise({ text: asText(draft), draft }, gesture);
}

/** Changes the board, and keeps its title and the game. */
export function revise({ text, draft }, gesture) {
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
    marks: NO_MARKS,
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
export function placement() {
  const { draft, placed, playedTray } = store.value;
  const tray = dominoesOf(draft);
  const stands = (position) => position?.every((cell) => isOnBoard(draft, cell));
  return formerIndexes(tray, playedTray ?? tray).map((at) => (stands(placed[at]) ? placed[at] : null));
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

/** Makes moves: pairs of a tray index and its new position, or null. */
export function move(moves) {
  standAt(afterMoves(placement(), moves));
}

/** `marks` are the pencil marks: the `candidates` of cells, and the cells that are `paired`. */
export function standAt(placed, marks = store.value.marks) {
  if (JSON.stringify([placed, marks]) === JSON.stringify([placement(), store.value.marks])) return;
  store.update({ placed, playedTray: null, marks });
}

export function afterMoves(placed, moves) {
  return Object.assign([...placed], Object.fromEntries(moves));
}

/** The fields of a call about the game. Until the text has been read, even the tray is unknown. */
export function position(placed = placement()) {
  const { text, isBehind } = store.value;
  return { text, placed: !isBehind && placed.some(Boolean) ? placed : null };
}
