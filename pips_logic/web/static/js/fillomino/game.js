// The Fillomino half of the page, put together.

import { boxOf, resized } from "../cells.js";
import { byId, setValue } from "../dom.js";
import { sizeSteppers } from "../stepper.js";
import { typingIn } from "../store.js";
import { counted } from "../wording.js";
import { checkGivens, coach, nextStep, showAnswer } from "./advice.js";
import { BLANK, asLink, asMax, fromLink, store } from "./state.js";

export const fillomino = {
  store,
  leave: () => coach.rest(),
  linkFields() {
    const { grid, max } = store.value;
    return { fillomino: asLink(grid), ...(max && { max }) };
  },
  openLink(fields) {
    if (!fields.has("fillomino")) return false;
    const grid = fromLink(fields.get("fillomino"));
    if (grid) store.update({ grid, max: asMax(fields.get("max")) });
    else coach.complain("that link is cut short or damaged");
    return true;
  },
};

const [largest, pasted] = [byId("largest"), byId("fillomino-text")];
const showSize = sizeSteppers(byId("fillomino-size"), (size) =>
  store.update({ grid: resized(store.value.grid, size, BLANK) }),
);

function draw() {
  const { grid, max } = store.value;
  const { rows, columns } = boxOf(grid);
  const givens = counted(grid.flat().filter(Boolean).length, "given");
  byId("fillomino-tally").textContent = `${columns} × ${rows}, ${givens}`;
  showSize({ rows, columns });
  setValue(largest, max ?? "");
  coach.rest();
  checkGivens(store.value);
}

function loadPasted() {
  coach.search("Reading…", "fillomino-read", { text: pasted.value }, ({ grid }) => {
    pasted.value = "";
    store.update({ grid, max: null });
    coach.rest();
  });
}

byId("fillomino-step").onclick = nextStep;
byId("fillomino-solve").onclick = showAnswer;
byId("fillomino-load").onclick = loadPasted;
byId("fillomino-clear").onclick = () =>
  store.update({ grid: resized([], boxOf(store.value.grid), BLANK) });
largest.oninput = () => store.update({ max: asMax(largest.value) }, typingIn(largest));
pasted.oninput = ({ inputType }) => inputType === "insertFromPaste" && loadPasted();
store.subscribe(draw);
draw();
