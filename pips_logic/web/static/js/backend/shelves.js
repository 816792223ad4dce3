// Large things that the static page keeps on the device. service-worker.js uses the same names for
// them, and clears away those of older sites.

import { runtime } from "./runtime.js";

export const siteAddress = (path) => new URL(path, new URL("../../", import.meta.url)).href;

/** Blobs by their addresses. Storage may be off or full, and then a shelf stays empty. */
class Shelf {
  #name;

  constructor(name) {
    this.#name = `pips-logic ${siteAddress("")} ${name}`;
  }

  get(path) {
    return this.#using(async (cache) => (await cache.match(siteAddress(path)))?.blob());
  }

  put(path, blob) {
    return this.#using((cache) => cache.put(siteAddress(path), new Response(blob)));
  }

  delete(path) {
    return this.#using((cache) => cache.delete(siteAddress(path)));
  }

  async #using(work) {
    try {
      return await work(await caches.open(this.#name));
    } catch {
      return undefined;
    }
  }
}

export const siteShelf = new Shelf(`site ${runtime?.version}`);
// This outlasts a new version of the site, which so costs a visitor little.
export const pyodideShelf = new Shelf(`pyodide ${runtime?.pyodideVersion}`);
export const sharedShelf = new Shelf("shared");
