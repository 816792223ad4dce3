// The card in which the page speaks, and the searches whose progress it shows.

import { TIME_LIMITS, call } from "./backend/bridge.js";
import { html } from "./dom.js";
import { counted, sentence } from "./wording.js";

// Most searches end sooner than this, and a card that flashed by would only distract.
const QUIET_MILLISECONDS = 250;

export class Coach {
  #element;
  #words = html("div", { class: "words", role: "status" });
  #buttons = html("div", { class: "buttons" });
  #search = null;
  #restingCard;
  #onRest;
  #restingOn = null; // The resting card as JSON, or null while the user has asked for something.

  /**
   * `restingCard()` says how things stand, and `onRest()` clears whatever went with an answer.
   * A card is { tone, kicker, title, progress, text, list, actions }, all optional. `tone` is
   * "good", "bad" or "busy", `progress` is [done, total], and an action is
   * { label, run, primary, wide, disabled }, or false to be left out.
   */
  constructor(element, restingCard, onRest) {
    [this.#element, this.#restingCard, this.#onRest] = [element, restingCard, onRest];
    element.tabIndex = -1;
    element.append(this.#words, this.#buttons);
  }

  get isResting() {
    return this.#restingOn !== null;
  }

  /** Stops any search, and goes back to saying how things stand. */
  rest() {
    this.#search?.abort();
    this.#restingOn ??= "";
    this.#onRest();
    this.refresh();
  }

  /** Brings the resting card up to date, if that is what is shown. */
  refresh() {
    if (!this.isResting) return;
    const card = this.#restingCard();
    if (this.#restingOn !== JSON.stringify(card)) this.#show(card);
    this.#restingOn = JSON.stringify(card);
  }

  /** Shows a card that the user asked for, and brings it into view on a small screen. */
  answer(card) {
    this.#search?.abort();
    this.#present(card);
  }

  /** An action that puts the answer away. */
  dismissal(label) {
    return { label, run: () => this.rest() };
  }

  /**
   * Makes a call that may take long, under the title `doing`. `use` gets the reply, and an action
   * that repeats the call with more time.
   */
  async search(doing, name, fields, use, attempt = 0) {
    this.#search?.abort();
    const { signal } = (this.#search = new AbortController());
    const timeout = TIME_LIMITS[attempt];
    const busy = { tone: "busy", title: doing, actions: [this.dismissal("Cancel")] };
    const timer = setTimeout(() => signal.aborted || this.#present(busy), QUIET_MILLISECONDS);
    const reply = await call(name, fields, { timeout, signal }).catch((error) => ({ error }));
    clearTimeout(timer);
    if (signal.aborted) return;
    const longer = Math.min(attempt + 1, TIME_LIMITS.length - 1);
    const further = {
      label: `Search for up to ${duration(TIME_LIMITS[longer])}`,
      run: () => this.search(doing, name, fields, use, longer),
    };
    if (reply.error) {
      this.complain(reply.error.message);
    } else if (reply.status === "undecided") {
      this.answer({
        title: "This is taking longer than usual",
        text: `It was stopped after ${duration(timeout)}, still undecided. Search further?`,
        actions: [{ ...further, primary: true }, this.dismissal("Stop")],
      });
    } else {
      use(reply, further);
    }
  }

  complain(message) {
    const actions = [this.dismissal("Close")];
    this.answer({ tone: "bad", title: "That did not work", text: sentence(message), actions });
  }

  #present(card) {
    this.#restingOn = null;
    this.#show(card, true);
    // On a phone the card covers the foot of the screen, and the board must move clear of it.
    for (const part of [this.#element.closest("main")?.querySelector(".stage"), this.#element]) {
      part?.scrollIntoView({ block: "nearest" });
    }
  }

  #show({ tone = "", kicker, title, progress, text, list = [], actions = [] }, isAnswer = false) {
    const focused = this.#element.contains(document.activeElement) && document.activeElement;
    this.#element.dataset.tone = tone;
    this.#element.classList.toggle("answer", isAnswer);
    const words = [
      kicker && html("p", { class: "kicker" }, kicker),
      title && html("h3", {}, title),
      progress && html("progress", { value: progress[0], max: progress[1], "aria-hidden": true }),
      ...(text ? text.split("\n") : []).map((paragraph) => html("p", {}, paragraph)),
      list.length &&
        html(
          "ul",
          {},
          list.map((item) => html("li", {}, item)),
        ),
    ];
    this.#words.replaceChildren(...words.filter(Boolean));
    this.#words.scrollTop = 0;
    this.#buttons.replaceChildren(...actions.filter(Boolean).map(button));
    if (focused) this.#focusLike(focused);
  }

  /** Keeps the keyboard in the card, so that Enter alone can walk through the steps. */
  #focusLike(previous) {
    const usable = [...this.#buttons.children].filter((element) => !element.disabled);
    const same = usable.find((element) => element.textContent === previous.textContent);
    const primary = usable.find((element) => element.matches(".primary"));
    (same ?? primary ?? this.#element).focus({ preventScroll: true });
  }
}

function button({ label, run, primary, wide, disabled = false }) {
  const element = html("button", { onclick: () => run() }, label);
  element.classList.toggle("primary", Boolean(primary));
  element.classList.toggle("wide", Boolean(wide));
  element.disabled = disabled;
  return element;
}

function duration(seconds) {
  return seconds < 60 ? counted(seconds, "second") : counted(seconds / 60, "minute");
}
