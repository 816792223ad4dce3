// The board and its dominoes as SVG, in layers: ground, dominoes and marks, then the rules on top.

import { DIRECTIONS, among, boxAround, connectedParts, entries } from "../cells.js";
import { classes, svg } from "../dom.js";
import { icon, outline, ringArt, textArt } from "../drawing.js";
import { GAP, cellsOf, dominoesOf, isWhole, regionsOf, ruleSymbol } from "./draft.js";

// Labels that follow each other are usually neighbours, so their hues lie far apart.
const HUES = [305, 195, 55, 255, 5, 140, 95, 280, 30, 170, 335, 225];

export function hueOf(label) {
  const number = [...label].reduce((sum, char) => sum + char.codePointAt(0), 0) - 65;
  return HUES.at(number % HUES.length);
}

/**
 * A scene has `placed`, and perhaps: cells that are `lit`, `supposed`, `doubted` or in `broken`
 * regions; `candidates` and `paired` cells; the indexes of `fresh` and of `wrong` dominoes; and the
 * `held` one, and whether it `isLifted`, with the `landing` where it would drop.
 */
export function boardArt(draft, scene) {
  const { placed, candidates = [], paired = [], fresh = [], wrong = [], held, landing } = scene;
  const { lit = [], supposed = [], doubted = [], broken = [] } = scene;
  const [isBroken, isSupposed, isCovered] = [broken, supposed, coveredBy(placed)].map(among);
  const dominoes = dominoesOf(draft);
  const openPairs = paired.filter((pair) => !pair.some(isCovered));
  const openCandidates = candidates.filter(([cell]) => !isCovered(cell));
  const onBoard = (position, index) => {
    const look = {
      fresh: fresh.includes(index),
      wrong: wrong.includes(index),
      supposed: position.every(isSupposed),
      held: index === held,
      lifted: index === held && scene.isLifted,
    };
    return [
      dominoArt(dominoes[index], position, classes("domino", look)),
      look.wrong && crossArt(...middleOf(position)),
    ];
  };
  return [
    groundArt(draft, isBroken),
    ringArt(lit, "lit"),
    ringArt(doubted, "doubt"),
    openPairs.map((pair) => pairArt(pair, pair.every(isSupposed))),
    candidatesArt(openCandidates, isSupposed),
    placed.map((position, index) => position && onBoard(position, index)),
    landing && dominoArt(dominoes[held], landing, "domino landing"),
    rulesArt(draft, isBroken, isCovered),
  ];
}

export const coveredBy = (placed) => placed.flatMap((position) => position ?? []);
const middleOf = ([first, second]) => [1, 0].map((axis) => (first[axis] + second[axis] + 1) / 2);

/** The places where the editor can add a cell. */
export function gapsArt({ grid }) {
  const gaps = entries(grid).filter(([, label]) => label === GAP);
  return svg("path", { class: "gaps", d: squares(gaps.map(([cell]) => cell)) });
}

function groundArt(draft, isBroken) {
  const cells = cellsOf(draft);
  const area = ({ label, cells: own }) =>
    svg("path", {
      class: classes("region", { broken: own.every(isBroken) }),
      "--hue": hueOf(label),
      d: outline(own, 0.045, 0.2),
    });
  return [
    svg("path", { class: "slab", d: outline(cells, -0.04, 0.26) }),
    regionsOf(draft).map(area),
    svg("path", { class: "sockets", d: squares(cells) }),
  ];
}

/** A small picture of a board and the dominoes that are `placed` on it, for a button. */
export function boardIcon(draft, placed = []) {
  const { top, left, rows, columns } = boxAround(cellsOf(draft));
  return icon([left - 0.1, top - 0.1, columns + 0.2, rows + 0.3], boardArt(draft, { placed }));
}

/** The outline of a domino that is yet to be chosen, on two cells that must share one. */
function pairArt(pair, isSupposed) {
  const look = classes("pair", { supposed: isSupposed });
  return svg("path", { class: look, d: outline(pair, 0.13, 0.13) });
}

/** A badge on each region, and on each part of one that lies in several. */
function rulesArt(draft, isBroken, isCovered) {
  const badgeOn = (region, part) => {
    const cell = lastOf(part);
    return badge(region, cell, { broken: part.every(isBroken), covered: isCovered(cell) });
  };
  return regionsOf(draft).flatMap((region) =>
    connectedParts(region.cells).map((part) => badgeOn(region, part)),
  );
}

