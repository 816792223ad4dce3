"""One reading of a typed board, given which lines are its grid.

A slip is noted among the draft's problems, and the rest is still read. A line that is no part of
the board is passed over as a remark, unless it could have been meant as a part.
"""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from typing import Any

from pips_logic.core.limits import MAX_DOMINOES, MAX_TARGET
from pips_logic.core.model import DIFFICULTIES, NO_LABEL, Puzzle, as_date, as_placement
from pips_logic.core.wording import listed, quoted
from pips_logic.errors import PuzzleError
from pips_logic.formats.draft import Draft, DraftDomino, DraftRegion
from pips_logic.formats.grids import TIMES, size_in
from pips_logic.formats.json_text import json_value
from pips_logic.formats.lines import MAY_BE_A_CORRECTION, Line
from pips_logic.formats.spellings import (
    LETTERS_FOR_GAPS,
    Rule,
    could_be_a_rule,
    is_harmless,
    meaning,
)
from pips_logic.formats.typed import grammar
from pips_logic.formats.typed.grammar import Roles, Statement
from pips_logic.formats.typed.grid import Group, Proposal, read_regions

# These numbers and signs are about something else: "20 minutes", "10:42", "2025", "* = free".
_NOT_OF_A_RULE = (
    r"(?i)\d+ ?(?:min(?:ute)?s|h(?:ou)?rs?|days?|times|tries|cells|dominoe?s)\b"
    r"|\b\d\d?:\d\d\b|\b20[23]\d(?:-\d\d-\d\d)?\b|(?<!\w)[*.] ?= ?(?=[a-z])|^\s*https?://.*"
    r"|^\s*[xo0] ?(?:[:=]|is|means) ?(?:a )?(?:gap|hole|no cell)s?$"
)
_ABOUT_A_REGION = r"\b([A-HJ-Z]) ((?:is|are|was|has|needs|must|should)\b.*)"


