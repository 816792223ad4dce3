// A board as far as it has been entered: { grid, rules, halves }.
//
// `grid` is a table of region labels, `rules` has each label's rule as it is typed, and `halves`
// lists the pips of the dominoes, two for each, with null for a "?". A rule that is left to be
// chosen ends in "?". The library says if it is a puzzle yet.

import { boxAround, connectedParts, entries, range, resized, shifted, valueAt } from "../cells.js";
import { counted } from "../wording.js";

export const GAP = ".";
export const PLAIN = "*";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const LABELS = [
  ...LETTERS,
  ...LETTERS.map((letter) => letter.toLowerCase()),
  ...LETTERS.flatMap((first) => LETTERS.map((second) => first + second)),
];

export const BLANK = { grid: resized([], { rows: 6, columns: 6 }, GAP), rules: {}, halves: [] };

export const isOnBoard = ({ grid }, cell) => (valueAt(grid, cell) ?? GAP) !== GAP;

export function cellsOf({ grid }) {
  return entries(grid)
    .filter(([, label]) => label !== GAP)
    .map(([cell]) => cell);
}

/** Each { label, rule, cells }, in the order of the labels. */
export function regionsOf({ grid, rules }) {
  const labels = [...new Set(grid.flat())].filter((label) => label !== GAP && label !== PLAIN);
  const cells = Map.groupBy(cellsOf({ grid }), (cell) => valueAt(grid, cell));
  const region = (label) => ({ label, rule: rules[label] ?? "", cells: cells.get(label) });
  return labels.sort(byLabel).map(region);
}

export const byLabel = (a, b) => a.length - b.length || (a > b) - (a < b);

/** The halves two by two, with any last one by itself. */
export function inPairs(halves) {
  return range(Math.ceil(halves.length / 2)).map((at) => halves.slice(2 * at, 2 * at + 2));
}

export const dominoesOf = ({ halves }) => inPairs(halves).filter((domino) => domino.length === 2);

export function unusedLabel({ grid }) {
  const used = new Set(grid.flat());
  return LABELS.find((label) => !used.has(label));
}

/** False for a rule that has not been set, or that still lacks its number. */
export const isWhole = (rule) => !/^[<>]?$/.test(rule);

/** True once every cell has a half to cover it, and every region a rule. */
export function isFinished(draft) {
  const { halves } = draft;
  const isCovered = halves.length % 2 === 0 && halves.length === cellsOf(draft).length;
  const hasRules = regionsOf(draft).every(({ rule }) => isWhole(rule) && !rule.endsWith("?"));
  return halves.length > 0 && isCovered && !halves.includes(null) && hasRules;
}

/** Each { label, pieces } of the regions that do not hang together. */
export function regionsInPieces(draft) {
  return regionsOf(draft)
    .map(({ label, cells }) => ({ label, pieces: connectedParts(cells).length }))
    .filter(({ pieces }) => pieces > 1);
}

export const halvesAsText = (halves) => inPairs(halves).map(dominoName).join(" ");

/** The draft as a typed board. */
export function asText(draft) {
  const cells = cellsOf(draft);
  if (!cells.length && !draft.halves.length) return "";
  const [rows, columns] = [0, 1].map((axis) => Math.max(0, ...cells.map((cell) => cell[axis] + 1)));
  const regions = regionsOf(draft);
  const width = Math.max(1, ...regions.map(({ label }) => label.length));
  const line = (labels) => labels.map((label) => label.padEnd(width)).join(width > 1 ? " " : "");
  return [
    ...resized(draft.grid, { rows, columns }, GAP).map(line),
    "",
    ...regions.filter(({ rule }) => isWhole(rule)).map(({ label, rule }) => `${label}: ${rule}`),
    `dominoes: ${halvesAsText(draft.halves)}\n`,
  ].join("\n");
}

/** The same text for the same puzzle, whatever its labels, its margins and the order of its tray. */
export function puzzleKey(draft) {
  const { top, left } = boxAround(cellsOf(draft));
  const moved = (cells) => cells.map((cell) => shifted(cell, [-top, -left])).join(" ");
  const rules = regionsOf(draft).map(({ rule, cells }) => `${rule} ${moved(cells)}`);
  const tray = dominoesOf(draft).map((domino) => domino.toSorted().join(""));
  return [moved(cellsOf(draft)), ...rules.sort(), ...tray.sort()].join(";");
}

// How rules, cells and counts are shown and said.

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
