"""Loosening puzzles until one has the grade that was asked for."""

from collections.abc import Iterable, Sequence

from pips_logic.core.limits import Deadline
from pips_logic.core.model import DIFFICULTIES, Puzzle, as_difficulty
from pips_logic.core.wording import counted, quoted
from pips_logic.errors import PuzzleError
from pips_logic.generator.dice import Dice, as_seed
from pips_logic.generator.finishing import DraftSource, finish
from pips_logic.generator.given_shapes import FULL_SET, as_shape
from pips_logic.generator.loosening import Loosening
from pips_logic.generator.plan import RegionPlan, deal_answer, plan_regions, random_plan
from pips_logic.generator.shapes import Shape, random_shape
from pips_logic.generator.standards import Standards, least_grade
from pips_logic.generator.styles import STYLES, Style, usual_difficulty
from pips_logic.generator.tiling import random_tiling

_ROUNDS = 50
_ROUNDS_FOR_LOOKS = 20  # A given shape, such as scattered pairs, may have no room for good regions.
_ATTEMPTS_A_ROUND = 10  # They share a shape, or the shapes that come out easily would take over.
_ANSWERS_AN_ATTEMPT = 50  # On a large board, most answers could be laid in a second way.


def generate(
    difficulty: str | None = None,
    *,
    seed: int | None = None,
    dominoes: int | None = None,
    shape: Iterable[Sequence[int]] | None = None,
    draft: DraftSource | None = None,
    timeout: float | None = None,
) -> Puzzle:
    """A new puzzle with one solution, which is stored in it. The same seed gives the same puzzle.

    `dominoes` sets the size, and `shape`, a collection of cells, sets the board. A request that
    a fixed number of attempts cannot meet, such as a hard puzzle of two dominoes, is a PuzzleError.
    `draft` is a board to finish instead, as `finish` does.
    """
    if draft is not None:
        if dominoes is not None or shape is not None:
            raise PuzzleError("a draft has its own shape and dominoes, so give neither beside it")
        return finish(draft, difficulty, seed=seed, timeout=timeout).puzzle
    deadline = Deadline(timeout)
    board = None if shape is None else as_shape(shape)
    size = _as_size(dominoes, board)
    difficulty = usual_difficulty(size) if difficulty is None else as_difficulty(difficulty)
    if size and DIFFICULTIES.index(least := least_grade(size)) > DIFFICULTIES.index(difficulty):
        raise PuzzleError(
            f"a puzzle of {size} dominoes is always at least {least}; {_usual_sizes(difficulty)}"
        )
    dice = Dice(f"{difficulty} {as_seed(seed):x}")
    for number in range(_ROUNDS):
        cells = board or random_shape(size or dice.weighted(STYLES[difficulty].dominoes), dice)
        any_look = board is not None and number >= _ROUNDS_FOR_LOOKS
        standards = Standards(difficulty, len(cells) // 2, deadline, any_look=any_look)
        for _ in range(_ATTEMPTS_A_ROUND):
            if found := _compose(cells, STYLES[difficulty], standards, dice):
                return Puzzle(found.regions, found.dominoes, found.solution, difficulty=difficulty)
    is_shape_at_fault = board is not None and size in STYLES[difficulty].dominoes
    advice = "try a shape with larger parts" if is_shape_at_fault else _usual_sizes(difficulty)
    raise PuzzleError(
        f"no {difficulty} puzzle of {counted(len(cells) // 2, 'domino', 'dominoes')} came out of "
        f"{_ROUNDS * _ATTEMPTS_A_ROUND} attempts; {advice}"
    )


def _compose(shape: Shape, style: Style, standards: Standards, dice: Dice) -> Puzzle | None:
    """One puzzle, loosened until it is hard enough. None if it then falls short in any way."""
    for _ in range(_ANSWERS_AN_ATTEMPT):
        tiling = random_tiling(shape, dice)
        assert tiling is not None
        plans = plan_regions(tiling, style, dice)
        answer = deal_answer(tiling, plans, dice)
        # Neither the order of the tray nor the way round of a domino may hint at the answer.
        halves = (sorted((answer[cell], cell) for cell in position) for position in tiling)
        laid = sorted(((low, high), (first, second)) for (low, first), (high, second) in halves)
        tray, solution = zip(*laid, strict=True)
        loosening = Loosening(solution, tray, (), dice, standards.can_grow_from)
        if standards.can_grow_from(loosening.puzzle()):
            break
    else:
        return None

    if standards.is_oversize:
        # Such a board has little slack, which is best spent on regions of several cells.
        pairs = [RegionPlan(kind, 2) for kind in ("sum", "equals") for _ in range(len(shape) // 8)]
        plans = sorted(plans + pairs, key=lambda plan: -plan.size)
    spare_plans = (random_plan(style, dice) for _ in shape)
    for p in filter(standards.looks_composed, loosening.loosened(plans, spare_plans)):
        if (excess := standards.excess(p)) >= 0:
            return p if excess == 0 and standards.is_explained(p) else None
    return None


def _as_size(dominoes: object, board: Shape | None) -> int | None:
    """The number of dominoes that was asked for, outright or by a shape."""
    if dominoes is None:
        return None if board is None else len(board) // 2
    if type(dominoes) is not int or not 1 <= dominoes <= FULL_SET:
        raise PuzzleError(
            f"a puzzle takes 1 to {FULL_SET} dominoes, since none is repeated, "
            f"not {quoted(dominoes)}"
        )
    if board is not None and len(board) != 2 * dominoes:
        takes = counted(len(board) // 2, "domino", "dominoes")
        raise PuzzleError(f"the shape takes {takes}, not {dominoes}")
    return dominoes


def _usual_sizes(difficulty: str) -> str:
    usual = STYLES[difficulty].dominoes
    return f"{difficulty} ones usually have {min(usual)} to {max(usual)} dominoes"
