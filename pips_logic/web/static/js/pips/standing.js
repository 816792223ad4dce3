// How things stand: what the library makes of the board and the game, and the card that says so.

import { following, isServed } from "../backend/bridge.js";
import { Coach } from "../coach.js";
import { byId } from "../dom.js";
import { sentence } from "../wording.js";
import { BLANK } from "./draft.js";
import { mode, setMode } from "./modes.js";
import { showBroken, showOverlay } from "./play.js";
import { fetchToday, openText, startBlank } from "./sources.js";
import { SAMPLE_TEXT, catchUp, placement, position, store } from "./state.js";

const UNCHECKED = { violations: [], solved: false };
const SOLVED = { tone: "good", title: "Solved!", text: "Every rule holds." };

let reading = {}; // The library's last word on the text: { text, problem, count }.
let checked = UNCHECKED;

export const coach = new Coach(byId("coach"), restingCard, () => showOverlay({}));

/** Asks the library about whatever has changed. */
export function review() {
  const { text, isBehind } = store.value;
  if (text !== reading.text || isBehind || reading.failed) read({ text });
  else checkGame();
}

const read = following("read", (reply, { text }) => {
  reading = { ...reply, text };
  if (text !== store.value.text) review();
  else if (store.value.isBehind && !reply.failed) catchUp(reply.draft ?? BLANK);
  else checkGame();
});

const check = following("check", (reply) => showChecked(reply.failed ? UNCHECKED : reply));

function checkGame() {
  if (!reading.problem && placement().some(Boolean)) check(position());
  else showChecked(UNCHECKED);
}

function showChecked(reply) {
  checked = placement().some(Boolean) ? reply : UNCHECKED;
  showBroken(checked.violations.flatMap(({ cells }) => cells));
  for (const id of ["hint", "explain", "solve"]) {
    byId(id).disabled = Boolean(reading.problem) && !reading.failed;
  }
  coach.refresh();
  if (checked.solved && placement().every(Boolean) && mode === "play" && coach.isResting)
    congratulate();
}

function congratulate() {
  const another = { label: "Another puzzle", primary: true, run: () => byId("new").click() };
  coach.answer({ ...SOLVED, actions: [another, coach.dismissal("Close")] });
}

function restingCard() {
  const { text } = store.value;
  if (reading.failed) {
    const actions = [{ label: "Try again", run: review }];
    return {
      tone: "bad",
      title: "The solver is out of reach",
      text: sentence(reading.problem),
      actions,
    };
  }
  if (!text.trim()) return emptyCard();
  if (reading.problem) {
    const actions = mode === "play" ? [goTo("paint", "Edit the board")] : [];
    // Only someone who is typing has lines, or a use for advice on what to type.
    const problem =
      mode === "type" ? reading.problem : reading.problem.replace(/^line \d+: |;.*/g, "");
    return { title: "Not a puzzle yet", text: sentence(problem), actions };
  }
  if (reading.count > 1) {
    const choose = { label: "Choose one", primary: true, run: () => openText(store.value.text) };
    return {
      title: `This text holds ${reading.count} puzzles`,
      text: "The first is shown.",
      actions: [choose],
    };
  }
  if (mode === "play") return gameCard();
  if (!reading.text?.trim()) return {};
  return { tone: "good", title: "Ready", actions: [goTo("play", "Play or solve it")] };
}

function emptyCard() {
  if (mode !== "play") return {};
  return { title: "There is no board yet", actions: [goTo("paint", "Paint one")] };
}

function gameCard() {
  const { violations, solved } = checked;
  if (solved && placement().every(Boolean)) return SOLVED;
  if (violations.length) {
    const title =
      violations.length === 1 ? "A rule is broken" : `${violations.length} rules are broken`;
    return { tone: "bad", title, list: violations.map(({ message }) => sentence(message)) };
  }
  const howTo = "Drag a domino onto the board, or tap it and then a cell. Tap it again to turn it.";
  if (store.value.text !== SAMPLE_TEXT || placement().some(Boolean)) return { text: howTo };
  return {
    title: "Stuck on a Pips puzzle?",
    text: "Enter it for a nudge that spoils nothing, or drag these dominoes to try one.",
    actions: [
      { label: "Enter my board", run: () => startBlank("paint") },
      isServed && { label: "Fetch today’s", run: fetchToday },
    ],
  };
}

const goTo = (name, label) => ({ label, primary: true, run: () => setMode(name) });
