// The strip at the top of the static page: the solver's progress, its failure, or a newer site.

import { byId, html, setText } from "../dom.js";
import { sentence } from "../wording.js";

const words = html("span", { role: "status" });
const amount = html("span", { "aria-hidden": true });
const bar = html("progress", { "aria-label": "Progress" });
const strip = html("div", { class: "strip" });

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

/** Without `done` and `total`, in bytes, the bar only shows that something is under way. */
export function showProgress(doing, done, total) {
  if (total) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
  amount.textContent = total ? `${megabytes(done)} of ${megabytes(total)} MB` : "";
  if (!bar.isConnected) show(words, bar, amount);
  setText(words, doing);
}

export function hideProgress() {
  if (bar.isConnected) hide();
}

/** Says `message`, beside a button that is labelled `label` and calls `run`. */
export function offer(message, label, run) {
  const accept = () => {
    hide();
    run();
  };
  show(
    words,
    html("button", { onclick: accept }, label),
    html("button", { class: "quiet", "aria-label": "Dismiss", onclick: hide }, "✕"),
  );
  setText(words, sentence(message));
}

function show(...parts) {
  strip.replaceChildren(...parts);
  // The download starts before the rest of the page has been parsed.
  const attach = () => strip.hasChildNodes() && byId("runtime").append(strip);
  if (byId("runtime")) attach();
  else document.addEventListener("DOMContentLoaded", attach);
}

function hide() {
  strip.replaceChildren();
  strip.remove();
}
