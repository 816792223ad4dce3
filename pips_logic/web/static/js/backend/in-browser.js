// The bridge in a Web Worker, for the static site. Python cannot be interrupted there without
// headers that a plain file host does not send, so a search is stopped by replacing the worker.

import { byId } from "../dom.js";

// A cancelled call gets this long to end by itself, since a new worker takes seconds to start.
const GRACE_MILLISECONDS = 300;

export class InBrowser {
  timeLimits = [10, 60, 300];
  #addresses;
  #worker = null;
  #isReady = false;
  #running = null;
  #waiting = [];

  constructor({ pyodide, library }) {
    const absolute = (address) => new URL(address, document.baseURI).href;
    this.#addresses = { pyodide: absolute(pyodide), library: absolute(library) };
    this.#start();
  }

  send(name, body, timeout, signal) {
    return new Promise((resolve, reject) => {
      const job = { call: [name, body, timeout], resolve, reject };
      signal?.addEventListener("abort", () => this.#cancel(job));
      this.#waiting.push(job);
      if (!this.#worker) this.#start();
      this.#runNext();
    });
  }

  #start() {
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#received(data);
    this.#worker.onerror = () => this.#fail("its script did not load");
    this.#worker.postMessage(this.#addresses);
    byId("runtime").textContent = "Starting the solver…";
  }

  #stop() {
    this.#worker.terminate();
    [this.#worker, this.#isReady, this.#running] = [null, false, null];
    byId("runtime").textContent = "";
  }

  #received({ reply, failure }) {
    if (failure) return this.#fail(failure);
    byId("runtime").textContent = "";
    this.#running?.resolve(reply);
    [this.#isReady, this.#running] = [true, null];
    this.#runNext();
  }

  #runNext() {
    if (!this.#isReady || this.#running || !this.#waiting.length) return;
    this.#running = this.#waiting.shift();
    this.#worker.postMessage(this.#running.call);
  }

  #cancel(job) {
    job.reject(new Error("cancelled"));
    this.#waiting = this.#waiting.filter((other) => other !== job);
    setTimeout(() => {
      if (this.#running !== job) return;
      this.#stop();
      this.#start();
    }, GRACE_MILLISECONDS);
  }

  /** The next call starts a new worker, so a passing fault in the network is not the end. */
  #fail(reason) {
    const jobs = [this.#running, ...this.#waiting.splice(0)];
    this.#stop();
    for (const job of jobs) job?.reject(new Error(`the solver could not run: ${reason}`));
  }
}
