// What the card says: how things stand, an answer, or how a search is going.

import { TIME_LIMITS, call } from "./backend/bridge.js";
import { Outage } from "./backend/downloads.js";
import { Card, shieldLastTap } from "./card.js";
import { counted, sentence } from "./wording.js";

// Most searches end sooner than this, and a card that flashed by would only distract.
const QUIET_MILLISECONDS = 250;

export class Coach {
  restingCard = () => ({}); // It says how things stand.
  onRest = () => {}; // It clears whatever went with an answer.
  #element;
  #card;
  #search = null;
  #restingOn = null; // The resting card as JSON, or null while the user has asked for something.

  constructor(element) {
    this.#element = element;
    this.#card = new Card(element);
    window.addEventListener("keydown", ({ key }) => {
      const isInFront = !document.querySelector("dialog[open]") && !element.closest("[hidden]");
      if (key === "Escape" && isInFront && !this.isResting) this.dismiss();
    });
  }

  get isResting() {
    return this.#restingOn !== null;
  }

  /** Goes back to saying how things stand, unless something that the user brought is being read. */
  rest() {
    if (!this.#search?.isReading) this.dismiss();
  }

  /** Stops any search, and puts any answer away. */
  dismiss() {
    this.#stop();
    if (!this.isResting && this.#element.closest("main")) window.scrollTo(0, 0);
    this.#restingOn ??= "";
    this.onRest();
    this.refresh();
  }

  /** Brings the resting card up to date, if that is what is shown. */
  refresh() {
    if (!this.isResting) return;
    const card = this.restingCard();
    if (this.#restingOn !== JSON.stringify(card)) this.#card.show(card, false);
    this.#restingOn = JSON.stringify(card);
  }

  /** Shows a card that the user asked for, with a cross to close it. */
  answer(card) {
    this.#stop();
    this.#present({ ...card, actions: [...(card.actions ?? []), this.dismissal("Close")] });
  }

  /** On a phone, an answer and its board fill the screen together, and the masthead scrolls away. */
  reveal() {
    if (this.isResting) return;
    this.#element.scrollIntoView({ block: "nearest" });
    this.#element.closest("main")?.querySelector(".stage").scrollIntoView({ block: "nearest" });
  }

  /** An action that puts the answer away. */
  dismissal(label) {
    return { label, run: () => this.dismiss() };
  }

  /**
   * Makes a call that may take long, under the title `doing`. `use` gets the reply, and an action
   * that repeats the call with more time. `refusal` is the { title, action } for a call refused.
   * A call that `isReading` what the user brought goes on while they do other things.
   */
  async search(doing, name, fields, use, options = {}, attempt = 0) {
    const { refusal, isReading } = options;
    this.#stop();
    const { signal } = (this.#search = Object.assign(new AbortController(), { isReading }));
    const timeout = TIME_LIMITS[attempt];
    const busy = { tone: "busy", title: doing, actions: [this.dismissal("Cancel")] };
    const timer = setTimeout(() => signal.aborted || this.#present(busy), QUIET_MILLISECONDS);
    const reply = await call(name, fields, { timeout, signal }).catch((error) => ({ error }));
    clearTimeout(timer);
    if (signal.aborted) return;
    this.#search = null;
    const longer = Math.min(attempt + 1, TIME_LIMITS.length - 1);
    const repeat = (attempt) => this.search(doing, name, fields, use, options, attempt);
    const further = {
      label: `Search for up to ${duration(TIME_LIMITS[longer])}`,
      run: () => repeat(longer),
    };
    if (reply.error instanceof Outage) {
      this.answer(outageCard(reply.error, () => repeat(attempt)));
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
    this.answer({ tone: "bad", title, text: sentence(message), actions: [action] });
  }

  #stop() {
    this.#search?.abort();
    this.#search = null;
  }

  #present(card) {
    this.#restingOn = null;
    this.#card.show(card, true);
    this.reveal();
    shieldLastTap();
  }
}

export const PERHAPS_OTHERS = {
  title: "Here is a solution",
  text: "Time ran out before it was clear whether there are others.",
};

/** The first rung of a hint. */
export function whereToLookCard(coach, text, tellWhy) {
  const enough = { ...coach.dismissal("Enough"), aside: true };
  const actions = [{ label: "Tell me why", primary: true, run: tellWhy }, enough];
  return { title: "Where to look", text, actions };
}

/** For a failure that may pass. */
export function outageCard({ title, message }, tryAgain) {
  const actions = [{ label: "Try again", primary: true, run: tryAgain }];
  return { tone: "bad", title, text: sentence(message), actions };
}

/** For a check that has failed, of a game or of a board that is being entered. */
export function uncheckedCard({ problem }, isGame, tryAgain) {
  const title = `${isGame ? "Your moves" : "The board"} cannot be checked`;
  return outageCard({ title, message: problem }, tryAgain);
}

export function brokenCard(violations) {
  const title =
    violations.length > 1 ? `${violations.length} rules are broken` : "A rule is broken";
  return { tone: "bad", title, list: violations.map(({ message }) => sentence(message)) };
}

function duration(seconds) {
  return seconds < 60 ? counted(seconds, "second") : counted(seconds / 60, "minute");
}
