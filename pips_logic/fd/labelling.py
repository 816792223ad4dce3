"""Labelling: either a variable takes a value, or it does not, and so on until none is left.

The search works on copies of the store's list of domains, and makes a state only for an answer.
"""

from collections.abc import Iterator, Sequence
from math import inf
from random import Random

from pips_logic.core.limits import Deadline
from pips_logic.errors import TooLittleKnown
from pips_logic.fd.domains import between, least, members, without
from pips_logic.fd.goals import Constraint, with_items
from pips_logic.fd.propagators import Contradiction, Domains
from pips_logic.fd.store import OBSERVER, Observer, Store, changed
from pips_logic.fd.terms import Goal, State, Term, all_of

# An early choice that is wrong can hide under a huge tree. So until its first answer the search
# starts again after this many failures, and allows more each time.
_FAILURES_BEFORE_RESTART, _GROWTH = 30, 1.15
_TOO_MANY_TO_BLAME = 12  # A failure of a constraint on more variables says little about any one.


def label(xs: Term, *, in_order: bool = False) -> Goal:
    """Each of `xs` takes a value, with one answer for each way. Each needs a finite range.

    The search picks the order that it expects to be quickest. With `in_order` it goes from left to
    right and from the least value up, as Prolog's does.
    """
    return with_items(xs, lambda items: lambda state: _label(items, state, in_order))


def _label(xs: Sequence[Term], state: State, in_order: bool) -> Iterator[State]:
    store = Store(state)
    try:
        slots = store.slots_of(xs)
    except Contradiction:
        return
    sizes = [store.domains[slot].bit_count() for slot in slots]
    if any(type(size) is not int for size in sizes):
        raise TooLittleKnown(
            "label needs a least and a greatest value for each variable: "
            "put the goal that gives them first"
        )
    unbound = {slot: x for slot, x, size in zip(slots, xs, sizes, strict=True) if size > 1}
    if not unbound:
        yield state
        return
    for domains in _Search(store, unbound, in_order).answers():
        if (answer := changed(state, _take, domains)) is not None:
            yield answer


def _take(store: Store, domains: Domains) -> None:
    store.domains = domains[: len(store.domains)]


class _Search:
    def __init__(self, store: Store, unknowns: dict[int, Term], in_order: bool) -> None:
        self._store, self._unknowns, self._in_order = store, unknowns, in_order
        # A variable weighs more the more constraints it is in, and the more often they have failed.
        self._links = [constraints.bit_count() or 1 for constraints in store.watchers]
        self._weights = self._links.copy()
        self._random: Random | None = None
        self._reached = store.domains  # The value that each variable had when the search restarted.

    def answers(self) -> Iterator[Domains]:
        """Depth first, on a stack of the choices still to be undone, since a model may be deep."""
        failures, allowed = 0, inf if self._in_order else _FAILURES_BEFORE_RESTART
        start = self._store.domains, list(self._unknowns)
        domains, slots = start
        stack: list[tuple[Domains, list[int], int, int]] = []
        while True:
            if failures > allowed:
                self._restart(domains, failures)
                failures, allowed = 0, allowed * _GROWTH
                (domains, slots), stack = start, []
            if slots := [slot for slot in slots if domains[slot].bit_count() > 1]:
                slot, value = self._choice(domains, slots)
                stack.append((domains, slots, slot, value))
                new = self._branch("try", domains, slot, value)
            else:
                allowed, new = inf, None  # Starting again would now repeat answers.
                yield domains
            while new is None:
                if not stack:
                    return
                domains, slots, slot, value = stack.pop()
                failures, new = failures + 1, self._branch("otherwise", domains, slot, value)
            domains = new

    def _restart(self, domains: Domains, failures: int) -> None:
        """Most of what was chosen was fine, so it is tried first again. The rest is shuffled."""
        self._tell("restart", None, failures)
        self._random = self._random or Random(0)
        pairs = zip(domains, self._reached, strict=True)
        self._reached = [now if now.bit_count() == 1 else before for now, before in pairs]

    def _choice(self, domains: Domains, slots: list[int]) -> tuple[int, int]:
        """The slot with the fewest values for its weight, and a value to try."""
        if self._in_order:
            return slots[0], least(domains[slots[0]])
        weights = self._weights
        urgency = [weights[slot] / domains[slot].bit_count() for slot in slots]
        slot = slots[urgency.index(max(urgency))]
        domain = domains[slot] & self._reached[slot] or domains[slot]
        if self._random and type(domain) is int:
            return slot, self._random.choice(list(members(domain)))
        return slot, least(domain)

    def _branch(self, event: str, domains: Domains, slot: int, value: int) -> Domains | None:
        """The domains once the slot has the value ("try") or not, or None if that fails."""
        self._tell(event, self._unknowns[slot], value)
        new = domains.copy()
        new[slot] = between(value, value) if event == "try" else without(new[slot], value)
        if (failed := self._store.propagate(new, self._store.watchers[slot])) is None:
            return new
        self._tell("fail", self._unknowns[slot], value)
        blamed = self._store.constraints[failed].slots
        for each in (slot, *blamed) if len(blamed) <= _TOO_MANY_TO_BLAME else (slot,):
            self._weights[each] += self._links[each]
        return None

    def _tell(self, event: str, x: Term, value: int) -> None:
        if self._store.observer:
            self._store.observer(event, x, value)


def probed(xs: Sequence[Term]) -> Goal:
    """Always true. It tries each value of each of `xs` alone, and drops those that fail at once.

    That finds what the constraints rule out only together. Each of `xs` must be a small number.
    """
    return Constraint(_probe, xs)


def _probe(store: Store, xs: Sequence[Term]) -> None:
    for x in xs:
        slot = store.slot(x)
        store.settle()
        for value in members(store.domains[slot]):
            if store.observer:
                store.observer("work", None, 0)
            trial = store.domains.copy()
            trial[slot] = 1 << value
            if store.propagate(trial, store.watchers[slot]) is not None:
                store.narrow(slot, ~(1 << value))


def observed(observer: Observer | None) -> Goal:
    """From here on, tell `observer` what the search does. It may raise an error, to stop it.

    Labelling tells it "try", "otherwise", "fail" and "restart". Between those it hears "work".
    """
    return Constraint(lambda store: store.bindings.update({OBSERVER: observer}))


def tell_of_work(state: State) -> None:
    """Give the observer a chance to stop a goal that does long work of its own."""
    if observer := state.get(OBSERVER):
        observer("work", None, 0)


def within_time(timeout: float | None, goal: Goal) -> Goal:
    """`goal`, which raises TimeoutError if it is at work that many seconds after it starts."""

    def timed(state: State) -> Iterator[State]:
        deadline, outer = Deadline(timeout), state.get(OBSERVER)

        def observe(event: str, x: Term, value: int) -> None:
            deadline.check()
            if outer:
                outer(event, x, value)

        deadline.check()
        return all_of(observed(observe), goal, observed(outer))(state)

    return goal if timeout is None else timed
