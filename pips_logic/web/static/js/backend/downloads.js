// The files that Python needs in the browser, from the device if they are there.

import { Outage } from "./outage.js";
import { siteAddress } from "./shelves.js";

const STALL_MILLISECONDS = 20_000;

export class Download {
  blob = null;
  received = 0;
  #shelf;
  #isKept = false;
  #httpCache = "default";

  /** Without a `shelf`, keeping the file is left to the service worker. */
  constructor({ address, bytes }, shelf) {
    [this.address, this.bytes, this.#shelf] = [address, bytes, shelf];
  }

  get name() {
    return this.address.split("/").at(-1);
  }

  /** Calls `onProgress()` as bytes come over the network. */
  async fetch(signal, onProgress) {
    if (!this.blob) {
      this.blob = await this.#shelf?.get(this.address);
      this.#isKept = Boolean(this.blob);
    }
    this.blob ??= await this.#overNetwork(signal, onProgress);
    this.received = this.bytes;
  }

  /** This is for a file that has proved itself, since a cut one can look whole. */
  async keep() {
    if (this.#isKept) return;
    this.#isKept = true;
    await this.#shelf?.put(this.address, this.blob);
  }

  /** Forgets a file that may be damaged, and gets past the browser's own copy of it next time. */
  async discard() {
    [this.blob, this.received, this.#httpCache] = [null, 0, "reload"];
    await this.#shelf?.delete(this.address);
  }

  async #overNetwork(signal, onProgress) {
    this.received = 0;
    // The library's address is the same in every version, so the host is asked if it has changed.
    const cache = this.#shelf || this.#httpCache === "reload" ? this.#httpCache : "no-cache";
    const response = await fetch(siteAddress(this.address), { signal, cache });
    if (!response.ok) throw new Missing(`${this.name} (HTTP ${response.status})`);
    const [reader, chunks] = [response.body.getReader(), []];
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      this.received = Math.min(this.received + read.value.length, this.bytes);
      onProgress();
    }
    return new Blob(chunks);
  }
}

class Missing extends Error {}

/** Gets all of `downloads`, which make up `what`, and calls `onProgress(done, total)` in bytes. */
export async function fetchAll(downloads, what, onProgress) {
  const stopping = new AbortController();
  const sum = (field) => downloads.reduce((total, download) => total + download[field], 0);
  let timer;
  const awaitMore = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stopping.abort(), STALL_MILLISECONDS);
  };
  const progressed = () => {
    if (stopping.signal.aborted) return;
    awaitMore();
    onProgress(sum("received"), sum("bytes"));
  };
  try {
    awaitMore();
    await Promise.all(downloads.map((download) => download.fetch(stopping.signal, progressed)));
  } catch (error) {
    if (error instanceof Missing) {
      throw new Outage(`part of ${what} could not be had from the site: ${error.message}`);
    }
    const fate = stopping.signal.aborted ? "has stalled" : "was cut off";
    throw new Outage(`the download of ${what} ${fate}. Check your connection`);
  } finally {
    clearTimeout(timer);
    stopping.abort();
  }
}
