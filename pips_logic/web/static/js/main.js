// The page's frame: which game is shown, undo, links and help.
//
// A game is { store, recent, coach, linkKey, linkFields(), openLink(fields), openText(text) }. A
// link carries a puzzle in its fragment, which browsers never send to a server. It has the field
// `linkKey`. Where there is nothing to share, linkFields gives a sentence that says why.

import { isServed } from "./backend/bridge.js";
import { all, byId, html, keepFocus, showChosen } from "./dom.js";
import { fillomino } from "./fillomino/game.js";
import { notify, warn } from "./messages.js";
import { pips } from "./pips/game.js";
import { openFile } from "./pips/sources.js";
import { recall, remember } from "./store.js";

const CURSORS = ".cells [tabindex='0']";

const games = { pips, fillomino };
const [link, linkNote] = [byId("link"), byId("link-note")];
let shown = null;
let asker = null; // The button that asked for the card, unless the focus has been on the board since.

function show(name) {
  shown?.coach.rest();
  shown = games[name];
  remember("game", name);
  showChosen("game", name);
  for (const id in games) byId(id).hidden = id !== name;
  showHistory();
  // A card may have come meanwhile. Its place is known once a frame has fitted the board.
  requestAnimationFrame(() => setTimeout(() => shown.coach.reveal()));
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

/** Text is for the game that is shown, unless it is a link. A field takes its own, but no picture. */
function pasted(event) {
  const [[file], text] = [event.clipboardData.files, event.clipboardData.getData("text")];
  const [, fragment] = text.match(/#(\w+=\S*)/) ?? [];
  const field = event.target.closest?.("input, textarea, dialog:not(#sources)");
  if (fragment && openLink(fragment)) event.preventDefault();
  else if (file && !(field && text)) openFile(file);
  else if (text.trim() && (!field || field.id === "fillomino-text")) {
    event.preventDefault();
    shown.openText(text);
  }
}

function share() {
  const fields = shown.linkFields();
  if (typeof fields === "string") return notify(fields);
  link.value = new URL(`#${new URLSearchParams(fields)}`, location.href);
  linkNote.textContent = "The link holds the puzzle itself, without your moves.";
  if (isServed) linkNote.append(" It opens wherever this server can be reached.");
  byId("sharing").showModal();
  link.select();
}

async function copyLink() {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    linkNote.textContent = "Copied.";
  } catch {
    linkNote.textContent = "This browser does not let the page copy. The link is selected for you.";
  }
}

/** A style sheet that did not arrive is asked for once more, and then named. */
function retryStyle(old) {
  const name = old.getAttribute("href");
  const again = html("link", { rel: "stylesheet", href: name });
  const missing = `the style sheet ${name} did not arrive, so the page may look wrong`;
  again.onerror = () => warn(name, missing, () => retryStyle(again));
  old.replaceWith(again);
}

function hasRules({ sheet }) {
  try {
    return sheet.cssRules.length > 0;
  } catch {
    return false; // Browsers give no sheet for a failed download, or one that cannot be read.
  }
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
byId("show-recent").onclick = () => shown.recent.show();
byId("share").onclick = share;
byId("copy").onclick = copyLink;
byId("help").onclick = () => byId("manual").showModal();
window.addEventListener("keydown", undoByKey);
window.addEventListener("hashchange", openAddress);
window.addEventListener("paste", pasted);
for (const game of Object.values(games)) game.store.subscribe(showHistory);
for (const row of all(".actions")) row.onclick = ({ target }) => (asker = target.closest("button"));
for (const cells of all(".cells")) cells.addEventListener("focusin", () => (asker = null));
keepFocus(() => [...all("[open] .close"), ...all(".answer .primary"), asker, ...all(CURSORS)]);
for (const style of all("link[rel=stylesheet]")) if (!hasRules(style)) retryStyle(style);

// The page scrolls to fit a card, and a reload closes the card.
history.scrollRestoration = "manual";
byId("not-started").remove();
show(recall("game") === "fillomino" ? "fillomino" : "pips");
openAddress();
