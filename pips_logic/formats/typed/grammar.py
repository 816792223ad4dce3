"""What each line could be, judged alone. "A 3" could be a rule, or a row with a region named 3."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pips_logic.formats.lines import Line, is_divider, is_empty_row
from pips_logic.formats.spellings import DETAILS, HEADINGS, has_title_word
from pips_logic.formats.typed.rules import Statement, statements
from pips_logic.formats.typed.tray import are_dominoes, looks_like_dominoes

ODD_SYMBOL = re.compile(r"[^-\w\s.*?,;|\[\]]")
_HEADING = re.compile(
    r"""(?ix) [\s*_|\[.=-]*+ (?:(?:the|my|available|\d+)\ )? ([a-z]++)  # "the dominoes"
    (?:\ (?:list|set|available|are))?
    (?:\ ?\(\d+(?:\ [a-z]+|x\d+)?\)(?=[*_]*(?::|$)) | \ \d+(?=:\ ))?  # "(6)", or "1:"
    [*_\]]*+ (\ *+[:=][*_]*+ | \ +-\ | (?=[\s,;|]|$))  # the colon, if there is one
    """
)
# Language shows in a capitalised word, a word next to another, a numbered title, or a year.
_LANGUAGE = re.compile(
    r"\b[A-Z][a-z]{2}|[a-z]{3},? +\w|\w +[a-z]{3}|[A-Z][a-z]\.? +\d|\b20[23]\d(?:\b|\d{4}\b)"
)


class Readings(NamedTuple):
    line: Line  # It has lost its heading, if more followed that.
    heading: str | None = None  # "grid", "rules" or "tray"
    detail: tuple[str, str] | None = None  # Such as ("date", "2025-01-01").
    rules: tuple[Statement, ...] = ()
    tray: bool = False
    row: bool = False
    filler: bool = False  # A divider, or an empty row of a spreadsheet.

    @property
    def is_unclaimed(self) -> bool:
        """Whether the line can only be a row or a remark."""
        return not (self.rules or self.tray or self.heading or self.filler or self.detail)

    @property
    def is_only_tray(self) -> bool:
        return self.tray and not self.rules


def read_line(line: Line) -> Iterator[Readings]:
    """The readings of a line, or of each part where it holds several, as "AB/AB" does."""
    text = line.text
    # A name keeps its own spelling, so a detail comes from the line as it was typed.
    detail = re.match(r"[\s*]*([A-Za-z]{3,})\** *[:=\t,;][\s*]*(.*)", line.as_typed)
    if is_empty_row(text.strip("[](){}")) or is_divider(text):
        yield Readings(line, filler=True)
    elif label := re.match(r"(?i) *row \d+:", text):
        yield from _rows_or_more(line._replace(text=text[label.end() :]))
    elif detail and (key := DETAILS.get(detail[1].lower())):
        value = detail[2] if key in ("constructor", "name") else detail[2].partition("#")[0]
        yield Readings(line, detail=(key, value.strip(" \t,;")))
    elif tray := re.search(r"(?i)(?<=[^\s;,|])[;,|] ?(?:dominoe?s|tray|tiles): ?", text):
        yield from read_line(line._replace(text=text[: tray.start()]))
        yield Readings(line._replace(text=text[tray.end() :], after_blank=False), "tray", tray=True)
    elif (heading := _HEADING.match(text)) and (part := HEADINGS.get(heading[1].lower())):
        rest = line._replace(text=text[heading.end() :])
        could_be_row = not ODD_SYMBOL.search(text)  # A large board's letters may spell a heading.
        if is_empty_row(rest.text.strip("[({=- ")):
            yield Readings(line, part, row=could_be_row)
        elif part == "tray" and (heading[2] or looks_like_dominoes(rest.text)):
            yield Readings(rest, part, tray=True)
        elif part == "rules" and (rules := statements(rest.text)):
            yield Readings(rest, part, rules=rules)
        else:
            yield from _rows_or_more(rest) if heading[2] else [Readings(line, row=could_be_row)]
    else:
        # Three dominoes are plain to see after any word, misspelt or in another language.
        words, _, after = re.sub(r"^I (?:have|got) (?=\W?\d)", "tray:", text).partition(":")
        is_word = words.replace(" ", "").isalpha()
        if is_word and sum(map(str.isdigit, after)) > 4 and are_dominoes(after):
            yield Readings(line._replace(text=after), "tray", tray=True)
        else:
            yield from _rows_or_more(line)


def _rows_or_more(line: Line) -> Iterator[Readings]:
    whole = read_text(line, line.text)
    if "/" in line.text and whole.is_unclaimed and re.fullmatch(r"[A-Za-z.* /]+", line.text):
        for row in line.text.strip("/").split("/"):
            yield Readings(line._replace(text=row.strip()), row=True)
            line = line._replace(after_blank=False)
    else:
        yield whole


def read_text(line: Line, text: str) -> Readings:
    """The readings of a line whose `text` holds one thing, with no heading."""
    is_row = not ODD_SYMBOL.search(text)
    tray = looks_like_dominoes(text)
    return Readings(line._replace(text=text), rules=statements(text), tray=tray, row=is_row)


def reads_as_words(text: str) -> bool:
    """Whether a line that is made of a grid's symbols looks more like language."""
    return has_title_word(text) or bool(_LANGUAGE.search(text))
