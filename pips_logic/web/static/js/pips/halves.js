// Entering the dominoes: typed as digits, or tapped half by half.

import { range } from "../cells.js";
import { announce, byId, classes, html, refill } from "../dom.js";
import { typingIn } from "../store.js";
import { dominoIcon, halfIcon } from "./domino.js";
import { halvesAsText } from "./draft.js";
import { paint, store } from "./state.js";
import { dominoName } from "./words.js";

const field = byId("halves");

const digitsIn = (text) =>
  (text.match(/[\d?]/g) ?? []).map((half) => (half === "?" ? null : +half));

export function drawHalves() {
  const { halves } = store.value.draft;
  // What is being typed is left as it is typed, so long as it means these halves.
  if (halvesAsText(digitsIn(field.value)) !== halvesAsText(halves)) {
    field.value = halvesAsText(halves);
  }
  refill(byId("editor-tray"), range(Math.ceil(halves.length / 2)).map(removable));
}

function removable(index) {
  const { halves } = store.value.draft;
  const domino = halves.slice(2 * index, 2 * index + 2);
  return html(
    "button",
    {
      class: classes("slot removable", { unfinished: domino.length < 2 }),
      "aria-label": `Remove domino ${dominoName(domino)}`,
      title: "Remove",
      onclick: () => paint({ halves: halves.toSpliced(2 * index, 2) }),
    },
    dominoIcon(domino),
  );
}

function change(halves) {
  paint({ halves });
  announce(halvesAsText(halves).split(" ").at(-1));
}

function key(label, content, changed) {
  const onclick = () => change(changed(store.value.draft.halves));
  return html("button", { "aria-label": label, onclick }, content);
}

byId("pip-keys").append(
  ...range(7).map((pips) =>
    key(`Add a half with ${pips}`, halfIcon(pips), (now) => [...now, pips]),
  ),
  key("Remove the last half", "⌫", (now) => now.slice(0, -1)),
);
field.oninput = () => paint({ halves: digitsIn(field.value) }, typingIn(field));
field.onchange = () => (field.value = halvesAsText(store.value.draft.halves));
