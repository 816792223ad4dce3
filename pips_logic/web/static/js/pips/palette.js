// The brushes: a colour for each region with its rule beside it, a plain cell and the eraser.

import { all, announce, byId, html, setValue } from "../dom.js";
import { typingIn } from "../store.js";
import { hueOf } from "./art.js";
import { GAP, PLAIN, byLabel, regionsOf, unusedLabel } from "./draft.js";
import { paint, store } from "./state.js";

// Each kind of rule, by how it starts when typed.
const KINDS = [
  { start: "", name: "Total", hasNumber: true },
  { start: "<", name: "< Under", hasNumber: true },
  { start: ">", name: "> Over", hasNumber: true },
  { start: "=", name: "= All equal" },
  { start: "!=", name: "≠ All different" },
  { start: "any", name: "No rule" },
];

const list = byId("regions");
let rows = new Map();
let brush = "A";

export const currentBrush = () => brush;

export function pickBrush(label) {
  brush = label;
  drawPalette();
}

/** Sends the key that is being pressed, and those after it, to the rule of a region. */
export function typeRuleOf(label) {
  rows.get(label)?.startTyping();
}

export function drawPalette() {
  const { draft } = store.value;
  const labels = new Set(regionsOf(draft).map(({ label }) => label));
  if (brush !== GAP && brush !== PLAIN) labels.add(brush);
  // Rows that stay are left in place, since moving one would take the focus from its fields.
  for (const [label, row] of rows) if (!labels.has(label)) row.element.remove();
  rows = new Map(
    [...labels].sort(byLabel).map((label) => [label, rows.get(label) ?? newRow(label)]),
  );
  [...rows].forEach(([label, row], index) => {
    if (!row.element.isConnected) list.insertBefore(row.element, list.children[index] ?? null);
    row.showRule(draft.rules[label] ?? "");
  });
  for (const button of all("[data-brush]")) button.ariaPressed = button.dataset.brush === brush;
}

function nextRegion() {
  const label = unusedLabel(store.value.draft) ?? brush;
  pickBrush(label);
  announce(`Painting region ${label}`);
  rows.get(label)?.element.scrollIntoView({ block: "nearest" });
}

function newRow(label) {
  const swatch = html(
    "button",
    { class: "swatch", "data-brush": label, "aria-label": `Paint region ${label}` },
    label,
  );
  const kind = html(
    "select",
    { "aria-label": `Rule of region ${label}`, onchange: () => setRule() },
    KINDS.map(({ name }) => html("option", {}, name)),
  );
  const number = html("input", {
    inputmode: "numeric",
    enterkeyhint: "next",
    autocomplete: "off",
    placeholder: "?",
    maxlength: 6,
    "aria-label": `Number of region ${label}`,
    oninput: typed,
  });

  function setRule(gesture) {
    const { start, hasNumber } = KINDS[kind.selectedIndex];
    const rules = { ...store.value.draft.rules, [label]: start + (hasNumber ? number.value : "") };
    paint({ rules }, gesture);
  }

  /** A sign typed in the number's place chooses the kind, which saves a trip to the list. */
  function typed() {
    const sign = number.value.match(/[<>!]/)?.[0];
    if (sign) kind.selectedIndex = KINDS.findIndex(({ start }) => start.startsWith(sign));
    else if (number.value.includes("=")) kind.selectedIndex = indexOfKind("=");
    number.value = number.value.replace(/\D/g, "");
    if (!KINDS[kind.selectedIndex].hasNumber) element.focus();
    setRule(typingIn(number));
  }

  function showRule(rule) {
    kind.selectedIndex = indexOfKind(rule);
    setValue(number, rule.replace(/\D/g, ""));
    number.hidden = !KINDS[kind.selectedIndex].hasNumber;
  }

  function startTyping() {
    showRule("");
    number.focus();
  }

  const onkeydown = ({ key, target }) =>
    key === "Enter" && [element, number].includes(target) && nextRegion();
  const look = { class: "region-row", tabindex: -1, "--hue": hueOf(label) };
  const element = html("div", { ...look, onkeydown }, swatch, kind, number);
  return { element, showRule, startTyping };
}

const indexOfKind = (rule) => KINDS.findLastIndex(({ start }) => rule.startsWith(start));

byId("next-region").onclick = nextRegion;
byId("paint").addEventListener("click", ({ target }) => {
  const button = target.closest("[data-brush]");
  if (button) pickBrush(button.dataset.brush);
});
