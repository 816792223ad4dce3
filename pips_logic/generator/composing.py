"""Make a new puzzle: loosen one after another, until one meets the standards of its grade."""

from collections.abc import Iterable, Sequence

from pips_logic.core.copies import is_given
from pips_logic.core.limits import Deadline
from pips_logic.core.model import DIFFICULTIES, Puzzle, as_difficulty
from pips_logic.core.wording import counted, quoted
from pips_logic.errors import PuzzleError
from pips_logic.generator.finishing import DraftSource, finish
from pips_logic.generator.given_shapes import FULL_SET, as_shape
from pips_logic.generator.loosening import Loosening
from pips_logic.generator.plan import RegionPlan, deal_answer, plan_regions, random_plan
from pips_logic.generator.seeded import SeededRandom, as_seed
from pips_logic.generator.shapes import Shape, random_shape, random_tiling
from pips_logic.generator.styles import STYLES, Style, least_grade, usual_difficulty
from pips_logic.reasoning import assess, explain
from pips_logic.reasoning.deduction import sweeps
from pips_logic.reasoning.state import State
from pips_logic.solving import count

_ROUNDS = 50
_ROUNDS_FOR_LOOKS = 20  # A given shape, such as scattered pairs, may have no room for good regions.
_ATTEMPTS_A_ROUND = 10  # They share a shape, or the shapes that come out easily would take over.
_ANSWERS_AN_ATTEMPT = 50  # On a large board, most answers could be laid in a second way.
_CELLS_A_REGION = 1.5  # At least.
_HARD_EFFORT = 3  # Of the techniques that count across the whole tray.


