"""A file of answers to several puzzles, and which answer is for which puzzle."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pips_logic.core.model import DIFFICULTIES, Puzzle, as_date, as_difficulty
from pips_logic.core.wording import counted
from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import code_in, decode, place
from pips_logic.formats.json_text import json_value, json_values, numbered_lines


class SavedAnswer(NamedTuple):
    """The text of one answer, which may yet turn out to be nonsense."""

    line: int
    text: str
    date: str | None = None
    difficulty: str | None = None
    is_null: bool = False  # It gives no placement.

    def may_be_for(self, p: Puzzle) -> bool:
        pairs = zip((self.date, self.difficulty), _day_and_level(p), strict=True)
        return all(ours == theirs for ours, theirs in pairs if ours and theirs)


def split_answers(data: bytes | str) -> list[SavedAnswer]:
    """JSON values, one after another or in a list; or grids, between blank lines or `---`."""
    text = code_in(decode(data))
    if not re.search(r"(?m)^\s*+(?:\{|null|None|[\[(]\s*+(?:[\[({]|null|None))", text):
        return _grids(text)
    try:
        return [answer for line, value in json_values(text) for answer in _answers_in(value, line)]
    except PuzzleError:
        # A bad line of JSON Lines spoils only its own answer. Other JSON cannot be split.
        if re.search(r"(?m)^\s*+[\[{]\s*?$", text):
            raise
    return [answer for line, number in numbered_lines(text) for answer in _on_line(line, number)]


def pair_answers(
    answers: Sequence[SavedAnswer], puzzles: Sequence[Puzzle]
) -> list[SavedAnswer | None]:
    """Each puzzle's answer: in order if that fits, or else by date and difficulty."""
    if [answer.text for answer in answers] == [json.dumps([None] * len(puzzles))]:
        # Without the puzzles, a list of nulls looked like one answer with no domino laid.
        return [SavedAnswer(answers[0].line, "null", is_null=True)] * len(puzzles)
    if len(answers) == len(puzzles) and all(map(SavedAnswer.may_be_for, answers, puzzles)):
        return list(answers)
    named: dict[tuple[str | None, str | None], list[SavedAnswer]] = {}
    for answer in answers:
        if answer.date and answer.difficulty:
            named.setdefault((answer.date, answer.difficulty), []).append(answer)
    if not (named and all(p.date and p.difficulty for p in puzzles)):
        raise PuzzleError(
            f"{counted(len(answers), 'answer')} cannot be paired with "
            f"{counted(len(puzzles), 'puzzle')}; give one for each, in order, "
            'or give every puzzle and answer its "date" and "difficulty"'
        )
    for key, wanted in Counter(map(_day_and_level, puzzles)).items():
        if surplus := named.get(key, [])[wanted:]:
            raise PuzzleError(f"line {surplus[0].line}: {key[0]} {key[1]} has an answer already")
    queues = {key: iter(found) for key, found in named.items()}
    return [next(queues.get(_day_and_level(p), iter(())), None) for p in puzzles]


def _day_and_level(p: Puzzle) -> tuple[str | None, str | None]:
    return p.date.isoformat() if p.date else None, p.difficulty


def _grids(text: str) -> list[SavedAnswer]:
    separator = r"(?m)^ *--- *$" if re.search(r"(?m)^ *--- *$", text) else r"(?m)^\s*?$"
    answers, line = [], 1
    for part in re.split(separator, text):
        if part.strip():
            answers.append(SavedAnswer(line + part.startswith("\n"), part.removeprefix("\n")))
        line += part.count("\n")
    return answers


def _on_line(text: str, line: int) -> list[SavedAnswer]:
    try:
        return list(_answers_in(json_value(text), line))
    except PuzzleError:
        return [SavedAnswer(line, text)]


def _answers_in(value: Any, line: int) -> Iterator[SavedAnswer]:
    """One answer, or those of a list of answers or of a day in the NYT's schema."""
    if isinstance(value, list) and any(map(_is_an_answer, value)):
        for item in value:
            yield from _answers_in(item, line)
    elif not isinstance(value, dict):
        yield SavedAnswer(line, json.dumps(value), is_null=value is None)
    elif levels := [level for level in DIFFICULTIES if isinstance(value.get(level), dict)]:
        for level in levels:
            if value[level].get("dominoes") or value[level].get("solution"):
                heading = {"printDate": value.get("printDate"), "difficulty": level}
                yield from _answers_in(value[level] | heading, line)
    else:
        date, difficulty = value.get("date") or value.get("printDate"), value.get("difficulty")
        with place(f"line {line}"):
            day = as_date(date).isoformat() if date else None
            level_named = as_difficulty(difficulty) if difficulty else None
        if "solution" in value:
            value = {"placement": value["solution"]} | value
        is_null = value.get("placement", ()) is None
        yield SavedAnswer(line, json.dumps(value), day, level_named, is_null)


def _is_an_answer(value: object) -> bool:
    """Whether it is nested more deeply than a part of one answer can be."""
    match value:
        case dict() | [[[*_], *_], *_]:
            return True
    return False
