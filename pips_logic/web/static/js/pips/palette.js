// The brushes: a colour for each region with its rule beside it, a plain cell and the eraser.

import { announce, byId, html, setValue, showChosen } from "../dom.js";
import { notify } from "../messages.js";
import { recall, remember, typingIn } from "../store.js";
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
let brush = recall("brush") ?? "A";

export const currentBrush = () => brush;

/** A region that is not on the board yet starts with no rule. */
export function pickBrush(label) {
  const { grid, rules } = store.value.draft;
  const { [label]: leftOver, ...others } = rules;
  if (leftOver && label !== brush && !grid.flat().includes(label)) paint({ rules: others });
  brush = label;
  remember("brush", label);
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
  showChosen("brush", brush);
}

function nextRegion() {
  const label = unusedLabel(store.value.draft) ?? brush;
  pickBrush(label);
  announce(`Painting region ${label}`);
  rows.get(label)?.element.scrollIntoView({ block: "nearest" });
}

function newRow(label) {
  const swatch = html("button", { class: "swatch", "aria-label": `Paint region ${label}` }, label);
  swatch.dataset.brush = label;
  const options = KINDS.map(({ name }) => html("option", {}, name));
  const kind = html("select", { "aria-label": `Rule of region ${label}` }, options);
  kind.onchange = () => setRule();
  const number = html("input", {
    inputmode: "numeric",
    enterkeyhint: "next",
    autocomplete: "off",
    placeholder: "?",
    maxlength: 6,
    "aria-label": `Number of region ${label}`,
    oninput: typed,
    onfocus: () => number.select(),
  });

  let lastSigns = "";

  function setRule(gesture) {
    const { start, hasNumber } = KINDS[kind.selectedIndex];
    const rules = { ...store.value.draft.rules, [label]: start + (hasNumber ? number.value : "") };
    paint({ rules }, gesture);
  }

  /** A sign typed in the number's place chooses the kind, which saves a trip to the list. */
  function typed() {
    const signs = number.value.replace(/[^<>!=]/g, "");
    const digits = number.value.replace(/\D/g, "");
    const isInclusive = /[<>]=/.test(lastSigns + signs);
    if (isInclusive) notify("Pips has only < and >. For “at most 4”, type <5.");
    else if (signs) kind.selectedIndex = indexOfKind(startMeantBy(signs, digits));
    lastSigns = signs;
    number.value = isInclusive ? "" : digits;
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

  /** The row has the focus after "=", which a number turns into a total. */
  function onkeydown(event) {
    if (event.target === element && /^\d$/.test(event.key)) startTyping();
    if (event.key !== "Enter" || ![element, number].includes(event.target)) return;
    event.preventDefault();
    nextRegion();
    byId("editor-board").querySelector("[tabindex='0']").focus();
  }

  const look = { class: "region-row", tabindex: -1, "--hue": hueOf(label) };
  const element = html("div", { ...look, onkeydown }, swatch, kind, number);
  return { element, showRule, startTyping };
}

/** "=4" is a total, and "!" is short for "!=". */
function startMeantBy([sign], digits) {
  if (sign === "=") return digits ? "" : "=";
  return sign === "!" ? "!=" : sign;
}

const indexOfKind = (rule) => KINDS.findLastIndex(({ start }) => rule.startsWith(start));

byId("next-region").onclick = nextRegion;
byId("paint").addEventListener("click", ({ target }) => {
  const button = target.closest("[data-brush]");
  if (button) pickBrush(button.dataset.brush);
});
