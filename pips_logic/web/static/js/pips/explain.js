// Explain: the steps from where the player stands to a solution, forward and back.

import { stepCard } from "../steps.js";
import { hint } from "./hint.js";
import { showOverlay } from "./play.js";
import { coach } from "./standing.js";
import { afterMoves, placement, position, standAt } from "./state.js";

export function explain() {
  // Someone who has finished wants to see how it could have been reasoned out.
  const start = placement().every(Boolean) ? placement().fill(null) : placement();
  coach.search("Working it out…", "explain", position(start), ({ steps }) => {
    if (steps.length) showStep(start, steps, 0);
    else hint();
  });
}

function showStep(start, steps, index) {
  const soFar = steps.slice(0, index + 1);
  const placed = afterMoves(
    start,
    soFar.flatMap((step) => step.placed),
  );
  showOverlay({
    placed,
    lit: steps[index].cells,
    candidates: soFar.flatMap((step) => step.candidates),
    fresh: steps[index].placed.map(([domino]) => domino),
  });
  const takeOver = () => {
    standAt(placed);
    coach.rest();
  };
  const card = stepCard(steps, index, (to) => showStep(start, steps, to));
  card.actions.push({ label: "Play on", run: takeOver }, coach.dismissal("Close"));
  coach.answer(card);
}
