// A value with a history, which outlives a reload.

import { recall, remember } from "./storage.js";

const KEPT_STEPS = 200;
const SAVED_STEPS = 20;

export class Store {
  #key;
  #past;
  #future = [];
  #gesture = null;
  #listeners = [];

  /** What an earlier release saved lacks the newer fields, so `initial` fills them in. */
  constructor(key, initial) {
    const completed = (saved) => ({ ...initial, ...saved });
    [this.#key, this.initial] = [key, initial];
    this.value = completed(recall(key));
    this.#past = (recall(`${key}-history`) ?? []).map(completed);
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
      this.#past = [...this.#past.slice(1 - KEPT_STEPS), this.value];
    }
    this.#gesture = gesture;
    this.#future = [];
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
    to.push(this.value);
    this.#set(from.pop());
  }

  #set(value) {
    const previous = this.value;
    this.value = value;
    remember(this.#key, value);
    remember(`${this.#key}-history`, this.#past.slice(-SAVED_STEPS));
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
