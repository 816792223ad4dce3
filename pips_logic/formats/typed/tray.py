"""Lines that list dominoes: "0-4 2-4", "[0|4], [2|4]", "(0, 4) (2, 4)", "04 24", "0 4 2 4"."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pips_logic.core.wording import quoted
from pips_logic.formats.draft import DraftDomino
from pips_logic.formats.lines import MAY_BE_A_CORRECTION
from pips_logic.formats.spellings import HALF_JOINERS, LOOKALIKE_DIGITS, without_notes
from pips_logic.rules import PIPS

_NOT_OF_A_TRAY = re.compile(r"[^-\d?\s|/:×_+*\\.,;&()\[\]{}]")


def looks_like_dominoes(text: str) -> bool:
    """Whether a line is made of halves and punctuation, and is neither a date nor a rule."""
    text = _plain(text)
    # A ? is also a cell of the grid, so it counts as a half only where it is joined to another.
    half = r"[\d?] ?[-|/] ?\?|\?[-|/]\d|\([\d?], ?[\d?]\)" if "?" in text else r"\d"
    is_date_or_rule = r"\d{4}|^\d+: |^\d\d?([./])\d\d(\1\d\d)?$"
    is_other = _NOT_OF_A_TRAY.search(text) or re.search(is_date_or_rule, text)
    return bool(re.search(half, text)) and not is_other


def are_dominoes(text: str) -> bool:
    found = list(dominoes_in(text))
    return bool(found) and not any(isinstance(item, str) for item in found)


def dominoes_in(text: str) -> Iterator[DraftDomino | str]:
    """Each domino of a line or, in the place of one that cannot be read, what is wrong."""
    text = _plain(text)
    if odd := _NOT_OF_A_TRAY.search(text):
        note = re.search(r"\([^()]*[a-z]{2}[^()]*\)", text)
        yield f"{quoted(note[0])} {MAY_BE_A_CORRECTION}" if note else _no_domino(text, odd.start())
    numbers = list(re.finditer(r"[\d?]+", text))
    if len(numbers) == 1 and len(numbers[0][0]) % 2 == 0:
        numbers = list(re.finditer(r"[\d?]{2}", text))
    between = [text[a.end() : b.start()] for a, b in pairwise(numbers)]
    # Where nothing but spaces and commas part the numbers, halves pair up in their order.
    in_order = all(len(number[0]) == 1 for number in numbers) and _is_regular(between)
    index = 0
    while index < len(numbers):
        first, *rest = numbers[index : index + 2]
        is_joined = bool(rest) and between[index].strip() in HALF_JOINERS
        # "10-2" and "10-12" are bad dominoes, but "04|24|01" is three good ones.
        is_half = is_joined and (len(rest[0][0]) != 2 or between[index] == "-")
        if len(first[0]) == 2 and not is_half:
            halves, index = list(first[0]), index + 1
        elif rest and (is_joined or in_order):
            halves, index = [first[0], rest[0][0]], index + 2
        else:
            halves, index = [], index + 1
        start, end = first.start(), numbers[index - 1].end()
        # A dash may make the first half negative, or tie the second to a third, as in "2-4-0 1".
        is_tied = re.search(r"(?:^|\W)-$", text[max(start - 2, 0) : start])
        if not halves or is_tied or re.match(r"-[\d?]", text[end : end + 2]):
            yield _no_domino(text, start)
        elif all(half == "?" or (len(half) == 1 and int(half) in PIPS) for half in halves):
            a, b = (None if half == "?" else int(half) for half in halves)
            yield a, b
        else:
            yield f"{quoted(text[start:end])} is not a domino: pips run from 0 to 6"


def may_stand_upright(texts: Sequence[str]) -> bool:
    """Two even rows of lone digits may be dominoes side by side, or dominoes standing up."""
    rows = [re.split(r"[\s,;|]+", _plain(text)) for text in texts]
    if not (len(rows) == 2 and len(rows[0]) == len(rows[1]) > 2):
        return False
    separators = set(re.findall(r"\D+", _plain(texts[0])))
    return len(separators) == 1 and all(len(half) == 1 for row in rows for half in row)


def _plain(text: str) -> str:
    """The line less its bullet, with "[1][2]", "blank", "l-O", "1-2 x2" and "double 6" redone."""
    text = re.sub(r"^\s*(?:[-*+.]|\d+[.)])\s+(?=\W*\d\D*\d|[\d?][-|/][\d?])", "", text.lower())
    if "][" in text:
        text = re.sub(r"\[([\d?])\]\[([\d?])\]", r"[\1|\2]", text)
    if re.search("[a-z]", text):
        text = re.sub(r"\bblank\b", "0", re.sub(r"\band\b", "&", without_notes(text)))
        if re.search(r"\d[-|/]\d", text):  # Alone, "O-4" would be the rule of region O.
            slip = r"\b[\doil][-|/][\doil]\b"
            text = re.sub(slip, lambda found: found[0].translate(LOOKALIKE_DIGITS), text)
        copies = r"([\d?][-|/][\d?]) ?\(?x ?([1-9])\b\)?(?![-|/])"
        text = re.sub(copies, lambda found: " ".join([found[1]] * int(found[2])), text)
        text = re.sub(r"\bdouble[ -](\d+)", r"\1-\1", re.sub(r"(?<=\d) ?x ?(?=\d)", "×", text))
    return text.strip(" \t,;|.")


def _is_regular(separators: list[str]) -> bool:
    """Whether the punctuation agrees with pairing the numbers in their order."""
    inside = {separator.strip() for separator in separators[::2]}
    outside = {separator.strip() for separator in separators[1::2]}
    if any(set(separator) & set("()[]{}") for separator in inside):
        return False
    if inside == {""}:
        return not any(separator in HALF_JOINERS for separator in separators[1::2])
    return len(inside) == 1 or (len(inside - HALF_JOINERS) <= 1 and not outside & HALF_JOINERS)


def _no_domino(text: str, offset: int) -> str:
    word = text[text.rfind(" ", 0, offset) + 1 :].split(maxsplit=1)[0].strip(",;")
    return f"{quoted(word)} is not a domino; write each as its two halves, like 0-4"
