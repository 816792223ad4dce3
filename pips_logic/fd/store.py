"""The constraint store, and how it rides in a miniKanren state.

Each variable has a *slot*, which is its place in the list of domains. Variables that are known to
be equal share one. A set of constraints is a bit mask over their places in the list of constraints.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import compress
from math import inf
from operator import itemgetter, ne
from typing import Any, NamedTuple

from kanren.constraints import ConstrainedState, ConstraintStore
from unification import Var, isvar
from unification.utils import transitive_get as walk

from pips_logic.fd import domains
from pips_logic.fd.domains import Domain
from pips_logic.fd.propagators import Domains, Propagator, Slots

Term = Any
State = Mapping[Term, Term]
Observer = Callable[[str, Term, int], None]  # It is told an event, a variable and a value.

_FEW = 5  # A constraint on more variables than this is slow, and waits for the others.
_TOO_MANY_TO_BLAME = 12


class Unknown(Var):  # type: ignore[misc]
    """A logic variable for a model's own use. It is quick to make, and a trace shows its name."""

    __slots__ = ()
    __hash__, __eq__ = object.__hash__, object.__eq__

    def __new__(cls, *name: object) -> "Unknown":
        self = object.__new__(cls)
        self.token = name
        return self


class Contradiction(Exception):
    """The constraints cannot all hold."""


class Posted(NamedTuple):
    propagate: Propagator
    slots: Slots
    read: Callable[[list[Domain]], Domains]
    repeats: bool  # Whether it must run again after its own changes.
    make: Callable[[Slots], Propagator]


