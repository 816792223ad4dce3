// A board from a screenshot, with the picture beside it so that the reading can be checked.

import { byId } from "../dom.js";
import { counted, sentence } from "../wording.js";
import { hint } from "./hint.js";
import { setMode } from "./modes.js";
import { keepOriginal } from "./original.js";
import { showOverlay } from "./play.js";
import { coach } from "./standing.js";
import { load } from "./state.js";

export function pickScreenshot() {
  byId("picture").click();
}

export function readScreenshot(picture) {
  const takeUp = (reading) => {
    load({ ...reading.board, title: "From a screenshot" }, reading.placed);
    setMode("play");
    keepOriginal(picture, reading);
    askToCompare(reading);
  };
  const action = { label: "Pick another", primary: true, run: pickScreenshot };
  const refusal = { title: "That picture cannot be used", action };
  coach.rest(); // An earlier picture must not stand beside what is said of this one.
  coach.search("Reading the screenshot…", "screenshot", { picture }, takeUp, { refusal });
}

function askToCompare({ doubts, placed }) {
  const laid = counted(placed.filter(Boolean).length, "domino", "dominoes");
  const sure = placed.some(Boolean) ? `It was all clear, with ${laid} laid.` : "It was all clear.";
  showOverlay({
    isCompared: true,
    doubted: doubts.flatMap(({ cells }) => cells),
    unsure: doubts.flatMap(({ dominoes }) => dominoes),
  });
  coach.answer({
    title: doubts.length ? `Check ${counted(doubts.length, "doubt")}` : "Is this your board?",
    text: doubts.length ? "" : sure,
    list: doubts.map(({ message }) => sentence(message)),
    actions: [
      { label: "Give me a hint", primary: true, run: () => hint() },
      { label: "Mend it", aside: true, run: () => setMode("paint") },
      coach.dismissal("Close"),
    ],
  });
}
