// What the board shows at a step of reasoning.

import { afterMoves } from "./state.js";

/** The dominoes and the pencil marks once `steps` have been taken from the placement `start`. */
export function afterSteps(start, steps) {
  const all = (field) => steps.flatMap((step) => step[field]);
  return {
    placed: afterMoves(start, all("placed")),
    marks: { candidates: all("candidates"), paired: all("paired") },
  };
}

/** The scene for a place in a walk through steps, as `showSteps` describes it. */
export function stepScene(start, { step, settled, supposed }) {
  const { placed, marks } = afterSteps(start, [...settled, ...supposed]);
  return {
    placed,
    ...marks,
    lit: step.cells,
    fresh: step.placed.map(([index]) => index),
    supposed: supposed.flatMap(changedCells),
  };
}

function changedCells({ candidates, paired, placed }) {
  const laid = placed.flatMap(([, position]) => position);
  return [...candidates.map(([cell]) => cell), ...paired.flat(), ...laid];
}
