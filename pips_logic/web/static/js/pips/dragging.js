// A domino that follows the pointer.

import { html } from "../dom.js";
import { follow } from "../pointer.js";
import { dominoIcon } from "./domino.js";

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
