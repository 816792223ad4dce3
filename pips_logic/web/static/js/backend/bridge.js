// The page's one way to the library, wherever that runs.

import { InBrowser } from "./in-browser.js";
import { OnServer } from "./on-server.js";
import { Outage } from "./outage.js";
import { pictureFields } from "./pictures.js";
import { runtime } from "./runtime.js";

const REFUSALS = [400, 413];
const NO_FEED = "The puzzles did not arrive";

const backend = runtime ? new InBrowser(runtime, noteRecovery) : new OnServer();
const recoveryListeners = [];
let isOutOfReach = false;

export const isServed = !runtime;

/** The seconds that a search is given at first, and each time that the user asks for more. */
export const TIME_LIMITS = backend.timeLimits;

/**
 * The reply to a call. A failure is thrown as an Error, which is an Outage if trying again may
 * help. Aborting `signal` stops the work. The `picture` among `fields`, if any, is a File.
 */
export async function call(name, fields, { timeout = TIME_LIMITS[0], signal } = {}) {
  const request = JSON.stringify(fields.picture ? await pictureFields(fields.picture) : fields);
  const { status, body } = await backend.send(name, request, timeout, signal).catch((error) => {
    isOutOfReach ||= !signal?.aborted;
    throw error;
  });
  noteRecovery();
  const reply = parsed(body);
  if (!reply) throw new Outage(`the server's answer cannot be read (HTTP ${status})`);
  if (status === 200) return reply;
  // Whatever was wrong with the feed may be right in a minute.
  if (name === "fetch") throw Object.assign(new Outage(reply.error), { title: NO_FEED });
  throw REFUSALS.includes(status) ? new Error(reply.error) : new Outage(reply.error);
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

/** Something other than the server, such as a proxy, may answer in its own way. */
function parsed(body) {
  try {
    return JSON.parse(body);
  } catch {
    return null;
  }
}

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
