// The Pips half of the page, put together.

import { byId } from "../dom.js";
import { drawEditor } from "./editor.js";
import { explain } from "./explain.js";
import { hint } from "./hint.js";
import { linkFields, openLink } from "./links.js";
import { mode, onModeChange, setMode } from "./modes.js";
import { drawPlay } from "./play.js";
import { solve } from "./solve.js";
import { coach, drawCaption, review } from "./standing.js";
import { store } from "./state.js";

export const pips = { store, linkKey: "board", linkFields, openLink, leave: () => coach.rest() };

function draw() {
  drawCaption();
  if (mode === "play") drawPlay();
  else drawEditor(mode);
}

store.subscribe((now, before) => {
  draw();
  // That the draft has caught up with the text is no reason to stop a search.
  if (["id", "text", "placed"].some((field) => now[field] !== before[field])) coach.rest();
  review();
});
onModeChange(() => {
  draw();
  coach.rest();
});
// In the browser there is one worker, and what the dialog asks of it would wait behind a search.
byId("sources").addEventListener("focusin", () => coach.rest());
byId("hint").onclick = () => hint();
byId("explain").onclick = explain;
byId("solve").onclick = solve;
setMode(mode);
review();