class BoardReader:
    """`draft()` reads the lines once. `with_axes` lets the grid's rows and columns be numbered."""

    def __init__(self, lines: Sequence[Roles], proposal: Proposal, with_axes: bool) -> None:
        grid, strays = proposal
        self.rows = [lines[index].line for index in grid]
        self.above, self.below = lines[: grid.start], lines[grid.stop :]
        self.outside = [*self.above, *self.below]
        self.with_axes = with_axes
        self.problems: list[str] = []
        self.unread: set[int] = set()
        for index in strays:
            line, parting = lines[index].line, lines[grid.stop if index > grid.start else index + 1]
            self._refuse(
                line,
                f"{quoted(line.text.strip())} looks like a row of the grid, but line "
                f"{parting.line.number} parts it from the other rows; put # before a remark",
            )

    def draft(self) -> Draft:
        stated = [r for r in self.outside if not (r.tray and grammar.are_dominoes(r.text))]
        long_names = {s.name.lower() for r in stated for s in r.rules if len(s.name) > 1}
        groups = read_regions(self.rows, long_names, self.with_axes, self._refuse)
        names = [name for name, _ in groups if name != NO_LABEL]
        statements, tray_lines = self._sections({name.lower() for name in names})
        tray = self._tray(tray_lines)
        rules = self._rules(statements, names) | {NO_LABEL: ("empty", None)}
        # An x or a 0 with no rule marks the gaps, if the tray covers exactly the other cells.
        ruled = [(name, cells) for name, cells in groups if name in rules]
        unruled = [name for name in names if name not in rules]
        may_be_gaps = len(unruled) == 1 and unruled[0] in LETTERS_FOR_GAPS
        is_covered = sum(len(cells) for _, cells in ruled) == 2 * len(tray) > 0
        if may_be_gaps and is_covered and not any(name.isdigit() for name in rules):
            groups, unruled = ruled, []
        details = self._details()
        self.problems += self._what_is_missing(groups, unruled, len(tray))
        regions = (DraftRegion(n, *rules.get(n, (None, None)), tuple(cells)) for n, cells in groups)
        unread = tuple(sorted(self.unread))
        return Draft(tuple(regions), tuple(tray), details, tuple(self.problems), unread)

    def _refuse(self, line: Line, problem: str) -> None:
        self.problems.append(str(line.error(problem)))
        self.unread.add(line.number)

    def _sections(self, names: set[str]) -> tuple[list[tuple[Line, Statement]], list[Line]]:
        """The rules and the tray. `names` are the regions of the grid, in lower case."""
        statements: list[tuple[Line, Statement]] = []
        tray, remarks = [], []
        size = None if any(map(str.isdigit, names)) else self._size_line()
        taken = {s.name.lower() for r in self.outside if not r.tray for s in r.rules}
        for heading, paragraph in (*_paragraphs(self.above), *_paragraphs(self.below)):
            for r in paragraph:
                if r is size or r.detail:
                    continue
                if r.rules and _is_rule(r, heading, paragraph, names, taken):
                    statements += [(r.line, statement) for statement in r.rules]
                elif r.tray or (heading == "tray" and re.fullmatch(r"[\d?\s]+", r.text)):
                    tray.append(r.line)
                else:
                    remarks.append(r.line)
        content = [*self.rows, *tray, *dict.fromkeys(line for line, _ in statements)]
        for line in content:
            if line.fault:
                self._refuse(line, line.fault)
        top = min(line.number for line in content)
        ruled = {statement.name.lower() for _, statement in statements}
        for line in remarks:
            if problem := _objection(line, names, ruled, is_title=line.number < top):
                self._refuse(line, problem)
        return statements, tray

    def _size_line(self) -> Roles | None:
        """The line above the grid that gives its size, as "4x4" does if the tray is elsewhere."""
        trays = [r for r in self.above if r.tray or r.heading == "tray"]
        if not trays or trays[0].heading:
            return None
        has_other = trays[1].heading if len(trays) > 1 else any(r.tray for r in self.below)
        is_size = size_in(trays[0].text.strip("(),; \t"), f"{TIMES}| ")
        return trays[0] if has_other and is_size else None

    def _tray(self, lines: Sequence[Line]) -> list[DraftDomino]:
        if grammar.may_stand_upright([line.text for line in lines]):
            problem = "these halves may pair up along the line, or with those on the next"
            self._refuse(lines[0], f"{problem}; write each domino like 0-4")
        tray: list[DraftDomino] = []
        for line in lines:
            for found in grammar.dominoes_in(line.text):
                if isinstance(found, str):
                    self._refuse(line, found)
                elif len(tray) < MAX_DOMINOES:
                    tray.append(found)
                else:
                    self._refuse(line, f"too many dominoes: the limit is {MAX_DOMINOES}")
                    return tray
        return tray

    def _rules(self, stated: Sequence[tuple[Line, Statement]], names: list[str]) -> dict[str, Rule]:
        everything = [statement for _, statement in stated]
        in_any_case = {name.lower(): name for name in reversed(names)}
        rules: dict[str, Rule] = {}
        first_lines: dict[str, int] = {}
        for line, statement in stated:
            typed = statement.name
            name = typed if typed in names else in_any_case.get(typed.lower())
            if name is None:
                self._refuse(line, f"region {typed} is not on the board")
            elif not (rule := grammar.rule_of(statement, everything)):
                self._refuse(
                    line,
                    f"{quoted(typed + statement.phrase)} can be read in more than one way; "
                    f"put a colon before the rule, as in {typed}: <3 or {typed}: >=8",
                )
            elif (rule[1] or 0) > MAX_TARGET:
                problem = f"the number for {name} is too large: the limit is {MAX_TARGET:,}"
                self._refuse(line, problem)
            elif name in rules:
                where = listed(f"line {n}" for n in sorted({first_lines[name], line.number}))
                self.problems.append(f"region {name} has two rules, on {where}")
                self.unread.add(line.number)
            else:
                rules[name], first_lines[name] = rule, line.number
        return rules

    def _details(self) -> dict[str, Any]:
        details: dict[str, Any] = {}
        for line, (key, text) in ((r.line, r.detail) for r in self.outside if r.detail):
            try:
                value = _detail_value(key, text)
            except PuzzleError as error:
                self._refuse(line, str(error))
                continue
            if key == "name" and value and key in details:
                details[key] += f", {value}"
            elif value is not None and details.setdefault(key, value) != value:
                self._refuse(line, f"this board already has another {key}")
        return details

    def _what_is_missing(self, groups: list[Group], unruled: list[str], tray: int) -> Iterator[str]:
        if unruled:
            name = unruled[0]
            subject = f"regions {listed(unruled[:8])} have" if unruled[1:] else f"region {name} has"
            advice = f"add a line such as '{name}: 4', or '{name}: any' if it has none"
            if name.swapcase() in dict(groups).keys() - unruled:
                advice = f"the grid has both {name} and {name.swapcase()}, so they are two regions"
            row = next(row for row in self.rows if name in row.text)
            yield str(row.error(f"{subject} no rule; {advice}"))
        cells = [cell for _, cells in groups for cell in cells]
        if not tray:
            yield "no dominoes are listed; add a line such as 'dominoes: 0-4 2-4 0-1'"
        elif len(cells) != 2 * tray:
            try:  # The model words the mismatch.
                Puzzle([("empty", None, [cell]) for cell in cells], [(0, 0)] * tray)
            except PuzzleError as error:
                yield f"{error}{_where_to_look(self.rows, len(cells) < 2 * tray)}"


def _paragraphs(lines: Sequence[Roles]) -> Iterator[tuple[str | None, list[Roles]]]:
    """Runs of lines without a break, each with the heading that stands alone above it."""
    heading = None
    paragraph: list[Roles] = []
    for r in lines:
        if paragraph and (r.line.after_blank or r.filler or r.heading):
            yield heading, paragraph
            heading, paragraph = None, []
        if r.heading and not (r.rules or r.tray):
            heading = r.heading
        elif not r.filler:
            paragraph.append(r)
    yield heading, paragraph


