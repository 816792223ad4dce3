// The Pips half of the page, put together: what the library makes of the board and the game, and
// the card that says so.

import { following, isServed, onRecovery } from "../backend/bridge.js";
import { brokenCard, uncheckedCard } from "../coach.js";
import { all, byId, setText, showChosen } from "../dom.js";
import { counted, sentence } from "../wording.js";
import { cellsOf, isFinished, isWhole, regionsInPieces, regionsOf, tally } from "./draft.js";
import { drawEditor } from "./editor.js";
import { explain, hint } from "./hints.js";
import { typeRuleOf } from "./palette.js";
import { coach, drawPlay, showBroken, showOverlay } from "./play.js";
import { afterDoubts, doubtsCard, pickScreenshot } from "./screenshot.js";
import { finishing, solve } from "./solve.js";
import { fetchToday, linkFields, openLink, openText, skippedCard, startBlank } from "./sources.js";
import {
  catchUp,
  isUntouchedSample,
  openDoubts,
  placement,
  position,
  recent,
  setMode,
  store,
  titleOf,
} from "./state.js";

const ADVICE = { hint, explain, solve }; // By the ids of their buttons.
const UNCHECKED = { violations: [], solved: false };
const SOLVED = { tone: "good", title: "Solved!", text: "Every rule holds." };
const HOW_TO_PLAY =
  "Drag a domino onto the board, or tap it and then a cell. Tap again to turn it.";

let reading = {}; // The library's last reply to "read", with the `text` that it is about.
let checked = UNCHECKED;

export const pips = { store, recent, coach, linkKey: "board", linkFields, openLink, openText };

/** Asks the library about whatever has changed. */
function review() {
  const { text, isBehind, unread } = store.value;
  if (text !== reading.text || isBehind || !unread || reading.failed) read({ text });
  else checkGame();
}

const read = following("read", (reply, { text }) => {
  reading = { ...reply, text };
  const { isBehind, unread } = store.value;
  if (text !== store.value.text) review();
  else if ((isBehind || !unread) && !reply.failed) catchUp(reply);
  else checkGame();
});

const check = following("check", (reply, fields) => {
  if (JSON.stringify(fields) !== JSON.stringify(position())) return;
  showChecked({ ...UNCHECKED, ...reply });
  const { marks = store.value.marks } = reply;
  if (JSON.stringify(marks) !== JSON.stringify(store.value.marks)) store.amend({ marks });
});

function checkGame() {
  const isBegun = placement().some(Boolean) || store.value.told.length;
  if (!reading.problem && isBegun) check(position());
  else showChecked(UNCHECKED);
}

function showChecked(reply) {
  checked = placement().some(Boolean) ? reply : UNCHECKED;
  showBroken(checked.violations.flatMap(({ cells }) => cells));
  for (const id in ADVICE) byId(id).disabled = isRefused();
  drawCaption();
  coach.refresh();
  if (isSolved() && store.value.mode === "play" && coach.isResting) congratulate();
}

const isRefused = () => Boolean(reading.problem) && !reading.failed;
const isSolved = () => checked.solved && placement().every(Boolean);

/** The tick says that nothing is left to enter or to mend. */
function drawCaption() {
  const { text, draft, isBehind } = store.value;
  const isFaulty = isRefused() && reading.text === text;
  const isReady = !isBehind && isFinished(draft) && !isFaulty && !regionsInPieces(draft).length;
  const isUnknown = isBehind && store.value.mode !== "type";
  byId("title").textContent = titleOf(store.value);
  setText(byId("tally"), isUnknown ? "Reading the board…" : (isReady ? "✓ " : "") + tally(draft));
  byId("tally").classList.toggle("matches", isReady);
}

function congratulate() {
  const another = { label: "Another puzzle", primary: true, run: () => byId("new").click() };
  coach.answer({ ...SOLVED, actions: [another] });
}

