// Getting Python ready: from a snapshot of its memory if there is one, and otherwise from cold.

import { Download, fetchAll } from "./downloads.js";
import { Outage } from "./outage.js";
import { Python } from "./python.js";
import { pyodideShelf, siteShelf } from "./shelves.js";
import { hideProgress, showProgress } from "./strip.js";

const STARTING = "Starting the solver…";
const SNAPSHOT = "memory-snapshot";
// Waking takes a second or two on a slow phone, but a damaged snapshot might never wake.
const WAKING_MILLISECONDS = 20_000;

export class Starter {
  #downloads;
  #arrival; // A promise of the downloads.
  #numpy;
  #snapshot;

  constructor({ pyodide, library, numpy }) {
    this.#downloads = pyodide.map((file) => new Download(file, pyodideShelf));
    this.#downloads.push(new Download(library));
    this.#numpy = numpy && new Download(numpy, pyodideShelf);
    this.#snapshot = siteShelf.get(SNAPSHOT);
  }

  /** A Python that is ready for calls. */
  async start() {
    showProgress(STARTING);
    try {
      const show = (...bytes) => showProgress(STARTING, ...bytes);
      await (this.#arrival = fetchAll(this.#downloads, "the solver", show));
      showProgress(STARTING);
      const files = Object.fromEntries(this.#downloads.map(({ name, blob }) => [name, blob]));
      return (await this.#wake(files)) ?? (await this.#startCold(files));
    } finally {
      hideProgress();
    }
  }

  /** NumPy's wheel, which is fetched only once a picture needs it. */
  async fetchNumpy() {
    if (!this.#numpy) {
      throw new Error("this site was built without NumPy, so it cannot read screenshots");
    }
    await this.#arrival; // There is one progress bar, and one connection to share.
    const show = (...bytes) => showProgress("Getting the screenshot reader…", ...bytes);
    await fetchAll([this.#numpy], "the screenshot reader", show).finally(hideProgress);
  }

  async addNumpy(python) {
    try {
      await python.run("addNumpy", this.#numpy.blob);
    } catch (cause) {
      await this.#numpy.discard();
      throw new Outage("the screenshot reader did not arrive whole", { cause });
    }
    await this.#numpy.keep();
  }

  /** Snapshots are no stable part of Pyodide, so one that fails in any way is dropped. */
  async forgetSnapshot() {
    this.#snapshot = null;
    await siteShelf.delete(SNAPSHOT);
  }

  async #wake(files) {
    const snapshot = await this.#snapshot;
    if (!snapshot) return null;
    const python = new Python();
    const timer = setTimeout(() => python.stop(), WAKING_MILLISECONDS);
    try {
      await python.run("wake", files, snapshot);
      await this.#keepDownloads();
      return python;
    } catch {
      await this.forgetSnapshot();
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  async #startCold(files) {
    const python = new Python();
    try {
      this.#snapshot = await python.run("start", files);
    } catch (cause) {
      await Promise.all(this.#downloads.map((download) => download.discard()));
      const message =
        "the solver could not start. Its download may have been cut short, or this browser may " +
        "be too old or short of memory";
      throw new Outage(message, { cause });
    }
    await this.#keepDownloads();
    if (this.#snapshot) siteShelf.put(SNAPSHOT, this.#snapshot);
    return python;
  }

  #keepDownloads() {
    return Promise.all(this.#downloads.map((download) => download.keep()));
  }
}