def _is_rule(
    r: Roles, heading: str | None, paragraph: list[Roles], names: set[str], taken: set[str]
) -> bool:
    """Whether a line that could state rules does. "1 4" may be a domino, and "Dec 25" a title."""
    named = {statement.name.lower() for statement in r.rules}
    if not r.tray:
        return ":" in r.text or any(len(name) == 1 or name in names for name in named)
    if heading in ("tray", "rules") or not named <= names:
        return heading == "rules" and named <= names
    is_written_as_a_domino = re.fullmatch(r"[-|]\S*", r.rules[0].phrase)
    is_among_rules = any(other.rules and not other.tray for other in paragraph)
    is_among_dominoes = any(other.is_only_tray for other in paragraph) and not is_among_rules
    return not (named & taken or is_written_as_a_domino or is_among_dominoes)


def _where_to_look(rows: Sequence[Line], has_too_few_cells: bool) -> str:
    """Advice to end the message that the cells and the dominoes differ in number."""
    widths = {row.number: len(row.text) for row in rows}
    usual, rows_alike = Counter(widths.values()).most_common(1)[0]
    if rows_alike == len(widths) - 1 > 1:
        number = next(number for number, width in widths.items() if width != usual)
        if (widths[number] < usual) == has_too_few_cells:
            comparison = "shorter" if has_too_few_cells else "longer"
            return f"; line {number} is {comparison} than the other rows"
    if has_too_few_cells and any("." in row.text for row in rows):
        return "; note that a dot is a gap, and * is a cell with no rule"
    return ""


def _detail_value(key: str, text: str) -> object:
    """The value of a detail, or None for one that is only a remark, such as "date: Tuesday"."""
    if key == "date" and re.fullmatch(r"\d{8}|\d{4}-\d\d-\d\d", text):
        return as_date(text)
    if key == "difficulty" and text.lower() in DIFFICULTIES:
        return text.lower()
    if key == "solution":
        with suppress(PuzzleError):
            return as_placement(json_value(text))
        raise PuzzleError(
            "a solution is two cells for each domino, on one line: [[[0,0],[0,1]], ...]"
        )
    return text if key in ("constructor", "name") else None


def _objection(line: Line, names: Container[str], ruled: Container[str], is_title: bool) -> str:
    """Why a remark cannot be passed over, if it cannot.

    `names` are the regions and `ruled` those that have a rule, both in lower case. A title, which
    is anything above the board, may say what it likes unless it has the shape of a rule.
    """
    legend = re.fullmatch(r"\s*[*.]\s*(?:[:=\t,;]|is|means)(.*)", line.text)
    telling = re.sub(_NOT_OF_A_RULE, "", legend[1] if legend else line.text)
    if telling and (statement := grammar.first_unreadable(line.text)):
        name, phrase = statement.name.lower(), statement.bare_phrase
        if name in names:
            is_rule = name not in ruled or ":" in statement.phrase or " " not in phrase
        else:
            is_rule = len(name) == 1 and statement.phrase.lstrip().startswith(":")
            is_rule &= phrase.count(" ") < 3  # "Q: can anyone solve this?" is no rule.
        if is_rule and not statement.phrase[:1].isalpha():
            return _why_no_rule(statement.name, phrase)
    if (legend or not is_title) and could_be_a_rule(telling):
        return (
            f"{quoted(line.as_typed.strip())} is not a row of the grid, a rule (A: <3) or a list "
            "of dominoes (0-4 2-4); put # before a remark"
        )
    if is_title:
        return ""
    about = re.search(_ABOUT_A_REGION, telling)
    if about and about[1].lower() in names and not is_harmless(about[2]):
        return f"{quoted(line.text.strip())} {MAY_BE_A_CORRECTION}"
    return line.fault


def _why_no_rule(name: str, phrase: str) -> str:
    if not phrase:
        return f"region {name} has no rule after its name; write '{name}: any' if it has none"
    if re.search(r"\d{10}", phrase):
        return f"the number in the rule for {name} is too long"
    if meaning(re.sub(r"(?i)\b(?:all|each|every)\b(?: the)?(?: same| equal)?", "", phrase)):
        return f"{quoted(phrase)} is not a rule: a number always stands for a region's total"
    if (noted := re.fullmatch(r"(.+?)(?= ?\(| - |, )[ ,-]*(.+)", phrase)) and meaning(noted[1]):
        return f"{quoted(phrase)} is not a rule: {quoted(noted[2])} {MAY_BE_A_CORRECTION}"
    return (
        f"{quoted(phrase)} is not a rule for region {name}; the rules are a total (4), "
        "less than (<3), more than (>8), = (all equal), != (all different) and any"
    )
