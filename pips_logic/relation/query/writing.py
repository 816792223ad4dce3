"""Answers and choices, in Prolog's syntax and as JSON."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from pips_logic import fd
from pips_logic.core.model import domino_name
from pips_logic.fd import domains, propagators
from pips_logic.fd.store import Store, store_of
from pips_logic.formats.prolog_syntax import atom
from pips_logic.relation.table import FACES, NOTHING
from pips_logic.relation.terms import State, Term, is_open, items_and_tail, resolved
from pips_logic.rules import KINDS


class Answer(NamedTuple):
    lines: list[str]  # Each binding, and the constraints on the variables that are still open.
    fields: dict[str, object]

    def __str__(self) -> str:
        return ",\n".join(self.lines) or "true"


def answer_in(state: State, variables: Mapping[str, Term]) -> Answer:
    values = {name: resolved(x, state) for name, x in variables.items()}
    numbers = count(1)
    names: dict[Term, str] = defaultdict(lambda: f"_{next(numbers)}")
    for name, value in values.items():
        if items_and_tail(value) == ([], value) and is_open(value):
            names.setdefault(value, name)
    texts = {name: _text(value, names) for name, value in values.items()}
    lines = [f"{name} = {text}" for name, text in texts.items() if text != name]
    if store := store_of(state):
        lines += _still_to_hold(store, names)
    return Answer(lines, {name: _json(value, names) for name, value in values.items()})


def _still_to_hold(store: Store, names: Mapping[Term, str]) -> list[str]:
    """An answer holds only if these do: `X #< Y, Y #< X` has no values, though nothing fails."""
    lines = []
    variables: dict[int, Term] = {}
    for x in [x for x in names if x in store]:
        if (first := variables.setdefault(store.slots[x], x)) is not x:
            lines.append(f"{names[x]} #= {names[first]}")

    def text(slot: int) -> str:
        if domains.size(domain := store.domains[slot]) == 1:
            return str(domains.least(domain))
        return names[variables.setdefault(slot, fd.Unknown())]

    for posted in store.constraints:
        if sum(domains.size(store.domains[slot]) > 1 for slot in posted.slots) > 1:
            *others, last = map(text, posted.slots)
            if posted.make is propagators.total:
                lines.append(f"sum([{','.join(others)}], #=, {last})")
            elif posted.make is propagators.less:
                lines.append(f"{others[0]} #< {last}")
            elif len(others) == 1:
                lines.append(f"{others[0]} #\\= {last}")
            else:
                lines.append(f"all_different([{','.join(others)},{last}])")
    ranges = [
        f"{names[x]} in {domains.describe(store.domains[slot])}"
        for slot, x in variables.items()
        if store.domains[slot] != domains.EVERY_INTEGER
    ]
    return ranges + lines


def choice_text(x: Term, value: int, is_taken: bool) -> str:
    """What labelling has decided about a variable."""
    match x.token if isinstance(x, fd.Unknown) else None:
        case [cell]:
            return f"{_text(cell, {})} {'shows' if is_taken else 'does not show'} {value}"
        case [first, second]:
            where = f"on {_text((first, second), {})}"
            if value == NOTHING:
                return f"{'no' if is_taken else 'some'} domino lies {where}"
            return f"{domino_name(FACES[value])} {'lies' if is_taken else 'does not lie'} {where}"
    relation = "=" if is_taken else "#\\="
    return f"{x.token} {relation} {value}"


def _text(term: Term, names: Mapping[Term, str]) -> str:
    if term is None or isinstance(term, int):
        return "nil" if term is None else str(term)
    if isinstance(term, str):
        return term if re.fullmatch(r"[a-z]\w*", term, re.ASCII) else atom(term)
    items, tail = items_and_tail(term)
    if tail is term:
        return names[term]
    parts = [_text(item, names) for item in items]
    if tail is None and len(items) == 3 and items[0] in KINDS and not isinstance(items[2], str):
        return f"region({','.join(parts)})"
    return f"[{','.join(parts)}{'' if tail is None else '|' + _text(tail, names)}]"


def _json(term: Term, names: Mapping[Term, str]) -> object:
    """JSON has no variables or partial lists, so those are given as text."""
    if type(term) is tuple:
        return [_json(item, names) for item in term]
    return term if term is None or isinstance(term, int | str) else _text(term, names)
