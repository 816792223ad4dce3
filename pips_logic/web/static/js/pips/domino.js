// Dominoes as SVG, in the board's units: a cell is 1 by 1.

import { svg } from "../dom.js";
import { textArt } from "../marks.js";

const INSET = 0.13; // Leaves the colour of the region in sight round a domino.
const PITCH = 0.175;
const DIAGONAL = [
  [-1, 1],
  [1, -1],
];
const CORNERS = [...DIAGONAL, [-1, -1], [1, 1]];
const FACES = [
  [],
  [[0, 0]],
  DIAGONAL,
  [...DIAGONAL, [0, 0]],
  CORNERS,
  [...CORNERS, [0, 0]],
  [...CORNERS, [0, -1], [0, 1]],
];

/** A domino with its first half on the first cell of `position`. A missing half shows nothing. */
export function dominoArt([first, second], position, className = "domino") {
  const [[row, column], [otherRow, otherColumn]] = position;
  const degrees = (Math.atan2(otherRow - row, otherColumn - column) * 180) / Math.PI;
  const transform = `translate(${column + 0.5} ${row + 0.5}) rotate(${degrees})`;
  return svg(
    "g",
    { class: className, transform },
    tile(2),
    svg("path", { class: "bar", d: "M.5-.27v.54" }),
    face(first, 0),
    second !== undefined && face(second, 1),
  );
}

/** A domino by itself, lying flat, for a button. */
export function dominoIcon(domino) {
  return icon(
    2,
    dominoArt(domino, [
      [0, 0],
      [0, 1],
    ]),
  );
}

export function halfIcon(pips) {
  return icon(
    1,
    svg("g", { class: "domino", transform: "translate(.5 .5)" }, tile(1), face(pips, 0)),
  );
}

function icon(length, art) {
  return svg(
    "svg",
    { class: "piece", viewBox: `.1 .1 ${length - 0.2} .8`, "aria-hidden": true },
    art,
  );
}

function tile(length) {
  const [corner, height] = [INSET - 0.5, 1 - 2 * INSET];
  return svg("rect", { x: corner, y: corner, width: length - 1 + height, height, rx: 0.13 });
}

/** A typed draft may hold a number that no domino has, or leave a half open. */
function face(pips, x) {
  if (!FACES[pips]) return textArt(x, 0, pips ?? "?");
  return FACES[pips].map(([right, down]) =>
    svg("circle", { cx: x + right * PITCH, cy: down * PITCH, r: 0.065 }),
  );
}
