// The card in which the page speaks.
//
// What it shows is { tone, kicker, progress, seek, title, text, list, choices, actions }, all
// optional. `tone` is "good", "bad", "busy" or "supposed". `progress` is [done, total], for a
// slider that calls `seek(done)`. `choices` and `actions` are buttons, the first a list under the
// words and the second a row. A button is { label, run, primary, narrow, aside, disabled }, or false
// to be left out. One that is `aside` always has the last third of the row, so a card can keep a
// spoiler or a change away from the button that led to it. "Close" is the cross in the corner, and
// "Next" has one place and size whatever is beside it. A button may also have `point`, which is
// called when the pointer or the focus comes to it.

import { classes, html } from "./dom.js";

export class Card {
  #element;
  #kicker = html("p", { class: "kicker" });
  #progress = html("input", { type: "range", min: 1, "aria-label": "Jump to a step" });
  #head = html("div", { class: "head row" }, this.#kicker, this.#progress);
  #words = html("div", { class: "words", role: "status" });
  #choices = html("div", { class: "offers stack" });
  #more = html("button", { class: "more", tabindex: -1, "aria-hidden": true }, "more ↓");
  #body = html("div", { class: "body" }, this.#words, this.#choices, this.#more);
  #buttons = html("div", { class: "buttons" });

  constructor(element) {
    this.#element = element;
    element.tabIndex = -1;
    element.append(this.#head, this.#body, this.#buttons);
    this.#more.onclick = () => {
      this.#body.scrollBy(0, 0.8 * this.#body.clientHeight);
      this.#signalMore();
    };
    this.#body.onscroll = () => this.#signalMore();
    new ResizeObserver(() => this.#signalMore()).observe(this.#body);
  }

  /** An answer is what the user has asked for, rather than a remark on how things stand. */
  show(content, isAnswer) {
    const { tone = "", kicker = "", progress, seek, choices = [], actions = [] } = content;
    const focused = this.#element.contains(document.activeElement) && document.activeElement;
    // From step to step the card never shrinks, or the board and the buttons would jump about.
    const heldHeight = kicker && this.#kicker.textContent ? this.#element.offsetHeight : 0;
    this.#element.style.setProperty("--held-height", `${heldHeight}px`);
    this.#element.dataset.tone = tone;
    this.#element.classList.toggle("answer", isAnswer);
    this.#head.hidden = !kicker;
    this.#kicker.textContent = kicker;
    const [done, total] = progress ?? [1, 1];
    Object.assign(this.#progress, { max: total, value: done, hidden: total === 1 });
    this.#progress.oninput = () => seek(this.#progress.valueAsNumber);
    this.#words.replaceChildren(...words(content));
    this.#choices.replaceChildren(...choices.filter(Boolean).map(button));
    this.#buttons.replaceChildren(...actions.filter(Boolean).map(button));
    this.#body.scrollTop = 0;
    this.#signalMore();
    if (isAnswer && focused && focused !== this.#progress) this.#focusLike(focused);
  }

  #signalMore() {
    const { scrollHeight, scrollTop, clientHeight } = this.#body;
    this.#element.classList.toggle("has-more", scrollHeight - scrollTop - clientHeight > 4);
  }

  /** Keeps the keyboard in the card, so that Enter alone can walk through the steps. */
  #focusLike(previous) {
    const usable = [...this.#buttons.children].filter((element) => !element.disabled);
    const same = usable.find((element) => element.textContent === previous.textContent);
    const primary = usable.find((element) => element.matches(".primary"));
    (same ?? primary ?? this.#element).focus({ preventScroll: true });
  }
}

function words({ title, text, list = [] }) {
  const items = list.map((item) => html("li", {}, unbroken(item)));
  return [
    title && html("h3", { class: "row" }, title),
    ...(text ? text.split("\n") : []).map((paragraph) => html("p", {}, unbroken(paragraph))),
    items.length > 0 && html("ul", {}, items),
  ].filter(Boolean);
}

/** A line may not break within the name of a domino. */
function unbroken(text) {
  const parts = text.split(/(\b\d-\d\b)/);
  return parts.map((part, index) => (index % 2 ? html("span", { class: "whole" }, part) : part));
}

function button({ label, run, point, primary, narrow, aside, disabled = false }) {
  const [corner, next] = [label === "Close", label === "Next"];
  const look = classes("", { primary, narrow, aside, corner, quiet: corner, next });
  const element = html("button", { class: look, onclick: () => run() }, corner ? "✕" : label);
  if (corner) element.ariaLabel = label;
  return Object.assign(element, { disabled, onfocus: point, onpointerenter: point });
}

const SHIELD_MILLISECONDS = 500;

let lastTap = null; // { x, y, name }, if it was on a button.

/**
 * Covers the spot of the last tap for a moment, unless the same button is still there. The second
 * half of a double tap must not land on whatever the first half has put there.
 */
export function shieldLastTap() {
  if (!lastTap) return;
  const { x, y, name } = lastTap;
  if (buttonName(document.elementFromPoint(x, y)) === name) return;
  const shield = html("div", {
    class: "shield",
    "--x": `${x}px`,
    "--y": `${y}px`,
    onmousedown: (event) => event.preventDefault(), // The focus stays where it is.
    onclick: (event) => event.stopPropagation(),
  });
  (document.querySelector("dialog[open]") ?? document.body).append(shield);
  setTimeout(() => shield.remove(), SHIELD_MILLISECONDS);
}

function buttonName(element) {
  const button = element?.closest("button");
  return button && (button.ariaLabel ?? button.textContent);
}

function noteTap({ target, detail, clientX: x, clientY: y }) {
  if (target.matches(".shield")) return;
  const name = detail > 0 && buttonName(target);
  lastTap = name ? { x, y, name } : null;
}

window.addEventListener("click", noteTap, true);
window.addEventListener("click", shieldLastTap);
window.addEventListener("keydown", () => (lastTap = null), true);
