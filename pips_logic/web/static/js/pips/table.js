// Drawing the game: the board with its dominoes, and the tray.

import { among, boxAround, sameCell } from "../cells.js";
import { byId, classes, html, refill } from "../dom.js";
import { litArt } from "../marks.js";
import { capitalised } from "../wording.js";
import { candidatesArt, crossArt, doubtsArt, groundArt, hueOf, pairArt, rulesArt } from "./art.js";
import { dominoArt, dominoIcon } from "./domino.js";
import { cellsOf, dominoesOf, regionsOf } from "./draft.js";
import { describeCell, dominoName, ruleWords } from "./words.js";

/**
 * A scene has `placed`, and perhaps: cells that are `lit`, `supposed`, `doubted` or in `broken`
 * regions; `candidates` and `paired` cells; the indexes of `fresh`, of `wrong` and of `unsure`
 * dominoes; the `held` one and its `heading`; whether it `isLifted`, with the `landing` where it
 * would drop; and whether the board `isCompared` with its screenshot.
 */
export function drawBoard(grid, draft, scene) {
  const { placed, lit = [], candidates = [], fresh = [], wrong = [], held, landing } = scene;
  const dominoes = dominoesOf(draft);
  const isBroken = among(scene.broken ?? []);
  const isSupposed = among(scene.supposed ?? []);
  const isCovered = among(placed.flatMap((position) => position ?? []));
  const openPairs = (scene.paired ?? []).filter((pair) => !pair.some(isCovered));
  const openCandidates = candidates.filter(([cell]) => !isCovered(cell));
  const onBoard = (position, index) => {
    const look = {
      fresh: fresh.includes(index),
      wrong: wrong.includes(index),
      supposed: position.every(isSupposed),
      held: index === held,
      lifted: index === held && scene.isLifted,
    };
    return [
      dominoArt(dominoes[index], position, classes("domino", look)),
      look.wrong && crossArt(...middleOf(position)),
    ];
  };
  const art = [
    groundArt(draft, isBroken),
    litArt(lit),
    doubtsArt(scene.doubted ?? []),
    openPairs.map((pair) => pairArt(pair, pair.every(isSupposed))),
    candidatesArt(openCandidates, isSupposed),
    placed.map((position, index) => position && onBoard(position, index)),
    landing && dominoArt(dominoes[held], landing, "domino landing"),
    rulesArt(draft, isBroken, isCovered),
  ];
  grid.show(boxAround(cellsOf(draft)), art, describer(draft, scene));
  grid.holdTouches(isCovered);
}

export function drawTray(draft, { placed, held, heading, isLifted, unsure = [] }) {
  const slot = (domino, index) =>
    html(
      "button",
      {
        class: classes("slot draggable", {
          used: placed[index],
          unsure: unsure.includes(index),
          lifted: index === held && isLifted,
        }),
        "data-index": index,
        "aria-label": [
          `Domino ${dominoName(domino)}`,
          placed[index] && "on the board",
          unsure.includes(index) && "in doubt",
        ]
          .filter(Boolean)
          .join(", "),
        "aria-pressed": index === held,
        "--turns": index === held && !placed[index] ? heading : 0,
      },
      dominoIcon(domino),
    );
  refill(byId("play-tray"), dominoesOf(draft).map(slot));
}

/** The rules in words, beside the board. */
export function drawLegend(draft, { broken = [] }) {
  const isBroken = among(broken);
  const item = ({ label, rule, cells }) =>
    html(
      "li",
      { "--hue": hueOf(label) },
      html("span", { class: "swatch" }, label),
      capitalised(ruleWords(rule)),
      cells.every(isBroken) && html("strong", { role: "img", "aria-label": "broken" }, "✕"),
    );
  byId("legend").replaceChildren(...regionsOf(draft).map(item));
}

const middleOf = ([first, second]) => [1, 0].map((axis) => (first[axis] + second[axis] + 1) / 2);

function describer(draft, scene) {
  const { placed, lit = [], broken = [], wrong = [], candidates = [], supposed = [] } = scene;
  const [isSupposed, isDoubted] = [among(supposed), among(scene.doubted ?? [])];
  const [isLit, isBroken, dominoes] = [among(lit), among(broken), dominoesOf(draft)];
  const notes = new Map(
    candidates.map(([cell, pips]) => [String(cell), `may be ${pips.join(", ")}`]),
  );
  placed.forEach((position, index) => {
    for (const cell of position ?? []) {
      const pips = dominoes[index][sameCell(cell, position[0]) ? 0 : 1];
      const mistake = wrong.includes(index) ? ", a mistake" : "";
      notes.set(String(cell), `shows ${pips} of domino ${dominoName(dominoes[index])}${mistake}`);
    }
  });
  return (cell) =>
    [
      describeCell(draft, cell),
      notes.get(String(cell)),
      isSupposed(cell) && "supposed",
      isDoubted(cell) && "in doubt",
      isBroken(cell) && "rule broken",
      isLit(cell) && "lit",
    ]
      .filter(Boolean)
      .join("; ");
}
