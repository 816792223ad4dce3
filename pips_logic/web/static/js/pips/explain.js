// Explain: the steps from where the player stands to a solution, forward and back.

import { showSteps } from "../steps.js";
import { hint } from "./hint.js";
import { showOverlay } from "./play.js";
import { afterSteps, stepScene } from "./scenes.js";
import { coach } from "./standing.js";
import { placement, position, standAt } from "./state.js";

/** Where there are no steps, a hint says why. A game that is won is explained from its start. */
export function explain() {
  const start = placement();
  const replay = () => explainFrom(start.map(() => null), { isReplay: true });
  explainFrom(start, { otherwise: () => hint(1, replay) });
}

function explainFrom(start, { otherwise, isReplay }) {
  coach.search("Working it out…", "explain", position(start), ({ steps }) => {
    if (!steps.length) return otherwise();
    let reached;
    const playOn = () => {
      standAt(reached.placed, reached.marks);
      coach.rest();
    };
    showSteps(coach, steps, {
      draw(view) {
        reached = afterSteps(start, view.settled);
        showOverlay(stepScene(start, view));
      },
      actions: [!isReplay && { label: "Play on", aside: true, run: playOn }],
      ending: "That finishes the puzzle.",
    });
  });
}
