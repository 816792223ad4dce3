"""Calls that give the page a board."""

from collections.abc import Iterable
from dataclasses import replace

import pips_logic
from pips_logic import facts, formats
from pips_logic.core.model import Puzzle
from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import decode
from pips_logic.web.drafts import draft_of, sketch
from pips_logic.web.request import Json, Request


def read(request: Request) -> Json:
    """The editor's text as a draft. That it is not yet a puzzle is an answer, not a fault."""
    text = request.text("text")
    try:
        puzzles, skipped = _parse(text)
    except PuzzleError as error:
        return _unfinished(text, error)
    return {
        "draft": draft_of(puzzles[0]),
        "name": puzzles[0].name,
        "count": len(puzzles),
        "unread": [],
        "skipped": skipped,
    }


def open_file(request: Request) -> Json:
    """The boards in a file. A typed board with a mistake is handed over to be mended."""
    text = decode(request.binary("data"))
    try:
        puzzles, skipped = _parse(text)
        return _boards(puzzles, request) | {"skipped": skipped}
    except PuzzleError as error:
        board = _unfinished(text, error)
        if board["draft"] is None:
            raise
        return {"boards": [board | {"text": text}]}


def dates(_: Request) -> Json:
    return {"dates": sorted({str(p.date) for p in facts.find()})}


def day(request: Request) -> Json:
    return _boards(facts.require(request.text("date")), request)


def fetch(request: Request) -> Json:
    """A day from the feed, which is also kept in the user's base."""
    from pips_logic.facts.feed import fetch_day

    puzzles = fetch_day(request.text("date"))
    facts.add(puzzles, timeout=request.timeout)
    return _boards(puzzles, request)


def generate(request: Request) -> Json:
    p = pips_logic.generate(request.text("difficulty"), timeout=request.timeout)
    return {"boards": [as_board(p) | {"title": f"A new {p.difficulty} puzzle"}]}


def as_board(p: Puzzle) -> Json:
    """The puzzle for the editor, less its solution, which the text and a link would give away."""
    text = formats.dumps([replace(p, solution=None)], "text")
    title = ", ".join(filter(None, [p.title, p.constructor and f"by {p.constructor}"]))
    # Later calls go by the text, in which regions may have other labels.
    return {"text": text, "draft": draft_of(formats.parse(text)[0]), "title": title}


def _parse(text: str) -> tuple[list[Puzzle], list[str]]:
    """The puzzles, and what is wrong with each line or clause that was passed over."""
    errors: list[PuzzleError] = []
    puzzles = [p for p in formats.parse_entries(text, errors.append) if isinstance(p, Puzzle)]
    if errors and not puzzles:
        raise errors[0]
    # Where there is neither a puzzle nor an error, `parse` says why.
    return puzzles or formats.parse(text), [str(error) for error in errors]


def _unfinished(text: str, error: PuzzleError) -> Json:
    return sketch(text) | {"problem": str(error)}


def _boards(puzzles: Iterable[Puzzle], request: Request) -> Json:
    boards = []
    for p in puzzles:
        boards.append(as_board(p))
        request.deadline.check()
    return {"boards": boards}
