// What the page says outside its card: a passing notice, a lasting warning, a download's progress.

import { html, setText } from "./dom.js";
import { sentence } from "./wording.js";

const NOTICE_MILLISECONDS = 6000;

const notice = html("p", { id: "notice", role: "status" });
const warnings = html("div", { id: "warnings", role: "status" });
const [doing, amount] = [html("span", { role: "status" }), html("span", { "aria-hidden": true })];
const bar = html("progress", { "aria-label": "Progress" });
const progress = html("div", { id: "progress", class: "row", hidden: "" }, doing, bar, amount);
let timer;

/** Shows a line for a moment, or until the next tap. */
export function notify(text) {
  notice.textContent = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(() => notify(""), NOTICE_MILLISECONDS);
}

/** Shows `message` until it is dismissed or withdrawn, perhaps with a button that calls `run`. */
export function warn(topic, message, run, label = "Try again") {
  const dismiss = () => withdraw(topic);
  const accept = () => {
    dismiss();
    run();
  };
  const buttons = [
    run && html("button", { onclick: accept }, label),
    html("button", { class: "quiet", "aria-label": "Dismiss", onclick: dismiss }, "✕"),
  ];
  dismiss();
  warnings.append(html("p", { class: "row", "data-topic": topic }, sentence(message), buttons));
}

export const withdraw = (topic) => warnings.querySelector(`[data-topic="${topic}"]`)?.remove();

/** Without `done` and `total`, in bytes, the bar only shows that something is under way. */
export function showProgress(text, done, total) {
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  if (total) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
  amount.textContent = total ? `${megabytes(done)} of ${megabytes(total)} MB` : "";
  progress.hidden = false;
  setText(doing, text);
}

export const hideProgress = () => (progress.hidden = true);

// The solver's download can start before the page has been parsed.
const attach = () =>
  document.body.prepend(html("div", { id: "runtime" }, progress, warnings, notice));
if (document.body) attach();
else document.addEventListener("DOMContentLoaded", attach);
window.addEventListener("pointerdown", () => notify(""), true);
