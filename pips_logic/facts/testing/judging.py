"""The verdict on a reply. The checker judges a placement, and a count or a search the rest."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import factorial, prod
from typing import Any, NamedTuple

from pips_logic import search
from pips_logic.core.checker import check
from pips_logic.core.grid import Cell
from pips_logic.core.limits import DEFAULT_TIMEOUT, Deadline
from pips_logic.core.model import Placement, Puzzle, as_placement
from pips_logic.core.wording import counted, quoted
from pips_logic.drawing.terminal import draw_text
from pips_logic.errors import PuzzleError
from pips_logic.facts.testing.cases import Case
from pips_logic.formats.json_text import json_value
from pips_logic.formats.nyt import puzzle_json

# Ways to fail that are not a wrong answer. A reply is missing for reasons that no puzzle causes.
UNDECIDED, CRASH, NONSENSE, MISSING = "undecided", "crash", "nonsense", "missing"
MISCOUNTED_COPIES = "copies"
_NEVER_ANSWERED = "it must answer each line as it comes, end the line and flush"


class Fault(NamedTuple):
    kind: str  # Two failures are the same way of failing if this is the same.
    message: str  # Worded to follow the solver's name.
    cells: tuple[Cell, ...] = ()


class Reply(NamedTuple):
    """What a solver made of a puzzle. `Reply()` says that it has no solution."""

    placement: Placement | None = None
    solutions: int | None = None  # How many, if it was asked to count them.
    fault: Fault | None = None  # What it did instead of answering.
    seconds: float = 0.0


class Result(NamedTuple):
    status: str  # passed, failed or undecided
    problems: list[str]
    case: Case
    reply: Reply  # With the fault that judging found, if any.
    smallest: "Result | None" = None  # The same failure, on a puzzle that has been shrunk.

    @property
    def puzzle(self) -> Puzzle:
        return self.case.puzzle

    def report(self, **style: Any) -> str:
        """Return the board, with the answer and its fault on it, and the puzzle's line of JSON."""
        marked = self.reply.fault.cells if self.reply.fault else ()
        board = draw_text(self.puzzle, self.reply.placement, marked=marked, **style)
        lines = [board, json.dumps(puzzle_json(self.puzzle))]
        if (small := self.smallest) and small.puzzle.regions != self.puzzle.regions:
            size = counted(len(small.puzzle.dominoes), "domino", "dominoes")
            lines += [f"\nShrunk to {size}: {small.problems[0]}", small.report(**style)]
        return "\n".join(lines)

    def as_json(self) -> dict[str, object]:
        placement, solutions, _, seconds = self.reply
        return {
            "status": self.status,
            "problems": self.problems,
            "seconds": round(seconds, 6),
            "answer": placement if solutions is None else solutions,
            "puzzle": puzzle_json(self.puzzle) if self.problems else None,
            "smallest": self.smallest and puzzle_json(self.smallest.puzzle),
        }


def no_answer(kind: str, message: str) -> Reply:
    return Reply(fault=Fault(kind, f" {message}"))


def out_of_time(timeout: float, has_answered: bool = True) -> Reply:
    advice = "allow more with --timeout" if has_answered else _NEVER_ANSWERED
    return no_answer(UNDECIDED, f"gave no answer within {timeout:g} s; {advice}")


def read_reply(line: str, counting: bool) -> Reply:
    try:
        return as_reply(json_value(line), counting)
    except PuzzleError:
        advice = "an answer is one line of JSON, and other output belongs on standard error"
        return no_answer(
            NONSENSE, f"gave a line that is not JSON: {quoted(line.strip())}; {advice}"
        )


def as_reply(value: object, counting: bool) -> Reply:
    """Read a count, or else a placement or None. Each may stand in an object, under its name."""
    key = "count" if counting else "placement"
    if isinstance(value, dict):
        if key not in value:
            return no_answer(NONSENSE, f'gave an object with no "{key}": {quoted(value)}')
        gave_up = value[key] is None and value.get("status") == UNDECIDED
        if gave_up or (counting and value.get("exact") is False):
            return no_answer(UNDECIDED, "left it undecided")
        value = value[key]
    if counting:
        if type(value) is int and value >= 0:
            return Reply(solutions=value)
        return no_answer(NONSENSE, f"gave no count: {quoted(value)} is not an integer, 0 or more")
    if type(value) is int:
        return no_answer(NONSENSE, "gave a number and no placement; a counter needs --count")
    try:
        return Reply(None if value is None else as_placement(value))
    except PuzzleError as error:
        return no_answer(NONSENSE, f"gave no placement: {error}")


