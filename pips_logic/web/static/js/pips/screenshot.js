// A board from a screenshot, with the picture beside it so that the reading can be checked.

import { byId } from "../dom.js";
import { counted, sentence } from "../wording.js";
import { hint } from "./hints.js";
import { coach, showOverlay } from "./play.js";
import { load, openDoubts, placement, setMode, store } from "./state.js";
import { keepOriginal } from "./table.js";

const TIME = { month: "short", day: "numeric", hour: "numeric", minute: "numeric" };

export const pickScreenshot = () => byId("picture").click();

export function readScreenshot(picture) {
  const takeUp = (reading) => {
    const { board, placed } = reading;
    // A doubt with no place says that there may be no solution, which a hint will look into.
    const hasPlace = ({ cells, dominoes }) => cells.length + dominoes.length > 0;
    const doubts = reading.doubts.filter(hasPlace);
    const remark = reading.doubts.find((doubt) => !hasPlace(doubt))?.message;
    const title = `From a screenshot, ${new Date().toLocaleString("en", TIME)}`;
    load({ ...board, title }, { placed, doubts, asRead: doubts.length ? board.draft : null });
    keepOriginal(picture, reading);
    afterDoubts(() => askToCompare(remark ?? (doubts.length && "No doubt is left.")));
  };
  const action = { label: "Pick another", primary: true, run: pickScreenshot };
  const options = { refusal: { title: "That picture cannot be used", action }, isReading: true };
  coach.dismiss(); // An earlier picture must not stand beside what is said of this one.
  coach.search("Reading the screenshot…", "screenshot", { picture }, takeUp, options);
}

const mending = { label: "Mend it", aside: true, run: () => setMode("paint") };

function askToCompare(remark) {
  const count = placement().filter(Boolean).length;
  const laid = count ? `, with ${counted(count, "domino", "dominoes")} laid` : "";
  showOverlay({ isCompared: true });
  coach.answer({
    title: "Is this your board?",
    text: remark || `It was all clear${laid}.`,
    actions: [{ label: "Give me a hint", primary: true, run: () => hint() }, mending],
  });
}

/** Calls `goOn()` once each doubt is confirmed, since advice on a misread board would mislead. */
export function afterDoubts(goOn) {
  const card = doubtsCard(() => afterDoubts(goOn));
  if (!card) return goOn();
  showOverlay({ isCompared: true });
  coach.answer(card);
}

/** Null if no doubt is open. Its button confirms the first, and then calls `goOn()`. */
export function doubtsCard(goOn = () => {}) {
  const messages = openDoubts().map(({ doubt }) => sentence(doubt.message));
  if (!messages.length) return null;
  const run = () => {
    const [first] = openDoubts();
    store.update({ doubts: store.value.doubts.filter((doubt) => doubt !== first.doubt) });
    goOn();
  };
  if (store.value.mode !== "play")
    return { text: messages[0], actions: [{ label: "It is right", run }] };
  const label = messages.length > 1 ? "The first is right" : "It is right";
  return {
    title: `Check ${counted(messages.length, "doubt")}`,
    list: messages,
    actions: [{ label, primary: true, run }, mending],
  };
}
