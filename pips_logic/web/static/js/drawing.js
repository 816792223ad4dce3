// SVG that both games draw with. A cell is one unit square.

import { DIRECTIONS, among, shifted } from "./cells.js";
import { svg } from "./dom.js";

/**
 * Text centred on a point. Browsers misplace or enlarge letters that are less than a pixel high, so
 * these are set 100 times too large and scaled down: a font size of 50 is half a cell.
 */
export function textArt(x, y, text, attributes) {
  return svg("text", { transform: `translate(${x} ${y}) scale(.01)`, ...attributes }, text);
}

/** A ring round `cells`: "lit" for those that a step is about, or "doubt". */
export function ringArt(cells, look) {
  const d = outline(cells, 0.03, 0.2);
  return cells.length > 0 && ["halo", look].map((name) => svg("path", { class: name, d }));
}

/** A picture by itself, of the part `box` of the plane: its left, top, width and height. */
export const icon = (box, art) =>
  svg("svg", { class: "piece", viewBox: box.join(" "), "aria-hidden": true }, art);

// Where a cell's side starts, for each direction of travel with the cell on the right hand.
const STARTS = [
  [0, 0],
  [0, 1],
  [1, 1],
  [1, 0],
];

/** The outline of `cells`, drawn `inset` within their edges, with corners of radius `radius`. */
export function outline(cells, inset, radius) {
  return loops(cells)
    .map((corners) => `M${corners.map((corner) => curve(corner, inset, radius)).join("L")}Z`)
    .join("");
}

/** Each closed walk round the cells or round a hole, as its corners. */
function loops(cells) {
  const inside = among(cells);
  const walked = new Set();
  const found = [];
  for (const start of cells) {
    if (inside(shifted(start, [-1, 0]))) continue;
    const corners = [];
    let [cell, heading] = [start, 0];
    while (!walked.has(`${cell},${heading}`)) {
      walked.add(`${cell},${heading}`);
      const from = heading;
      [cell, heading] = nextSide(inside, cell, heading);
      if (heading !== from)
        corners.push({ point: shifted(cell, STARTS[heading]), from, to: heading });
    }
    if (corners.length) found.push(corners);
  }
  return found;
}

function nextSide(inside, cell, heading) {
  const left = (heading + 3) % 4;
  const ahead = shifted(cell, DIRECTIONS[heading]);
  if (!inside(ahead)) return [cell, (heading + 1) % 4];
  const aheadLeft = shifted(ahead, DIRECTIONS[left]);
  return inside(aheadLeft) ? [aheadLeft, left] : [ahead, heading];
}

function curve({ point, from, to }, inset, radius) {
  const towards = (heading, length) => DIRECTIONS[heading % 4].map((step) => step * length);
  const moved = (origin, heading, length) => shifted(origin, towards(heading, length));
  const tip = moved(moved(point, from + 1, inset), to + 1, inset);
  const xy = ([y, x]) => `${x.toFixed(3)} ${y.toFixed(3)}`;
  return `${xy(moved(tip, from, -radius))}Q${xy(tip)} ${xy(moved(tip, to, radius))}`;
}
