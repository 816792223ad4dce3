// The bridge behind `pips serve`. Hanging up makes the server kill the search.

export class OnServer {
  timeLimits = [5, 30, 120];

  async send(name, body, timeout, signal) {
    const request = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body,
      signal,
    };
    try {
      const response = await fetch(`api/${name}?timeout=${timeout}`, request);
      return { status: response.status, body: await response.text() };
    } catch {
      throw new Error("the server does not answer. Is “pips serve” still running?");
    }
  }
}
