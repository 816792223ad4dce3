// Recent boards, with their games. The list follows every change to the board in hand, so that
// neither a new board nor a closed tab loses one. A board's `id` stays while it is edited or played.

import { byId } from "./dom.js";
import { notify } from "./notice.js";
import { ALL_TABS, recall, remember } from "./storage.js";
import { thumbnail } from "./thumbnail.js";

const MOST_KEPT = 30;

const games = {};

/**
 * Keeps a game's boards, and gives the function that replaces its board. `describe(value)` is null
 * for a board that is not worth keeping, and otherwise { key, title, detail, isWork, picture() }.
 * The same puzzle has the same `key`, and a board that `isWork` of the user's is kept longest.
 */
export function keepRecent(game, store, describe) {
  const recent = (games[game] = new RecentBoards(game, store, describe));
  return (value, options) => recent.replace(value, options);
}

export const showRecent = (game) => games[game].show();

class RecentBoards {
  #key;
  #store;
  #describe;
  #lastSeen;
  #lastWritten = []; // For a browser that stores nothing.

  constructor(game, store, describe) {
    [this.#key, this.#store, this.#describe] = [`${game}-recent`, store, describe];
    this.#lastSeen = store.value;
    if (!this.#kept(store.value.id)) this.#keep(store.value);
    store.subscribe(() => this.#follow());
  }

  /** A puzzle that is in the list goes on where it was left, unless the new one `isAsGiven`. */
  replace(changes, { isAsGiven = false } = {}) {
    const value = { ...this.#store.initial, ...changes, id: newId() };
    const key = isAsGiven ? null : this.#describe(value)?.key;
    const isSame = (other) => key && this.#describe(other)?.key === key;
    this.#open([this.#store.value, ...this.#all].find(isSame) ?? value);
  }

  show() {
    const choice = (value) => {
      const { title, detail, picture } = this.#describe(value);
      return thumbnail({ title, detail, picture: picture() }, () => {
        byId("recent").close();
        this.#open(value);
      });
    };
    const others = this.#all.filter(({ id }) => id !== this.#store.value.id);
    byId("recent-boards").replaceChildren(...others.map(choice));
    byId("no-recent-boards").hidden = others.length > 0;
    byId("recent").showModal();
  }

  /** Where another tab has changed this board, each goes on with a copy of its own. */
  #follow() {
    const [before, now] = [this.#lastSeen, this.#store.value];
    const kept = now.id === before.id && this.#kept(now.id);
    this.#lastSeen = now;
    if (kept && JSON.stringify(kept) !== JSON.stringify(before)) this.#store.amend({ id: newId() });
    else this.#keep(now);
  }

  #open(value) {
    const old = this.#store.value;
    if (value.id === old.id) return;
    if (!this.#kept(old.id)) this.#keep(old);
    this.#store.replace(value);
    const title = this.#describe(old)?.title;
    if (title) notify(`“${title}” is kept in Recent boards. Undo brings it back.`);
  }

  /** Newest first. */
  get #all() {
    const saved = recall(this.#key, ALL_TABS) ?? this.#lastWritten;
    return saved.filter((value) => this.#describe(value));
  }

  #kept(id) {
    return this.#all.find((value) => value.id === id);
  }

  #keep(value) {
    const others = this.#all.filter(({ id }) => id !== value.id);
    if (others.length >= MOST_KEPT) {
      // With no idle board among them, the index is -1, and the oldest goes.
      const oldestIdle = others.findLastIndex((other) => !this.#describe(other).isWork);
      others.splice(oldestIdle, 1);
    }
    this.#lastWritten = [value, ...others];
    remember(this.#key, this.#lastWritten, ALL_TABS);
  }
}

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
