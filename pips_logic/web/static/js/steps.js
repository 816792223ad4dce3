// Walking through an explanation, in either game.
//
// A trial has steps of its own, its `what_if`. A place is a path of indexes: [7] is the eighth
// step, and [7, 2] is the third under its supposition.

import { capitalised } from "./wording.js";

/**
 * Shows the step at `place` on the card, and calls `draw({ step, settled, supposed, place, next })`
 * with the true steps so far, those that rest on a supposition, and the place that Next leads to.
 * `actions` follow Back and Next, the last step adds the sentence `ending`, a `title` stands for the
 * names of the techniques, and a `name` for the word "Step".
 */
export function showSteps(coach, steps, options) {
  const { draw, actions = [], ending, title, name = "Step" } = options;
  const place = clamped(steps, options.place ?? [0]);
  const [outer, index] = [place.slice(0, -1), place.at(-1)];
  const levels = levelsTo(steps, place);
  const [step, count] = [levels.at(-1)[index], levels.at(-1).length];
  const isSupposed = outer.length > 0;
  const isLast = !isSupposed && index === count - 1;

  // A trial's own conclusion does not hold while its steps are followed.
  const [settled, ...supposed] = levels.map((level, depth) =>
    level.slice(0, depth < outer.length ? place[depth] : index + 1),
  );
  // A supposition's last step leads back to its trial, for the conclusion.
  const afterLast = isSupposed ? outer : place;
  const next = index + 1 < count ? [...outer, index + 1] : afterLast;
  draw({ step, settled, supposed: supposed.flat(), place, next });

  const goTo = (to) => showSteps(coach, steps, { ...options, place: to });
  const way = (label, to, look) => ({ label, run: () => goTo(to), ...look });
  const back = index ? [...outer, index - 1] : outer;
  // What is aside waits until a supposition is left, and at the end it is the way on.
  const others = actions
    .filter((action) => action && !(isSupposed && action.aside))
    .map((action) => (isLast && action.aside ? { ...action, primary: true } : action));
  coach.answer({
    tone: isSupposed ? "supposed" : "",
    kicker: `${[name, "Supposing:"][outer.length] ?? "Also supposing:"} ${index + 1} of ${count}`,
    progress: [index + 1, count],
    seek: (number) => goTo([...outer, number - 1]),
    title: title ?? capitalised(step.technique),
    text: isLast && ending ? `${step.text}\n${ending}` : step.text,
    actions: [
      way("Back", back, { narrow: true, disabled: !back.length }),
      way("Next", next, { primary: !isLast, disabled: isLast }),
      isSupposed && way("Skip", outer),
      step.what_if?.length > 0 && way("Follow it", [...place, 0], { aside: isSupposed }),
      ...others,
    ],
  });
}

/** The list of steps at each depth, on the way to `place`. */
function levelsTo(steps, [index, ...deeper]) {
  return [steps, ...(deeper.length ? levelsTo(steps[index].what_if, deeper) : [])];
}

/** A place that was saved may lie beyond today's steps. */
function clamped(steps, [wanted, ...deeper]) {
  const index = Math.min(wanted, steps.length - 1);
  const inner = steps[index].what_if ?? [];
  return [index, ...(deeper.length && inner.length ? clamped(inner, deeper) : [])];
}
