// The board as SVG, in layers: ground, then dominoes and marks, then the rules on top.

import { boxAround, connectedParts, entries } from "../cells.js";
import { classes, svg } from "../dom.js";
import { textArt } from "../marks.js";
import { outline } from "../outline.js";
import { GAP, cellsOf, isWhole, regionsOf } from "./draft.js";
import { ruleSymbol } from "./words.js";

// Labels that follow each other are usually neighbours, so their hues lie far apart.
const HUES = [305, 195, 55, 255, 5, 140, 95, 280, 30, 170, 335, 225];

export function hueOf(label) {
  const number = [...label].reduce((sum, char) => sum + char.codePointAt(0), 0) - 65;
  return HUES.at(number % HUES.length);
}

/** The places where the editor can add a cell. */
export function gapsArt({ grid }) {
  const gaps = entries(grid).filter(([, label]) => label === GAP);
  return svg("path", { class: "gaps", d: squares(gaps.map(([cell]) => cell)) });
}

export function groundArt(draft, isBroken = () => false) {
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

/** A board's shape and colours, for a button. */
export function boardIcon(draft) {
  const { top, left, rows, columns } = boxAround(cellsOf(draft));
  const viewBox = [left - 0.1, top - 0.1, columns + 0.2, rows + 0.2].join(" ");
  return svg("svg", { class: "piece", viewBox, "aria-hidden": true }, groundArt(draft));
}

/** The outline of a domino that is yet to be chosen, on two cells that must share one. */
export function pairArt(pair, isSupposed) {
  const look = classes("pair", { supposed: isSupposed });
  return svg("path", { class: look, d: outline(pair, 0.13, 0.13) });
}

/** Rings round the cells that were hard to read in a screenshot. */
export function doubtsArt(cells) {
  const d = outline(cells, 0.02, 0.2);
  return cells.length > 0 && ["halo", "doubt"].map((look) => svg("path", { class: look, d }));
}

/** A badge on each region, and on each part of one that lies in several. */
export function rulesArt(draft, isBroken = () => false, isCovered = () => false) {
  const badgeOn = (region, part) => {
    const cell = lastOf(part);
    return badge(region, cell, { broken: part.every(isBroken), covered: isCovered(cell) });
  };
  return regionsOf(draft).flatMap((region) =>
    connectedParts(region.cells).map((part) => badgeOn(region, part)),
  );
}

/** The pips that cells may still show, from pairs of a cell and a list. The last one counts. */
export function candidatesArt(candidates, isSupposed) {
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
  return svg(
    "g",
    {
      class: classes("badge", { ...look, unset: !isWhole(rule) }),
      "--hue": hueOf(label),
      transform: `translate(${column + 0.5 + (left - right) / 2} ${row + 0.98})`,
    },
    svg(
      "g",
      { class: "pill" },
      svg("rect", { class: "label", ...pill(-left, left + right) }),
      svg("rect", { class: "rule", ...pill(0, right) }),
      textArt(0.01 - left / 2, 0, label, { class: "label" }),
      textArt(right / 2, 0, symbol, { class: "rule" }),
      look.broken && crossArt(right + 0.1, 0),
    ),
  );
}

export function crossArt(x, y) {
  return svg(
    "g",
    { class: "cross", transform: `translate(${x} ${y})` },
    svg("circle", { r: 0.14 }),
    svg("path", { d: "M-.05-.05l.1.1m0-.1l-.1.1" }),
  );
}
