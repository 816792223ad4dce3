// What the browser keeps between visits, and values with a history. A tab's own copy comes first,
// so that two tabs can hold two puzzles; a new tab starts from whichever was changed last.

import { warn } from "./messages.js";

export const [THIS_TAB, ALL_TABS] = ["sessionStorage", "localStorage"];
const PREFIX = "pips-logic:1:";
const KEPT_STEPS = 200;
const SAVED_STEPS = 20;
const NOT_SAVED =
  "this browser’s storage is full or switched off, so your boards last only until this page closes";

const unsaved = new Map(); // What storage has refused, which is newer than what it holds.
let hasWarned = false;
let persistence;

export function recall(key, stores = [THIS_TAB, ALL_TABS]) {
  for (const store of stores) {
    try {
      const saved = JSON.parse(unsaved.get(store + key) ?? window[store].getItem(PREFIX + key));
      if (saved !== null) return saved;
    } catch {
      // Storage is switched off, or holds something else.
    }
  }
  return null;
}

export function remember(key, value, stores = [THIS_TAB, ALL_TABS]) {
  const json = JSON.stringify(value);
  for (const store of stores) {
    try {
      window[store].setItem(PREFIX + key, json);
      unsaved.delete(store + key);
    } catch {
      unsaved.set(store + key, json);
      if (!hasWarned) warn("storage", NOT_SAVED);
      hasWarned = true;
    }
  }
}

export class Store {
  #key;
  #past;
  #future;
  #gesture = null;
  #listeners = [];

  /**
   * What an earlier release saved lacks the newer fields, so `initial` fills them in. `keptApart`
   * has those that it saved under keys of their own.
   */
  constructor(key, initial, keptApart) {
    const steps = (name) =>
      (recall(`${key}-${name}`) ?? []).map((saved) => ({ ...initial, ...saved }));
    [this.#key, this.initial] = [key, initial];
    this.value = { ...initial, ...keptApart, ...recall(key) };
    [this.#past, this.#future] = [steps("history"), steps("undone")];
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Calls `listener(value, previous)` after each change. */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /** Makes a change that can be undone. Changes in a row by the same `gesture` are one step. */
  update(changes, gesture = null) {
    this.replace({ ...this.value, ...changes }, gesture);
  }

  replace(next, gesture = null) {
    if (JSON.stringify(next) === JSON.stringify(this.value)) return;
    if (gesture === null || gesture !== this.#gesture) {
      this.#past = [...this.#past.slice(1 - KEPT_STEPS), this.#leftFor(next)];
    }
    this.#gesture = gesture;
    this.#future = [];
    // Safari clears a site's storage after a week without a visit, unless it is asked not to.
    persistence ??= navigator.storage?.persist?.().catch(() => false);
    this.#set(next);
  }

  /** Completes the last change, without becoming a step of its own. */
  amend(changes) {
    this.#set({ ...this.value, ...changes });
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  #travel(from, to) {
    if (!from.length) return;
    this.#gesture = null;
    const next = from.pop();
    if (next.told === null) next.told = this.value.told;
    to.push(this.#leftFor(next));
    this.#set(next);
  }

  /** The steps `told` by hints are bulky, so the history holds them only where they differ. */
  #leftFor(next) {
    const isShared = next.told && next.told === this.value.told && next.id === this.value.id;
    return isShared ? { ...this.value, told: null } : this.value;
  }

  #set(value) {
    const previous = this.value;
    this.value = value;
    remember(this.#key, value);
    remember(`${this.#key}-history`, this.#past.slice(-SAVED_STEPS));
    remember(`${this.#key}-undone`, this.#future.slice(-SAVED_STEPS));
    for (const listener of this.#listeners) listener(value, previous);
  }
}

const PAUSE_MILLISECONDS = 1000;
let burst = { field: null };

/** The gesture of typing into `field`, which ends with a pause. */
export function typingIn(field) {
  const now = performance.now();
  if (burst.field !== field || now - burst.time > PAUSE_MILLISECONDS) burst = { field };
  burst.time = now;
  return burst;
}
