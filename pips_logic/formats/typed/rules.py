"""Lines that give regions their rules: "A: <3", "B =", "C=4, D != E>8", "F, G: any", "4 for H"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pips_logic.core.limits import MAX_DOMINOES
from pips_logic.formats.spellings import (
    LOOKALIKE_DIGITS,
    Rule,
    is_rule_word,
    meaning,
    without_notes,
)

_LONGEST_PHRASE = 80
_NAMES = re.compile(
    r"""(?ix) (?:the\ )? (?:(?:region|area|zone|cage|group|rule(?:\ for)?)\ +|sum(?=\())? [(\[]?
    ( [^\W\d_] (?: (?:\ *[,&]\ *|\ and\ |\ ) [^\W\d_] ){1,30} (?=\ *:)  # several, before a colon
    | [^\W_]{1,3} (?=\ *:)
    | [^\W\d_]{1,3} (?![^\W\d_])
    | (?:0|[1-9]\d{0,2}) (?!\d)
    ) [)\]]? (?:\ region\b)?"""
)
_RULE_FIRST = r"(?i)([^*.?].*?)(?: *[:\t,;] *| +(?:(?:->?|→|for|in|on) +)?)(?:region )?([a-z])"
_BREAK = re.compile(r"[\s,;|]+(?:(?:and|/) +)?|$")
_PUNCTUATION = re.compile(r"^ *(?::=(?= *[^\s=/])|[:,;|\t.])[\s,;|]*")
# These part a name from its rule too, but each could also be the start of the rule.
_DOUBTFUL_SEPARATORS = ("->", "=>", "→", "-", "=")


class Statement(NamedTuple):
    name: str
    phrase: str  # All that follows the name.

    @property
    def bare_phrase(self) -> str:
        return _PUNCTUATION.sub("", self.phrase).strip()


def statements(text: str) -> tuple[Statement, ...]:
    """The statements that make up the whole of a line, if it can be cut into them in one way."""
    for form in _forms(text):
        if len(ways := _cuts(form).get(len(form), [])) == 1:
            return ways[0]
    may_end_in_name = len(form) <= _LONGEST_PHRASE and form[-1:].isalpha()
    found = may_end_in_name and not form[-2:].isalpha() and re.fullmatch(_RULE_FIRST, form)
    if found and found[1].strip("-_ ") and meaning(found[1]):
        return (Statement(found[2], f": {found[1]}"),)
    return ()


def first_unreadable(text: str) -> Statement | None:
    """In a line that is not all statements, the name and the phrase at which it goes wrong."""
    form = _forms(text)[-1]
    for start in sorted(_cuts(form), reverse=True):
        names = _names_at(form, start)
        # After a statement, a short word is more likely the rest of its phrase than a new name.
        if names and (start == 0 or len(names[1]) == 1 or form.startswith(":", names.end())):
            return Statement(names[1], form[names.end() :])
    return None


def rule_of(statement: Statement, others: Sequence[Statement]) -> Rule | None:
    """What a statement means, unless that is unclear. The others settle "A=<3" and "E->8"."""
    rules = _meanings(statement.phrase)
    if re.match(r" *(?:(?:=<|=>) *|->)\d", statement.phrase):
        rules = {
            mark: rule
            for mark, rule in rules.items()
            if mark and all(o.phrase.strip() == mark or mark in _meanings(o.phrase) for o in others)
        }
    elif "->" in rules or rules.get("=") == (None, None):
        return rules.get("->") or rules["="]
    return next(iter(rules.values())) if len(set(rules.values())) == 1 else None


def _forms(text: str) -> list[str]:
    """The line without emphasis, notes and borders, and then without its bullet if it has one."""
    text = re.sub(r"(?<!\d)\*\*|\*\*(?!\d)", "", text)
    form = without_notes(text.strip(" \t,;|{}").removesuffix("."))
    digits = form.translate(LOOKALIKE_DIGITS)
    if digits != form and (number := re.search(r"[A-Za-z] *: *[<>]? *([\dOolI]{1,2})$", form)):
        form = form[: number.start(1)] + digits[number.start(1) :]
    bullet = re.match(r"(?:[-*+.]|\(?\d+[.)]) +(?=[^\W\d_]|[<>=!≠]|\d+:? [^\W\d_])", form)
    return [form, form[bullet.end() :]] if bullet else [form]


def _cuts(text: str) -> dict[int, list[tuple[Statement, ...]]]:
    """For each offset that statements reach from the start, up to two ways to get there."""
    reached: dict[int, list[tuple[Statement, ...]]] = {0: [()]}
    for start in range(len(text)):
        names = start in reached and _names_at(text, start)
        if not names or len(reached[start][0]) > 2 * MAX_DOMINOES:
            continue
        for gap in _BREAK.finditer(text, names.end()):
            phrase = text[names.end() : gap.start()]
            if len(phrase) > _LONGEST_PHRASE:
                break
            if _meanings(phrase):
                new = [Statement(name, phrase) for name in re.split(r" and |[ ,&]+", names[1])]
                ways = [*reached.get(gap.end(), []), *((*way, *new) for way in reached[start])]
                reached[gap.end()] = ways[:2]
    return reached


def _names_at(text: str, start: int) -> re.Match[str] | None:
    names = _NAMES.match(text, start)
    if names and len(names[1]) > 1 and is_rule_word(names[1]):
        # A word such as "sum" is a name only in front of a colon, and in capitals.
        return names if names[1].isupper() and text.startswith(":", names.end()) else None
    return names


def _meanings(phrase: str) -> dict[str, Rule]:
    """What the phrase means with each separator that it could start with, or with none."""
    if not phrase.strip("*?-._"):
        return {}  # "A*" and "A.-" are rows of a grid.
    bare = Statement("", phrase).bare_phrase
    marks = [""] if _PUNCTUATION.match(phrase) else ["", *_DOUBTFUL_SEPARATORS]
    phrases = {mark: bare.removeprefix(mark) for mark in marks if bare.startswith(mark)}
    return {mark: rule for mark, rest in phrases.items() if (rule := meaning(rest))}
