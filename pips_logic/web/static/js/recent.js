// Recent boards, with their games. The list follows every change to the board in hand, so that
// neither a new board nor a closed tab loses one.
//
// A board's `id` stays while it is edited or played. Each tab writes only its own entries, so none
// can spoil another's work. An entry is not shown if another has the same puzzle and all its moves.

import { byId, html } from "./dom.js";
import { notify } from "./messages.js";
import { ALL_TABS, THIS_TAB, recall, remember } from "./store.js";

const MOST_KEPT = 30;

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
// A duplicated tab gets a copy of the tab's own storage, so only a reload goes on under its name.
const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
const tab = (isReload && recall("tab", [THIS_TAB])) || newId();
remember("tab", tab, [THIS_TAB]);

export class RecentBoards {
  #key;
  #store;
  #describe;

  /**
   * `describe(value)` is null for a board that is not worth keeping. Otherwise it gives a `key` that
   * is the same for the same puzzle, the `moves` as strings, a `title`, a `detail`, a `picture()`,
   * and whether the board `isOwn`, which means that the user has entered, edited or studied it.
   */
  constructor(game, store, describe) {
    [this.#key, this.#store, this.#describe] = [`${game}-recent`, store, describe];
    store.subscribe(() => this.#keep());
  }

  /** Takes up another board. A game begun on the same puzzle goes on, unless this one `isAsGiven`. */
  replace(changes, { isAsGiven = false } = {}) {
    const value = { ...this.#store.initial, ...changes, id: newId() };
    const key = !isAsGiven && this.#describe(value)?.key;
    const begun = this.#entries().find((entry) => entry.key === key && isWork(entry));
    if (!begun?.isInHand) this.#open(begun?.value ?? value);
  }

  /** One picture for each puzzle, with any other games on it as buttons below. */
  show() {
    const entries = this.#entries().filter(
      (entry, _, all) => !entry.isInHand && !isSpare(entry, all),
    );
    const opening = (entry) => () => {
      byId("recent").close();
      this.#open(entry.value);
    };
    const other = (entry) =>
      html("button", { onclick: opening(entry) }, `Other game: ${entry.detail}`);
    const tile = ([newest, ...older]) =>
      html("div", { class: "stack" }, thumbnail(newest, opening(newest)), older.map(other));
    const byPuzzle = Map.groupBy(entries, ({ key }) => key);
    byId("recent-boards").replaceChildren(...[...byPuzzle.values()].map(tile));
    byId("no-recent-boards").hidden = entries.length > 0;
    byId("recent").showModal();
  }

  #open({ tab: owner = tab, ...value }) {
    const old = this.#describe(this.#store.value);
    this.#keep();
    this.#store.replace(owner === tab ? value : { ...value, id: newId() });
    const isAnother = old && (old.moves.length || old.key !== this.#describe(value)?.key);
    if (isAnother) notify(`“${old.title}” is kept in Recent boards. Undo brings it back.`);
  }

  /** The board in hand, and then the others from the newest. */
  #entries() {
    const inHand = { ...this.#store.value, tab };
    const others = (recall(this.#key, [ALL_TABS]) ?? [])
      .filter((saved) => saved.id !== inHand.id || saved.tab !== tab)
      .map((saved) => ({ ...this.#store.initial, tab: null, ...saved }));
    return [inHand, ...others]
      .map((value) => ({ ...this.#describe(value), value, isInHand: value === inHand }))
      .filter(({ key }) => key);
  }

  /** The first two always stay: they are the board in hand, and the one that was just put away. */
  #keep() {
    const entries = this.#entries();
    if (entries.length > MOST_KEPT + 1) {
      const oldest = (test) => entries.slice(2).findLast(test);
      const spare = oldest((entry) => isSpare(entry, entries));
      const leaving = spare ?? oldest((entry) => !isWork(entry));
      entries.splice(entries.indexOf(leaving ?? entries.at(-1)), 1);
    }
    const values = entries.map(({ value }) => value);
    remember(this.#key, values, [ALL_TABS]);
  }
}

const isWork = ({ moves, isOwn }) => moves.length > 0 || isOwn;

/** Whether another of `entries` has all that this one has, and either has more or is newer. */
function isSpare(entry, entries) {
  const isAhead = (other, at) =>
    other.moves.length > entry.moves.length || at < entries.indexOf(entry);
  const hasAll = ({ key, moves }) =>
    key === entry.key && entry.moves.every((move) => moves.includes(move));
  return entries.some((other, at) => hasAll(other) && isAhead(other, at));
}

/** A button for a board among others to choose from. */
export function thumbnail({ picture, title, detail }, onclick) {
  const word = (text) => [html("span", { class: "word" }, text), " "]; // A date is not broken.
  const name = html("span", {}, title.split(" ").map(word));
  const note = detail && html("span", { class: "note" }, detail);
  return html("button", { onclick }, picture(), name, note);
}
