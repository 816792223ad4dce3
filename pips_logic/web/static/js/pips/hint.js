// The hint ladder: where to look, why, one domino, everything. Each rung is asked for, and no
// button that shows or changes more lies where the one before it was.

import { showSteps } from "../steps.js";
import { showOverlay } from "./play.js";
import { diagnose } from "./repairs.js";
import { afterSteps, stepScene } from "./scenes.js";
import { coach } from "./standing.js";
import { move, placement, position, standAt } from "./state.js";

const RUNGS = [showWhere, showWhy, showDomino, showSolution];

export function hint(level = 1, ifSolved = () => coach.rest()) {
  coach.search("Looking for a hint…", "hint", { ...position(), level }, (rung) => {
    if (rung.status === "unsolvable") diagnose();
    else if (rung.status === "solved") ifSolved();
    else if (rung.status === "mistaken") showMistakes(rung, level);
    else RUNGS[level - 1](rung);
  });
}

const climb = (label, level, look) => ({ label, run: () => hint(level), ...look });

function showMistakes({ mistakes, text }, level) {
  const isOne = mistakes.length === 1;
  const takeBack = () => move(mistakes.map((index) => [index, null]));
  showOverlay({ wrong: mistakes });
  coach.answer({
    tone: "bad",
    title: isOne ? "One domino is in the way" : `${mistakes.length} dominoes are in the way`,
    text,
    actions: [
      level === 1 ? climb("Tell me why", 2) : coach.dismissal("Leave it"),
      { label: `Take ${isOne ? "it" : "them"} back`, primary: true, aside: true, run: takeBack },
      coach.dismissal("Close"),
    ],
  });
}

function showWhere({ text, cells }) {
  showOverlay({ lit: cells });
  showRung(1, "Where to look", text, [
    climb("Tell me why", 2, { primary: true }),
    { ...coach.dismissal("Enough"), aside: true },
  ]);
}

function showWhy({ steps }) {
  const start = placement();
  showSteps(coach, steps, {
    name: "Hint 2, step",
    title: "The reasoning",
    draw(view) {
      // Outside a supposition no domino is shown, so the player can go on playing under the hint.
      const { placed, ...scene } = stepScene(start, view);
      showOverlay(view.supposed.length ? { ...scene, placed } : scene);
    },
    actions: [climb("Show one domino", 3, { aside: true })],
  });
}

function showDomino({ text, cells, placed, steps }) {
  const { marks } = afterSteps(placed, steps);
  showOverlay({ lit: cells, ...marks, placed, fresh: freshIn(placed) });
  showRung(3, "One domino", text, [
    { label: "Place it", primary: true, run: () => standAt(placed) },
    climb("Show everything", 4),
    climb("Back", 2, { aside: true }),
  ]);
}

function showSolution({ text, placed }) {
  showOverlay({ placed, fresh: freshIn(placed) });
  showRung(4, "The whole solution", text, [
    climb("Back", 3),
    { label: "Place them", aside: true, run: () => standAt(placed) },
  ]);
}

function freshIn(placed) {
  const own = placement();
  return [...placed.keys()].filter((index) => placed[index] && !own[index]);
}

function showRung(level, title, text, actions) {
  const kicker = `Hint ${level} of ${RUNGS.length}`;
  coach.answer({ kicker, title, text, actions: [...actions, coach.dismissal("Close")] });
}
