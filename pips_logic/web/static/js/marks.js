// Marks that both games put on a board.

import { svg } from "./dom.js";
import { outline } from "./outline.js";

/**
 * Text centred on a point. Browsers misplace or enlarge letters that are less than a pixel high, so
 * these are set 100 times too large and scaled down: a font size of 50 is half a cell.
 */
export function textArt(x, y, text, attributes) {
  return svg("text", { transform: `translate(${x} ${y}) scale(.01)`, ...attributes }, text);
}

/** A ring round the cells that a step is about. */
export function litArt(cells) {
  const d = outline(cells, 0.03, 0.2);
  return cells.length > 0 && [svg("path", { class: "halo", d }), svg("path", { class: "lit", d })];
}
