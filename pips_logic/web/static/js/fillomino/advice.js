// What the library says about the Fillomino: faults in the givens, the steps and the answer.

import { following } from "../backend/bridge.js";
import { withValues } from "../cells.js";
import { Coach } from "../coach.js";
import { byId } from "../dom.js";
import { stepCard } from "../steps.js";
import { sentence } from "../wording.js";
import { drawBoard } from "./board.js";
import { store } from "./state.js";

const MOST_LISTED = 5;

let violations = [];
let walk = null; // While an explanation is shown: { steps, index }.

export const coach = new Coach(byId("fillomino-coach"), restingCard, drawGivens);

export const checkGivens = following("fillomino-check", (reply) => {
  violations = reply.violations ?? [];
  if (coach.isResting) drawGivens();
  coach.refresh();
});

function drawGivens() {
  walk = null;
  drawBoard({ broken: violations.flatMap(({ cells }) => cells) });
}

function restingCard() {
  if (violations.length) return { tone: "bad", title: "The givens clash", list: faults() };
  return {
    text:
      "Each connected group of one number must have exactly that many cells.\n" +
      "Tap a cell and a number to set a given.",
  };
}

const faults = () => violations.slice(0, MOST_LISTED).map(({ message }) => sentence(message));

export function nextStep() {
  if (walk) return showStep(walk.steps, Math.min(walk.index + 1, walk.steps.length - 1));
  coach.search("Working it out…", "fillomino-explain", store.value, ({ status, steps }) => {
    if (status === "unsolvable") diagnose();
    else if (steps.length) showStep(steps, 0);
    else
      coach.answer({
        tone: "good",
        title: "The grid is already complete",
        actions: [coach.dismissal("Close")],
      });
  });
}

function showStep(steps, index) {
  const soFar = steps.slice(0, index + 1);
  walk = { steps, index };
  drawBoard({
    numbers: withValues(
      store.value.grid,
      soFar.flatMap((step) => step.placed),
    ),
    crossedOut: soFar.flatMap((step) => step.crossed_out),
    supposed: steps[index].supposed,
    lit: steps[index].cells,
  });
  const card = stepCard(steps, index, (to) => showStep(steps, to));
  coach.answer({ ...card, actions: [...card.actions, coach.dismissal("Close")] });
}

export function showAnswer() {
  coach.search("Solving…", "fillomino-solve", store.value, (verdict, further) => {
    if (verdict.status === "unsolvable") diagnose();
    else showSolution(verdict, further, false);
  });
}

function showSolution(verdict, further, isOther) {
  walk = null;
  const { status, grid, other, differing } = verdict;
  const swap = {
    label: isOther ? "Show the first" : "Show the other",
    primary: true,
    run: () => showSolution(verdict, further, !isOther),
  };
  const isOpen = status === "solved" || verdict.needs_max === null;
  drawBoard({
    numbers: isOther ? other : grid,
    lit: isOther || status === "multiple" ? differing : [],
  });
  coach.answer({
    tone: "good",
    ...verdictWords(verdict, isOther),
    actions: [other && swap, isOpen && further, coach.dismissal("Hide the answer")],
  });
}

function verdictWords({ status, needs_max: needsMax }, isOther) {
  const upTo = `with numbers up to ${store.value.max}`;
  if (status === "multiple") {
    return {
      title: "There is more than one solution",
      text: "The lit cells are where two of them differ.",
    };
  }
  if (status === "solved") {
    return {
      title: "Here is a solution",
      text: "Time ran out before it was clear whether there are others.",
    };
  }
  if (isOther)
    return {
      title: "A solution with a larger number",
      text: "The lit cells are where it differs.",
    };
  if (needsMax === false) return { title: "This is the only solution" };
  return {
    title: `This is the only solution ${upTo}`,
    text: needsMax
      ? "With larger numbers there is another."
      : "Time ran out on whether larger numbers allow another.",
  };
}

function diagnose() {
  const doing = "There is no solution. Finding out why…";
  coach.search(doing, "fillomino-diagnose", store.value, ({ message, cells, suggestions }) => {
    drawBoard({ broken: cells });
    coach.answer({
      tone: "bad",
      title: "This grid has no solution",
      text: message,
      list: suggestions.slice(0, MOST_LISTED),
      actions: [coach.dismissal("Close")],
    });
  });
}
