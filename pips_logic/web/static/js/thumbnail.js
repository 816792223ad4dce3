// A board among others to choose from.

import { html } from "./dom.js";

export function thumbnail({ picture, title, detail }, onclick) {
  const word = (text) => [html("span", { class: "word" }, text), " "]; // A date is not broken.
  return html(
    "button",
    { onclick },
    picture,
    html("span", {}, title.split(" ").map(word)),
    detail && html("span", { class: "note" }, detail),
  );
}
