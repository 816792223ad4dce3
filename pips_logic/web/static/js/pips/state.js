// The Pips board, in both its forms, and the player's dominoes on it.
//
// `text` is what the library is given and `draft` is what is drawn. Painting rewrites the text at
// once. After typing, the draft `isBehind` until the library has read the text.

import { Store } from "../store.js";
import { BLANK, asText, dominoesOf, isOnBoard } from "./draft.js";

const SAMPLE = {
  grid: ["ABB*", "A.BD", "CEED", ".F.."].map((row) => [...row]),
  rules: { A: "<3", B: "=", C: "4", D: "!=", E: ">8", F: "0" },
  halves: [0, 4, 2, 4, 0, 1, 1, 1, 2, 3, 5, 2],
};
export const SAMPLE_TEXT = asText(SAMPLE);

export const store = new Store("pips", {
  text: SAMPLE_TEXT,
  draft: SAMPLE,
  isBehind: false,
  title: "A first puzzle",
  placed: [],
});

/** Starts afresh on a board: { text, draft, title }. Without a draft, the text will be read. */
export function load({ text, draft, title = "" }, placed = []) {
  store.update({ text, draft: draft ?? BLANK, isBehind: !draft, title, placed });
}

export function paint(changes, gesture) {
  if (store.value.isBehind) return;
  const draft = { ...store.value.draft, ...changes };
  store.update({ ...withDraft(draft), text: asText(draft), title: "" }, gesture);
}

export function type(text, gesture) {
  store.update({ text, isBehind: true, title: "" }, gesture);
}

export function catchUp(draft) {
  store.amend({ ...withDraft(draft), isBehind: false });
}

/** A position or null for each domino. A domino whose cells were erased is back in the tray. */
export function placement() {
  const { draft, placed } = store.value;
  const stands = (position) => position?.every((cell) => isOnBoard(draft, cell));
  return dominoesOf(draft).map((_, index) => (stands(placed[index]) ? placed[index] : null));
}

/** Makes moves: pairs of a tray index and its new position, or null. */
export function move(moves) {
  standAt(afterMoves(placement(), moves));
}

export function standAt(placed) {
  if (JSON.stringify(placed) !== JSON.stringify(placement())) store.update({ placed });
}

export function afterMoves(placed, moves) {
  return Object.assign([...placed], Object.fromEntries(moves));
}

/** The fields of a call about the game. Until the text has been read, even the tray is unknown. */
export function position(placed = placement()) {
  const { text, isBehind } = store.value;
  return { text, placed: !isBehind && placed.some(Boolean) ? placed : null };
}

/** Mending a slip keeps the game, but with a domino more or less the indexes mean nothing. */
function withDraft(draft) {
  const isSameTray = draft.halves.length === store.value.draft.halves.length;
  return { draft, placed: isSameTray ? store.value.placed : [] };
}
