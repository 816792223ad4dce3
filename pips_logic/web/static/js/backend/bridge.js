// The page's one way to the library, wherever that runs.

import { Outage } from "./downloads.js";
import { pictureFields } from "./pictures.js";
import { askPython, onStart } from "./python.js";
import { runtime } from "./runtime.js";

const REFUSALS = [400, 413];
// Beyond a call's own limit, this allows for its turn in the server's queue. A phone that has left
// the server's network gets no refusal, only silence.
const PATIENCE_SECONDS = 20;
// These are no searches, so there is nothing to gain by stopping them early. Cancel still works.
const LEAST_SECONDS = { screenshot: 30, fetch: 120 };

const send = runtime ? askPython : askServer;
const recoveryListeners = [];
let isOutOfReach = false;

export const isServed = !runtime;

/** The seconds that a search is given at first, and each time that the user asks for more. */
export const TIME_LIMITS = isServed ? [5, 30, 120] : [10, 60, 300];

/**
 * The reply to a call. A failure is thrown as an Error, which is an Outage if trying again may
 * help. Aborting `signal` stops the work. The `picture` among `fields`, if any, is a File.
 */
export async function call(name, fields, { timeout = TIME_LIMITS[0], signal } = {}) {
  const request = JSON.stringify(fields.picture ? await pictureFields(fields.picture) : fields);
  const seconds = Math.max(timeout, LEAST_SECONDS[name] ?? 0);
  const { status, reply } = await send(name, request, seconds, signal).catch((error) => {
    isOutOfReach ||= !signal?.aborted;
    throw error;
  });
  noteRecovery();
  if (!reply) throw new Outage(`the server's answer cannot be read (HTTP ${status})`);
  if (status === 200) return reply;
  // Whatever was wrong with the feed may be right in a minute.
  if (name === "fetch") throw new Outage(reply.error, { title: "The puzzles did not arrive" });
  throw REFUSALS.includes(status) ? new Error(reply.error) : new Outage(reply.error);
}

/** Hanging up makes the server kill the search. */
async function askServer(name, body, timeout, signal) {
  const silence = AbortSignal.timeout(1000 * (2 * timeout + PATIENCE_SECONDS));
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body,
    signal: signal ? AbortSignal.any([signal, silence]) : silence,
  };
  try {
    const response = await fetch(`api/${name}?timeout=${timeout}`, request);
    // Something other than the server, such as a proxy, may answer in its own way.
    return { status: response.status, reply: await response.json().catch(() => null) };
  } catch {
    throw new Outage("the server does not answer. Is “pips serve” still running?");
  }
}

/** Calls `listener()` whenever the library is within reach again, after a call that failed. */
export function onRecovery(listener) {
  recoveryListeners.push(listener);
}

function noteRecovery() {
  if (!isOutOfReach) return;
  isOutOfReach = false;
  for (const listener of recoveryListeners) listener();
}

onStart(noteRecovery);

/**
 * For a quick call that follows every edit. Gives a function of the call's fields, which keeps one
 * call under way and calls `use(reply, fields)` only for the newest. A failure is handed over as
 * the reply `{ problem, failed }`.
 */
export function following(name, use) {
  let newest = null;
  return async (fields) => {
    const isUnderWay = newest !== null;
    newest = fields;
    if (isUnderWay) return;
    let asked, reply;
    while (asked !== newest) {
      asked = newest;
      reply = await call(name, asked).catch((error) => ({ problem: error.message, failed: true }));
    }
    newest = null;
    if (reply.status === "undecided") reply = { problem: "that took too long", failed: true };
    use(reply, asked);
  };
}
