// Where a new board comes from: a blank, a picture, a file, a date, the feed or the generator.

import { call, isServed } from "../backend/bridge.js";
import { sharedPicture } from "../backend/installed.js";
import { asBase64, isPicture } from "../backend/pictures.js";
import { Coach, outageCard } from "../coach.js";
import { all, byId, html } from "../dom.js";
import { thumbnail } from "../thumbnail.js";
import { sentence } from "../wording.js";
import { boardIcon } from "./art.js";
import { BLANK } from "./draft.js";
import { setMode } from "./modes.js";
import { pickBrush } from "./palette.js";
import { pickScreenshot, readScreenshot } from "./screenshot.js";
import { load } from "./state.js";
import { skippedCard } from "./words.js";

const MAX_FILE_BYTES = 1_400_000; // What fits in a request, once it is in base 64.
const CHOICES_AT_ONCE = 24;

const [dialog, choices, dates] = [byId("sources"), byId("choices"), byId("date")];
const coach = new Coach(
  byId("sources-coach"),
  () => ({}),
  () => showChoices([]),
);

export function startBlank(mode) {
  dialog.close();
  load({ text: "", draft: BLANK });
  pickBrush("A");
  setMode(mode);
  if (mode === "type") byId("text").focus();
}

export const openText = (text) => openFile(new Blob([text]));

export function fetchToday() {
  // The player's own calendar day, which in the evening is not the day in UTC.
  const now = new Date();
  const date = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  find("Fetching today’s puzzles…", "fetch", { date });
}

async function openFile(file) {
  if (await isPicture(file)) return openPicture(file);
  openDialog();
  if (file.size > MAX_FILE_BYTES) {
    return coach.complain(`the page opens files of up to ${MAX_FILE_BYTES / 1e6} MB`);
  }
  asBase64(file).then(
    (data) => find("Reading…", "open", { data }),
    (error) => coach.complain(error.message),
  );
}

function openPicture(file) {
  dialog.close();
  if (byId("pips").hidden) document.querySelector("[data-game=pips]").click();
  readScreenshot(file);
}

function find(doing, name, fields) {
  openDialog();
  coach.search(doing, name, fields, ({ boards, skipped = [] }) => {
    coach.rest();
    if (boards.length === 1 && !skipped.length) return choose(boards[0]);
    showChoices(boards);
    choices.firstElementChild.focus();
    if (skipped.length) coach.answer(skippedCard(skipped));
  });
}

/** Any few lines of letters look like a grid, so one with no rule and no domino is not trusted. */
function choose(board) {
  const { problem, draft } = board;
  if (!problem || draft.halves.length || Object.keys(draft.rules).length) return takeUp(board);
  coach.answer({
    tone: "bad",
    title: "That is not a Pips board",
    text: `${sentence(problem)}\nYour board is as it was.`,
    actions: [{ label: "Open it anyway", run: () => takeUp(board) }],
  });
}

/** A board with a `problem` opens as text, where its mistake can be mended. */
function takeUp(board) {
  dialog.close();
  load(board);
  setMode(board.problem ? "type" : "play");
}

function showChoices(boards, count = CHOICES_AT_ONCE) {
  const more = () => {
    showChoices(boards, count + CHOICES_AT_ONCE);
    choices.children[count].focus();
  };
  choices.replaceChildren(...boards.slice(0, count).map(choice));
  if (boards.length > count) choices.append(html("button", { onclick: more }, "More…"));
}

function choice(board, index) {
  const title = board.title || `Puzzle ${index + 1}`;
  return thumbnail({ picture: boardIcon(board.draft), title }, () => choose(board));
}

function openDialog() {
  coach.rest();
  if (dialog.open) return;
  dialog.showModal();
  listDates();
}

async function listDates() {
  try {
    const [reply, chosen] = [await call("dates", {}), dates.value];
    dates.replaceChildren(
      ...reply.dates.reverse().map((date) => new Option(date, date, false, date === chosen)),
    );
  } catch (error) {
    const tryAgain = () => {
      coach.rest();
      listDates();
    };
    if (error.isOutage) coach.answer(outageCard(error, tryAgain));
    else coach.complain(error.message);
  }
  byId("open-day").disabled = !dates.value;
}

function onPick(input, open) {
  input.onchange = () => {
    if (input.files.length) open(input.files[0]);
    input.value = ""; // Or the same file, mended and chosen again, would not count as a change.
  };
}

/** A field takes text itself, but has no use for a picture. */
function pasted({ clipboardData, target }) {
  const [[file], text] = [clipboardData.files, clipboardData.getData("text")];
  const isInField = target.closest?.("input, textarea");
  if (byId("pips").hidden || (isInField && text)) return;
  if (file) openFile(file);
  else if (text.trim()) openText(text);
}

byId("feed").hidden = !isServed;
byId("open-day").disabled = true;
byId("new").onclick = openDialog;
byId("paint-new").onclick = () => startBlank("paint");
byId("type-new").onclick = () => startBlank("type");
byId("fetch-today").onclick = fetchToday;
byId("open-day").onclick = () => find("Looking it up…", "day", { date: dates.value });
byId("open-file").onclick = () => byId("file").click();
byId("use-screenshot").onclick = pickScreenshot;
onPick(byId("file"), openFile);
onPick(byId("picture"), openPicture);
for (const button of all("[data-difficulty]")) {
  const { difficulty } = button.dataset;
  button.onclick = () => find(`Composing a new ${difficulty} puzzle…`, "generate", { difficulty });
}
dialog.onclose = () => dialog.open || coach.rest();
window.addEventListener("paste", pasted);
window.addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
});
window.addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  if (!byId("pips").hidden) openFile(file);
});
sharedPicture().then((file) => file && openPicture(file));
