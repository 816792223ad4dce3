"""What each line could be, judged alone. "A 3" could be a rule, or a row with a region named 3."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pips_logic.formats.lines import Line, is_divider, is_empty_row
from pips_logic.formats.typed.rule_lines import Statement, statements
from pips_logic.formats.typed.tray import are_dominoes, looks_like_dominoes

_PARTS = {
    "tray": "dominoes dominos domino tray tiles pieces bones stones hand",
    "rules": "rules constraints conditions clues regions",
    "grid": "grid board layout map",
}
_PART_NAMED = {word: part for part, words in _PARTS.items() for word in words.split()}
_HEADING = re.compile(
    r"""(?ix) [\s*_|\[.=-]*+ (?:(?:the|my|available|\d+)\ )? ([a-z]++)  # "the dominoes"
    (?:\ (?:list|set|available|are))?
    (?:\ ?\(\d+(?:\ [a-z]+|x\d+)?\)(?=[*_]*(?::|$)) | \ \d+(?=:\ ))?  # "(6)", or "1:"
    [*_\]]*+ (\ *+[:=][*_]*+ | \ +-\ | (?=[\s,;|]|$))  # the colon, if there is one
    """
)
_TRAY_LATER = re.compile(r"(?i)(?<=[^\s;,|])[;,|] ?(?:dominoe?s|tray|tiles): ?")
_DETAILS = {
    **{key: key for key in ("date", "difficulty", "constructor", "solution")},
    "level": "difficulty",
    **dict.fromkeys(["constructors", "author"], "constructor"),
    **dict.fromkeys(["title", "name", "editor", "source", "url", "note", "notes"], "remark"),
}
ODD_SYMBOL = re.compile(r"[^-\w\s.*?,;|\[\]]")


class Faces(NamedTuple):
    line: Line  # Without its heading, if more follows that.
    heading: str | None = None  # "grid", "rules" or "tray"
    detail: tuple[str, str] | None = None  # Such as ("date", "2025-01-01").
    rules: tuple[Statement, ...] = ()
    tray: bool = False
    row: bool = False
    filler: bool = False  # A divider or an empty row of a spreadsheet.

    @property
    def is_only_row(self) -> bool:
        return self.row and not (self.rules or self.tray or self.heading or self.filler)

    @property
    def is_only_tray(self) -> bool:
        return self.tray and not self.rules


def faces_of(line: Line) -> Iterator[Faces]:
    """The faces of a line, or of each row where it holds a whole grid, as in "AB/AB"."""
    text = line.text
    if is_empty_row(text.strip("[](){}")) or is_divider(text):
        yield Faces(line, filler=True)
    elif label := re.match(r"(?i) *row \d+:", text):
        yield from _without_heading(line._replace(text=text[label.end() :]))
    elif detail := _detail(line):
        yield Faces(line, detail=detail)
    elif tray := _TRAY_LATER.search(text):
        yield from faces_of(line._replace(text=text[: tray.start()]))
        yield Faces(line._replace(text=text[tray.end() :], after_blank=False), "tray", tray=True)
    elif (heading := _HEADING.match(text)) and (part := _PART_NAMED.get(heading[1].lower())):
        yield from _after_heading(line, part, heading)
    elif rest := _tray_under_another_name(text):
        yield Faces(line._replace(text=rest), "tray", tray=True)
    else:
        yield from _without_heading(line)


def _after_heading(line: Line, part: str, heading: re.Match[str]) -> Iterator[Faces]:
    rest = line._replace(text=line.text[heading.end() :])
    # On a large board, letters may happen to spell a heading.
    could_be_row = not ODD_SYMBOL.search(line.text)
    if is_empty_row(rest.text.strip("[({=- ")):
        yield Faces(line, part, row=could_be_row)
    elif part == "tray" and (heading[2] or looks_like_dominoes(rest.text)):
        yield Faces(rest, part, tray=True)
    elif part == "rules" and (rules := statements(rest.text)):
        yield Faces(rest, part, rules=tuple(rules))
    elif heading[2]:
        yield from _without_heading(rest)
    else:
        yield Faces(line, row=could_be_row)


def _without_heading(line: Line) -> Iterator[Faces]:
    text = line.text
    whole = plain_faces(line)
    if "/" in text and not (whole.rules or whole.tray) and re.fullmatch(r"[A-Za-z.* /]+", text):
        for index, row in enumerate(text.strip("/").split("/")):
            part = line._replace(text=row.strip(), after_blank=line.after_blank and not index)
            yield Faces(part, row=True)
    else:
        yield whole


def plain_faces(line: Line) -> Faces:
    """The faces of a line that holds one thing, with no heading."""
    rules, tray = tuple(statements(line.text)), looks_like_dominoes(line.text)
    return Faces(line, rules=rules, tray=tray, row=not ODD_SYMBOL.search(line.text))


def _detail(line: Line) -> tuple[str, str] | None:
    # A name keeps its own spelling, so the value comes from the line as it was typed.
    found = re.match(r"[\s*]*([A-Za-z]{3,})\** *[:=\t,;][\s*]*(.*)", line.as_typed)
    if not found or not (key := _DETAILS.get(found[1].lower())):
        return None
    value = found[2] if key == "constructor" else found[2].partition("#")[0]
    return key, value.strip(" \t,;")


def _tray_under_another_name(text: str) -> str | None:
    """Dominoes are plain to see after any word, misspelt or in another language."""
    if text.startswith("I "):
        text = re.sub(r"^I (?:have|got) (?=\W?\d)", "tray:", text)
    heading, _, rest = text.partition(":")
    is_word = heading.replace(" ", "").isalpha()
    return rest if is_word and sum(map(str.isdigit, rest)) > 4 and are_dominoes(rest) else None
