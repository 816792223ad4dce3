"""The lines of typed text, without comments and without what word processors do to signs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pips_logic.errors import PuzzleError

MAX_LINE_LENGTH = 20_000
LOOKALIKE_DIGITS = str.maketrans("OoIil", "00111")

_FIRST_FLAT_TILE, _FIRST_UPRIGHT_TILE = 0x1F031, 0x1F063
_PLAIN_SIGNS = {
    **dict.fromkeys(map(ord, "‐‒–—―−─"), "-"),
    **dict.fromkeys(map(ord, "·•∙⋅・。"), "."),
    **dict.fromkeys(map(ord, "∗✱★☆"), "*"),
    **dict.fromkeys(map(ord, "│¦"), "|"),
    **dict.fromkeys(map(ord, "┌┬┐├┼┤└┴┘"), "-"),
    **dict.fromkeys(map(ord, "≤⩽≦"), "<="),
    **dict.fromkeys(map(ord, "≥⩾≧"), ">="),
    **dict.fromkeys(map(ord, "\"'`“”„‘’«»\ufe0f\u20e3"), ""),
    **dict.fromkeys(map(ord, "❤♥"), "<3"),  # What chat programs make of it.
    **{ord(face): str(pips) for pips, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)},
    **{
        first + 7 * a + b: f"[{a}|{b}]"
        for first in (_FIRST_FLAT_TILE, _FIRST_UPRIGHT_TILE)
        for a in range(7)
        for b in range(7)
    },
    ord("、"): ",",
    ord("🟰"): "=",
}

_BLANK_LINE = re.compile(r"\n *+\n")


class Line(NamedTuple):
    number: int
    text: str  # With plain signs, and without its comment.
    as_typed: str
    after_blank: bool

    def error(self, problem: str) -> PuzzleError:
        return PuzzleError(f"line {self.number}: {problem}")


def typed_lines(text: str) -> Iterator[Line]:
    """Each line that is neither blank nor a comment. A spreadsheet's empty row is not blank."""
    # The marks that a mail program puts before quoted lines. ">8: E" is a rule.
    if text.lstrip().startswith(">") and not re.match(r"\s*+>=?\d+\b.{1,15}\b[A-Za-z]\n", text):
        text = text.replace("\n>", "\n").replace("\n>", "\n").lstrip(">")
    number, previous_end = 1, 0
    # A pattern passes over millions of blank lines much faster than a loop could.
    for match in re.finditer(r"(?m)^(?![ \t]*+(?:#|//|% )) *+[^\n].*", text):
        number += text.count("\n", previous_end, match.start())
        if match.end() - match.start() > MAX_LINE_LENGTH:
            raise PuzzleError(
                f"line {number} is too long: the limit is {MAX_LINE_LENGTH:,} characters"
            )
        after_blank = bool(_BLANK_LINE.search(text, previous_end, match.start()))
        previous_end = match.end()
        yield Line(number, _plain(match[0]), match[0], after_blank)


def is_divider(text: str) -> bool:
    """Whether a line only parts others: dashes, a table's border or a Markdown fence."""
    return bool(re.fullmatch(r"[ |:+]*+[-=_~]{3}[-=_~ |:+]*|~~~\w+|\|[ :|]*+-[- :|]*", text))


def is_empty_row(text: str) -> bool:
    """Whether a line is a row of a spreadsheet or a table with nothing in its cells."""
    return not text.strip(" \t,;|")


def _plain(line: str) -> str:
    if line.lstrip().startswith("```") and re.fullmatch(r"\s*`+ ?[a-z]*\s*", line):
        return "~~~"
    if line.startswith("["):  # The time and the sender, before a message copied from a chat.
        line = re.sub(r"^\[[^]]{0,20}\d:\d\d[^]]{0,20}\] [^\W\d][^:]{1,30}: ", "", line)
    if not line.isascii():
        from unicodedata import normalize

        line = normalize("NFKC", line)
    if "&" in line:
        line = line.replace("&lt;", "<").replace("&gt;", ">").replace("&nbsp;", " ")
    line = line.translate(_PLAIN_SIGNS).partition("#")[0].partition(" //")[0]
    if "<-" in line or "←" in line:
        line = re.sub(r"(?<=[^\s:]) +(?:<-+|←) ?[A-Za-z]\D*$", "", line)
    for escaped in "*_.<>":
        line = line.replace("\\" + escaped, escaped)
    return line.rstrip(" ")
