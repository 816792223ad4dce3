// Solve: the answer and any others, and for a constructor the changes that would leave only one.

import { PERHAPS_OTHERS } from "../coach.js";
import { sentence } from "../wording.js";
import { diagnose } from "./hints.js";
import { ask, coach, showChange, showOverlay } from "./play.js";
import { revise, setMode } from "./state.js";

export function solve() {
  ask("Solving…", "solve", (reply, further) => {
    if (reply.status === "unsolvable") return diagnose();
    if (reply.status === "multiple") return showOneOfMany(reply, 0, reply.count);
    showOverlay({ placed: reply.placement });
    const back = coach.dismissal("Back to my game");
    const only = { tone: "good", title: "This is the only solution", actions: [back] };
    coach.answer(
      reply.status === "unique" ? only : { ...PERHAPS_OTHERS, actions: [further, back] },
    );
  });
}

/** `count` is null where there were too many solutions to count in passing. */
function showOneOfMany({ placement, differing = [] }, index, count) {
  const step = (label, to, primary) => {
    const use = (reply) =>
      reply.placement ? showOneOfMany(reply, to, count) : showOneOfMany({ placement }, index, to);
    const run = () => ask("Finding that solution…", "solution", use, { index: to });
    return { label, primary, run, disabled: to < 0 || to === count };
  };
  showOverlay({ placed: placement, lit: differing });
  coach.answer({
    tone: "good",
    title: `Solution ${index + 1} of ${count?.toLocaleString("en") ?? "several"}`,
    text: index
      ? "The lit cells differ from the solution before."
      : "This board has more than one solution.",
    actions: [
      { label: "Make it unique", run: narrow },
      step("Previous", index - 1),
      step("Next", index + 1, true),
    ],
  });
}

const UNIQUE = "Now there is one solution";
export const finishing = { label: "Finish it for me", run: finish };

function narrow() {
  ask("Trying rules…", "narrow", ({ rules }) => {
    const light = (lit) => showOverlay({ placed: [], lit });
    const choice = (rule) => ({
      label: rule.text,
      run: () => add(rule),
      point: () => light(rule.cells),
    });
    light(rules.flatMap(({ cells }) => cells));
    coach.answer({
      title: rules.length ? "Add a rule to cut the solutions" : "No single rule was found to help",
      choices: rules.map(choice),
      actions: [{ ...finishing, aside: true }],
    });
  });
}

function add({ board, text, cells, solutions: count }) {
  revise(board.draft);
  const next = count > 1 && { label: "Add another", run: narrow };
  showChange({ title: next ? "Rule added" : UNIQUE, text: sentence(text), cells, next });
}

function finish() {
  ask("Finishing it…", "finish", ({ board, changes: list, cells, refusal }) => {
    setMode("play");
    if (refusal) return showUnfinished(refusal, 0);
    revise(board.draft);
    showChange({ title: UNIQUE, text: list.length && "This was changed:", list, cells });
  });
}

/** Where the same pips can be paired into dominoes in two ways, it shows one `way` at a time. */
function showUnfinished(refusal, way) {
  const { message, cells, pairings } = refusal;
  const placed = pairings[way] ?? [];
  const unsure = [...placed.keys()].filter((index) => placed[index]);
  const action = pairings.length && {
    label: "The other way",
    run: () => showUnfinished(refusal, 1 - way),
  };
  showOverlay({ placed, unsure, lit: cells });
  coach.complain(message, { title: action ? "A domino must change" : "Not finished", action });
}
