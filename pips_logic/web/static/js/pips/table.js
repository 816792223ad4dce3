// What goes with a board: its tray, its rules and cells in words, and the screenshot it came from.

import { among, boxAround, sameCell } from "../cells.js";
import { byId, classes, html, refill, svg } from "../dom.js";
import { ringArt } from "../drawing.js";
import { capitalised } from "../wording.js";
import { dominoIcon, hueOf } from "./art.js";
import { cellsOf, describeCell, dominoName, dominoesOf, regionsOf, ruleWords } from "./draft.js";
import { store } from "./state.js";

/** `unsure` lists dominoes that are in doubt, and `heading` is that of the `held` one. */
export function drawTray(draft, { placed, held, heading, isLifted, unsure = [] }) {
  const slot = (domino, index) => {
    const [used, isUnsure, isHeld] = [placed[index], unsure.includes(index), index === held];
    const name = [`Domino ${dominoName(domino)}`, used && "on the board", isUnsure && "in doubt"];
    const state = { used: used && !isUnsure, unsure: isUnsure, lifted: isHeld && isLifted };
    const look = {
      class: classes("slot draggable", state),
      "data-index": index,
      "aria-label": name.filter(Boolean).join(", "),
      "aria-pressed": isHeld,
      "--turns": isHeld && !used ? heading : 0,
    };
    return html("button", look, dominoIcon(domino));
  };
  refill(byId("play-tray"), dominoesOf(draft).map(slot));
}

/** The rules in words, beside the board. */
export function drawLegend(draft, { broken = [] }) {
  const isBroken = among(broken);
  const cross = () => html("strong", { role: "img", "aria-label": "broken" }, "✕");
  const item = ({ label, rule, cells }) => {
    const parts = [html("span", { class: "swatch" }, label), capitalised(ruleWords(rule))];
    const look = { class: "row", "--hue": hueOf(label) };
    return html("li", look, parts, cells.every(isBroken) && cross());
  };
  byId("legend").replaceChildren(...regionsOf(draft).map(item));
}

export function describer(draft, { placed, wrong = [], candidates = [], supposed = [], doubted }) {
  const [isSupposed, isDoubted, dominoes] = [among(supposed), among(doubted), dominoesOf(draft)];
  const notes = new Map(candidates.map(([cell, pips]) => [`${cell}`, `may be ${pips.join(", ")}`]));
  placed.forEach((position, index) => {
    for (const cell of position ?? []) {
      const pips = dominoes[index][sameCell(cell, position[0]) ? 0 : 1];
      const mistake = wrong.includes(index) ? ", a mistake" : "";
      notes.set(String(cell), `shows ${pips} of domino ${dominoName(dominoes[index])}${mistake}`);
    }
  });
  return (cell) => [
    describeCell(draft, cell),
    notes.get(String(cell)),
    isSupposed(cell) && "supposed",
    isDoubted(cell) && "in doubt",
  ];
}

// A board and its tray share a space, so that the cells are as large as they can be.

const SLOT_SHAPE = 0.56; // The height of a domino's place in the tray, for a width of 1.
const SLOT_PIXELS = { least: 46, most: 96 };
// Below the board is where a tray is looked for, so it only moves for a real gain.
const WORTH_MOVING = 1.06;

/** Arranges `table` now and whenever its size changes. Gives a function to call after a redraw. */
export function keepFitted(table) {
  const fit = () => {
    const { wide, high } = table.querySelector(".board").dataset;
    const count = table.querySelector(".tray").childElementCount;
    const { clientWidth: width, clientHeight: height } = table;
    if (!width || !wide) return;
    const { side, slot, across } = arrangement({ width, height }, { wide, high }, count);
    table.dataset.tray = side;
    table.style.setProperty("--slot", `${slot}px`);
    table.style.setProperty("--across", across);
  };
  new ResizeObserver(fit).observe(table);
  return fit;
}

/** The tray's `side`, the width of a `slot`, and how many lie `across` it. */
function arrangement({ width, height }, { wide, high }, count) {
  const withSlot = (slot) => {
    const rows = Math.ceil(count / Math.max(1, Math.floor(width / slot))) || 1;
    const columns = Math.ceil(count / Math.max(1, Math.floor(height / (slot * SLOT_SHAPE))));
    const below = Math.min(width / wide, (height - rows * slot * SLOT_SHAPE) / high);
    const beside = Math.min((width - columns * slot) / wide, height / high);
    return beside > below * WORTH_MOVING && beside > 0
      ? { side: "beside", slot, across: columns, cell: beside }
      : { side: "below", slot, across: Math.ceil(count / rows) || 1, cell: below };
  };
  // The dominoes grow for as long as that costs the board little.
  const least = withSlot(SLOT_PIXELS.least);
  for (let slot = SLOT_PIXELS.most; slot > SLOT_PIXELS.least; slot -= 2) {
    const larger = withSlot(slot);
    if (larger.cell >= Math.min(0.96 * least.cell, slot) && slot <= 1.6 * larger.cell)
      return larger;
  }
  return least;
}

// The screenshot that the board came from. It is kept only in this tab, and until a reload.

// On a phone, half the width is too little to read a wide picture in, or to paint its board.
const NEXT_SIZE = { half: "whole", whole: "small", small: "half" };

const figure = byId("original");
const [holder, resizer] = figure.children;
const image = new Image();
let boardId = null;

/** Takes `picture` as the original of the present board. */
export function keepOriginal(picture, reading) {
  URL.revokeObjectURL(image.src);
  holder.replaceChildren();
  boardId = store.value.id;
  image.onload = () => holder.replaceChildren(pictureArt(image, reading));
  image.src = URL.createObjectURL(picture);
}

export function showOriginal(isWanted) {
  figure.hidden = !isWanted || boardId !== store.value.id;
  if (figure.hidden) setSize("half");
}

function setSize(size) {
  figure.dataset.size = size;
  resizer.textContent = size === "whole" ? "Shrink" : "Enlarge";
  resizer.onclick = () => setSize(NEXT_SIZE[size]);
}

/** The part of the picture that holds the puzzle, set upright, with the doubts marked on it too. */
function pictureArt({ src, naturalWidth: width, naturalHeight: height }, reading) {
  const inPixels = ([left, top, right, bottom]) =>
    [left, top, right - left, bottom - top].map((part, at) => part * (at % 2 ? height : width));
  const [crop, board] = [reading.puzzle_box, reading.board_box].map(inPixels);
  const { rows, columns } = boxAround(cellsOf(reading.board.draft));
  const onBoard = `matrix(${board[2]} 0 0 ${board[3]} ${board[0]} ${board[1]})`;
  const transform = `${onBoard} rotate(${90 * reading.turns} .5 .5) scale(${1 / columns} ${1 / rows})`;
  const doubted = reading.doubts.flatMap(({ cells }) => cells);
  const whole = [
    svg("image", { href: src, width, height }),
    svg("g", { transform }, ringArt(doubted, "doubt")),
  ];
  const around = (wide, high) => ({ x: -wide / 2, y: -high / 2, width: wide, height: high });
  const cropped = svg("svg", { viewBox: crop.join(" "), ...around(crop[2], crop[3]) }, whole);
  const upright = svg("g", { transform: `rotate(${-90 * reading.turns})` }, cropped);
  const size = reading.turns % 2 ? around(crop[3], crop[2]) : around(crop[2], crop[3]);
  const viewBox = Object.values(size).join(" ");
  return svg("svg", { viewBox, role: "img", "aria-label": "Your screenshot" }, upright);
}