def generate(
    difficulty: str | None = None,
    *,
    seed: int | None = None,
    dominoes: int | None = None,
    shape: Iterable[Sequence[int]] | None = None,
    draft: DraftSource | None = None,
    tighten: bool = False,
    timeout: float | None = None,
) -> Puzzle:
    """A new puzzle with one solution, which is stored in it. The same seed gives the same puzzle.

    `dominoes` sets the size, and `shape`, a collection of cells, sets the board. A request that
    a fixed number of attempts cannot meet, such as a hard puzzle of two dominoes, is a PuzzleError.
    `draft` is a board to finish instead, as `finish` does, with or without `tighten`.
    """
    if draft is not None:
        if dominoes is not None or shape is not None:
            raise PuzzleError("a draft has its own shape and dominoes, so give neither beside it")
        return finish(draft, difficulty, seed=seed, tighten=tighten, timeout=timeout).puzzle
    if tighten:
        raise PuzzleError("tighten changes the rules of a draft, so give one")
    deadline = Deadline(timeout)
    board = None if shape is None else as_shape(shape)
    size = _as_size(dominoes, board)
    difficulty = usual_difficulty(size) if difficulty is None else as_difficulty(difficulty)
    if size and DIFFICULTIES.index(least := least_grade(size)) > DIFFICULTIES.index(difficulty):
        raise PuzzleError(
            f"a puzzle of {size} dominoes is always at least {least}; {_usual_sizes(difficulty)}"
        )
    rng = SeededRandom(f"{difficulty} {as_seed(seed):x}")
    for number in range(_ROUNDS):
        cells = board or random_shape(size or rng.weighted(STYLES[difficulty].dominoes), rng)
        any_look = board is not None and number >= _ROUNDS_FOR_LOOKS
        standards = _Standards(difficulty, len(cells) // 2, deadline, any_look=any_look)
        for _ in range(_ATTEMPTS_A_ROUND):
            if found := _compose(cells, STYLES[difficulty], standards, rng):
                return Puzzle(found.regions, found.dominoes, found.solution, difficulty=difficulty)
    is_shape_at_fault = board is not None and size in STYLES[difficulty].dominoes
    advice = "try a shape with larger parts" if is_shape_at_fault else _usual_sizes(difficulty)
    raise PuzzleError(
        f"no {difficulty} puzzle of {counted(len(cells) // 2, 'domino', 'dominoes')} came out of "
        f"{_ROUNDS * _ATTEMPTS_A_ROUND} attempts; {advice}"
    )


def _compose(
    shape: Shape, style: Style, standards: "_Standards", rng: SeededRandom
) -> Puzzle | None:
    """One puzzle, loosened until it is hard enough. None if it then falls short in any way."""
    for _ in range(_ANSWERS_AN_ATTEMPT):
        tiling = random_tiling(shape, rng)
        assert tiling is not None
        plans = plan_regions(tiling, style, rng)
        answer = deal_answer(tiling, plans, rng)
        # Neither the order of the tray nor the way round of a domino may hint at the answer.
        halves = (sorted((answer[cell], cell) for cell in position) for position in tiling)
        laid = sorted(((low, high), (first, second)) for (low, first), (high, second) in halves)
        tray, solution = zip(*laid, strict=True)
        loosening = Loosening(solution, tray, (), rng, standards.can_grow_from)
        if standards.can_grow_from(loosening.puzzle()):
            break
    else:
        return None

    if standards.is_oversize:
        # Such a board has little slack, which is best spent on regions of several cells.
        pairs = [RegionPlan(kind, 2) for kind in ("sum", "equals") for _ in range(len(shape) // 8)]
        plans = sorted(plans + pairs, key=lambda plan: -plan.size)
    spare_plans = (random_plan(style, rng) for _ in shape)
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


class _Standards:
    """The standards for one difficulty and one number of dominoes."""

    def __init__(
        self, difficulty: str, dominoes: int, deadline: Deadline, *, any_look: bool
    ) -> None:
        self._difficulty, self._deadline, self._any_look = difficulty, deadline, any_look
        self.is_oversize = dominoes > max(STYLES[difficulty].dominoes)
        self._most_givens = 60 if self.is_oversize else STYLES[difficulty].most_givens
        # Where a second what-if is needed, or the board is oversize, the chains get too long.
        self._most_trials = 1 if difficulty == "hard" and not self.is_oversize else 0

    def can_grow_from(self, p: Puzzle) -> bool:
        """Whether a puzzle may keep a change. Asked very often, so it does as little as it can.

        Only oversize boards are kept free of trials at each change: all others come out well
        often enough to be judged once, at the end.
        """
        # A count, unlike a second solution, is the same in whatever order an engine searches.
        if count(p, limit=2, timeout=self._deadline.remaining()) != 1:
            return False
        return not self.is_oversize or any(
            not sweep[-1].after.tray.empty for sweep in sweeps(State.at(p), self._deadline)
        )

    def looks_composed(self, p: Puzzle) -> bool:
        """Whether it is more than givens and blanks. An oversize board needs more givens."""
        kinds = [region.kind for region in p.regions]
        givens = sum(map(is_given, p.regions))
        return self._any_look or (
            2 * len(p.dominoes) >= _CELLS_A_REGION * len(kinds)
            and givens <= len(kinds) * self._most_givens // 100
            and kinds.count("empty") <= max(1, 2 * len(kinds) // 5)
            and len(set(kinds)) >= min(3, len(p.dominoes) - 1)
        )

    def excess(self, p: Puzzle) -> int:
        """Above 0 for a puzzle that is too hard, and below 0 for one that is too easy."""
        needs = assess(p, timeout=self._deadline.remaining())
        if needs.trials > self._most_trials:
            return 1
        if self._difficulty == "hard" and not needs.trials and needs.hardest < _HARD_EFFORT:
            return -1  # Size alone can earn the grade, but it is not what makes a puzzle hard.
        return DIFFICULTIES.index(needs.grade) - DIFFICULTIES.index(self._difficulty)

    def is_explained(self, p: Puzzle) -> bool:
        """Whether all the steps that a player will be shown are reasoning of the kind allowed."""
        used = [step.technique for step in explain(p, timeout=self._deadline.remaining())]
        return used.count("trial") <= self._most_trials and not {"choice", "search"} & set(used)
