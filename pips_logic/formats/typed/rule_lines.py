"""Lines that give regions their rules: "A: <3", "B =", "C=4, D != E>8", "F, G: any", "4 for H"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pips_logic.errors import PuzzleError
from pips_logic.formats.lines import LOOKALIKE_DIGITS
from pips_logic.formats.typed.asides import without_asides
from pips_logic.formats.typed.rule_phrases import Rule, is_vocabulary, meaning
from pips_logic.limits import MAX_DOMINOES
from pips_logic.wording import quoted

_LONGEST_STATEMENT = 80
_NAMES = re.compile(
    r"""(?ix) (?:the\ )? (?:(?:region|area|zone|cage|group|rule(?:\ for)?)\ +|sum(?=\())? [(\[]?
    ( [^\W\d_] (?: (?:\ *[,&]\ *|\ and\ |\ ) [^\W\d_] ){1,30} (?=\ *:)  # several, before a colon
    | [^\W_]{1,3} (?=\ *:)
    | [^\W\d_]{1,3} (?![^\W\d_])
    | (?:0|[1-9]\d{0,2}) (?!\d)
    ) [)\]]? (?:\ region\b)?"""
)
_BREAK = re.compile(r"[\s,;|]+(?:(?:and|/) +)?")
_PUNCTUATION = re.compile(r" *(?::=(?= *[^\s=/])|[:,;|\t.])[\s,;|]*")
# These part a name from its rule too, but each could also be the start of the rule.
_DOUBTFUL_SEPARATORS = ("->", "=>", "→", "-", "=")


class Statement(NamedTuple):
    name: str
    phrase: str  # All that follows the name.


def statements(text: str) -> list[Statement]:
    """The statements that make up the whole of a line, if it can be cut into them in one way."""
    for form in _forms(text):
        ways = _cuts(form).get(len(form), [])
        if len(ways) == 1:
            return ways[0]
    return _rule_first(form)


def _rule_first(text: str) -> list[Statement]:
    """The statement in "<3: A", "4 for region C" or "all equal - B"."""
    if len(text) > _LONGEST_STATEMENT or not text[-1:].isalpha() or text[-2:].isalpha():
        return []
    found = re.fullmatch(
        r"(?i)([^*.].*?)(?: *[:\t,;] *| +(?:(?:->?|→|for|in|on) +)?)(?:region )?([a-z])", text
    )
    is_rule = found and found[1].strip("-_ ") and meaning(found[1])
    return [Statement(found[2], f": {found[1]}")] if found and is_rule else []


def first_unreadable(text: str) -> Statement | None:
    """In a line that is not all statements, the name and the phrase at which it goes wrong."""
    form = _forms(text)[-1]
    for start in sorted(_cuts(form), reverse=True):
        names = _names_at(form, start)
        # After a statement, a short word is more likely the rest of its phrase than a new name.
        if names and (start == 0 or len(names[1]) == 1 or form.startswith(":", names.end())):
            return Statement(names[1], form[names.end() :])
    return None


def rule_of(statement: Statement, others: Sequence[Statement]) -> Rule:
    """What a statement means. "A=<3" and "E->8" are settled by how the others are written."""
    rules = _readings(statement.phrase)
    if re.match(r" *(?:(?:=<|=>) *|->)\d", statement.phrase):
        rules = {
            separator: rule
            for separator, rule in rules.items()
            if separator and all(_is_parted_by(separator, other.phrase) for other in others)
        }
    elif "->" in rules:
        return rules["->"]
    if len(set(rules.values())) != 1:
        raise PuzzleError(
            f"{quoted(statement.name + statement.phrase)} can be read in more than one way; "
            f"put a colon before the rule, as in {statement.name}: <3 or {statement.name}: >=8"
        )
    return next(iter(rules.values()))


def bare(phrase: str) -> str:
    """A phrase without the punctuation that parts it from its name."""
    punctuation = _PUNCTUATION.match(phrase)
    return phrase[punctuation.end() if punctuation else 0 :].strip()


def _forms(text: str) -> list[str]:
    """The line without emphasis and table borders, and then without its bullet if it has one."""
    form = without_asides(text.replace("**", "").strip(" \t,;|{}").removesuffix("."))
    digits = form.translate(LOOKALIKE_DIGITS)
    if digits != form and (number := re.search(r"[A-Za-z] *: *[<>]? *([\dOolI]{1,2})$", form)):
        form = form[: number.start(1)] + digits[number.start(1) :]
    bullet = re.match(r"(?:[-*+.]|\(?\d+[.)]) +(?=[^\W\d_]|[<>=!≠]|\d+:? [^\W\d_])", form)
    return [form, form[bullet.end() :]] if bullet else [form]


def _cuts(text: str) -> dict[int, list[list[Statement]]]:
    """For each offset that statements reach from the start, up to two ways to get there."""
    reached: dict[int, list[list[Statement]]] = {0: [[]]}
    pending = {0}
    while pending:
        pending.remove(start := min(pending))
        names = _names_at(text, start)
        if not names or len(reached[start][0]) > 2 * MAX_DOMINOES:
            continue
        breaks = _BREAK.finditer(text, names.end(), names.end() + _LONGEST_STATEMENT)
        ends = [found.span() for found in breaks]
        if len(text) - names.end() <= _LONGEST_STATEMENT:
            ends.append((len(text), len(text)))
        for end, following in ends:
            phrase = text[names.end() : end]
            if _readings(phrase):
                new = [Statement(name, phrase) for name in re.split(r" and |[ ,&]+", names[1])]
                ways = reached.get(following, []) + [way + new for way in reached[start]]
                reached[following] = ways[:2]
                pending.add(following)
    return reached


def _names_at(text: str, start: int) -> re.Match[str] | None:
    names = _NAMES.match(text, start)
    if names and names[1].isalpha() and len(names[1]) > 1 and is_vocabulary(names[1]):
        # A word such as "sum" is a name only in front of a colon, and in capitals.
        return names if names[1].isupper() and text.startswith(":", names.end()) else None
    return names


def _readings(phrase: str) -> dict[str, Rule]:
    """What the phrase means with each separator that it could start with, or with none."""
    if not phrase.strip("*-._"):
        return {}  # "A*" and "A.-" are rows of a grid.
    phrases = {"": bare(phrase)}
    if not _PUNCTUATION.match(phrase):
        phrases |= {
            separator: phrases[""].removeprefix(separator)
            for separator in _DOUBTFUL_SEPARATORS
            if phrases[""].startswith(separator)
        }
    return {separator: rule for separator, rest in phrases.items() if (rule := meaning(rest))}


def _is_parted_by(separator: str, phrase: str) -> bool:
    return phrase.strip() == separator or separator in _readings(phrase)
