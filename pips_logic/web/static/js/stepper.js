// The width and the height of a board, each between a minus and a plus.

import { MAX_SIDE } from "./cells.js";
import { html, setValue } from "./dom.js";

/** Fills `parent`, and gives a function that shows a size. `resize` gets { rows, columns }. */
export function sizeSteppers(parent, resize) {
  let size;
  const fields = {};

  function stepper(side, label) {
    const set = (length) => {
      if (Number.isInteger(length)) {
        resize({ ...size, [side]: Math.min(Math.max(length, 1), MAX_SIDE) });
      }
      fields[side].value = size[side];
    };
    const button = (sign, verb, step) =>
      html(
        "button",
        { "aria-label": `${verb} ${label.toLowerCase()}`, onclick: () => set(size[side] + step) },
        sign,
      );
    fields[side] = html("input", {
      id: `${parent.id}-${side}`,
      type: "number",
      inputmode: "numeric",
      onchange: ({ target }) => set(target.valueAsNumber),
    });
    return html(
      "div",
      { class: "field" },
      html("label", { for: fields[side].id }, label),
      html(
        "div",
        { class: "stepper" },
        button("−", "Reduce", -1),
        fields[side],
        button("+", "Increase", 1),
      ),
    );
  }

  parent.append(stepper("columns", "Width"), stepper("rows", "Height"));
  return ({ rows, columns }) => {
    size = { rows, columns };
    for (const side in fields) setValue(fields[side], size[side]);
  };
}
