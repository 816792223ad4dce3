// The bridge behind `pips serve`. Hanging up makes the server kill the search.

import { Outage } from "./outage.js";

// Beyond a call's own limit, this allows for its turn in the queue. A phone that has left the
// server's network gets no refusal, only silence.
const PATIENCE_SECONDS = 20;
const PICTURE_SECONDS = 30;

export class OnServer {
  timeLimits = [5, 30, 120];

  async send(name, body, timeout, signal) {
    // A picture's reading always ends, and half of one is of no use, so it is not cut short.
    if (name === "screenshot") timeout = Math.max(timeout, PICTURE_SECONDS);
    const silence = AbortSignal.timeout(1000 * (2 * timeout + PATIENCE_SECONDS));
    const request = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body,
      signal: signal ? AbortSignal.any([signal, silence]) : silence,
    };
    try {
      const response = await fetch(`api/${name}?timeout=${timeout}`, request);
      return { status: response.status, body: await response.text() };
    } catch {
      throw new Outage("the server does not answer. Is “pips serve” still running?");
    }
  }
}
