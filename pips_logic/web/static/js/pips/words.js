// How rules, cells and counts are shown and said.

import { valueAt } from "../cells.js";
import { counted, sentence } from "../wording.js";
import { PLAIN, cellsOf, dominoesOf, isOnBoard, isWhole } from "./draft.js";

export const dominoName = (domino) => domino.map((half) => half ?? "?").join("-");

export function ruleSymbol(rule) {
  return isWhole(rule) ? rule.replace("!=", "≠").replace("sum ", "") : `${rule}?`;
}

export function ruleWords(rule) {
  if (!isWhole(rule)) return "rule not set";
  if (rule.endsWith("?")) return "rule to be chosen";
  const named = { "=": "all equal", "!=": "all different", any: "no rule" };
  return named[rule] ?? `total ${rule.replace("<", "less than ").replace(">", "more than ")}`;
}

export function describeCell(draft, cell) {
  if (!isOnBoard(draft, cell)) return "not on the board";
  const label = valueAt(draft.grid, cell);
  return label === PLAIN ? "no rule" : `region ${label}, ${ruleWords(draft.rules[label] ?? "")}`;
}

/** The running count of cells against dominoes. */
export function tally(draft) {
  const [cells, dominoes] = [cellsOf(draft).length, dominoesOf(draft).length];
  const both = `${counted(cells, "cell")}, ${counted(dominoes, "domino", "dominoes")}`;
  const missing = cells / 2 - dominoes;
  if (!cells) return both;
  if (cells % 2) return both.replace(",", " (odd),");
  if (draft.halves.length % 2) return `${both} and a half`;
  if (missing > 0) return `${both}: ${missing} more to add`;
  if (missing < 0) return `${both}: ${-missing} too many`;
  return both;
}

/** For the lines or clauses of a file that were passed over. */
export function skippedCard(messages) {
  const title = `${counted(messages.length, "puzzle")} could not be read`;
  return { tone: "bad", title, list: messages.slice(0, 5).map(sentence) };
}
