// A line that shows for a moment, and is read aloud.

import { byId } from "./dom.js";

const SHOWN_MILLISECONDS = 6000;
let timer;

export function notify(text) {
  byId("notice").textContent = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(() => notify(""), SHOWN_MILLISECONDS);
}

window.addEventListener("pointerdown", () => notify(""), true);
