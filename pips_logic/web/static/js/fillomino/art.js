// The Fillomino grid as SVG.

import { among, boxOf, connectedParts, entries, neighbours, range, valueAt } from "../cells.js";
import { classes, svg } from "../dom.js";
import { outline, ringArt, textArt } from "../drawing.js";
import { BLANK } from "./state.js";

const HUES = [95, 195, 25, 275, 145, 335, 60, 235, 305];
const CROSSINGS_IN_A_CELL = 6;

/**
 * A scene has the `numbers` to show, and perhaps: the player's `own` table, to tell theirs from
 * those that were deduced; cells that are `lit`, `broken` or `wrong`; the `selected` cell; and pairs
 * of a cell and a number that are `crossedOut`, or under a supposition `supposed` or `supposedOut`.
 */
export function gridArt(givens, scene) {
  const { numbers, own = numbers, lit = [], broken = [], wrong = [], selected } = scene;
  const { supposed = [], crossedOut = [], supposedOut = [] } = scene;
  const isSupposed = among(supposed.map(([cell]) => cell));
  const isBlank = ([cell]) => valueAt(numbers, cell) === BLANK;
  const filled = entries(numbers).filter((entry) => !isBlank(entry));
  const look = (cell, number) => {
    if (valueAt(givens, cell) !== BLANK) return "given";
    return valueAt(own, cell) === number ? "entered" : "deduced";
  };
  const stillShown = [...crossedOut, ...supposedOut].filter(
    (pair) => isBlank(pair) && !isSupposed(pair[0]),
  );
  const isSupposedOut = among(supposedOut);
  return [
    paper(boxOf(numbers)),
    groups(filled),
    supposed.map(([cell]) => patch("guess", [cell])),
    selected && patch("selected", [selected], 0.01),
    broken.length > 0 && patch("clash", broken),
    wrong.map((cell) => patch("mistake", [cell])),
    ringArt(lit, "lit"),
    filled.map(([cell, number]) => numeral(cell, number, look(cell, number))),
    supposed.map(([cell, number]) => numeral(cell, `${number}?`, "supposed")),
    [...crossingsByCell(stillShown)].map(([key, list]) => crossings(key, list, isSupposedOut)),
  ];
}

/** The numbers crossed out in each cell, by the cell as a string. */
export function crossingsByCell(crossedOut) {
  const byCell = [...Map.groupBy(crossedOut, ([cell]) => String(cell))];
  return new Map(byCell.map(([key, pairs]) => [key, pairs.map(([, number]) => number)]));
}

const patch = (look, cells, inset = 0.08) =>
  svg("path", { class: look, d: outline(cells, inset, 0.16) });

function paper({ rows, columns }) {
  const across = range(rows - 1).map((row) => `M0 ${row + 1}h${columns}`);
  const down = range(columns - 1).map((column) => `M${column + 1} 0v${rows}`);
  return [
    svg("rect", { class: "paper", width: columns, height: rows, rx: 0.16 }),
    svg("path", { class: "ruling", d: [...across, ...down].join("") }),
  ];
}

function groups(filled) {
  const hues = new Map(); // By cell.
  const group = (number, part) => {
    const around = part.flatMap(neighbours).map((cell) => hues.get(String(cell)));
    const hue = HUES[number - 1] ?? unlike(around.filter(Boolean));
    for (const cell of part) hues.set(String(cell), hue);
    const look = classes("region", { growing: part.length !== number });
    return svg("path", { class: look, "--hue": hue, d: outline(part, 0.055, 0.16) });
  };
  const rising = filled.toSorted(([, a], [, b]) => a - b);
  return [...Map.groupBy(rising, ([, number]) => number)].map(([number, pairs]) =>
    connectedParts(pairs.map(([cell]) => cell)).map((part) => group(number, part)),
  );
}

/** Numbers above 9 have no hue of their own, and take the one farthest from those that they touch. */
function unlike(others) {
  const apart = (a, b) => 180 - Math.abs(180 - Math.abs(a - b));
  const clearance = (hue) => Math.min(...others.map((other) => apart(hue, other)));
  const candidates = range(36).map((index) => 10 * index + 10);
  return candidates.reduce((best, hue) => (clearance(hue) > clearance(best) ? hue : best));
}

function numeral([row, column], text, look) {
  const size = Math.min(52, 115 / String(text).length);
  return textArt(column + 0.5, row + 0.5, text, { class: `numeral ${look}`, "font-size": size });
}

/** Where there are more than fit, the newest are the ones that the next step is about. */
function crossings(key, numbers, isSupposedOut) {
  const [row, column] = key.split(",").map(Number);
  const shown = numbers.slice(-CROSSINGS_IN_A_CELL).sort((a, b) => a - b);
  return shown.map((number, at) => {
    const [x, y] = [column + 0.23 + 0.27 * (at % 3), row + 0.3 + 0.38 * Math.floor(at / 3)];
    const look = classes("crossed", { supposed: isSupposedOut([key, number]) });
    const digits = textArt(0, 0, number, { "font-size": number > 9 ? 20 : 32 });
    const stroke = svg("path", { d: "M-.11.12l.22-.24" });
    return svg("g", { class: look, transform: `translate(${x} ${y})` }, digits, stroke);
  });
}
