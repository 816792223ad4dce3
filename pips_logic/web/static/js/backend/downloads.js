// The large files that the static page needs, from the device if they are kept there.
//
// A download is { address, bytes, shelf }, and gains its `blob` on arrival. Without a shelf, keeping
// the file is left to the service worker.

import { showProgress } from "../messages.js";
import { capitalised } from "../wording.js";
import { runtime } from "./runtime.js";

const STALL_MILLISECONDS = 20_000;

/** A failure that is not the fault of what was asked, so that trying again may help. */
export class Outage extends Error {
  constructor(message, { title = "The solver is out of reach", cause } = {}) {
    super(message, { cause });
    this.title = title;
  }
}

export const siteAddress = (path) => new URL(path, new URL("../../", import.meta.url)).href;
export const fileName = ({ address }) => address.split("/").at(-1);

/**
 * Blobs by their addresses. Storage may be off or full, and then a shelf stays empty.
 * service-worker.js uses the same names for shelves, and clears away those of older sites.
 */
function newShelf(name) {
  const opened = async () => caches.open(`pips-logic ${siteAddress("")} ${name}`);
  const using = (work) =>
    opened()
      .then(work)
      .catch(() => {});
  return {
    has: (path) => using((cache) => cache.match(siteAddress(path))).then(Boolean),
    get: (path) => using(async (cache) => (await cache.match(siteAddress(path)))?.blob()),
    put: (path, blob) => using((cache) => cache.put(siteAddress(path), new Response(blob))),
    delete: (path) => using((cache) => cache.delete(siteAddress(path))),
  };
}

export const siteShelf = newShelf(`site ${runtime?.version}`);
// This outlasts a new version of the site, which so costs a visitor little.
export const pyodideShelf = newShelf(`pyodide ${runtime?.pyodideVersion}`);
export const sharedShelf = newShelf("shared");

/** Gets all of `downloads`, which make up `what`, with a progress bar that is labelled `doing`. */
export async function fetchAll(downloads, what, doing) {
  const stopping = new AbortController();
  const sum = (field) => downloads.reduce((total, download) => total + download[field], 0);
  let timer = setTimeout(() => stopping.abort(), STALL_MILLISECONDS);
  const progressed = () => {
    if (stopping.signal.aborted) return;
    clearTimeout(timer);
    timer = setTimeout(() => stopping.abort(), STALL_MILLISECONDS);
    showProgress(doing, sum("received"), sum("bytes"));
  };
  const get = async (download) => {
    download.received = 0;
    download.blob ??= await download.shelf?.get(download.address);
    download.blob ??= await overNetwork(download, stopping.signal, progressed);
    download.received = download.bytes;
  };
  try {
    await Promise.all(downloads.map(get));
  } catch (error) {
    const fate = stopping.signal.aborted ? "has stalled" : "was cut off";
    const message =
      error instanceof Outage
        ? `part of ${what} could not be had from the site: ${error.message}`
        : navigator.onLine && sum("received")
          ? `the download of ${what} ${fate}. Check your connection`
          : `${what} is not on this device yet. Go online to get it`;
    throw new Outage(message, { title: `${capitalised(what)} is missing` });
  } finally {
    clearTimeout(timer);
    stopping.abort();
  }
}

async function overNetwork(download, signal, onProgress) {
  // The library's address is the same in every version, so the host is asked if it has changed.
  const cache = download.wasDamaged ? "reload" : download.shelf ? "default" : "no-cache";
  const response = await fetch(siteAddress(download.address), { signal, cache });
  if (!response.ok) throw new Outage(`${fileName(download)} (HTTP ${response.status})`);
  const [reader, chunks] = [response.body.getReader(), []];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    download.received = Math.min(download.received + read.value.length, download.bytes);
    onProgress();
  }
  return new Blob(chunks);
}

/** Puts a file on the device. This is for one that has proved itself: a cut file can look whole. */
export async function keep({ address, blob, shelf }) {
  if (!shelf || (await shelf.has(address))) return;
  await shelf.put(address, blob);
  if (!(await shelf.has(address))) throw new Error(`${address} could not be stored`);
}

/** Forgets a file that may be damaged, and gets past the browser's own copy of it next time. */
export async function discard(download) {
  Object.assign(download, { blob: null, wasDamaged: true });
  await download.shelf?.delete(download.address);
}
