// What the card says: how things stand, an answer, or how a search is going.

import { TIME_LIMITS, call } from "./backend/bridge.js";
import { Card } from "./card.js";
import { shieldLastTap } from "./shield.js";
import { counted, sentence } from "./wording.js";

// Most searches end sooner than this, and a card that flashed by would only distract.
const QUIET_MILLISECONDS = 250;

export class Coach {
  #element;
  #card;
  #search = null;
  #restingCard;
  #onRest;
  #restingOn = null; // The resting card as JSON, or null while the user has asked for something.

  /** `restingCard()` says how things stand, and `onRest()` clears whatever went with an answer. */
  constructor(element, restingCard, onRest) {
    [this.#element, this.#restingCard, this.#onRest] = [element, restingCard, onRest];
    this.#card = new Card(element);
    window.addEventListener("keydown", ({ key }) => {
      const isInFront = !document.querySelector("dialog[open]") && !element.closest("[hidden]");
      if (key === "Escape" && isInFront && !this.isResting) this.rest();
    });
  }

  get isResting() {
    return this.#restingOn !== null;
  }

  /** Stops any search, and goes back to saying how things stand. */
  rest() {
    this.#search?.abort();
    if (!this.isResting && this.#element.closest("main")) window.scrollTo(0, 0);
    this.#restingOn ??= "";
    this.#onRest();
    this.refresh();
  }

  /** Brings the resting card up to date, if that is what is shown. */
  refresh() {
    if (!this.isResting) return;
    const card = this.#restingCard();
    if (this.#restingOn !== JSON.stringify(card)) this.#card.show(card, false);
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
   * that repeats the call with more time. `refusal` is the { title, action } for a call refused.
   */
  async search(doing, name, fields, use, { refusal, attempt = 0 } = {}) {
    this.#search?.abort();
    const { signal } = (this.#search = new AbortController());
    const timeout = TIME_LIMITS[attempt];
    const busy = { tone: "busy", title: doing, actions: [this.dismissal("Cancel")] };
    const timer = setTimeout(() => signal.aborted || this.#present(busy), QUIET_MILLISECONDS);
    const reply = await call(name, fields, { timeout, signal }).catch((error) => ({ error }));
    clearTimeout(timer);
    if (signal.aborted) return;
    const longer = Math.min(attempt + 1, TIME_LIMITS.length - 1);
    const repeat = (attempt) => this.search(doing, name, fields, use, { refusal, attempt });
    const further = {
      label: `Search for up to ${duration(TIME_LIMITS[longer])}`,
      run: () => repeat(longer),
    };
    if (reply.error?.isOutage) {
      const card = outageCard(reply.error, () => repeat(attempt));
      this.answer({ ...card, actions: [...card.actions, this.dismissal("Close")] });
    } else if (reply.error) {
      this.complain(reply.error.message, refusal);
    } else if (reply.status === "undecided") {
      this.answer({
        title: "This is taking longer than usual",
        text: `It was stopped after ${duration(timeout)}, still undecided. Search further?`,
        actions: [
          { ...further, primary: true },
          reply.so_far && { label: "Show what it found", run: () => use(reply, further) },
          this.dismissal("Stop"),
        ],
      });
    } else {
      use(reply, further);
    }
  }

  complain(message, { title = "That did not work", action } = {}) {
    const actions = [action, this.dismissal("Close")];
    this.answer({ tone: "bad", title, text: sentence(message), actions });
  }

  #present(card) {
    this.#restingOn = null;
    this.#card.show(card, true);
    // On a phone, an answer and its board fill the screen together, and the masthead scrolls away.
    for (const part of [this.#element, this.#element.closest("main")?.querySelector(".stage")]) {
      part?.scrollIntoView({ block: "nearest" });
    }
    shieldLastTap();
  }
}

/** For a failure that may pass. */
export function outageCard({ title = "The solver is out of reach", message }, tryAgain) {
  const actions = [{ label: "Try again", primary: true, run: tryAgain }];
  return { tone: "bad", title, text: sentence(message), actions };
}

function duration(seconds) {
  return seconds < 60 ? counted(seconds, "second") : counted(seconds / 60, "minute");
}
