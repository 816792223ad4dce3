"""What the page can ask of the library. Each call takes a `Request` and gives JSON values.

A call about Pips gets the board as `text`, the dominoes that are `placed` on it and the steps
that the player has been `told`. One about Fillomino gets the `grid` of givens, perhaps a `max`, and
the player's numbers as the grid `placed`.
"""

import base64
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple

import pips_logic
from pips_logic import facts, fillomino, formats, reasoning, screenshot, solving
from pips_logic.core.checker import check_so_far
from pips_logic.core.limits import Deadline
from pips_logic.core.model import NO_LABEL, PartialPlacement, Puzzle, as_partial_placement
from pips_logic.core.wording import quoted
from pips_logic.errors import PuzzleError
from pips_logic.fillomino.checker import can_stand
from pips_logic.fillomino.formats import parse_with_warnings
from pips_logic.fillomino.model import Grid, as_filled, as_grid, as_max_number, differing_cells
from pips_logic.formats.decoding import decode
from pips_logic.formats.draft import Draft
from pips_logic.reasoning.diagnosis import examine
from pips_logic.rules import KINDS_WITH_TARGET, rule_symbol

# The count is only a nicety beside an answer that is already there.
COUNTING_SECONDS = 0.5
MAX_COUNT = 10**9
MAX_REPAIRS = 20

Json = dict[str, Any]


class Request(NamedTuple):
    fields: Mapping[str, Any]
    deadline: Deadline

    @property
    def timeout(self) -> float | None:
        """The seconds that are left."""
        return self.deadline.remaining()

    def text(self, name: str) -> str:
        value = self.fields.get(name)
        if not isinstance(value, str):
            raise PuzzleError(f"the request needs text as its '{name}', not {quoted(value)}")
        return value

    def binary(self, name: str) -> bytes:
        encoded = self.text(name)
        try:
            return base64.b64decode(encoded, validate=True)
        except ValueError:
            raise PuzzleError(f"the request's '{name}' is not in base 64") from None

    def number(self, name: str) -> int:
        value = self.fields.get(name)
        if type(value) is not int or not 0 <= value < 2**31:
            raise PuzzleError(
                f"the request needs a whole number, 0 or more, as its '{name}', not {quoted(value)}"
            )
        return value


def read(request: Request) -> Json:
    """The editor's text as a draft. That it is not yet a puzzle is an answer, not a fault."""
    text = request.text("text")
    try:
        [p, *others], skipped = _parse(text)
    except PuzzleError as error:
        return sketch(text) | {"problem": str(error)}
    found: Json = {"draft": drawn(Draft.of(p)), "name": p.name, "unread": []}
    return found | {"count": 1 + len(others), "skipped": skipped}


def open_file(request: Request) -> Json:
    """The boards in a file. One that is nearly a puzzle is handed over to be mended."""
    text = decode(request.binary("data"))
    try:
        puzzles, skipped = _parse(text)
        return _boards(puzzles, request) | {"skipped": skipped}
    except PuzzleError as error:
        if not formats.is_nearly_a_puzzle(text):
            raise
        return {"boards": [sketch(text) | {"problem": str(error), "text": text}]}


def dates(_: Request) -> Json:
    return {"dates": sorted({str(p.date) for p in facts.find()})}


def day(request: Request) -> Json:
    return _boards(facts.require(request.text("date")), request)


def fetch(request: Request) -> Json:
    """A day from the feed, which is also kept in the user's base."""
    from pips_logic.facts.feed import ATTEMPTS, fetch_day

    each_attempt = (request.timeout or 0) / (ATTEMPTS + 1)  # The rest is for the pauses.
    puzzles = fetch_day(request.text("date"), timeout=each_attempt)
    facts.add(puzzles, timeout=request.timeout)
    return _boards(puzzles, request)


def generate(request: Request) -> Json:
    p = pips_logic.generate(request.text("difficulty"), timeout=request.timeout)
    return {"boards": [as_board(p) | {"title": f"A new {p.difficulty} puzzle"}]}


def as_board(p: Puzzle) -> Json:
    """The puzzle as `text` and as a `draft`. Its date and credit are in the `title` alone."""
    text = formats.dumps([Puzzle(p.regions, p.dominoes, labels=p.labels)], "text")
    title = f"{p.title or 'A puzzle'}, by {p.constructor}" if p.constructor else p.title
    # Later calls go by the text, in which regions may have other labels.
    return {"text": text, "draft": drawn(Draft.of(formats.parse(text)[0])), "title": title}


