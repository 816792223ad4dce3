"""Answers and choices, in Prolog's syntax and as JSON."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from pips_logic import fd
from pips_logic.fd.store import store_of
from pips_logic.formats.prolog_syntax import atom
from pips_logic.model import domino_name
from pips_logic.relational.table import FACES, NOTHING
from pips_logic.relational.terms import State, Term, is_open, items_and_tail, resolved
from pips_logic.rules import KINDS


class Answer(NamedTuple):
    lines: list[str]  # Each binding, and the range of each variable that is still open.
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
        lines += [f"{name} {store.constraints_str(x)}" for x, name in names.items() if x in store]
    return Answer(lines, {name: _json(value, names) for name, value in values.items()})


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
