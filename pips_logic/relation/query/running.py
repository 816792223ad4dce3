"""Running a query, and the goals that take goals: depth first and left to right, as in Prolog.

Nested generators would overflow Python's stack in a deep recursion. So the goals that are still to
prove are a linked list, and the choices that are still open are a stack of iterators.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from operator import length_hint

from pips_logic import fd
from pips_logic.core.limits import Deadline
from pips_logic.errors import PuzzleError, TooLittleKnown, WrongType
from pips_logic.fd.terms import State, Term, fail
from pips_logic.formats.prolog_syntax import LIST, Compound, Reader, Variable, tokens
from pips_logic.relation.query.arithmetic import value_of
from pips_logic.relation.query.lists import sort_key
from pips_logic.relation.query.program import CONTROL, Program, name_and_arguments
from pips_logic.relation.query.residuals import can_hold, constraints_on
from pips_logic.relation.query.terms import VARIABLES, fold, renamed, walk
from pips_logic.relation.query.writing import Answer, answer_in, choice_text, needed, refusal

MAX_DEPTH = 100_000  # Calls of clauses, one within another.

# The first goal, its depth and the rest. A goal is a term, or a function as in miniKanren.
ToProve = tuple[Term, int, "ToProve"] | None
Way = tuple[State, ToProve]  # One way to go on.
Step = Callable[[State], list[State]]

_AGGREGATES: dict[str, Callable[[list[int]], int]] = {"sum": sum, "min": min, "max": max}
_TRACED = {"try": "choose {}", "otherwise": "backtrack: {}", "fail": "fail"}
_QUICK_TO_RETRY = ("member", "between", "puzzle")
_KINDS = {TooLittleKnown: "too little is known: ", WrongType: "wrong type: "}


class Search:
    """The answers to one query. `counts` has the choices, failures and so on up to now."""

    def __init__(self, text: str, program: Program, trace: Callable[[str], None] | None) -> None:
        words = tokens(text)
        if not (words := words[words[:1] == ["?-"] : -1 if words[-1:] == ["."] else None]):
            raise PuzzleError("the query is empty")
        query = (reader := Reader(words)).read()
        if flaw := (reader.float and f"`{reader.float}`") or program.refused_in(query):
            raise refusal(f"{flaw} is not known here")
        if name_and_arguments(query)[0] == ":-":
            raise PuzzleError("a clause goes in a file: load it with consult(File) or --facts FILE")
        self.counts: Counter[str] = Counter()
        self._program, self._trace, self._deadline = program, trace, Deadline(None)
        self._shown = {name: x for name, x in reader.variables.items() if name[0] != "_"}
        goal = renamed(query, {x: x for x in reader.variables.values()})
        [start] = fd.observed(self._observe)({})
        # A text among the choices is a line of the trace, for when the search steps back past it.
        self._choices: list[Iterator[Way] | str] = [iter([(start, (goal, 0, None))])]
        self._running = ""

    @property
    def has_choices(self) -> bool:
        """Without any, the last answer that was given is known to be the last."""
        return any(type(choice) is not str for choice in self._choices)

    def next_answer(self, deadline: Deadline) -> Answer | None:
        self._deadline = deadline
        try:
            while way := self._next_way():
                deadline.check()
                state, to_prove = way
                self._running = ""
                if to_prove:
                    self._choices.append(iter(self._ways(state, *to_prove)))
                elif can_hold(next(fd.observed(lambda *_: deadline.check())(state))):
                    return answer_in(state, self._shown)
        except RecursionError:
            raise PuzzleError("a term is nested too deeply") from None
        except ZeroDivisionError:
            raise PuzzleError(f"{self._running}division by zero") from None
        except PuzzleError as error:
            raise type(error)(f"{self._running}{_KINDS.get(type(error), '')}{error}") from None
        return None

    def _next_way(self) -> Way | None:
        choices = self._choices
        while choices:
            if isinstance(newest := choices[-1], str):
                self._say(newest)
            elif way := next(newest, None):
                if not length_hint(newest, 1):
                    choices.pop()
                return way
            choices.pop()
            self._running = ""
        return None

    def _ways(self, state: State, goal: Term, depth: int, rest: ToProve) -> Iterable[Way]:
        """Return each way to go on from one goal."""
        if callable(goal):
            return [(after, rest) for after in goal(state)]
        name, arguments = name_and_arguments(goal := walk(goal, state))
        if not name:
            raise needed("a goal", goal, state)
        if (key := (name, len(arguments))) in CONTROL:
            return self._control(state, goal, depth, rest)
        if self._trace and name != "true":
            rest = self._traced(f"{name}/{len(arguments)}"), depth, rest
        if key in self._program.clauses:
            if depth > MAX_DEPTH:
                raise PuzzleError(
                    f"the recursion of {name}/{len(arguments)} is too deep, and may never end: "
                    f"the limit is {MAX_DEPTH:,} calls"
                )
            bodies = self._program.bodies(key, state, *arguments)
            return self._looking_ahead((after, (body, depth + 1, rest)) for after, body in bodies)
        if key not in self._program.built_in:
            raise refusal(f"unknown predicate: `{name}/{len(arguments)}`")
        self._running = "" if name == LIST else f"{name}/{len(arguments)}: "
        states = self._program.built_in[key](state, *arguments)
        if type(states) is list:
            return [(after, rest) for after in states]
        ways = ((after, rest) for after in states)
        return self._looking_ahead(ways) if name in _QUICK_TO_RETRY else ways

    def _looking_ahead(self, ways: Iterator[Way]) -> Iterator[Way]:
        """Close this choice as its last way is taken, so that the prompt need not wait."""
        way = next(ways, None)
        while way:
            try:
                following = next(ways, None)
            except PuzzleError:
                yield way  # The error belongs after this way, and may never be reached.
                raise
            if not following:
                self._choices.pop()
            yield way
            way = following

    def _control(self, state: State, goal: Compound, depth: int, rest: ToProve) -> Iterable[Way]:
        def way(*goals: Term) -> Way:
            to_prove = rest
            for step in reversed(goals):
                to_prove = step, depth, to_prove
            return state, to_prove

        def commit(state: State) -> list[State]:
            """Drop the choices that have been opened since `goal` was called."""
            del self._choices[height:]
            return [state]

        height = len(self._choices)
        match goal.name, *goal.arguments:
            case ",", first, second:
                return [way(first, second)]
            case ";", Compound("->", [condition, then]), otherwise:
                return [way(condition, commit, then), way(otherwise)]
            case ";", either, other:
                return [way(either), way(other)]
            case "->", condition, then:
                return [way(condition, commit, then)]
            case "once", inner:
                return [way(inner, commit)]
            case "\\+", inner:
                return [way(inner, commit, fail), way()]
            case "forall", condition, action:
                return [way(condition, Compound("\\+", [action]), commit, fail), way()]
            case "distinct", witness, inner:
                return [way(inner, _first_of_each(witness))]
            case "findall", template, inner, result:
                note, afterwards = _findall(template, result)
            case "aggregate_all", template, inner, result:
                note, afterwards = _aggregate_all(template, result, state)
        return [way(inner, note), way(afterwards)]

    def _traced(self, predicate: str) -> Step:
        """Trace a call, and return the goal that traces its exits."""

        def exit_from(state: State) -> list[State]:
            self._say(f"exit {predicate}")
            self._choices.append(f"redo {predicate}")
            return [state]

        self._say(f"call {predicate}")
        self._choices.append(f"fail {predicate}")
        return exit_from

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


def _findall(template: Term, result: Term) -> tuple[Step, Term]:
    """Return a goal that notes an answer and fails, and the goal to run after the last."""
    copies: list[Term] = []
    afterwards = ["true", Compound("=", [result, copies])]  # The constraints, and the result.

    def note(state: State) -> list[State]:
        new: dict[Term, Term] = defaultdict(Variable)

        def copy(term: Term) -> Term:
            return fold(term, state, lambda leaf: new[leaf] if type(leaf) in VARIABLES else leaf)

        copies.append(copy(template))
        for constraint in constraints_on(list(new), state):
            afterwards[0] = Compound(",", [afterwards[0], copy(constraint)])
        return []

    return note, Compound(",", afterwards)


def _aggregate_all(template: Term, result: Term, state: State) -> tuple[Step, Term]:
    """As `_findall`. With no answers there is no least or greatest, so those fail."""
    match Compound("sum", [1]) if walk(template, state) == "count" else walk(template, state):
        case Compound(name, [expression]) if name in _AGGREGATES:
            so_far = [0] if name == "sum" else []
        case _:
            error = needed("one of count, sum(X), min(X) and max(X)", template, state)
            raise refusal(str(error), type(error))

    def note(state: State) -> list[State]:
        so_far[:] = [_AGGREGATES[name]([*so_far, value_of(expression, state)])]
        return []

    return note, Compound("=", [[result], so_far])


def _first_of_each(witness: Term) -> Step:
    """Return a goal that holds once for each witness, whatever its variables are called."""
    seen = set()

    def goal(state: State) -> list[State]:
        numbers: dict[Term, int] = defaultdict(count().__next__)
        if (key := sort_key(witness, state, numbers.__getitem__)) in seen:
            return []
        seen.add(key)
        return [state]

    return goal
