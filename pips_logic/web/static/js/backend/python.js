// The page's end of a Web Worker in which Python runs. It does one thing at a time.

export class Python {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #settle = null;
  #failure = null;

  constructor() {
    this.#worker.onmessage = ({ data }) =>
      "failure" in data ? this.stop(data.failure) : this.#settle.resolve(data.result);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.stop(event.message ?? "its script did not load");
    };
  }

  get hasStopped() {
    return this.#failure !== null;
  }

  /** The result of one of worker.js's `tasks`. After a failure, this Python is of no more use. */
  run(task, ...values) {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      this.#settle = { resolve, reject };
      this.#worker.postMessage([task, ...values]);
    });
  }

  stop(reason = "it was stopped") {
    this.#worker.terminate();
    this.#failure ??= new Error(reason);
    this.#settle?.reject(this.#failure);
  }
}
