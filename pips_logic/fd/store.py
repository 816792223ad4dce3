"""The constraint store, and how it rides in a miniKanren state.

A state stays a plain mapping, so it passes through any goal. The store is kept in it under a
private key. Each constrained variable is bound to an `Unknown`, whose hook on unification wakes it.

Each integer variable has a *slot*, which is its place in the list of domains. Variables that have
been unified share one. A set of constraints is a bit mask over their places in the list of them.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from kanren.constraints import ConstrainedState
from unification import Var
from unification.core import _unify, _unify_Var_object

from pips_logic.core.wording import quoted
from pips_logic.errors import WrongType
from pips_logic.fd import propagators
from pips_logic.fd.domains import EVERY_INTEGER, INFINITY, Domain, between, ends, least, members
from pips_logic.fd.propagators import Contradiction, Domains, Propagator, Slots
from pips_logic.fd.terms import (
    State,
    Term,
    Unknown,
    bindings_of,
    is_integer,
    is_variable,
    unifier,
    walk,
)

Observer = Callable[[str, Term, int], None]  # It is told an event, a variable and a value.
Maker = Callable[..., Propagator]

STORE, OBSERVER = Unknown("store"), Unknown("observer")  # The private keys of a state.

_FEW = 6  # A constraint on more variables than this is slow, and waits for the others.
_DONE_IN_ONE_RUN = (propagators.exactly_one, propagators.maps)  # If no variable stands twice.


class Posted(NamedTuple):
    """A constraint: `make(slots, *parameters)` is its propagator."""

    make: Maker
    slots: Slots
    parameters: tuple[Any, ...]


class Disequality(NamedTuple):
    """A `dif` that is not yet about integers alone. Binding any of `watched` may decide it."""

    left: Term
    right: Term
    watched: Sequence[Unknown]


class Store:
    """States share stores, so one is changed only between being made and being put in a state."""

    def __init__(self, state: State) -> None:
        """A copy of the store of `state`, with a copy of its bindings to add to."""
        self.bindings = dict(bindings_of(state))
        self.observer: Observer | None = self.bindings.get(OBSERVER)
        self.agenda = 0  # The constraints that have yet to run.
        self.unposted: list[tuple[Maker, Sequence[Term], tuple[Any, ...]]] = []
        old = store_of(state)
        self.slots: dict[Term, int] = old.slots.copy() if old else {}  # Of unbound variables.
        self.constants: dict[int, int] = old.constants.copy() if old else {}  # Their slots.
        self.domains: Domains = old.domains.copy() if old else []
        self.watchers: list[int] = old.watchers.copy() if old else []  # The constraints on a slot.
        self.constraints: list[Posted] = old.constraints.copy() if old else []
        self.propagators: list[Propagator] = old.propagators.copy() if old else []
        self.quick: int = old.quick if old else 0  # The constraints that run before the others.
        self.repeating: int = old.repeating if old else 0  # Those that their own changes wake.
        self.disequalities: list[Disequality] = old.disequalities.copy() if old else []

    def after(self, change: Callable[..., object], *arguments: object) -> dict[Term, Term] | None:
        """Make a change, and hand over the bindings. None if it contradicts the constraints."""
        try:
            change(self, *arguments)
            self.settle()
        except Contradiction:
            return None
        bindings, self.bindings = self.bindings, {}
        return bindings

    def unknown(self, variable: Term) -> Unknown:
        """The `Unknown` of an unbound variable, which is bound to a new one if it has none."""
        if type(variable) is Unknown:
            return variable
        self.bindings[variable] = new = Unknown(variable=variable)
        return new

    def slot(self, term: Term) -> int:
        """The slot of a variable or an integer. A variable bound to anything else contradicts."""
        value = term if type(term) is int else walk(term, self.bindings)
        if type(value) is Unknown and value in self.slots:
            return self.slots[value]
        if is_integer(value):
            if (value := int(value)) not in self.constants:
                self.constants[value] = self._new_slot(between(value, value))
            return self.constants[value]
        if is_variable(value):
            if (value := self.unknown(value)) not in self.slots:
                self.slots[value] = self._new_slot(EVERY_INTEGER)
            return self.slots[value]
        if value is term:
            raise WrongType(f"an integer or a variable is needed, not {quoted(term)}")
        raise Contradiction

    def slots_of(self, terms: Iterable[Term]) -> list[int]:
        slots = self.slots
        return [slots[x] if type(x) is Unknown and x in slots else self.slot(x) for x in terms]

    def _new_slot(self, domain: Domain) -> int:
        self.domains.append(domain)
        self.watchers.append(0)
        return len(self.watchers) - 1

    def confine(self, terms: Iterable[Term], allowed: Domain) -> None:
        slots = self.slots
        for term in terms:
            if type(term) is not Unknown or term in self.bindings or not allowed:
                self.narrow(self.slot(term), allowed)
            elif term in slots:
                self.narrow(slots[term], allowed)
            else:
                slots[term] = self._new_slot(allowed)

    def narrow(self, slot: int, allowed: Domain) -> None:
        old = self.domains[slot]
        if not (new := allowed if old is EVERY_INTEGER else old & allowed):
            raise Contradiction
        if new != old:
            self.domains[slot] = new
            self.agenda |= self.watchers[slot]

    def equate(self, x: Term, y: Term) -> None:
        """Make two integers the same."""
        gone, kept = self.slot(y), self.slot(x)
        self.narrow(kept, self.domains[gone])
        self.narrow(gone, self.domains[kept])
        if gone == kept or self.domains[kept].bit_count() == 1:
            return
        x, y = walk(x, self.bindings), walk(y, self.bindings)
        self.bindings[y] = x
        del self.slots[y]
        for index in members(self.watchers[gone]):
            make, slots, parameters = self.constraints[index]
            self._put(index, make, [kept if slot == gone else slot for slot in slots], parameters)

    def bind(self, x: Unknown, value: Term) -> None:
        if x not in self.slots:
            self.bindings[x] = value
        elif is_integer(value) or is_variable(value):
            self.equate(x, value)
        else:
            raise Contradiction

    def post(self, make: Maker, terms: Sequence[Term], *parameters: object) -> None:
        """Add a constraint. It gets its slots last, by when most merging of slots is over."""
        self.unposted.append((make, terms, parameters))

    def _put(self, index: int, make: Maker, slots: Slots, parameters: tuple[Any, ...]) -> None:
        self.constraints[index : index + 1] = [Posted(make, slots, parameters)]
        self.propagators[index : index + 1] = [make(slots, *parameters)]
        bit, watchers = 1 << index, self.watchers
        for slot in slots:
            watchers[slot] |= bit
        self.agenda |= bit
        if len(slots) <= _FEW:
            self.quick |= bit
        if make not in _DONE_IN_ONE_RUN or len(set(slots)) < len(slots):
            self.repeating |= bit

    def keep_apart(self, left: Term, right: Term) -> None:
        """Add a `dif`. Once it is about integers alone it becomes a constraint, and prunes."""
        if (pairs := unifier(left, right, self.bindings)) is None:
            return
        if not pairs:
            raise Contradiction
        terms = [term for pair in pairs.items() for term in pair]
        if all(is_integer(x) or (type(x) is Unknown and x in self.slots) for x in terms):
            self.post(propagators.some_pair_differs, terms)
        elif all(is_integer(y) or is_variable(y) for x, y in pairs.items() if x in self.slots):
            watched = [self.unknown(walk(x, self.bindings)) for x in terms if is_variable(x)]
            self.disequalities.append(Disequality(left, right, watched))

    def propagate(self, domains: Domains, agenda: int) -> int | None:
        """Run the constraints on `agenda`, and those that they wake, narrowing `domains` in place.

        Return the place of the constraint that failed, or None if none did.
        """
        watchers, quick, repeating = self.watchers, self.quick, self.repeating
        run = self.propagators
        crept: set[int] = set()
        turn = 0  # Those that run in this round. One that is woken again waits for the next.
        while agenda:
            turn = turn or agenda & quick or agenda & -agenda
            index = turn.bit_length() - 1
            bit = 1 << index
            turn ^= bit
            agenda ^= bit
            try:
                for slot, allowed in run[index](domains):
                    old = domains[slot]
                    if (new := old & allowed) != old:
                        if not new:
                            return index
                        domains[slot] = new
                        if type(new) is int or self._wakes_others(slot, old, new, crept):
                            agenda |= watchers[slot]
            except Contradiction:
                return index
            if agenda & bit and not repeating & bit:
                agenda ^= bit
        return None

    def _wakes_others(self, slot: int, old: Domain, new: Domain, crept: set[int]) -> bool:
        """An endless domain that only creeps wakes them once, or x < y < x would run for ever."""
        if self.observer:
            self.observer("work", None, 0)
        old_ends, new_ends = ([abs(end) == INFINITY for end in ends(d)] for d in (old, new))
        if any(new_ends) and new_ends == old_ends:
            if slot in crept:
                return False
            crept.add(slot)
        return True

    def settle(self) -> None:
        """Propagate, bind each variable that has one value left, and look again at each `dif`."""
        slots, domains, bindings = self.slots, self.domains, self.bindings
        while True:
            for make, terms, parameters in self.unposted:
                self._put(len(self.constraints), make, self.slots_of(terms), parameters)
            if self.propagate(domains, self.agenda) is not None:
                raise Contradiction
            self.unposted, self.agenda = [], 0
            for x in [x for x, slot in slots.items() if domains[slot].bit_count() == 1]:
                bindings[x] = least(domains[slots.pop(x)])
            waiting, self.disequalities = self.disequalities, []
            for dif in waiting:
                if any(x in bindings or x in slots for x in dif.watched):
                    self.keep_apart(dif.left, dif.right)
                else:
                    self.disequalities.append(dif)
            if not self.unposted:
                return


def store_of(state: State) -> Store | None:
    """The newest store of a state. One that unification has outdated is bound to the next."""
    bindings = bindings_of(state)
    store: Store | None = bindings.get(STORE)
    while store in bindings:
        store = bindings[store]
    return store


def changed(state: Any, change: Callable[..., object], *arguments: object) -> State | None:
    """A new state, after `change(store, *arguments)`. None if that contradicts the constraints."""
    store = Store(state)
    if (bindings := store.after(change, *arguments)) is None:
        return None
    outdated = bindings.pop(STORE, None)
    while outdated:
        outdated = bindings.pop(outdated, None)
    if store.slots or store.disequalities:
        bindings[STORE] = store
    if type(state) is not ConstrainedState:
        return bindings
    checked = state.post_unify_checks(bindings, None, None)  # By `neq` and `typeo`.
    return None if checked is False else checked


def _unify_unknown(left: Term, right: Term, bindings: State) -> Term:
    """Bind an `Unknown`, and wake its constraints.

    This only adds keys, since `Relation` lays the old state over the new one when it has unified.
    """
    x, value = walk(left, bindings), walk(right, bindings)
    if type(x) is not Unknown:
        x, value = value, x
    if x is value:
        return bindings
    if type(x) is not Unknown:
        return _unify(x, value, bindings)
    old = store_of(bindings)
    if type(value) is not Unknown and is_variable(value):
        return {**bindings, value: x}
    if old is None:
        return {**bindings, x: value}
    new = (store := Store(bindings)).after(Store.bind, x, value)
    return False if new is None else new | {old: store}


_unify.add((Unknown, (object, Unknown), Mapping), _unify_unknown)
_unify.add((object, Unknown, Mapping), _unify_unknown)
_unify.add((Unknown, Var, Mapping), _unify_Var_object)
_unify.add((Var, Unknown, Mapping), _unify_Var_object)
