"""The lines of typed text, without comments and without what word processors do to signs."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pips_logic.core.wording import quoted
from pips_logic.errors import PuzzleError
from pips_logic.formats.spellings import PLAIN_SIGNS, is_harmless

MAX_LINE_LENGTH = 20_000
MAY_BE_A_CORRECTION = "may be a correction; make the change, or put # before a remark"

_BLANK_LINE = re.compile(r"\n *+\n")


class Line(NamedTuple):
    number: int
    text: str  # It has plain signs, and no comment.
    as_typed: str
    after_blank: bool
    fault: str = ""  # Why `text` cannot be trusted, which matters unless the line is a title.

    def error(self, problem: str) -> PuzzleError:
        return PuzzleError(f"line {self.number}: {problem}")


def typed_lines(text: str) -> Iterator[Line]:
    """Each line that is neither blank nor a comment. A spreadsheet's empty row is not blank."""
    text = _without_mail_quotes(text)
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
        plain, fault = _plain(match[0])
        yield Line(number, plain, match[0], after_blank, fault)


def is_divider(text: str) -> bool:
    """Whether a line only parts others: dashes, a table's border or a Markdown fence."""
    return bool(re.fullmatch(r"[\s|:+]*+[-=_~]{3}[-=_~\s|:+]*|~~~\w+|\s*\|[ :|]*+-[-\s:|]*", text))


def is_empty_row(text: str) -> bool:
    """Whether a line is a row of a spreadsheet or a table with nothing in its cells."""
    return not text.strip(" \t,;|")


def is_double_spaced(lines: Sequence[Line]) -> bool:
    """Pasting can put a blank line after every line, and then blank lines say nothing."""
    return len(lines) > 2 and all(line.after_blank for line in lines[1:])


def _without_mail_quotes(text: str) -> str:
    """A mail program puts > before each line that it quotes, but ">8: E" is a rule."""
    rest_of_a_rule = r"=?\d+\b.{1,15}\b[A-Za-z] *(?:#.*)?\n"
    if not (quote := re.match(rf"\s*+(>++ ?+)(?!{rest_of_a_rule})", text)):
        return text
    return re.sub(rf"(?m)^ *+(?:{quote[1]}|>+$)", " " * quote[1].endswith(" "), text)


def _plain(line: str) -> tuple[str, str]:
    """The line in plain signs, and any reason to doubt that it then means the same."""
    if line.lstrip().startswith("```") and re.fullmatch(r"\s*`+ ?[a-z]*\s*", line):
        return "~~~", ""
    if line.startswith("["):  # A message copied from a chat opens with its time and its sender.
        line = re.sub(r"^\[[^]]{0,20}\d:\d\d[^]]{0,20}\] [^\W\d][^:]{1,30}: ", "", line)
    # Each of these would change a number, by turning into a digit or by vanishing.
    odd = re.match(r"[^#]*?([¹²³⁰-₉¼-¾\xad]|(?<=\d)[#'\"`’](?=\d))", line.partition(" //")[0])
    fault = f"{quoted(odd[1])} in {quoted(line.strip())} is not understood" if odd else ""
    if not line.isascii():
        from unicodedata import normalize

        line = re.sub("«([^«»]*)»", r"\1", normalize("NFKC", line))
    for escaped, sign in {"&lt;": "<", "&gt;": ">", "&nbsp;": " "}.items():
        line = line.replace(escaped, sign)
    line = line.translate(PLAIN_SIGNS).partition("#")[0].partition(" //")[0]
    if ("<-" in line or "←" in line) and (note := re.search(r"(?<=[^\s:]) +(<-+|←)(.*)", line)):
        line = line[: note.start()]
        if not is_harmless(note[2][:500]):
            fault = f"{quoted(note[0].strip())} {MAY_BE_A_CORRECTION}"
    for sign in "*_.<>":
        line = line.replace("\\" + sign, sign)
    return line.rstrip(" "), fault
