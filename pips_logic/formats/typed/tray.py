"""Lines that list dominoes: "0-4 2-4", "[0|4], [2|4]", "(0, 4) (2, 4)", "04 24", "0 4 2 4"."""

import re
from collections.abc import Sequence

from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import place
from pips_logic.formats.lines import LOOKALIKE_DIGITS, Line
from pips_logic.formats.typed.asides import without_asides
from pips_logic.model import Domino
from pips_logic.rules import PIPS
from pips_logic.wording import quoted

_JOINERS = {"-", "--", "|", "/", ":", "×", "_", "+", "*", "\\"}
_NOT_OF_A_TRAY = re.compile(r"[^-\d\s|/:×_+*\\.,;&()\[\]{}]")


def looks_like_dominoes(text: str) -> bool:
    """Whether a line is made of digits and punctuation, and is neither a date nor a rule."""
    text = _plain(text)
    return (
        any(map(str.isdigit, text))
        and not _NOT_OF_A_TRAY.search(text)
        and not re.search(r"\d{4}|^\d+: |^\d\d?([./])\d\d(\1\d\d)?$", text)
    )


def are_dominoes(text: str) -> bool:
    try:
        return bool(_dominoes(text))
    except PuzzleError:
        return False


def read_tray(lines: Sequence[Line]) -> list[Domino]:
    _refuse_upright_dominoes(lines)
    tray = []
    for line in lines:
        with place(f"line {line.number}"):
            tray += _dominoes(line.text)
    return tray


def _plain(text: str) -> str:
    text = re.sub(r"^\s*(?:[-*+.]|\d+[.)])\s+(?=\W*\d\D*\d)", "", text.lower())
    if "][" in text:
        text = re.sub(r"\[(\d)\]\[(\d)\]", r"[\1|\2]", text)
    if re.search("[a-z]", text):
        text = without_asides(text)
        if re.search(r"\d[-|/]\d", text):  # Alone, "O-4" would be the rule of region O.
            slip = r"\b[\doil][-|/][\doil]\b"
            text = re.sub(slip, lambda found: found[0].translate(LOOKALIKE_DIGITS), text)
            copies = r"(\d[-|/]\d) ?\(?x ?([1-9])\b\)?(?![-|/])"
            text = re.sub(copies, lambda found: " ".join([found[1]] * int(found[2])), text)
        text = re.sub(r"(?<=\d) ?x ?(?=\d)", "×", text)
        text = re.sub(r"\bblank\b", "0", re.sub(r"\band\b", "&", text))
        text = re.sub(r"\bdouble[ -](\d+)", r"\1-\1", text)
    return text.strip(" \t,;|.")


def _dominoes(text: str) -> list[Domino]:
    text = _plain(text)
    if odd := _NOT_OF_A_TRAY.search(text):
        raise _not_a_domino(text, odd.start())
    numbers = list(re.finditer(r"\d+", text))
    if len(numbers) == 1 and len(numbers[0][0]) % 2 == 0:
        numbers = list(re.finditer(r"\d\d", text))
    # What stands before each number, and after the last.
    edges = [0, *(edge for number in numbers for edge in number.span()), len(text)]
    between = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    # Where nothing but spaces and commas part the numbers, halves pair up in their order.
    in_order = all(len(number[0]) == 1 for number in numbers) and _is_regular(between[1:-1])

    tray, index = [], 0
    while index < len(numbers):
        first = numbers[index]
        is_joined = index + 1 < len(numbers) and between[index + 1].strip() in _JOINERS
        if len(first[0]) == 2 and not (is_joined and _is_joined_for_certain(numbers, index)):
            halves, index = list(first[0]), index + 1
        elif index + 1 < len(numbers) and (is_joined or in_order):
            halves, index = [first[0], numbers[index + 1][0]], index + 2
        else:
            raise _not_a_domino(text, first.start())
        if re.search(r"(?:^|\W)-$", text[: first.start()]) or _runs_on(text, numbers[index - 1]):
            raise _not_a_domino(text, first.start())
        if not all(len(half) == 1 and int(half) in PIPS for half in halves):
            typed = text[first.start() : numbers[index - 1].end()]
            raise PuzzleError(f"{quoted(typed)} is not a domino: pips run from 0 to 6")
        tray.append((int(halves[0]), int(halves[1])))
    return tray


def _is_regular(separators: list[str]) -> bool:
    """Whether the punctuation agrees with pairing the numbers in their order."""
    inside = {separator.strip() for separator in separators[::2]}
    outside = {separator.strip() for separator in separators[1::2]}
    if any(set(separator) & set("()[]{}") for separator in inside):
        return False
    if inside == {""}:
        return not any(separator in _JOINERS for separator in separators[1::2])
    return len(inside) == 1 or (len(inside - _JOINERS) <= 1 and not outside & _JOINERS)


def _is_joined_for_certain(numbers: list[re.Match[str]], index: int) -> bool:
    """ "10-2" and "10-12" are bad dominoes, but "04|24|01" is three good ones."""
    first, second = numbers[index : index + 2]
    return len(second[0]) != 2 or first.string[first.end() : second.start()] == "-"


def _runs_on(text: str, last: re.Match[str]) -> bool:
    """Whether a dash ties a domino's last half to yet another number, as in "2-4-0 1"."""
    return bool(re.match(r"-\d", text[last.end() : last.end() + 2]))


def _not_a_domino(text: str, offset: int) -> PuzzleError:
    word = next(word for word in re.finditer(r"\S+", text) if word.end() > offset)
    return PuzzleError(
        f"{quoted(word[0].strip(',;'))} is not a domino; write each as its two halves, like 0-4"
    )


def _refuse_upright_dominoes(lines: Sequence[Line]) -> None:
    """Two even rows of lone digits may be dominoes side by side, or dominoes standing up."""
    rows = [re.split(r"[\s,;|]+", _plain(line.text)) for line in lines]
    if len(rows) == 2 and len(rows[0]) == len(rows[1]) > 2:
        separators = set(re.findall(r"\D+", _plain(lines[0].text)))
        if len(separators) == 1 and all(len(half) == 1 for row in rows for half in row):
            raise lines[0].error(
                "these halves may pair up along the line, or with those on the next; "
                "write each domino like 0-4"
            )
