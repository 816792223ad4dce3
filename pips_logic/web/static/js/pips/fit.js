// Shares a space between a board and its tray, so that the cells are as large as they can be.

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
    if (larger.cell >= Math.min(0.96 * least.cell, slot) && slot <= 1.6 * larger.cell) return larger;
  }
  return least;
}
