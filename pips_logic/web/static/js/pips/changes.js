// After a tap that has changed the board: what it did, and the way back.

import { showOverlay } from "./play.js";
import { coach } from "./standing.js";
import { store } from "./state.js";

/** `cells` are lit, and `next` is an action to go on with. */
export function showChange({ cells, next, ...words }) {
  showOverlay({ lit: cells });
  const back = { label: "Put it back", narrow: true, run: () => store.undo() };
  coach.answer({ tone: "good", ...words, actions: [back, next, coach.dismissal("Close")] });
}
