"""Sort the lines around a grid into rules, dominoes, details and prose."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pips_logic.formats.lines import Line
from pips_logic.formats.typed.faces import Faces
from pips_logic.formats.typed.prose import require_harmless
from pips_logic.formats.typed.rule_lines import Statement


class Sections(NamedTuple):
    rules: list[tuple[Line, Statement]]
    tray: list[Line]


def sort_lines(lines: Sequence[Faces], grid: range, names: set[str]) -> Sections:
    """The rules and the tray. `names` are the regions of the grid, in lower case."""
    sections = Sections([], [])
    prose = []
    outside = [lines[: grid.start], lines[grid.stop :]]
    size = None if any(map(str.isdigit, names)) else _size_line(*outside)
    taken = {
        rule.name.lower()
        for part in outside
        for faces in part
        if not faces.tray
        for rule in faces.rules
    }
    for heading, paragraph in (found for part in outside for found in _paragraphs(part)):
        for faces in paragraph:
            if faces is size:
                continue
            if _is_rule(faces, heading, paragraph, names, taken):
                sections.rules.extend((faces.line, rule) for rule in faces.rules)
            elif faces.tray or (heading == "tray" and faces.line.text.strip().isdigit()):
                sections.tray.append(faces.line)
            elif not faces.detail:
                prose.append(faces.line)

    content = [lines[grid.start].line, *sections.tray, *(line for line, _ in sections.rules)]
    top = min(line.number for line in content)
    ruled = {rule.name.lower() for _, rule in sections.rules}
    for line in prose:
        require_harmless(line, names, ruled, is_title=line.number < top)
    return sections


def _size_line(above: Sequence[Faces], below: Sequence[Faces]) -> Faces | None:
    """A lone "4x4" above the grid is its size, and no domino, if the tray is somewhere else."""
    trays = [faces for faces in above if faces.tray or faces.heading == "tray"]
    if not trays or trays[0].heading:
        return None
    rest = trays[1].heading if len(trays) > 1 else any(faces.tray for faces in below)
    is_size = re.fullmatch(r"[\s(]*\d+(?: ?[xX×] ?| )\d+[\s),;]*", trays[0].line.text)
    return trays[0] if rest and is_size else None


def _paragraphs(lines: Sequence[Faces]) -> Iterator[tuple[str | None, list[Faces]]]:
    """Runs of lines without a break, each with the heading that stands alone above it."""
    heading = None
    paragraph: list[Faces] = []
    for faces in lines:
        if paragraph and (faces.line.after_blank or faces.filler or faces.heading):
            yield heading, paragraph
            heading, paragraph = None, []
        if faces.heading and not (faces.rules or faces.tray):
            heading = faces.heading
        elif not faces.filler:
            paragraph.append(faces)
    yield heading, paragraph


def _is_rule(
    faces: Faces, heading: str | None, paragraph: Sequence[Faces], names: set[str], taken: set[str]
) -> bool:
    """Whether a line states rules. "1 4" may be a domino, and "Dec 25" a title."""
    if not faces.rules:
        return False
    named = {rule.name.lower() for rule in faces.rules}
    if not faces.tray:
        return ":" in faces.line.text or any(len(name) == 1 or name in names for name in named)
    if heading == "tray" or not named <= names:
        return False
    if heading == "rules":
        return True
    is_written_as_a_domino = faces.rules[0].phrase[0] in "-|" and " " not in faces.rules[0].phrase
    among_dominoes = any(other.is_only_tray for other in paragraph) and not any(
        other.rules and not other.tray for other in paragraph
    )
    return not (named & taken or is_written_as_a_domino or among_dominoes)