def _parse(text: str) -> tuple[list[Puzzle], list[str]]:
    """The puzzles, and what is wrong with each line or clause that was passed over."""
    errors: list[PuzzleError] = []
    puzzles = [p for p in formats.parse_entries(text, errors.append) if isinstance(p, Puzzle)]
    if errors and not puzzles:
        raise errors[0]
    # Where there is neither a puzzle nor an error, `parse` says why.
    return puzzles or formats.parse(text), [str(error) for error in errors]


def _boards(puzzles: Iterable[Puzzle], request: Request) -> Json:
    boards = []
    for p in puzzles:
        boards.append(as_board(p))
        request.deadline.check()
    return {"boards": boards}


def read_screenshot(request: Request) -> Json:
    if "pixels" in request.fields:
        size = request.number("width"), request.number("height")
        reading = screenshot.read_pixels(request.binary("pixels"), *size)
    else:
        reading = screenshot.read(request.binary("data"))
    return {
        "board": as_board(reading.puzzle),
        "placed": reading.placed,
        "doubts": [doubt._asdict() for doubt in reading.doubts],
        "board_box": reading.board_box,
        "puzzle_box": reading.puzzle_box,
        "turns": reading.turns,
    }


def sketch(text: str) -> Json:
    """What can be made out of a board that is still being typed.

    That is its `draft`, if it has a grid; the `unread` lines, which the draft does not show in
    full; and what each ? leaves `open`, if nothing else keeps the text from being a puzzle.
    """
    try:
        draft = formats.parse_draft(text)
    except PuzzleError:
        draft = Draft((), ())
    if not draft.regions:
        lines = enumerate(text.splitlines(), 1)
        return {"draft": None, "unread": [n for n, line in lines if line.strip()], "open": []}
    open_parts = [] if draft.problems else draft.open_parts
    return {"draft": drawn(draft), "unread": draft.unread_lines, "open": open_parts}


def drawn(draft: Draft) -> Json:
    """A board as the page draws it: a `grid` of labels, `rules` as they are typed, and `halves`."""
    rules = {}
    for label, kind, target, _ in draft.regions:
        if kind in KINDS_WITH_TARGET and target is None:
            rules[label] = (rule_symbol(kind, 0).removesuffix("0") or "sum ") + "?"
        elif kind is None and not draft.problems:  # Otherwise the rule may just be missing.
            rules[label] = "?"
        elif kind and label != NO_LABEL:
            rules[label] = rule_symbol(kind, target)
    halves = [half for domino in draft.dominoes for half in domino]
    return {"grid": draft.grid, "rules": rules, "halves": halves}


def check(request: Request) -> Json:
    """The broken rules, and the pencil marks that still hold."""
    p, placed, told = _game(request)
    faults, _ = solving.check_answer(p, placed)
    reply = {"violations": [v._asdict() for v in check_so_far(p, placed)], "solved": not faults}
    if told:
        marks = reasoning.pencil_marks(p, placed, told=told, timeout=request.timeout)
        return reply | {"marks": marks.as_json()}
    return reply


def solve(request: Request) -> Json:
    p = _puzzle(request)
    status, placement, _ = solving.decide(p, timeout=request.timeout)
    count = _quick_count(p) if status == "multiple" else None
    return {"status": status, "placement": placement, "count": count}


def solution(request: Request) -> Json:
    """The solution at `index`, if there are that many, and how it differs from the one before."""
    p, index = _puzzle(request), request.number("index")
    found = solving.solutions(p, timeout=request.timeout)
    last_two = list(islice(found, max(index - 1, 0), index + 1))
    if len(last_two) < min(index + 1, 2):
        return {"placement": None}
    return {"placement": last_two[-1], "differing": solving.differing_cells(p, last_two)}


def diagnose(request: Request) -> Json:
    found = examine(_puzzle(request), timeout=request.timeout)
    repairs = [as_board(r.meant) | {"cells": r.cells} for r in found.repairs[:MAX_REPAIRS]]
    return found.as_json() | {"repairs": repairs}


def hint(request: Request) -> Json:
    """One `level` of the ladder, so that the page never holds more than was asked for."""
    p, placed, told = _game(request)
    found = reasoning.hint(p, placed, told=told, timeout=request.timeout)
    rung = found.rung(request.number("level"), step=len(found.steps) or 1, timeout=request.timeout)
    return found.as_json(rung)


def explain(request: Request) -> Json:
    """There are no steps where the game is over or cannot go on; `hint` says which."""
    p, placed, told = _game(request)
    steps: list[Json] = []
    try:
        for step in reasoning.each_step(p, placed, told=told, timeout=request.timeout):
            steps.append(step.as_json())
    except TimeoutError:
        if not steps:
            raise
        return {"status": "undecided", "so_far": steps}
    return {"steps": steps}


