// The hint ladder: where to look, why, one domino, everything. Each rung is asked for.

import { showOverlay } from "./play.js";
import { diagnose } from "./solve.js";
import { coach } from "./standing.js";
import { move, placement, position, standAt } from "./state.js";

const RUNGS = [
  { title: "Where to look", next: "Tell me why" },
  { title: "The reasoning", next: "Show one domino" },
  { title: "One domino", next: "Show everything" },
  { title: "The whole solution" },
];

export function hint(level = 1) {
  coach.search("Looking for a hint…", "hint", { ...position(), level }, (rung) => {
    if (rung.status === "unsolvable") diagnose();
    else if (rung.status === "solved") coach.rest();
    else if (rung.status === "mistaken") showMistakes(rung, level);
    else showRung(rung, level);
  });
}

function showMistakes({ mistakes, text }, level) {
  const isOne = mistakes.length === 1;
  const takeBack = () => move(mistakes.map((index) => [index, null]));
  showOverlay({ wrong: mistakes });
  coach.answer({
    tone: "bad",
    title: isOne ? "One domino is in the way" : `${mistakes.length} dominoes are in the way`,
    text,
    actions: [
      { label: isOne ? "Take it back" : "Take them back", primary: true, run: takeBack },
      level === 1 && { label: "Tell me why", run: () => hint(2) },
      coach.dismissal("Close"),
    ],
  });
}

function showRung({ text, cells, placed, candidates }, level) {
  const { title, next } = RUNGS[level - 1];
  const own = placement();
  const fresh = [...placed.keys()].filter((index) => placed[index] && !own[index]);
  const reveals = fresh.length > 0;
  // While nothing is revealed, the player can go on playing under the hint.
  showOverlay({ lit: cells, candidates, ...(reveals && { placed, fresh }) });
  coach.answer({
    kicker: `Hint ${level} of ${RUNGS.length}`,
    progress: [level, RUNGS.length],
    title,
    text,
    actions: [
      reveals && {
        label: next ? "Place it" : "Place them",
        primary: true,
        run: () => standAt(placed),
      },
      next && { label: next, primary: !reveals, run: () => hint(level + 1) },
      coach.dismissal("Close"),
    ],
  });
}
