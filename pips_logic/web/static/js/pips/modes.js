// Paint, type or play: which parts of the page are shown.

import { all, byId } from "../dom.js";
import { recall, remember } from "../storage.js";

const listeners = [];

export let mode = recall("mode") ?? "play";

export const onModeChange = (listener) => listeners.push(listener);

export function setMode(name) {
  mode = name;
  remember("mode", name);
  byId("pips").dataset.showing = name;
  for (const button of all("[data-mode]")) button.ariaPressed = button.dataset.mode === name;
  for (const part of all("[data-modes]")) part.hidden = !part.dataset.modes.includes(name);
  for (const listener of listeners) listener();
}

for (const button of all("[data-mode]")) button.onclick = () => setMode(button.dataset.mode);
