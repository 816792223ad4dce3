// One step of an explanation, in either game, as a card.

import { capitalised } from "./wording.js";

/** The card for `steps[index]`. `goTo(index)` shows another. */
export function stepCard(steps, index, goTo) {
  const { technique, text } = steps[index];
  return {
    kicker: `Step ${index + 1} of ${steps.length}`,
    title: capitalised(technique),
    progress: [index + 1, steps.length],
    text,
    actions: [
      { label: "Back", disabled: index === 0, run: () => goTo(index - 1) },
      {
        label: "Next",
        primary: true,
        disabled: index === steps.length - 1,
        run: () => goTo(index + 1),
      },
    ],
  };
}
