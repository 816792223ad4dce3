"""Running a query: depth first and from left to right, as Prolog does."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, pairwise

from pips_logic import fd
from pips_logic.core.limits import Deadline
from pips_logic.core.model import PartialPlacement, Puzzle
from pips_logic.errors import PuzzleError
from pips_logic.fd.store import store_of
from pips_logic.relation.query.predicates import (
    AT_MOST_ONCE,
    FAST,
    PREDICATES,
    QUICK_TO_RETRY,
    Surroundings,
)
from pips_logic.relation.query.reading import Call, Either, read_query
from pips_logic.relation.query.writing import Answer, answer_in, choice_text
from pips_logic.relation.terms import Goal, State, Term, all_of, one_of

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
        self.open_choices = 0  # With none, the last answer given is known to be the last.
        self._deadline = Deadline(None)
        self._around = Surroundings(facts, draw, lambda: self._deadline)
        # A variable that was labelled too early may have got its range from a plain =.
        goal = all_of(fd.observed(self._observe), self._goal(self._query.body), fd.label(()))
        self._states = goal({})

    def next_answer(self, deadline: Deadline) -> Answer | None:
        self._deadline = deadline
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
        *others, last = (all_of(*map(self._goal, _in_running_order(o))) for o in part.options)
        return lambda state: chain(self._as_a_choice(one_of(others)(state)), last(state))

    def _call(self, call: Call, state: State) -> Iterator[State]:
        self._deadline.check()
        name = f"{call.name}/{len(call.arguments)}"
        self._say(f"call {name}")
        try:
            goal = PREDICATES[call.name, len(call.arguments)](self._around, *call.arguments)
            for answer in self._noting_choices(call.name, goal(state)):
                self._say(f"exit {name}")
                yield answer
                self._say(f"redo {name}")
        except TypeError as error:  # The constraints raise this for what is not an integer.
            raise PuzzleError(f"{name}: {error}") from None
        self._say(f"fail {name}")

    def _noting_choices(self, name: str, states: Iterator[State]) -> Iterator[State]:
        """Count a call as an open choice, unless it is sure to have no further answer."""
        if name in QUICK_TO_RETRY:
            for state, following in pairwise(chain(states, [None])):
                assert state is not None
                yield from [state] if following is None else self._as_a_choice([state])
        else:
            yield from states if name in AT_MOST_ONCE else self._as_a_choice(states)

    def _as_a_choice(self, states: Iterable[State]) -> Iterator[State]:
        self.open_choices += 1
        yield from states
        self.open_choices -= 1

    def _observe(self, event: str, x: Term, value: int) -> None:
        self._deadline.check()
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
