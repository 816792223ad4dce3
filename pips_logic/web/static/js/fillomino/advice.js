// Hints and explanations from the player's position, and the answer from the givens alone.

import { PERHAPS_OTHERS, whereToLookCard } from "../coach.js";
import { showSteps } from "../steps.js";
import { coach, drawBoard, pointOut, scene } from "./board.js";
import { afterSteps, change, numbersOf, position, rubOut, store } from "./state.js";

const FINISHED = "That finishes the puzzle.";
const FREE_CHOICE = "No number is forced: the lit cells are a free choice.";
export const MOST_LISTED = 5;
const MOST_LIT = 12; // A step can rest on most of the grid, which is no place to look.

// The last explanation: its `steps`, and the position as their `key`.
let explained = {};

export function hint() {
  coach.search("Looking for a hint…", "fillomino-hint", position(), (reply) => {
    if (reply.status === "unsolvable") diagnose();
    else if (reply.mistakes.length) showMistakes(reply.mistakes);
    else if (reply.steps.length) showWhereToLook(reply.steps);
    else showComplete();
  });
}

/** Opens the explanation where it was left or, if it is open, takes the next step. */
export function explain() {
  const key = JSON.stringify(position());
  const show = (steps, place) => {
    explained = { key, steps };
    walk(steps, store.value, { place: place ?? [0], ending: FINISHED, isKept: true });
  };
  const { place } = store.value;
  if (explained.key === key) return show(explained.steps, scene.next ?? place);
  coach.search("Working it out…", "fillomino-explain", position(), ({ steps }) =>
    steps?.length ? show(steps, place) : hint(),
  );
}

function showMistakes(cells) {
  const isOne = cells.length === 1;
  const run = () => rubOut(cells);
  pointOut({ wrong: cells });
  coach.answer({
    tone: "bad",
    title: isOne ? "One of your numbers is wrong" : `${cells.length} of your numbers are wrong`,
    text: `${isOne ? "It is" : "They are"} marked in the grid. All the rest can stay.`,
    actions: [
      coach.dismissal("Leave it"),
      { label: `Rub ${isOne ? "it" : "them"} out`, primary: true, aside: true, run },
    ],
  });
}

function showWhereToLook(steps) {
  const { cells, placed, technique } = steps.at(-1);
  const found = `${placed.length === 1 ? "A number" : "Some numbers"} can be found in the lit cells.`;
  const why = () => walk(steps, store.value, { label: "Write it in" });
  pointOut({ lit: cells.length > MOST_LIT ? placed.map(([cell]) => cell) : cells });
  const text = technique === "choice" ? FREE_CHOICE : found;
  coach.answer(whereToLookCard(coach, text, why));
}

/** A game that is won can still be explained from its start. */
function showComplete() {
  const start = { ...store.value, entries: [], marks: [] };
  const replay = () =>
    coach.search("Working it out…", "fillomino-explain", position(start), ({ steps }) =>
      walk(steps, start, { ending: FINISHED, label: null }),
    );
  const actions = [
    store.value.entries.length && { label: "Explain it from the start", run: replay },
  ];
  drawBoard({});
  coach.answer({ tone: "good", title: "The grid is already complete", actions });
}

/** The button `label` takes over the steps so far. If the place `isKept`, it outlasts a reload. */
function walk(steps, start, { place, ending, label = "Play on", isKept }) {
  let reached;
  const takeOver = () => {
    change(reached);
    coach.rest();
  };
  const draw = ({ step, settled, supposed, place: now, next }) => {
    reached = afterSteps(start, settled);
    const isDeadEnd = supposed.length > 0 && !step.placed.length && !step.crossed_out.length;
    pointOut({
      numbers: numbersOf({ ...start, ...reached }),
      own: numbersOf(start),
      crossedOut: reached.marks,
      supposed: supposed.flatMap(({ placed }) => placed),
      supposedOut: supposed.flatMap(({ crossed_out: crossedOut }) => crossedOut),
      [isDeadEnd ? "broken" : "lit"]: step.cells,
      next: isKept ? next : null, // Where pressing Explain again leads.
    });
    if (isKept) store.amend({ place: now });
  };
  const actions = [label && { label, aside: true, run: takeOver }];
  showSteps(coach, steps, { place, ending, draw, actions });
}

export function showAnswer() {
  coach.search("Solving…", "fillomino-solve", position(), (verdict, further) => {
    if (verdict.status === "unsolvable") diagnose();
    else showSolution(verdict, further, false);
  });
}

function showSolution(verdict, further, isOther) {
  const { status, grid, other, differing } = verdict;
  const swap = {
    label: isOther ? "Show the first" : "Show the other",
    primary: true,
    run: () => showSolution(verdict, further, !isOther),
  };
  const isOpen = status === "solved" || verdict.needs_max === null;
  const lit = isOther || status === "multiple" ? differing : [];
  drawBoard({ numbers: isOther ? other : grid, lit });
  const actions = [other && swap, isOpen && further, coach.dismissal("Hide the answer")];
  coach.answer({ tone: "good", ...verdictWords(verdict, isOther), actions });
}

function verdictWords({ status, needs_max: needsMax }, isOther) {
  const text = "The lit cells are where the two differ.";
  if (status === "solved") return PERHAPS_OTHERS;
  if (status === "multiple") return { title: "There is more than one solution", text };
  if (isOther) return { title: "A solution with a larger number", text };
  if (needsMax === false) return { title: "This is the only solution" };
  return {
    title: `This is the only solution with numbers up to ${store.value.max}`,
    text: needsMax
      ? "With larger numbers there is another."
      : "Time ran out on whether larger numbers allow another.",
  };
}

function diagnose() {
  const doing = "There is no solution. Finding out why…";
  coach.search(doing, "fillomino-diagnose", position(), ({ message, cells, suggestions }) => {
    pointOut({ broken: cells });
    coach.answer({
      tone: "bad",
      title: "This grid has no solution",
      text: message,
      list: suggestions.slice(0, MOST_LISTED),
      actions: [store.value.max && { label: "Remove the limit", run: () => change({ max: null }) }],
    });
  });
}
