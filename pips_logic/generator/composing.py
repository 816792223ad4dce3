"""Draft puzzles until one has the grade that was asked for."""

import os
from collections.abc import Iterable, Iterator, Sequence

from pips_logic.errors import PuzzleError
from pips_logic.generator.dice import Dice
from pips_logic.generator.draft import Draft
from pips_logic.generator.outlines import FULL_SET, as_shape
from pips_logic.generator.plan import deal_answer, plan_regions, random_wish
from pips_logic.generator.shapes import Shape, random_shape
from pips_logic.generator.styles import STYLES, Style
from pips_logic.generator.tiling import random_tiling
from pips_logic.limits import Deadline
from pips_logic.model import DIFFICULTIES, Puzzle, as_difficulty
from pips_logic.reasoning import Assessment, assess, explain
from pips_logic.wording import counted, quoted

_ROUNDS = 25
_DRAFTS_A_ROUND = 10  # They share a shape, or the shapes that come out easily would take over.

_CELLS_A_REGION = 1.5  # At least.
_HARD_EFFORT = 3  # A hard puzzle needs a trial, or a technique that counts across the whole tray.
_MOST_TRIALS = 2


def generate(
    difficulty: str,
    *,
    seed: int | None = None,
    dominoes: int | None = None,
    shape: Iterable[Sequence[int]] | None = None,
    timeout: float | None = None,
) -> Puzzle:
    """A new puzzle with one solution, which is stored in it. The same seed gives the same puzzle.

    `dominoes` sets the size, and `shape`, a collection of cells, sets the board. A request that
    a fixed number of drafts cannot meet, such as a hard puzzle of two dominoes, is a PuzzleError.
    """
    difficulty, deadline = as_difficulty(difficulty), Deadline(timeout)
    board = None if shape is None else as_shape(shape)
    _require_size(dominoes, board)
    dice = Dice(f"{difficulty} {_as_seed(seed):x}")
    style = STYLES[difficulty]
    for _ in range(_ROUNDS):
        cells = board or random_shape(dominoes or dice.weighted(style.dominoes), dice)
        for _ in range(_DRAFTS_A_ROUND):
            if found := _of_grade(difficulty, _drafts(cells, style, dice, deadline), deadline):
                return Puzzle(found.regions, found.dominoes, found.solution, difficulty=difficulty)
    raise PuzzleError(_why_none(difficulty, len(cells) // 2, board is not None))


def random_seed() -> int:
    """A seed that is short enough to type."""
    return int.from_bytes(os.urandom(4)) % 10**9


def _drafts(shape: Shape, style: Style, dice: Dice, deadline: Deadline) -> Iterator[Puzzle]:
    """Ever looser puzzles on one answer. Each has one solution, and is fit to show."""
    tiling = random_tiling(shape, dice)
    assert tiling is not None
    wishes = plan_regions(tiling, style, dice)
    draft = Draft(tiling, deal_answer(tiling, wishes, dice), dice, deadline)
    if not draft.has_one_solution():
        return
    for wish in wishes:
        if not wish.is_a_given:
            draft.grant(wish)
    is_new = True
    for _ in range(len(shape)):
        if is_new and _looks_composed(p := draft.puzzle(), len(draft.givens)):
            yield p
        wish = random_wish(style, dice)
        is_new = not wish.is_a_given and draft.grant(wish)


def _looks_composed(p: Puzzle, givens: int) -> bool:
    kinds = [region.kind for region in p.regions]
    return (
        2 * len(p.dominoes) >= _CELLS_A_REGION * len(kinds)
        and 3 * givens <= len(kinds)
        and 5 * kinds.count("empty") <= 2 * len(kinds)
        and len(set(kinds)) >= min(3, len(p.dominoes) - 1)
    )


def _of_grade(difficulty: str, drafts: Iterator[Puzzle], deadline: Deadline) -> Puzzle | None:
    for p in drafts:
        excess = _excess(assess(p, timeout=deadline.remaining()), difficulty)
        if excess >= 0:
            return p if excess == 0 and _is_explained(p, difficulty, deadline) else None
    return None


def _excess(needs: Assessment, difficulty: str) -> int:
    """Above 0 for a puzzle that is harder than wanted, and below 0 for one that is easier."""
    if needs.trials > (_MOST_TRIALS if difficulty == "hard" else 0):
        return 1
    if difficulty == "hard" and not needs.trials and needs.hardest < _HARD_EFFORT:
        return -1
    return DIFFICULTIES.index(needs.grade) - DIFFICULTIES.index(difficulty)


def _is_explained(p: Puzzle, difficulty: str, deadline: Deadline) -> bool:
    """Whether the steps that a player will be shown are all reasoning of the kind allowed."""
    techniques = [step.technique for step in explain(p, timeout=deadline.remaining())]
    most_trials = _MOST_TRIALS if difficulty == "hard" else 0
    return techniques.count("trial") <= most_trials and not {"choice", "search"} & set(techniques)


def _as_seed(seed: object) -> int:
    if seed is None:
        return random_seed()
    if type(seed) is not int:
        raise PuzzleError(f"a seed is a whole number, not {quoted(seed)}")
    return seed


def _require_size(dominoes: object, board: Shape | None) -> None:
    if dominoes is None:
        return
    if type(dominoes) is not int or not 1 <= dominoes <= FULL_SET:
        raise PuzzleError(
            f"a puzzle takes 1 to {FULL_SET} dominoes, since none is repeated, "
            f"not {quoted(dominoes)}"
        )
    if board is not None and len(board) != 2 * dominoes:
        takes = counted(len(board) // 2, "domino", "dominoes")
        raise PuzzleError(f"the shape takes {takes}, not {dominoes}")


def _why_none(difficulty: str, dominoes: int, has_shape: bool) -> str:
    usual = STYLES[difficulty].dominoes
    board = counted(dominoes, "domino", "dominoes") + (" in this shape" if has_shape else "")
    advice = "try another seed" if dominoes in usual else "try another size or difficulty"
    return (
        f"no {difficulty} puzzle of {board} came out of {_ROUNDS * _DRAFTS_A_ROUND} drafts; "
        f"{difficulty} puzzles usually have {min(usual)} to {max(usual)} dominoes, so {advice}"
    )