function restingCard() {
  const { mode, text } = store.value;
  const failure = [reading, checked].find(({ failed }) => failed);
  if (failure) return uncheckedCard(failure, mode === "play", review);
  if (!text.trim()) return emptyCard(mode);
  if (reading.open?.length) {
    const left = `It leaves ${counted(reading.open.length, "thing")} to be chosen.`;
    return { title: "A draft", text: left, actions: [{ ...finishing, primary: true }] };
  }
  if (reading.problem) return problemCard(mode);
  if (openDoubts().length) return doubtsCard();
  const choose = { label: "Choose one", primary: true, run: () => openText(store.value.text) };
  if (reading.skipped?.length) return { ...skippedCard(reading.skipped), actions: [choose] };
  if (reading.count > 1) {
    const title = `This text holds ${reading.count} puzzles`;
    return { title, text: "The first is shown.", actions: [choose] };
  }
  if (mode === "play") return gameCard();
  if (!reading.text?.trim()) return {};
  const pieces = piecesCard();
  if (pieces) return { ...pieces, actions: [goTo("play", "Play it anyway")] };
  return { tone: "good", title: "Ready", actions: [goTo("play", "Play or solve it")] };
}

function emptyCard(mode) {
  if (mode === "paint") return { text: "Drag over a region’s cells, then set its rule." };
  if (mode === "type") return {};
  return { title: "There is no board yet", actions: [goTo("paint", "Paint one")] };
}

function problemCard(mode) {
  const title = "Not a puzzle yet";
  if (mode === "type") return { title, text: sentence(reading.problem) };
  const [line] = store.value.unread ?? [];
  if (line) {
    return {
      tone: "bad",
      title: `Line ${line} cannot be read`,
      text: "Painting would lose it, so mend it first.",
      actions: [goTo("type", "Mend it")],
    };
  }
  // Only someone who is typing has lines, or a use for advice on what to type.
  const text = sentence(reading.problem.replace(/^line \d+: |;.*/g, ""));
  if (mode === "play") return { title, text, actions: [goTo("paint", "Edit the board")] };
  return piecesCard() ?? stillToPaintCard() ?? { text };
}

/** The tools scroll, so the card leads to the one that is needed next. */
function stillToPaintCard() {
  const { draft } = store.value;
  const bare = regionsOf(draft).find(({ rule }) => !isWhole(rule));
  if (bare) {
    const actions = [{ label: "Set it", run: () => typeRuleOf(bare.label) }];
    return { text: `Region ${bare.label} has no rule.`, actions };
  }
  if (draft.halves.length >= cellsOf(draft).length) return null;
  const run = () => byId("pip-keys").scrollIntoView({ block: "end" });
  return { text: "Paint on, or add the tray.", actions: [{ label: "Add dominoes", run }] };
}

/** The library allows such a region, but it is nearly always a slip of the brush. */
function piecesCard() {
  const [region] = regionsInPieces(store.value.draft);
  const title = region && `Region ${region.label} is in ${region.pieces} pieces`;
  return region && { title, text: "Has a cell the wrong colour?" };
}

function gameCard() {
  const { violations } = checked;
  if (isSolved()) return SOLVED;
  if (violations.length) return brokenCard(violations);
  if (!isUntouchedSample()) return piecesCard() ?? { text: HOW_TO_PLAY };
  return {
    title: "Stuck on a Pips puzzle?",
    text: "Get a nudge that spoils nothing.",
    actions: [
      { label: "Use a screenshot", primary: true, run: pickScreenshot },
      { label: "Enter my board", run: () => startBlank("paint") },
      isServed && { label: "Fetch today’s", run: fetchToday },
    ],
  };
}

const goTo = (name, label) => ({ label, primary: true, run: () => setMode(name) });

function draw() {
  const { mode } = store.value;
  byId("pips").dataset.showing = mode;
  showChosen("mode", mode);
  for (const part of all("[data-modes]")) part.hidden = !part.dataset.modes.includes(mode);
  drawCaption();
  if (mode === "play") drawPlay();
  else drawEditor();
}

store.subscribe((now, before) => {
  draw();
  if (now.id !== before.id) coach.dismiss();
  // That the draft has caught up with the text is no reason to stop a search.
  else if (["mode", "text", "placed"].some((field) => now[field] !== before[field])) coach.rest();
  review();
});
onRecovery(review);
// In the browser there is one worker, and what the dialog asks of it would wait behind a search.
byId("sources").addEventListener("focusin", () => coach.rest());
for (const button of all("[data-mode]")) button.onclick = () => setMode(button.dataset.mode);
for (const id in ADVICE) byId(id).onclick = () => afterDoubts(ADVICE[id]);
Object.assign(coach, { restingCard, onRest: () => showOverlay({}) });
draw();
coach.rest();
review();
