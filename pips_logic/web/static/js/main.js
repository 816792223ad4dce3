// The page's frame: which game is shown, undo, links and help.

import { all, byId } from "./dom.js";
import { fillomino } from "./fillomino/game.js";
import { pips } from "./pips/game.js";
import { share } from "./share.js";
import { recall, remember } from "./storage.js";

// A game is { store, linkFields(), openLink(fields), leave() }. openLink is false for another's.
const games = { pips, fillomino };
let shown = null;

function show(name) {
  shown?.leave();
  shown = games[name];
  remember("game", name);
  for (const button of all("[data-game]")) {
    button.ariaPressed = button.dataset.game === name;
    byId(button.dataset.game).hidden = button.dataset.game !== name;
  }
  showHistory();
}

function showHistory() {
  byId("undo").ariaDisabled = !shown.store.canUndo;
  byId("redo").ariaDisabled = !shown.store.canRedo;
}

function openLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const name = Object.keys(games).find((key) => games[key].openLink(fields));
  if (!name) return;
  if (shown !== games[name]) show(name);
  // Left in the address, the link would undo all later work at the next reload.
  history.replaceState(null, "", location.pathname + location.search);
}

function undoByKey(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  if (event.target.closest("dialog, #fillomino-text")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) shown.store.redo();
  else shown.store.undo();
}

for (const button of all("[data-game]")) button.onclick = () => show(button.dataset.game);
for (const dialog of all("dialog")) dialog.querySelector(".close").onclick = () => dialog.close();
byId("undo").onclick = () => shown.store.undo();
byId("redo").onclick = () => shown.store.redo();
byId("share").onclick = () => share(shown.linkFields());
byId("help").onclick = () => byId("manual").showModal();
window.addEventListener("keydown", undoByKey);
window.addEventListener("hashchange", openLink);
for (const game of Object.values(games)) game.store.subscribe(showHistory);

byId("not-started").remove();
show(recall("game") === "fillomino" ? "fillomino" : "pips");
openLink();