def _puzzle(request: Request) -> Puzzle:
    return formats.parse(request.text("text"))[0]


def _game(request: Request) -> tuple[Puzzle, PartialPlacement, Any]:
    p, fields = _puzzle(request), request.fields
    return p, as_partial_placement(fields.get("placed"), p), fields.get("told") or ()


def _quick_count(p: Puzzle) -> int | None:
    try:
        count = solving.count(p, limit=MAX_COUNT, timeout=COUNTING_SECONDS)
    except TimeoutError:
        return None
    return count if count < MAX_COUNT else None


def narrow(request: Request) -> Json:
    """The single rules that would cut the solutions most."""
    from pips_logic.search.narrowing import narrowing_rules

    found = narrowing_rules(_puzzle(request), timeout=request.timeout)
    return {"rules": [rule.as_json() | {"board": as_board(rule.puzzle)} for rule in found]}


def finish(request: Request) -> Json:
    """The board with one solution, and the changes. That none was found is an answer too."""
    from pips_logic.generator import finishing

    draft = formats.parse_draft(request.text("text"))
    try:
        finished = finishing.finish(draft, tighten=True, timeout=request.timeout)
    except finishing.NotFinished as error:
        return {"refusal": error.as_json()}
    return {"board": as_board(finished.puzzle), "changes": finished.added, "cells": finished.cells}


def fillomino_read(request: Request) -> Json:
    """The grid in a `text`, with the `max` that was set before unless a given is above it."""
    grid, warnings = parse_with_warnings(request.text("text"))
    limit = as_max_number(request.fields.get("max"))
    if any(v.kind == "over_max" for v in fillomino.check_so_far(grid, max_number=limit)):
        warnings = [*warnings, f"a given is above {limit}, so the largest number has been cleared"]
        limit = None
    return {"grid": grid, "max": limit, "warnings": warnings}


def fillomino_number(request: Request) -> Json:
    """Whether there is room for a `number` at a `row` and `column`."""
    grid, _, max_number = _fillomino(request)
    cell = request.number("row"), request.number("column")
    return {"fits": can_stand(grid, cell, request.number("number"), max_number=max_number)}


def fillomino_check(request: Request) -> Json:
    """Where the givens alone break a rule, the player's numbers are not blamed."""
    grid, filled, max_number = _fillomino(request)
    clashes = fillomino.check_so_far(grid, max_number=max_number)
    violations = clashes or fillomino.check_so_far(grid, filled, max_number=max_number)
    return {
        "violations": [violation._asdict() for violation in violations],
        "givens_clash": bool(clashes),
        "solved": not fillomino.check(grid, filled, max_number=max_number),
    }


def fillomino_solve(request: Request) -> Json:
    grid, _, max_number = _fillomino(request)
    verdict = fillomino.decide(grid, max_number=max_number, timeout=request.timeout)
    differing = verdict.grid and verdict.other and differing_cells(verdict.grid, verdict.other)
    return verdict._asdict() | {"differing": differing}


def fillomino_diagnose(request: Request) -> Json:
    grid, _, max_number = _fillomino(request)
    return fillomino.diagnose(grid, max_number=max_number, timeout=request.timeout)._asdict()


def fillomino_hint(request: Request) -> Json:
    grid, filled, max_number = _fillomino(request)
    found = fillomino.hint(grid, filled, max_number=max_number, timeout=request.timeout)
    if not found.solvable:
        return {"status": "unsolvable"}
    return {"mistakes": found.mistakes, "steps": [step.as_json() for step in found.steps]}


def fillomino_explain(request: Request) -> Json:
    """There are no steps where the grid is complete or hopeless; `fillomino_hint` says which."""
    grid, filled, max_number = _fillomino(request)
    steps = fillomino.explain(grid, filled, max_number=max_number, timeout=request.timeout)
    return {"steps": [step.as_json() for step in steps]}


def _fillomino(request: Request) -> tuple[Grid, Grid, int | None]:
    grid, fields = as_grid(request.fields.get("grid")), request.fields
    return grid, as_filled(fields.get("placed"), grid), as_max_number(fields.get("max"))


CALLS = {"open": open_file, "screenshot": read_screenshot} | {
    call.__name__.replace("_", "-"): call
    for calls in [
        (read, dates, day, fetch, generate),
        (check, solve, solution, diagnose, hint, explain, narrow, finish),
        (fillomino_read, fillomino_number, fillomino_check),
        (fillomino_solve, fillomino_diagnose, fillomino_hint, fillomino_explain),
    ]
    for call in calls
}
