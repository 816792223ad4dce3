// Solve: the answer, whether it is the only one, the others, or why there is none.

import { showOverlay } from "./play.js";
import { coach } from "./standing.js";
import { load, store } from "./state.js";

const REPAIRS_AT_FIRST = 3;

export function solve() {
  coach.search("Solving…", "solve", { text: store.value.text }, (reply, further) => {
    if (reply.status === "unsolvable") return diagnose();
    if (reply.status === "multiple") return showOneOfMany(reply, 0, reply.count);
    showOverlay({ placed: reply.placement });
    const back = coach.dismissal("Back to my game");
    coach.answer(
      reply.status === "unique"
        ? { tone: "good", title: "This is the only solution", actions: [back] }
        : {
            title: "Here is a solution",
            text: "Time ran out before it was clear whether there are others.",
            actions: [further, back],
          },
    );
  });
}

/** `count` is null where there were too many solutions to count in passing. */
function showOneOfMany({ placement, differing = [] }, index, count) {
  const step = (label, to, primary) => ({
    label,
    primary,
    disabled: to < 0 || to === count,
    run: () =>
      coach.search(
        "Finding that solution…",
        "solution",
        { text: store.value.text, index: to },
        (reply) =>
          reply.placement
            ? showOneOfMany(reply, to, count)
            : showOneOfMany({ placement }, index, to),
      ),
  });
  showOverlay({ placed: placement, lit: differing });
  coach.answer({
    tone: "good",
    title: `Solution ${index + 1} of ${count?.toLocaleString("en") ?? "several"}`,
    text: index
      ? "The lit cells differ from the solution before."
      : "This board has more than one solution.",
    actions: [
      step("Previous", index - 1),
      step("Next", index + 1, true),
      coach.dismissal("Back to my game"),
    ],
  });
}

export function diagnose() {
  const doing = "There is no solution. Finding out why…";
  coach.search(doing, "diagnose", { text: store.value.text }, (reply) =>
    showConflict(reply, false),
  );
}

/** At first only the finding and the likeliest repairs, which is all that most people want. */
function showConflict(diagnosis, isInFull) {
  const { message, cells, regions, repairs } = diagnosis;
  const text = isInFull ? message : message.split(/(?<=\.)\s/)[0];
  const shown = isInFull ? repairs : repairs.slice(0, REPAIRS_AT_FIRST);
  const hasMore = text !== message || shown.length < repairs.length;
  showOverlay({ placed: [], [regions.length ? "broken" : "lit"]: cells });
  coach.answer({
    tone: "bad",
    title: "This board has no solution",
    text,
    actions: [
      ...shown.map(({ suggestion, board }) => ({
        label: suggestion,
        wide: true,
        run: () => repair(board),
      })),
      hasMore && { label: "Tell me more", run: () => showConflict(diagnosis, true) },
      coach.dismissal("Close"),
    ],
  });
}

function repair(board) {
  load(board, store.value.placed);
  const text = "The board can now be solved. Undo puts it back as it was.";
  coach.answer({ tone: "good", title: "Mended", text, actions: [coach.dismissal("Close")] });
}
