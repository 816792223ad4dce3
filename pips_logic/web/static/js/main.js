// The page's frame: which game is shown, undo, links and help.

import { all, byId } from "./dom.js";
import { fillomino } from "./fillomino/game.js";
import { pips } from "./pips/game.js";
import { showRecent } from "./recent.js";
import { share } from "./share.js";
import { recall, remember } from "./storage.js";

// A game is { store, linkKey, linkFields(), openLink(fields), leave() }. Its links have the field
// `linkKey`, and linkFields is null with nothing to share.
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

/** False if the fragment is no game's. */
function openLink(fragment) {
  const fields = new URLSearchParams(fragment);
  const name = Object.keys(games).find((key) => fields.has(games[key].linkKey));
  if (!name) return false;
  for (const dialog of all("dialog[open]")) dialog.close();
  if (shown !== games[name]) show(name);
  shown.openLink(fields);
  return true;
}

function openAddress() {
  // Left in the address, the link would come back at every reload.
  if (openLink(location.hash.slice(1))) {
    history.replaceState(null, "", location.pathname + location.search);
  }
}

function openPastedLink(event) {
  const [, fragment] = event.clipboardData.getData("text").match(/#(\w+=\S*)/) ?? [];
  if (!fragment || !openLink(fragment)) return;
  event.preventDefault();
  event.stopPropagation();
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
byId("show-recent").onclick = () => showRecent(shown === pips ? "pips" : "fillomino");
byId("share").onclick = () => share(shown.linkFields());
byId("help").onclick = () => byId("manual").showModal();
window.addEventListener("keydown", undoByKey);
window.addEventListener("hashchange", openAddress);
window.addEventListener("paste", openPastedLink, true);
for (const game of Object.values(games)) game.store.subscribe(showHistory);

// The page scrolls to fit a card, and a reload closes the card.
history.scrollRestoration = "manual";
byId("not-started").remove();
show(recall("game") === "fillomino" ? "fillomino" : "pips");
openAddress();
