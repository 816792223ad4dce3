// A board on the page: a drawing, and over it cells for the pointer, the keys and screen readers.

import { MAX_SIDE, among, range, sameCell, shifted } from "./cells.js";
import { html, setValue, svg } from "./dom.js";
import { textArt } from "./drawing.js";
import { capitalised, cellName } from "./wording.js";

const MARGIN = 0.44; // In cells, above and to the left, for the names of the rows and columns.
const RIM = 0.2; // On the other sides, for outlines and badges.
const ROOMY_PIXELS = 46;
const MOST_MAGNIFIED = 1.3; // Any larger, a badge would reach the pips above and below it.
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Grid {
  #box = null;
  #drawing = svg("svg", { "aria-hidden": true });
  #cursor = [0, 0];

  /** `onKey(cell, key)` returns true if it has used the key. */
  constructor(frame, label, onKey) {
    this.cells = html("div", {
      class: "cells column",
      role: "grid",
      "aria-label": label,
      onkeydown: (event) => this.#keyPressed(event, onKey),
      onfocusin: ({ target }) => target.dataset.cell && this.#moveCursor(cellOf(target)),
    });
    const look = { class: "board", "--margin": MARGIN, "--rim": RIM };
    this.element = html("div", look, this.#drawing, this.cells);
    frame.append(this.element);
    preventFlings(this.cells);
    new ResizeObserver(() => this.#magnify()).observe(this.cells);
  }

  get cursor() {
    return this.#cursor;
  }

  /**
   * Shows the cells of `box` over the SVG elements of `art`. `describe(cell)` lists what is read
   * aloud, besides that a cell is among the `lit` or the `broken`. A finger drags where a cell
   * `isDraggable`, and elsewhere it scrolls the page.
   */
  show(box, art, describe, { lit = [], broken = [], isDraggable = () => false }) {
    if (JSON.stringify(box) !== JSON.stringify(this.#box)) this.#lay(box);
    this.#drawing.replaceChildren(svg("g", {}, axes(box), art));
    const [isLit, isBroken] = [among(lit), among(broken)];
    for (const element of this.cells.querySelectorAll("[data-cell]")) {
      const cell = cellOf(element);
      const notes = [...describe(cell), isBroken(cell) && "rule broken", isLit(cell) && "lit"];
      element.ariaLabel = `${capitalised(cellName(cell))}: ${notes.filter(Boolean).join("; ")}`;
      element.classList.toggle("draggable", isDraggable(cell));
    }
  }

  focus(cell) {
    this.#elementAt(cell)?.focus();
  }

  get cellPixels() {
    return this.cells.getBoundingClientRect().width / this.#box.columns;
  }

  /** Where a pointer is, as a row and a column with fractions. */
  pointAt({ clientX, clientY }) {
    const { top, left } = this.cells.getBoundingClientRect();
    const offset = [clientY - top, clientX - left].map((pixels) => pixels / this.cellPixels);
    return shifted([this.#box.top, this.#box.left], offset);
  }

  /** Calls `handle(cell, event)` for each event of that type on a cell. */
  listen(type, handle) {
    this.cells.addEventListener(type, (event) => {
      if (event.target.dataset.cell) handle(cellOf(event.target), event);
    });
  }

  #lay(box) {
    const { top, left, rows, columns } = (this.#box = box);
    const view = [left - MARGIN, top - MARGIN, columns + MARGIN + RIM, rows + MARGIN + RIM];
    this.#drawing.setAttribute("viewBox", view.join(" "));
    Object.assign(this.element.dataset, { wide: view[2], high: view[3] });
    this.element.style.setProperty("--rows", rows);
    this.element.style.setProperty("--columns", columns);
    const cell = (at) => html("div", { role: "gridcell", tabindex: -1, "data-cell": at });
    const cellsIn = (row) => range(columns).map((column) => cell([top + row, left + column]));
    const line = (row) => html("div", { role: "row" }, cellsIn(row));
    this.cells.replaceChildren(...range(rows).map(line));
    this.#moveCursor(this.#elementAt(this.#cursor) ? this.#cursor : [top, left]);
  }

  /** Where cells are small, what is written on them takes more of each. */
  #magnify() {
    const factor = this.#box ? ROOMY_PIXELS / this.cellPixels : 1;
    this.element.style.setProperty("--magnify", Math.min(Math.max(factor, 1), MOST_MAGNIFIED));
  }

  #elementAt([row, column]) {
    return this.cells.children[row - this.#box.top]?.children[column - this.#box.left];
  }

  /** The grid is one stop for the Tab key, at the cell that last had the focus. */
  #moveCursor(cell) {
    if (!sameCell(cell, this.#cursor)) this.#elementAt(this.#cursor)?.setAttribute("tabindex", -1);
    this.#cursor = cell;
    this.#elementAt(cell).tabIndex = 0;
  }

  #keyPressed(event, onKey) {
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (isShortcut || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) this.focus(shifted(this.#cursor, arrow));
    if (arrow || onKey(this.#cursor, event.key)) event.preventDefault();
  }
}

export const isPress = (key) => key === "Enter" || key === " ";
export const isErase = (key) => key === "Delete" || key === "Backspace";

const cellOf = (element) => element.dataset.cell.split(",").map(Number);

/** Steps name a cell as "r3c4". */
function axes({ top, left, rows, columns }) {
  const number = (name, index, x, y) => textArt(x, y, name + (index + 1), { class: "axis" });
  return [
    range(rows).map((row) => number("r", top + row, left - MARGIN / 2, top + row + 0.5)),
    range(columns).map((at) => number("c", left + at, left + at + 0.5, top - MARGIN / 2)),
  ];
}

/** Calls `move(event)` until the pointer of `press` lifts, then `end(event)`: null if cancelled. */
export function follow(press, move, end = () => {}) {
  const listening = new AbortController();
  const on = (type, handle) => {
    const ifOurs = (event) => event.pointerId === press.pointerId && handle(event);
    window.addEventListener(type, ifOurs, { signal: listening.signal });
  };
  const finish = (event) => {
    listening.abort();
    end(event);
  };
  on("pointermove", move);
  on("pointerup", finish);
  on("pointercancel", () => finish(null));
}

export const isMainPress = (event) => event.isPrimary && event.button === 0;

/** Otherwise Chrome takes a quick drag for a fling, and spends the next tap on stopping it. */
export function preventFlings(parent) {
  const claim = (event) =>
    event.target.matches(".draggable") && event.cancelable && event.preventDefault();
  parent.addEventListener("touchmove", claim, { passive: false });
}

/** Fills `parent` with a width and a height to set. Returns a function that shows a size. */
export function sizeSteppers(parent, resize) {
  let size;
  const stepper = (side, label) => {
    const set = (length) => {
      const allowed = Math.min(Math.max(length, 1), MAX_SIDE);
      if (Number.isInteger(length)) resize({ ...size, [side]: allowed });
      field.value = size[side];
    };
    const button = (sign, verb, step) => {
      const name = `${verb} ${label.toLowerCase()}`;
      return html("button", { "aria-label": name, onclick: () => set(size[side] + step) }, sign);
    };
    const id = `${parent.id}-${side}`;
    const field = html("input", { id, type: "number", inputmode: "numeric" });
    field.onchange = () => set(field.valueAsNumber);
    const keys = [button("−", "Reduce", -1), field, button("+", "Increase", 1)];
    const group = html("div", { class: "stepper" }, keys);
    parent.append(html("div", { class: "field row" }, html("label", { for: id }, label), group));
    return field;
  };
  const fields = { columns: stepper("columns", "Width"), rows: stepper("rows", "Height") };
  return ({ rows, columns }) => {
    size = { rows, columns };
    for (const side in fields) setValue(fields[side], size[side]);
  };
}