class Store(ConstraintStore):  # type: ignore[misc]
    """States share their lists, so a store is changed only just after `unshared` has made it."""

    def __init__(self) -> None:
        self.slots: dict[Term, int] = {}  # Only the variables that the substitution has not bound.
        self.domains: list[Domain] = []
        self.watchers: list[int] = []  # For each slot, the constraints on it.
        self.constraints: list[Posted] = []
        self.quick = 0  # The constraints that run before the others.
        self.agenda = 0  # The constraints that have yet to run.
        self.unlabelled: tuple[Term, ...] = ()  # Those that `label` met before they had a range.
        self.observer: Observer | None = None
        # The failures that each slot had a part in. Branches share this, since it only guides
        # the order of a search.
        self.failures: Counter[int] = Counter()

    def copy(self) -> "Store":
        twin = object.__new__(Store)
        twin.__dict__ = self.__dict__.copy()
        return twin

    def unshared(self) -> "Store":
        self.slots, self.domains = self.slots.copy(), self.domains.copy()
        self.watchers, self.constraints = self.watchers.copy(), self.constraints.copy()
        return self

    def slot(self, term: Term, bindings: State) -> int:
        """The slot of a variable or an integer. Anything else contradicts every constraint."""
        if type(term) is not int and (type(term) is not Unknown or term in bindings):
            term = walk(term, bindings)
            if type(term) not in (int, Var, Unknown):
                if not isvar(term):
                    raise Contradiction
                term = Var(term.token)  # Reifying wraps a variable, and wrappers may be unequal.
        if type(term) is int:
            self.domains.append(domains.between(term, term))
        elif (slot := self.slots.get(term)) is not None:
            return slot
        else:
            self.slots[term] = len(self.domains)
            self.domains.append(domains.EVERY_INTEGER)
        self.watchers.append(0)
        return len(self.watchers) - 1

    def narrow(self, slot: int, allowed: Domain) -> None:
        old = self.domains[slot]
        self.domains[slot] = new = allowed if old is domains.EVERY_INTEGER else old & allowed
        if not new:
            raise Contradiction
        if new == old:
            return
        if type(new) is not int:
            if self.observer:
                self.observer("work", None, 0)
            # Otherwise x < y and y < x would raise each other's lower bound for ever.
            if domains.size(new) == inf and domains.open_ends(new) == domains.open_ends(old):
                return
        self.agenda |= self.watchers[slot]

    def add(self, make: Callable[[Slots], Propagator], slots: Slots, repeats: bool) -> None:
        bit = 1 << len(self.constraints)
        self.constraints.append(_posted(make, slots, repeats))
        for slot in slots:
            self.watchers[slot] |= bit
        self.agenda |= bit
        if len(slots) <= _FEW:
            self.quick |= bit

    def merge(self, gone: int, kept: int) -> None:
        """Make two slots one."""
        if gone == kept:
            return None
        self.narrow(kept, self.domains[gone])
        if domains.size(self.domains[kept]) == 1:
            return self.narrow(gone, self.domains[kept])
        self.slots.update({term: kept for term, slot in self.slots.items() if slot == gone})
        for index in domains.members(self.watchers[gone]):
            _, slots, _, repeats, make = self.constraints[index]
            slots = tuple(kept if slot == gone else slot for slot in slots)
            self.constraints[index] = _posted(make, slots, repeats)
        self.watchers[kept] |= self.watchers[gone]
        self.agenda |= self.watchers[gone]
        return None

    def propagate(self) -> None:
        """Run each constraint whose variables have changed, until none has."""
        all_domains, watchers, constraints = self.domains, self.watchers, self.constraints
        agenda, quick = self.agenda, self.quick
        turn = 0  # Those that run in this round. One that is woken again waits for the next.
        while agenda:
            turn = turn or agenda & quick or agenda & -agenda
            index = turn.bit_length() - 1
            bit = 1 << index
            turn ^= bit
            agenda ^= bit
            run, slots, read, repeats, _ = constraints[index]
            before = read(all_domains)
            after = run(before)
            if after == before:
                continue
            if after is None or not all(after):
                self.failures.update(slots if len(slots) <= _TOO_MANY_TO_BLAME else ())
                raise Contradiction
            for slot, new in compress(zip(slots, after), map(ne, before, after)):  # noqa: B905
                if type(new) is not int:
                    self.agenda = 0
                    self.narrow(slot, new)
                    agenda |= self.agenda
                elif new := new & all_domains[slot]:
                    all_domains[slot] = new
                    agenda |= watchers[slot]
                else:
                    raise Contradiction
            if not repeats:
                agenda &= ~bit
        self.agenda = 0

    def settle(self, state: ConstrainedState) -> None:
        """Propagate, and bind in `state` each variable that has one value left."""
        self.propagate()
        found = {
            term: domains.least(domain)
            for term, slot in self.slots.items()
            if domains.size(domain := self.domains[slot]) == 1
        }
        if found:
            state.data = {**state.data, **found}
            for term in found:
                del self.slots[term]
            for other in state.constraints.values():
                if other is not self and not other.post_unify_check(state.data, old_state=state):
                    raise Contradiction

    def pre_unify_check(self, *_: object) -> bool:
        if self.observer:
            self.observer("work", None, 0)
        return True

    def post_unify_check(
        self, lvar_map: State, lvar: Term = None, value: Term = None, old_state: Any = None
    ) -> bool:
        """miniKanren calls this after each `eq`, with the new state as `old_state`."""
        bound = [term for term in self.slots if term in lvar_map]
        try:
            if bound:
                self.unshared()
                for term in bound:
                    other = self.slot(lvar_map[term], lvar_map)
                    self.merge(self.slots.pop(term), other)
                self.settle(old_state)
        except Contradiction:
            return False
        return True

    def constraints_str(self, lvar: Term) -> str:
        slot = self.slots.get(lvar)
        return "" if slot is None else f"in {domains.describe(self.domains[slot])}"

    def __contains__(self, lvar: Term) -> bool:
        return lvar in self.slots

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Store) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"Store({ {term: self.constraints_str(term) for term in self.slots} })"


def store_of(state: State) -> Store | None:
    return state.constraints.get(Store) if isinstance(state, ConstrainedState) else None


def changed(state: State, change: Callable[[Store, State], object]) -> State | None:
    """A new state, in which `change` has been made to the store. None if that contradicts it."""
    new = ConstrainedState()
    if isinstance(state, ConstrainedState):
        new.data = state.data
        new.constraints = {key: store.copy() for key, store in state.constraints.items()}
    else:
        new.data = state
    store = new.constraints[Store] = (new.constraints.get(Store) or Store()).unshared()
    try:
        change(store, new.data)
        store.settle(new)
    except Contradiction:
        return None
    # A store with nothing left to watch would only slow down later goals.
    is_idle = not store.slots and not store.observer and len(new.constraints) == 1
    result: State = new.data if is_idle else new
    return result


def _posted(make: Callable[[Slots], Propagator], slots: Slots, repeats: bool) -> Posted:
    repeats = repeats or len(set(slots)) < len(slots)
    return Posted(make(slots), slots, itemgetter(*slots), repeats, make)
