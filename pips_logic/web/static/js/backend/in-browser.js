// The bridge in a Web Worker, for the static site. Python cannot be interrupted there without
// headers that a plain file host does not send, so a search is stopped by replacing the worker.

import { install } from "./installed.js";
import { Outage } from "./outage.js";
import { Starter } from "./starting.js";
import { offer } from "./strip.js";

// A cancelled call gets this long to end by itself, which is cheaper than a new worker.
const GRACE_MILLISECONDS = 100;

export class InBrowser {
  timeLimits = [10, 60, 300];
  #starter;
  #onReady;
  #python = null; // A promise, or null after a failure.
  #turn = Promise.resolve();

  /** `onReady()` is called each time that Python has started. */
  constructor(runtime, onReady) {
    [this.#starter, this.#onReady] = [new Starter(runtime), onReady];
    this.#ready();
    window.addEventListener("online", () => this.#ready());
  }

  async send(name, body, timeout, signal) {
    const needsNumpy = name === "screenshot";
    const reply = Promise.all([this.#ready(), needsNumpy && this.#starter.fetchNumpy()]).then(() =>
      this.#inTurn(() => this.#run([name, body, timeout], needsNumpy, signal)),
    );
    return unlessAborted(reply, signal);
  }

  /** Python, once it has started. After a failure, asking again is a new attempt. */
  #ready() {
    if (this.#python) return this.#python;
    this.#python = this.#starter.start();
    this.#python.then(
      () => {
        install();
        this.#onReady();
      },
      ({ message }) => {
        this.#python = null;
        offer(message, "Try again", () => this.#ready());
      },
    );
    return this.#python;
  }

  #inTurn(work) {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => {});
    return result;
  }

  async #run(call, needsNumpy, signal) {
    const python = await this.#ready();
    signal?.throwIfAborted();
    let timer;
    const stopSoon = () => (timer = setTimeout(() => python.stop(), GRACE_MILLISECONDS));
    try {
      if (needsNumpy) await this.#starter.addNumpy(python);
      signal?.throwIfAborted();
      signal?.addEventListener("abort", stopSoon);
      return await python.run("answer", ...call).catch((cause) => this.#crashed(cause, signal));
    } finally {
      signal?.removeEventListener("abort", stopSoon);
      clearTimeout(timer);
      if (python.hasStopped) {
        this.#python = null;
        this.#ready();
      }
    }
  }

  async #crashed(cause, signal) {
    signal?.throwIfAborted();
    await this.#starter.forgetSnapshot();
    throw new Outage("the solver stopped unexpectedly, perhaps for lack of memory", { cause });
  }
}

/** Settles as `promise` does, or fails as soon as `signal` is aborted. */
function unlessAborted(promise, signal) {
  return new Promise((resolve, reject) => {
    promise.then(resolve, reject);
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason));
  });
}
