// A domino in the hand: how it follows the pointer, and where it lands.
//
// `isFree(cell)` says where there is room, and `heading` is the index of the direction from a
// domino's first half to its second.

import { DIRECTIONS, neighbours, sameCell, shifted } from "../cells.js";
import { html } from "../dom.js";
import { follow } from "../grid.js";
import { dominoIcon } from "./art.js";

const TAP_PIXELS = 8; // A finger never holds quite still.

/**
 * Lifts `domino` once the pointer of `press` has moved. From then on `over(event)` is called as it
 * moves, and `drop(event)` at the end, with null if the browser took the pointer away.
 */
export function drag(press, { domino, heading, cellPixels }, { over, drop }) {
  let ghost = null;

  function moved(event) {
    const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (!ghost && distance < TAP_PIXELS) return;
    if (!ghost) {
      const look = { class: "ghost", "--turns": heading, "--cell": `${cellPixels}px` };
      ghost = document.body.appendChild(html("div", look, dominoIcon(domino)));
    }
    ghost.style.left = `${event.clientX}px`;
    ghost.style.top = `${event.clientY}px`;
    over(event);
  }

  follow(press, moved, (event) => {
    if (!ghost) return;
    ghost.remove();
    swallowClick();
    drop(event);
  });
}

/** A drag that ends where it began is followed at once by a click, which is not a tap. */
function swallowClick() {
  const swallow = (event) => event.stopPropagation();
  window.addEventListener("click", swallow, true);
  setTimeout(() => window.removeEventListener("click", swallow, true));
}

export const headingOf = ([first, second]) =>
  neighbours(first).findIndex((at) => sameCell(at, second));

/** The first half on `cell`, pointing the way that it is held if there is room, or null. */
export function spotAt(cell, heading, isFree) {
  if (!isFree(cell)) return null;
  const other = [0, 2, 1, 3].map((turns) => neighbours(cell)[(heading + turns) % 4]).find(isFree);
  return other ? [cell, other] : null;
}

/** The position after one turn about `pivot`. Repeated, it visits every way to cover that cell. */
export function turned(position, pivot, isFree, isDouble) {
  const other = position.find((cell) => !sameCell(cell, pivot));
  if (sameCell(position[0], pivot) && !isDouble) return [other, pivot];
  const heading = headingOf([pivot, other]);
  const toward = (turns) => shifted(pivot, DIRECTIONS[(heading + turns) % 4]);
  return [pivot, [1, 2, 3, 4].map(toward).find(isFree)];
}

const REACH = 0.85; // In cells, from the pointer to the middle of a spot.
const COST_OF_TURNING = 0.3;

/** The spot nearest to `point` for a dragged domino, which turns if that brings it much closer. */
export function spotNear(point, heading, isFree) {
  const cell = point.map(Math.floor);
  let best = { cost: REACH, spot: null };
  DIRECTIONS.forEach((direction, towards) => {
    const spot = [cell, shifted(cell, direction)];
    const offsets = point.map((part, axis) => part - (cell[axis] + 0.5 + direction[axis] / 2));
    const isTurned = (towards - heading) % 2 !== 0;
    const cost = Math.hypot(...offsets) + (isTurned ? COST_OF_TURNING : 0);
    if (cost >= best.cost || !spot.every(isFree)) return;
    const wanted = isTurned ? heading ^ 1 : heading;
    best = { cost, spot: towards === wanted ? spot : spot.reverse() };
  });
  return best.spot;
}