def judge(
    case: Case, who: str, reply: Reply, timeout: float, others: Iterable[Reply] = ()
) -> Result:
    """Judge the reply of `who`, such as "the fast engine". `others` can refute "no solution"."""
    p = case.puzzle
    try:
        fault = reply.fault or _fault(case, reply, others, Deadline(timeout))
    except TimeoutError:
        claim = "finds no solution" if reply.solutions is None else f"counts {reply.solutions:,}"
        fault = Fault(UNDECIDED, f" {claim}, which could not be confirmed in {timeout:g} s")
    status = "passed" if not fault else "undecided" if fault.kind == UNDECIDED else "failed"
    problems = [who + fault.message] if fault else []
    if p.solution is not None and (stored := check(p, p.solution)):
        status = "failed"
        problems.insert(0, f"the stored solution is wrong: {stored[0].message}")
    return Result(status, problems, case, reply._replace(fault=fault))


def with_trap(result: Result, counting: bool, earlier: Sequence[Case] = ()) -> Result:
    """Add what the solver has probably got wrong, given the `earlier` cases that it failed."""
    case, fault = result.case, result.reply.fault
    explained = MISSING, MISCOUNTED_COPIES, NONSENSE if counting else None
    if not fault or fault.kind in explained or _NEVER_ANSWERED in fault.message:
        return result
    causes = [other for other in earlier if other.about in case.has]
    # A slow solver has fallen into no trap, but cases with no solution are too small for that.
    for cause in causes if fault.kind == UNDECIDED and case.count else [*causes, case]:
        if trap := (counting and cause.counting_trap) or cause.trap:
            source = "" if cause is case else f" (see {cause.name})"
            return result._replace(problems=[*result.problems, f"it probably {trap}{source}"])
    return result


def assert_passes(
    solver: Callable[[Puzzle], object], case: Case | Puzzle, *, count: bool = False
) -> None:
    """Raise an AssertionError that shows the failure, unless `solver` answers rightly.

    It takes a Puzzle, and returns a placement or None or, with `count`, the number of solutions.
    """
    __tracebackhide__ = True  # pytest then points at the caller's test.
    case = case if isinstance(case, Case) else Case(case.title, case)
    result = judge(case, "the solver", as_reply(solver(case.puzzle), count), DEFAULT_TIMEOUT)
    if problems := with_trap(result, count).problems:
        raise AssertionError(f"{'; '.join(problems)}\n{result.report()}")


def _fault(case: Case, reply: Reply, others: Iterable[Reply], deadline: Deadline) -> Fault | None:
    p = case.puzzle
    if reply.solutions is not None:
        right = search.count(p, deadline, None) if case.count is None else case.count
        return None if reply.solutions == right else _miscount(p, reply.solutions, right)
    if reply.placement is None:
        # Anyone's solution refutes "no solution". Without one, the search decides.
        is_solvable = p.solution or any(r.placement and not check(p, r.placement) for r in others)
        if is_solvable or (search.count(p, deadline, 1) if case.count is None else case.count):
            return Fault("no solution", " finds no solution")
    elif violations := check(p, reply.placement):
        kind, message, cells = violations[0]
        rules = [region.kind for region in p.regions if kind == "rule" and region.cells == cells]
        truth = "; this puzzle has no solution" if case.count == 0 else ""
        return Fault(" ".join([kind, *rules]), f"'s answer is wrong: {message}{truth}", cells)
    return None


def _miscount(p: Puzzle, given: int, right: int) -> Fault:
    """Describe a wrong count, with its cause if doubles or twins account for the whole factor."""
    message = f" counts {counted(given, 'solution')}, not {right:,}"
    turns = 2 ** sum(a == b for a, b in p.dominoes)
    swaps = prod(map(factorial, Counter(map(frozenset, p.dominoes)).values()))
    plain_swaps = prod(map(factorial, Counter(p.dominoes).values()))
    # Where doubles and twins give the same factor, either may be the cause.
    either = "turning a double round or swapping twins"
    causes = {
        swaps // plain_swaps: "swapping twins that are written both ways round, as 1-2 and 2-1,",
        turns * swaps: either,
        swaps: "swapping twins (identical dominoes)",
        turns: either if turns == swaps else "turning a double round",
    }
    if right and given % right == 0 and (cause := causes.get(given // right)):
        why = f"that is {given // right:,} times as many, as if {cause} made a new solution"
        return Fault(MISCOUNTED_COPIES, f"{message}: {why}")
    return Fault("too many" if given > right else "too few", message)
