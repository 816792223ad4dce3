// For a constructor: rules that would cut a board's solutions, or the whole job done.

import { capitalised, sentence } from "../wording.js";
import { showChange } from "./changes.js";
import { setMode } from "./modes.js";
import { showOverlay } from "./play.js";
import { coach } from "./standing.js";
import { revise, store } from "./state.js";

export const finishing = { label: "Finish it for me", run: finish };

export function narrow() {
  coach.search("Trying rules…", "narrow", { text: store.value.text }, ({ rules }) => {
    showOverlay({ placed: [], lit: rules.flatMap(({ cells }) => cells) });
    coach.answer({
      title: rules.length ? "Add a rule to cut the solutions" : "No single rule was found to help",
      choices: rules.map((rule) => ({ label: capitalised(rule.text), run: () => add(rule) })),
      actions: [{ ...finishing, aside: true }, coach.dismissal("Close")],
    });
  });
}

function add({ board, text, cells, count }) {
  revise(board);
  showChange({
    title: count === 1 ? "Now there is one solution" : "Rule added",
    text: sentence(text),
    cells,
    next: count > 1 && { label: "Add another", run: narrow },
  });
}

function finish() {
  coach.search("Finishing it…", "finish", { text: store.value.text }, (reply) => {
    const { board, added, problem, cells } = reply;
    setMode("play");
    if (problem) {
      showOverlay({ placed: [], lit: cells });
      return coach.complain(problem, { title: "Not finished" });
    }
    revise(board);
    showChange({ title: "Now there is one solution", text: "This was added:", list: added, cells });
  });
}
