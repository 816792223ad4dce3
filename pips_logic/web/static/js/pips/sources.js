// Where a board comes from: a blank, a picture, a file, a date, the feed, the generator or a link.

import { call, isServed } from "../backend/bridge.js";
import { sharedPicture } from "../backend/offline.js";
import { asBase64, isPicture } from "../backend/pictures.js";
import { Coach, outageCard } from "../coach.js";
import { all, byId, html } from "../dom.js";
import { notify } from "../messages.js";
import { thumbnail } from "../recent.js";
import { counted, sentence } from "../wording.js";
import { boardIcon } from "./art.js";
import { BLANK, asText, isFinished } from "./draft.js";
import { pickBrush } from "./palette.js";
import { coach } from "./play.js";
import { pickScreenshot, readScreenshot } from "./screenshot.js";
import { hasNothingToLose, load, openDoubts, store, titleOf } from "./state.js";

const MAX_FILE_BYTES = 1_400_000; // What fits in a request, once it is in base 64.
const CHOICES_AT_ONCE = 24;

const [dialog, choices, dates] = [byId("sources"), byId("choices"), byId("date")];
const dialogCoach = new Coach(byId("sources-coach"));

export function startBlank(mode) {
  dialog.close();
  load({ text: "", draft: BLANK, mode });
  pickBrush("A");
  if (mode === "type") byId("text").focus();
}

export const openText = (text) => openFile(new Blob([text]));

export function fetchToday() {
  // The player's own calendar day, which in the evening is not the day in UTC.
  const now = new Date();
  const date = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  find("Fetching today’s puzzles…", "fetch", { date });
}

export async function openFile(file) {
  if (await isPicture(file)) return openPicture(file);
  if (byId("pips").hidden) return notify("Go to Pips to open a file. A Fillomino is pasted.");
  openDialog();
  if (file.size > MAX_FILE_BYTES) {
    return dialogCoach.complain(`the page opens files of up to ${MAX_FILE_BYTES / 1e6} MB`);
  }
  asBase64(file).then(
    (data) => find("Reading…", "open", { data }),
    (error) => dialogCoach.complain(error.message),
  );
}

function openPicture(file) {
  dialog.close();
  if (byId("pips").hidden) document.querySelector("[data-game=pips]").click();
  readScreenshot(file);
}

function find(doing, name, fields) {
  openDialog();
  const use = ({ boards, skipped = [] }) => {
    dialogCoach.rest();
    if (boards.length === 1 && !skipped.length) return takeUp(boards[0]);
    showChoices(boards);
    choices.firstElementChild.focus();
    if (skipped.length) dialogCoach.answer(skippedCard(skipped));
  };
  const refusal = name === "open" ? { title: "That is not a Pips board" } : {};
  dialogCoach.search(doing, name, fields, use, { refusal });
}

/** For the lines or clauses of a file that were passed over. */
export function skippedCard(messages) {
  const title = `${counted(messages.length, "puzzle")} could not be read`;
  return { tone: "bad", title, list: messages.slice(0, 5).map(sentence) };
}

/** A board with a `problem` opens as text, where its mistake can be mended. */
function takeUp(board) {
  dialog.close();
  load({ ...board, mode: board.problem ? "type" : "play" });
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
  return thumbnail({ picture: () => boardIcon(board.draft), title }, () => takeUp(board));
}

function openDialog() {
  showChoices([]);
  dialogCoach.rest();
  if (dialog.open) return;
  dialog.showModal();
  listDates();
}

async function listDates() {
  try {
    const [reply, chosen] = [await call("dates", {}), dates.value];
    const option = (date) => new Option(date, date, false, date === chosen);
    dates.replaceChildren(...reply.dates.reverse().map(option));
  } catch (error) {
    const tryAgain = () => {
      dialogCoach.rest();
      listDates();
    };
    const outage = { title: "The dates did not arrive", message: error.message };
    dialogCoach.answer(outageCard(outage, tryAgain));
  }
  byId("open-day").disabled = !dates.value;
}

function onPick(input, open) {
  input.onchange = () => {
    if (input.files.length) open(input.files[0]);
    input.value = ""; // Or the same file, mended and chosen again, would not count as a change.
  };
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
dialog.onclose = () => dialog.open || dialogCoach.rest();
window.addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
});
window.addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  openFile(file);
});
sharedPicture().then((file) => file && openPicture(file));

// Share links hold the board as painting would write it, so no solution and no comment.

const DETAILS = /^(?:(?:date|difficulty|constructor): .*\n)+\n/;

export function linkFields() {
  const { draft, title, isBehind, unread } = store.value;
  const board = asText(draft);
  if (!isBehind && unread?.length)
    return `Line ${unread[0]} cannot be read, so a link would leave it out. Mend it first.`;
  if (openDoubts().length) return "Confirm or mend the doubts first, or the link may be wrong.";
  if (!board || isBehind) return "There is no board to share yet.";
  return { board, ...(title && { title: titleOf(store.value) }) };
}

/** Only a whole puzzle takes the place of the player's board without a question. */
export function openLink(fields) {
  const text = fields.get("board");
  const open = (reading) => {
    load({ text, title: fields.get("title") || "A shared puzzle", ...reading });
    coach.dismiss();
  };
  const draft = fromText(text.replace(DETAILS, ""));
  if (draft && isFinished(draft)) open({ draft });
  else if (!text.trim()) refuse("it is empty");
  else if (hasNothingToLose()) open({ draft });
  else {
    coach.search("Opening the link…", "read", { text }, (reading) => {
      if (!reading.problem || reading.open.length) open(reading);
      else refuse(reading.problem, { label: "Open it anyway", run: () => open(reading) });
    });
  }
}

function refuse(problem, action) {
  const message = `${sentence(problem)}\nIt may have been cut short. Your board is as it was.`;
  coach.complain(message, { title: "That link holds no whole puzzle", action });
}

/**
 * The draft that `asText` wrote, or null for any other text, which only the library can read. This
 * lets a shared board be drawn and played while Python is still loading.
 */
function fromText(text) {
  const [, rows, rules, tray] = text.match(/^([\w.*\n ]+?)\n\n((?:.+\n)*)dominoes: (.*)\n$/) ?? [];
  if (!rows) return null;
  const labelsIn = (row) => row.trim().split(rows.includes(" ") ? / +/ : "");
  const ruleLines = rules.matchAll(/^([A-Za-z]+): ([<>]?\d+|!?=|any)$/gm);
  const draft = {
    grid: rows.split("\n").map(labelsIn),
    rules: Object.fromEntries([...ruleLines].map(([, label, rule]) => [label, rule])),
    halves: (tray.match(/[0-6]/g) ?? []).map(Number),
  };
  const isTable = draft.grid.every((row) => row.length === draft.grid[0].length);
  const trimmed = (board) => board.split("\n").map((line) => line.trim());
  const lines = (board) => String(trimmed(board).sort());
  return isTable && lines(asText(draft)) === lines(text) ? draft : null;
}
