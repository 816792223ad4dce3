// Hints, explanations, and why a board has no solution.
//
// The hint ladder goes: where to look, why, one domino, everything. Each rung is asked for, and no
// button that shows or changes more lies where the one before it was.

import { whereToLookCard } from "../coach.js";
import { showSteps } from "../steps.js";
import { recall, remember } from "../store.js";
import { ask, coach, showChange, showOverlay } from "./play.js";
import { UNTOLD, afterMoves, move, placement, position, revise, standAt, store } from "./state.js";

const MOST_TOLD = 300;
const RUNGS = [showWhere, showWhy, showDomino, showSolution];

// The game as it was when help was asked for. Every rung is about that, though each adds to `told`.
let start;

const standing = () => ({ fields: position(), placed: placement(), marks: store.value.marks });

export function hint(ifSolved = () => coach.rest()) {
  start = standing();
  askForRung(1, ifSolved);
}

function askForRung(level, ifSolved) {
  coach.search("Looking for a hint…", "hint", { ...start.fields, level }, (rung) => {
    if (rung.status === "unsolvable") diagnose();
    else if (rung.status === "solved") ifSolved();
    else if (rung.status === "mistaken") showMistakes(rung, level);
    else RUNGS[level - 1](rung);
  });
}

const climb = (label, level, look) => ({ label, run: () => askForRung(level), ...look });

function showMistakes({ mistakes, text, cells }, level) {
  const isOne = mistakes.length === 1;
  const takeBack = () => move(mistakes.map((index) => [index, null]));
  showOverlay({ wrong: mistakes, lit: level > 1 ? cells : [] });
  coach.answer({
    tone: "bad",
    title: isOne ? "One domino is in the way" : `${mistakes.length} dominoes are in the way`,
    text,
    actions: [
      level === 1 ? climb("Tell me why", 2) : coach.dismissal("Leave it"),
      { label: `Take ${isOne ? "it" : "them"} back`, primary: true, aside: true, run: takeBack },
    ],
  });
}

function showWhere({ text, cells }) {
  showOverlay({ lit: cells });
  coach.answer({ kicker: kicker(1), ...whereToLookCard(coach, text, () => askForRung(2)) });
}

function showWhy({ steps }) {
  showSteps(coach, steps, {
    name: "Hint 2, step",
    title: "The reasoning",
    draw(view) {
      store.amend({ told: toldWith(view.settled) });
      // Outside a supposition no domino is shown, so the player can go on playing under the hint.
      const { placed, ...scene } = stepScene(view);
      showOverlay(view.supposed.length ? { ...scene, placed } : scene);
    },
    actions: [climb("Show one domino", 3, { aside: true })],
  });
}

function showDomino({ text, cells, placement: placed, steps }) {
  store.amend({ told: toldWith(steps) });
  showOverlay({ lit: cells, ...afterSteps(steps).marks, placed, fresh: freshIn(placed) });
  const actions = [
    { label: "Place it", primary: true, run: () => standAt(placed) },
    climb("Show everything", 4),
    climb("Back", 2, { aside: true }),
  ];
  coach.answer({ kicker: kicker(3), title: "One domino", text, actions });
}

function showSolution({ text, placement: placed }) {
  showOverlay({ placed, fresh: freshIn(placed) });
  const actions = [
    climb("Back", 3),
    { label: "Place them", aside: true, run: () => standAt(placed) },
  ];
  coach.answer({ kicker: kicker(4), title: "The whole solution", text, actions });
}

const freshIn = (placed) =>
  [...placed.keys()].filter((index) => placed[index] && !start.placed[index]);

const kicker = (level) => `Hint ${level} of ${RUNGS.length}`;

/**
 * Steps from where the player stands, opening where they were left. Where there are no steps, a hint
 * says why. A game that is won is explained from its start.
 */
export function explain() {
  const replay = () => {
    start = { fields: { text: store.value.text }, placed: placement().fill(null), ...UNTOLD };
    explainFromStart(true);
  };
  start = standing();
  explainFromStart(false, () => hint(replay));
}

function explainFromStart(isReplay, otherwise) {
  const key = JSON.stringify([store.value.id, start.fields]);
  coach.search("Working it out…", "explain", start.fields, ({ so_far: soFar, steps = soFar }) => {
    if (!steps.length) return otherwise();
    let seen;
    const playOn = () => {
      const { placed, marks } = afterSteps(seen);
      standAt(placed, { marks, told: toldWith(seen) });
      coach.rest();
    };
    const left = recall("explained");
    showSteps(coach, steps, {
      place: left?.key === key ? left.place : [0],
      draw(view) {
        remember("explained", { key, place: view.place });
        seen = view.settled;
        showOverlay(stepScene(view));
      },
      actions: [!isReplay && { label: "Play on", aside: true, run: playOn }],
      ending: soFar ? "Time ran out here. Play on, and ask again." : "That finishes the puzzle.",
    });
  });
}

/** What the player has been told, once they have also seen `steps`. */
function toldWith(steps) {
  const pairs = [...store.value.told, ...steps].map((step) => [JSON.stringify(step), step]);
  return [...new Map(pairs).values()].slice(-MOST_TOLD);
}

/** The dominoes and the pencil marks once `steps` have been taken from the start. */
function afterSteps(steps) {
  const all = (field, first = []) => [...first, ...steps.flatMap((step) => step[field])];
  const { candidates, paired } = start.marks;
  const marks = { candidates: all("candidates", candidates), paired: all("paired", paired) };
  return { placed: afterMoves(start.placed, all("placed")), marks };
}

/** The scene for a place in a walk through steps, as `showSteps` describes it. */
function stepScene({ step, settled, supposed }) {
  const { placed, marks } = afterSteps([...settled, ...supposed]);
  const fresh = step.placed.map(([index]) => index);
  return { placed, ...marks, fresh, lit: step.cells, supposed: supposed.flatMap(changedCells) };
}

function changedCells({ candidates, paired, placed }) {
  const laid = placed.flatMap(([, position]) => position);
  return [...candidates.map(([cell]) => cell), ...paired.flat(), ...laid];
}

const REPAIRS_AT_FIRST = 3;

/** Says why the board has no solution, and offers the slips that would account for it. */
export function diagnose() {
  ask("There is no solution. Finding out why…", "diagnose", (reply) => showConflict(reply, false));
}

/** At first only the finding and the likeliest repairs, or the advice that stands in for them. */
function showConflict(diagnosis, isInFull) {
  const { message, advice, cells, regions, repairs, suggestions, changes } = diagnosis;
  const finding = message.split(/(?<=\.)\s/)[0];
  const likeliest = advice ? [] : repairs.slice(0, REPAIRS_AT_FIRST);
  const hasMore = finding !== message || likeliest.length < repairs.length;
  const toggle = () => showConflict(diagnosis, !isInFull);
  showOverlay({ placed: [], [regions.length ? "broken" : "lit"]: cells });
  coach.answer({
    tone: "bad",
    title: "This board has no solution",
    text: isInFull ? message : [finding, advice].filter(Boolean).join("\n"),
    choices: (isInFull ? repairs : likeliest).map((repair, index) => ({
      label: suggestions[index],
      run: () => mend(repair, changes[index]),
    })),
    actions: [hasMore && { label: isInFull ? "Tell me less" : "Tell me more", run: toggle }],
  });
}

function mend({ draft, cells }, change) {
  revise(draft);
  const next = { label: "Give me a hint", primary: true, run: () => hint() };
  showChange({ title: "Mended", text: `${change} The board can now be solved.`, cells, next });
}
