// The Pips half of the page, put together.

import { byId, setText } from "../dom.js";
import { drawEditor } from "./editor.js";
import { explain } from "./explain.js";
import { hint } from "./hint.js";
import { mode, onModeChange, setMode } from "./modes.js";
import { drawPlay } from "./play.js";
import { solve } from "./solve.js";
import { coach, review } from "./standing.js";
import { load, store } from "./state.js";
import { tally } from "./words.js";

export const pips = {
  store,
  leave: () => coach.rest(),
  linkFields: () => ({ board: store.value.text }),
  openLink(fields) {
    const text = fields.get("board");
    if (text === null) return false;
    if (text !== store.value.text) load({ text, title: "A shared puzzle" });
    setMode("play");
    return true;
  },
};

function draw() {
  const { title, draft } = store.value;
  const { text, matches } = tally(draft);
  byId("title").textContent = title || "Your board";
  setText(byId("tally"), text);
  byId("tally").classList.toggle("matches", matches);
  if (mode === "play") drawPlay();
  else drawEditor(mode);
}

store.subscribe((now, before) => {
  draw();
  // That the draft has caught up with the text is no reason to stop a search.
  const hasCaughtUp = before.isBehind && !now.isBehind && now.text === before.text;
  if (!hasCaughtUp) coach.rest();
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
