"""Running a query: depth first and from left to right, as Prolog does."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from pips_logic import fd
from pips_logic.errors import PuzzleError
from pips_logic.fd.store import store_of
from pips_logic.limits import Deadline
from pips_logic.model import PartialPlacement, Puzzle
from pips_logic.query.predicates import FAST, PREDICATES, Surroundings
from pips_logic.query.reading import Call, Either, read_query
from pips_logic.query.writing import Answer, answer_in, choice_text
from pips_logic.relational.terms import Goal, State, Term, all_of, one_of

_TRACED = {"try": "choose {}", "otherwise": "backtrack: {}", "fail": "fail"}


class Search:
    """The answers to one query. `counts` has the choices, failures and so on up to now."""

    def __init__(
        self,
        text: str,
        facts: Sequence[Puzzle],
        draw: Callable[[Puzzle, PartialPlacement], None],
        trace: Callable[[str], None] | None,
    ) -> None:
        self.counts: Counter[str] = Counter()
        self._query, self._trace = read_query(text), trace
        self._around = Surroundings(facts, draw, Deadline(None))
        # A variable that was labelled too early may have got its range from a plain =.
        goal = all_of(fd.observed(self._observe), self._goal(self._query.body), fd.label(()))
        self._states = goal({})

    def next_answer(self, deadline: Deadline) -> Answer | None:
        self._around = self._around._replace(deadline=deadline)
        try:
            if (state := next(self._states, None)) is None:
                return None
            if (store := store_of(state)) and store.unlabelled:
                raise PuzzleError("label needs a least and a greatest value for each variable")
            return answer_in(state, self._query.variables)
        except RecursionError:
            raise PuzzleError("a list holds itself, or is nested too deeply") from None

    def _goal(self, part: Call | Either) -> Goal:
        if isinstance(part, Call):
            return lambda state: self._call(part, state)
        options = [all_of(*map(self._goal, _in_running_order(option))) for option in part.options]
        return one_of(options)

    def _call(self, call: Call, state: State) -> Iterator[State]:
        self._around.deadline.check()
        name = f"{call.name}/{len(call.arguments)}"
        self._say(f"call {name}")
        try:
            goal = PREDICATES[call.name, len(call.arguments)](self._around, *call.arguments)
            for answer in goal(state):
                self._say(f"exit {name}")
                yield answer
                self._say(f"redo {name}")
        except TypeError as error:  # The constraints raise this for what is not an integer.
            raise PuzzleError(f"{name}: {error}") from None
        self._say(f"fail {name}")

    def _observe(self, event: str, x: Term, value: int) -> None:
        self._around.deadline.check()
        self.counts[event] += 1
        if self._trace and event in _TRACED:
            self._trace("  " + _TRACED[event].format(choice_text(x, value, event == "try")))
        elif event == "restart":
            self._say(f"  start again, after {value} failures")

    def _say(self, line: str) -> None:
        if self._trace:
            self._trace(line)


def _in_running_order(goals: list[Call | Either]) -> list[Call | Either]:
    """An = just after the fast goal goes first, since that goal turns a double only when asked."""
    ordered: list[Call | Either] = []
    for goal in goals:
        is_after_fast = bool(ordered) and getattr(ordered[-1], "name", None) in FAST
        goes_first = is_after_fast and getattr(goal, "name", None) == "="
        ordered.insert(len(ordered) - goes_first, goal)
    return ordered