/** The pips that cells may still show, from pairs of a cell and a list. The last one counts. */
function candidatesArt(candidates, isSupposed) {
  const latest = new Map(candidates.map((pair) => [String(pair[0]), pair]));
  return [...latest.values()].map(([[row, column], pips]) => {
    const half = Math.ceil(pips.length / 2);
    const lines = pips.length > 3 ? [pips.slice(0, half), pips.slice(half)] : [pips];
    const y = (line) => row + 0.47 + (line - (lines.length - 1) / 2) * 0.24;
    const look = { certain: pips.length === 1, supposed: isSupposed([row, column]) };
    return lines.map((digits, line) =>
      textArt(column + 0.5, y(line), digits.join(" "), { class: classes("candidates", look) }),
    );
  });
}

const squares = (cells) => cells.map((cell) => outline([cell], 0.15, 0.14)).join("");

const lastOf = (cells) => cells.reduce((a, b) => ((b[0] - a[0] || b[1] - a[1]) > 0 ? b : a));

/** A pill in two tones, so that the label is not read as part of the rule. */
function badge({ label, rule }, [row, column], look) {
  const symbol = ruleSymbol(rule);
  const [left, right] = [0.13 + 0.13 * label.length, 0.15 + 0.17 * symbol.length];
  const pill = (x, width) => ({ x, y: -0.16, width, height: 0.32, rx: 0.12 });
  const parts = [
    svg("rect", { class: "label", ...pill(-left, left + right) }),
    svg("rect", { class: "rule", ...pill(0, right) }),
    textArt(0.01 - left / 2, 0, label, { class: "label" }),
    textArt(right / 2, 0, symbol, { class: "rule" }),
    look.broken && crossArt(right + 0.1, 0),
  ];
  const transform = `translate(${column + 0.5 + (left - right) / 2} ${row + 0.98})`;
  const own = {
    class: classes("badge", { ...look, unset: !isWhole(rule) }),
    "--hue": hueOf(label),
  };
  return svg("g", { ...own, transform }, svg("g", { class: "pill" }, parts));
}

function crossArt(x, y) {
  const parts = [svg("circle", { r: 0.14 }), svg("path", { d: "M-.05-.05l.1.1m0-.1l-.1.1" })];
  return svg("g", { class: "cross", transform: `translate(${x} ${y})` }, parts);
}

const INSET = 0.13; // Leaves the colour of the region in sight round a domino.
const PITCH = 0.175;
// The places of each number's pips, on a face of 3 by 3 that is numbered in reading order.
const FACES = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 1, 2, 6, 7, 8]];

/** A domino with its first half on the first cell of `position`. A missing half shows nothing. */
function dominoArt([first, second], position, className = "domino") {
  const [[row, column], [otherRow, otherColumn]] = position;
  const degrees = (Math.atan2(otherRow - row, otherColumn - column) * 180) / Math.PI;
  const transform = `translate(${column + 0.5} ${row + 0.5}) rotate(${degrees})`;
  const faces = [face(first, 0), second !== undefined && face(second, 1)];
  const bar = svg("path", { class: "bar", d: "M.5-.27v.54" });
  return svg("g", { class: className, transform }, tile(2), bar, faces);
}

/** A domino by itself, lying flat, for a button. */
export const dominoIcon = (domino) =>
  icon([0.1, 0.1, 1.8, 0.8], dominoArt(domino, [[0, 0], DIRECTIONS[0]]));

export const halfIcon = (pips) =>
  icon([-0.4, -0.4, 0.8, 0.8], svg("g", { class: "domino" }, tile(1), face(pips, 0)));

function tile(length) {
  const [corner, height] = [INSET - 0.5, 1 - 2 * INSET];
  return svg("rect", { x: corner, y: corner, width: length - 1 + height, height, rx: 0.13 });
}

/** A typed draft may hold a number that no domino has, or leave a half open. */
function face(pips, x) {
  if (!FACES[pips]) return textArt(x, 0, pips ?? "?");
  const centre = (at) => ({ cx: x + ((at % 3) - 1) * PITCH, cy: (Math.floor(at / 3) - 1) * PITCH });
  return FACES[pips].map((at) => svg("circle", { ...centre(at), r: 0.065 }));
}
