// Explain: the steps from where the player stands to a solution, forward and back. It opens
// where it was left, for as long as the position is the same.

import { showSteps } from "../steps.js";
import { recall, remember } from "../storage.js";
import { hint } from "./hint.js";
import { showOverlay } from "./play.js";
import { afterSteps, stepScene } from "./scenes.js";
import { coach } from "./standing.js";
import { placement, position, standAt, store } from "./state.js";

/** Where there are no steps, a hint says why. A game that is won is explained from its start. */
export function explain() {
  const start = placement();
  const replay = () => explainFrom(start.map(() => null), { isReplay: true });
  explainFrom(start, { otherwise: () => hint(1, replay) });
}

function explainFrom(start, { otherwise, isReplay }) {
  const fields = position(start);
  const key = JSON.stringify([store.value.id, fields]);
  coach.search("Working it out…", "explain", fields, ({ so_far: soFar, steps = soFar }) => {
    if (!steps.length) return otherwise();
    let reached;
    const playOn = () => {
      standAt(reached.placed, reached.marks);
      coach.rest();
    };
    const left = recall("explained");
    showSteps(coach, steps, {
      place: left?.key === key ? left.place : [0],
      draw(view) {
        remember("explained", { key, place: view.place });
        reached = afterSteps(start, view.settled);
        showOverlay(stepScene(start, view));
      },
      actions: [!isReplay && { label: "Play on", aside: true, run: playOn }],
      ending: soFar ? "Time ran out here. Play on, and ask again." : "That finishes the puzzle.",
    });
  });
}
