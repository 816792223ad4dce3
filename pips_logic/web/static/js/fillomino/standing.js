// How the Fillomino stands, and the card that says so.

import { following, onRecovery } from "../backend/bridge.js";
import { Coach, outageCard } from "../coach.js";
import { byId } from "../dom.js";
import { sentence } from "../wording.js";
import { drawBoard, isSettingUp } from "./board.js";
import { position, store } from "./state.js";

export const MOST_LISTED = 5;

let checked = {}; // The library's word on the present position, once it has come.

export const coach = new Coach(byId("fillomino-coach"), restingCard, drawGame);

const check = following("fillomino-check", (reply) => {
  checked = reply;
  if (coach.isResting) drawGame();
  coach.refresh();
});

/** Asks the library about the position, which may have changed. */
export function review() {
  checked = { ...checked, solved: false };
  check(position());
}

/** While the puzzle is set up the player's numbers are not shown, and nor are their faults. */
function violations() {
  return (isSettingUp && !checked.givens_clash ? null : checked.violations) ?? [];
}

function drawGame() {
  drawBoard({ broken: violations().flatMap(({ cells }) => cells) });
}

function restingCard() {
  if (checked.failed) return outageCard({ message: checked.problem }, review);
  if (violations().length) {
    return {
      tone: "bad",
      title: checked.givens_clash ? "The givens clash" : "A rule is broken",
      list: violations()
        .slice(0, MOST_LISTED)
        .map(({ message }) => sentence(message)),
    };
  }
  if (isSettingUp) return { text: "Tap a cell and a number to set a given, or paste a puzzle." };
  if (checked.solved) return { tone: "good", title: "Solved!", text: "Every group has its size." };
  const { place } = store.value;
  if (place) return { text: `Explain goes on from step ${place[0] + 1}.` };
  return { text: "Tap a cell, then a number. Each group of one number has that many cells." };
}

onRecovery(review);
