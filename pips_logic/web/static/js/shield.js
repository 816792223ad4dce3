// The second half of a double tap must not land on whatever the first half has put there.

import { html } from "./dom.js";

const SHIELD_MILLISECONDS = 500;

let lastTap = null; // { x, y, name }, if it was on a button.

/** Covers the spot of the last tap for a moment, unless the same button is still there. */
export function shieldLastTap() {
  if (!lastTap) return;
  const { x, y, name } = lastTap;
  if (buttonName(document.elementFromPoint(x, y)) === name) return;
  const shield = html("div", {
    class: "shield",
    "--x": `${x}px`,
    "--y": `${y}px`,
    onmousedown: (event) => event.preventDefault(), // The focus stays where it is.
    onclick: (event) => event.stopPropagation(),
  });
  (document.querySelector("dialog[open]") ?? document.body).append(shield);
  setTimeout(() => shield.remove(), SHIELD_MILLISECONDS);
}

function buttonName(element) {
  const button = element?.closest("button");
  return button && (button.ariaLabel ?? button.textContent);
}

function noteTap({ target, detail, clientX: x, clientY: y }) {
  if (target.matches(".shield")) return;
  const name = detail > 0 && buttonName(target);
  lastTap = name ? { x, y, name } : null;
}

window.addEventListener("click", noteTap, true);
window.addEventListener("click", shieldLastTap);
window.addEventListener("keydown", () => (lastTap = null), true);
