// Cells on squared paper. A cell is [row, column], from 0, and a table is an array of rows.

export const MAX_SIDE = 100;

export const range = (length) => Array.from({ length }, (_, index) => index);
export const sameCell = (a, b) => a[0] === b[0] && a[1] === b[1];
export const shifted = ([row, column], [down, right]) => [row + down, column + right];

/** Clockwise, from the right. */
export const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];

export const neighbours = (cell) => DIRECTIONS.map((direction) => shifted(cell, direction));

/** A test for being one of `cells`. */
export function among(cells) {
  const keys = new Set(cells.map(String));
  return (cell) => keys.has(String(cell));
}

export const valueAt = (table, [row, column]) => table[row]?.[column];

/** Each [cell, value] of a table, in reading order. */
export function entries(table) {
  return table.flatMap((values, row) => values.map((value, column) => [[row, column], value]));
}

export function withValues(table, changes) {
  const copy = table.map((values) => [...values]);
  for (const [[row, column], value] of changes) copy[row][column] = value;
  return copy;
}

export function resized(table, { rows, columns }, blank) {
  return range(rows).map((row) => range(columns).map((column) => table[row]?.[column] ?? blank));
}

export const boxOf = (table) => ({ top: 0, left: 0, rows: table.length, columns: table[0].length });

/** The smallest box that holds `cells`. */
export function boxAround(cells) {
  if (!cells.length) return { top: 0, left: 0, rows: 1, columns: 1 };
  const [rows, columns] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
  const [top, left] = [Math.min(...rows), Math.min(...columns)];
  return { top, left, rows: Math.max(...rows) - top + 1, columns: Math.max(...columns) - left + 1 };
}

/** The cells split into parts that share no side. */
export function connectedParts(cells) {
  const unseen = new Set(cells.map(String));
  const parts = [];
  for (const start of cells) {
    if (!unseen.delete(String(start))) continue;
    const part = [start];
    for (const cell of part) {
      part.push(...neighbours(cell).filter((next) => unseen.delete(String(next))));
    }
    parts.push(part);
  }
  return parts;
}
