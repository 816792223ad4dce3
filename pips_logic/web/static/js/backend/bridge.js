// The page's one way to the library, wherever that runs.

import { InBrowser } from "./in-browser.js";
import { OnServer } from "./on-server.js";
import { runtime } from "./runtime.js";

const backend = runtime ? new InBrowser(runtime) : new OnServer();

export const isServed = !runtime;

/** The seconds that a search is given at first, and each time that the user asks for more. */
export const TIME_LIMITS = backend.timeLimits;

/** The reply to a call. A refusal is thrown as an Error, and aborting `signal` stops the work. */
export async function call(name, fields, { timeout = TIME_LIMITS[0], signal } = {}) {
  const { status, body } = await backend.send(name, JSON.stringify(fields), timeout, signal);
  const reply = JSON.parse(body);
  if (status !== 200) throw new Error(reply.error);
  return reply;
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
