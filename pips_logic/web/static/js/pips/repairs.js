// A board with no solution: why, and the slips that would account for it.

import { showChange } from "./changes.js";
import { hint } from "./hint.js";
import { showOverlay } from "./play.js";
import { coach } from "./standing.js";
import { revise, store } from "./state.js";

const REPAIRS_AT_FIRST = 3;

export function diagnose() {
  const doing = "There is no solution. Finding out why…";
  coach.search(doing, "diagnose", { text: store.value.text }, (reply) =>
    showConflict(reply, false),
  );
}

/** At first only the finding and the likeliest repairs, or the advice that stands in for them. */
function showConflict(diagnosis, isInFull) {
  const { message, advice, cells, regions, repairs } = diagnosis;
  const finding = message.split(/(?<=\.)\s/)[0];
  const likeliest = advice ? [] : repairs.slice(0, REPAIRS_AT_FIRST);
  const hasMore = finding !== message || likeliest.length < repairs.length;
  const toggle = () => showConflict(diagnosis, !isInFull);
  showOverlay({ placed: [], [regions.length ? "broken" : "lit"]: cells });
  coach.answer({
    tone: "bad",
    title: "This board has no solution",
    text: [isInFull ? message : finding, advice].filter(Boolean).join("\n"),
    choices: (isInFull ? repairs : likeliest).map((repair) => ({
      label: repair.suggestion,
      run: () => mend(repair),
    })),
    actions: [
      hasMore && { label: isInFull ? "Tell me less" : "Tell me more", run: toggle },
      coach.dismissal("Close"),
    ],
  });
}

function mend({ board, change, cells }) {
  revise(board);
  const next = { label: "Give me a hint", primary: true, run: () => hint() };
  showChange({ title: "Mended", text: `${change} The board can now be solved.`, cells, next });
}
