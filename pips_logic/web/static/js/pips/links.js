// Share links. They hold the board as painting would write it, so no solution and no comment.

import { sentence } from "../wording.js";
import { asText, isFinished } from "./draft.js";
import { setMode } from "./modes.js";
import { coach } from "./standing.js";
import { hasNothingToLose, load, store } from "./state.js";

const DETAILS = /^(?:(?:date|difficulty|constructor): .*\n)+\n/;

/** Null while there is no board, or its text has not been read. */
export function linkFields() {
  const { draft, title, isBehind } = store.value;
  const board = asText(draft);
  return board && !isBehind ? { board, ...(title && { title }) } : null;
}

/** Only a whole puzzle takes the place of the player's board without a question. */
export function openLink(fields) {
  const text = fields.get("board");
  const open = (reading) => {
    load({ text, title: fields.get("title") || "A shared puzzle", ...reading });
    setMode("play");
    coach.rest();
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
  coach.answer({
    tone: "bad",
    title: "That link holds no whole puzzle",
    text: `${sentence(problem)}\nIt may have been cut short. Your board is as it was.`,
    actions: [action, coach.dismissal("Close")],
  });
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
  const lines = (board) => String(board.split("\n").map((line) => line.trim()).sort());
  return isTable && lines(asText(draft)) === lines(text) ? draft : null;
}
