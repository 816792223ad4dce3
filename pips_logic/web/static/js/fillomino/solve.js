// The answer to the Fillomino, or why it has none. Both go by the givens alone.

import { drawBoard, pointOut } from "./board.js";
import { MOST_LISTED, coach } from "./standing.js";
import { store } from "./state.js";

const puzzle = () => ({ grid: store.value.grid, max: store.value.max });

export function showAnswer() {
  coach.search("Solving…", "fillomino-solve", puzzle(), (verdict, further) => {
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

export function diagnose() {
  const doing = "There is no solution. Finding out why…";
  coach.search(doing, "fillomino-diagnose", puzzle(), ({ message, cells, suggestions }) => {
    pointOut({ broken: cells });
    coach.answer({
      tone: "bad",
      title: "This grid has no solution",
      text: message,
      list: suggestions.slice(0, MOST_LISTED),
      actions: [coach.dismissal("Close")],
    });
  });
}
