// The screenshot that the board came from. It is kept only in this tab, and until a reload.

import { boxAround } from "../cells.js";
import { byId, svg } from "../dom.js";
import { doubtsArt } from "./art.js";
import { cellsOf } from "./draft.js";
import { store } from "./state.js";

// On a phone, half the width is too little to read a wide picture in, or to paint its board.
const NEXT_SIZE = { half: "whole", whole: "small", small: "half" };

const figure = byId("original");
const [holder, resizer] = figure.children;
const image = new Image();
let boardId = null;

/** Takes `picture` as the original of the present board. */
export function keepOriginal(picture, reading) {
  URL.revokeObjectURL(image.src);
  holder.replaceChildren();
  boardId = store.value.id;
  image.onload = () => holder.replaceChildren(pictureArt(image, reading));
  image.src = URL.createObjectURL(picture);
}

export function showOriginal(isWanted) {
  figure.hidden = !isWanted || boardId !== store.value.id;
  if (figure.hidden) setSize("half");
}

function setSize(size) {
  figure.dataset.size = size;
  resizer.textContent = size === "whole" ? "Shrink" : "Enlarge";
  resizer.onclick = () => setSize(NEXT_SIZE[size]);
}

/** The part of the picture that holds the puzzle, with the doubts marked on it too. */
function pictureArt({ src, naturalWidth: width, naturalHeight: height }, reading) {
  const inPixels = ([left, top, right, bottom]) => [
    left * width,
    top * height,
    (right - left) * width,
    (bottom - top) * height,
  ];
  const [crop, board] = [reading.puzzle_box, reading.board_box].map(inPixels);
  const { rows, columns } = boxAround(cellsOf(reading.board.draft));
  const transform = `matrix(${board[2] / columns} 0 0 ${board[3] / rows} ${board[0]} ${board[1]})`;
  return svg(
    "svg",
    { viewBox: `0 0 ${crop[2]} ${crop[3]}`, role: "img", "aria-label": "Your screenshot" },
    svg(
      "svg",
      { viewBox: crop.join(" "), width: crop[2], height: crop[3] }, // It cuts off the rest.
      svg("image", { href: src, width, height }),
      svg("g", { transform }, doubtsArt(reading.doubts.flatMap(({ cells }) => cells))),
    ),
  );
}
