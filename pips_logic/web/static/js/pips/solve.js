// Solve: the answer, whether it is the only one, and the others.

import { narrow } from "./constructing.js";
import { showOverlay } from "./play.js";
import { diagnose } from "./repairs.js";
import { coach } from "./standing.js";
import { store } from "./state.js";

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
      { label: "Make it unique", run: narrow },
      step("Previous", index - 1),
      step("Next", index + 1, true),
      coach.dismissal("Close"),
    ],
  });
}
