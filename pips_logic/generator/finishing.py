"""Finish a constructor's draft: choose each ?, and add a few rules, to leave one solution.

An answer from `answers` is loosened, and the rules that it can spare are dropped. Of several such
puzzles the best is kept: by grade, and then by fewest new rules.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pips_logic.core.grid import Cell
from pips_logic.core.limits import Deadline
from pips_logic.core.model import DIFFICULTIES, NO_LABEL, Puzzle, Region, as_difficulty, domino_name
from pips_logic.core.wording import listed, quoted
from pips_logic.errors import PuzzleError
from pips_logic.formats import parse_draft
from pips_logic.formats.decoding import place, read_bytes
from pips_logic.formats.draft import Draft, DraftRegion
from pips_logic.generator.answers import Answer, Answers, is_open, loosest
from pips_logic.generator.loosening import Loosening
from pips_logic.generator.plan import random_plan
from pips_logic.generator.seeded import SeededRandom, as_seed
from pips_logic.generator.styles import STYLES, Style, least_grade, usual_difficulty
from pips_logic.generator.tightening import Tightening
from pips_logic.generator.unfinishable import (
    NotFinished,
    require_possible,
    sketch,
    why_not_finished,
    why_not_tightened,
)
from pips_logic.reasoning import Assessment, assess, explain
from pips_logic.rules import rule_words
from pips_logic.search.budget import Budget
from pips_logic.search.narrowing import cells_named, change_words, changed, parts_within

__all__ = ["Change", "Finished", "NotFinished", "finish"]

DraftSource = Draft | Puzzle | str | bytes | os.PathLike[str]

_WORK = 60_000
_WORK_FOR_A_COUNT = 30
_TRIES, _TRIES_BEFORE_TIGHTENING = 600, 40  # At an answer. In the first half no domino repeats.
# How many finished puzzles are compared, and how many if none yet has the grade that was asked for.
_COMPARED, _COMPARED_FOR_A_GRADE = 6, 60
_CHOICES = 6  # Of the open parts, to tighten: first with no repeated domino, and then with.
_COST_OF_A_GIVEN, _COST_OF_A_TRIAL = 1.5, 4  # Against 1 for any other new rule.


class Change(NamedTuple):
    text: str
    cells: tuple[Cell, ...]  # Empty for a domino that was chosen.


class Finished(NamedTuple):
    puzzle: Puzzle  # With its solution, and its grade as its difficulty.
    changes: tuple[Change, ...] = ()

    @property
    def added(self) -> tuple[str, ...]:
        return tuple(change.text for change in self.changes)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(sorted({cell for change in self.changes for cell in change.cells}))


class _Flaws(NamedTuple):
    """What speaks against a puzzle, gravest first."""

    grades_off: int
    cost: float  # Of its new rules, and of the trials beyond those that suit its grade.


class _Candidate(NamedTuple):
    flaws: _Flaws
    puzzle: Puzzle
    needs: Assessment


def finish(
    draft: DraftSource,
    difficulty: str | None = None,
    *,
    seed: int | None = None,
    tighten: bool = False,
    timeout: float | None = None,
) -> Finished:
    """A puzzle with one solution that keeps all that the draft gives, or else NotFinished.

    The draft may be given as a file's name or as its text. The grade is `difficulty`, or as near
    to it as was found. If time runs out after a first puzzle, the result is the best so far.
    With `tighten`, a < or a > may become a total, and a region may be split.
    """
    draft, deadline, seed = as_draft(draft), Deadline(timeout), as_seed(seed)
    wanted = None if difficulty is None else as_difficulty(difficulty)
    require_possible(draft, deadline)
    # A draft that is mostly blank, or has a ?, gets regions in the generator's style if it can.
    blank = sum(len(region.cells) for region in draft.regions if region.kind == "empty")
    if not tighten or draft.open_parts or blank > len(draft.dominoes):
        try:
            tries = _TRIES_BEFORE_TIGHTENING if tighten else _TRIES
            return _filled_in(draft, wanted, seed, tries, deadline)
        except NotFinished:
            if not tighten:
                raise
    return _tightened(draft, wanted, seed, deadline)


def _tightened(draft: Draft, wanted: str | None, seed: int, deadline: Deadline) -> Finished:
    rng = SeededRandom(f"tighten {seed:x}")
    style = STYLES[usual_difficulty(len(draft.dominoes))]
    answers, boards = Answers(draft, style, rng, Budget(_WORK, deadline)), [sketch(draft)]
    if draft.open_parts:
        choices = (answers.choose(may_repeat=n >= _CHOICES) for n in range(2 * _CHOICES))
        if not (boards := [answers.puzzle(*choice) for choice in choices if choice]):
            raise why_not_finished(draft, answers, deadline)
    for board in boards:
        # Some of the time is kept back, to grade the best that has been found by then.
        seconds = deadline.remaining()
        tightening = Tightening(board, rng, Deadline(seconds and 0.8 * seconds))
        if graded := [(p, assess(p, timeout=deadline.remaining())) for p in tightening.best()]:
            p, needs = min(graded, key=lambda pair: (pair[1].grade != wanted, pair[1].trials))
            return _finished(draft, p, needs.grade)
    raise why_not_tightened(draft, board, tightening, deadline)


def _filled_in(
    draft: Draft, wanted: str | None, seed: int, tries: int, deadline: Deadline
) -> Finished:
    """A region that is drawn with no rule is given up only as a last resort."""
    try:
        return _loosened(draft, wanted, seed, tries, deadline)
    except NotFinished:
        given_up = [r for r in draft.regions if r.kind == "empty" and r.label != NO_LABEL]
        if not given_up:
            raise
    free = [DraftRegion(NO_LABEL, "empty", None, (cell,)) for r in given_up for cell in r.cells]
    regions = (*(region for region in draft.regions if region not in given_up), *free)
    p, changes = _loosened(draft._replace(regions=regions), wanted, seed, tries, deadline)
    note = f"new regions in place of {listed(r.label for r in given_up)}, drawn with no rule"
    return Finished(p, (Change(note, ()), *changes))


def _loosened(
    draft: Draft, wanted: str | None, seed: int, tries: int, deadline: Deadline
) -> Finished:
    size = len(draft.dominoes)
    rng, budget = SeededRandom(f"draft {wanted} {seed:x}"), Budget(_WORK, deadline)
    if wanted:
        wanted = max(wanted, least_grade(size), key=DIFFICULTIES.index)
    style = STYLES[wanted or usual_difficulty(size)]
    answers = Answers(draft, style, rng, budget)
    candidates: list[_Candidate] = []
    with suppress(TimeoutError):
        for compared, answer in enumerate(_answers_to_try(answers, tries, budget, candidates), 1):
            puzzles = list(_ever_looser(draft, answer, style, rng, budget))
            candidates += _until_one_suits(puzzles, answer, wanted, deadline)
            best = min(candidate.flaws for candidate in candidates)
            enough = _COMPARED_FOR_A_GRADE if best.grades_off else _COMPARED
            if not any(best) or compared >= enough:
                break
    for _, p, needs in sorted(candidates, key=lambda candidate: candidate.flaws):
        if not needs.trials or _is_explained(p, deadline):
            return _finished(draft, p, needs.grade)
    deadline.check()
    raise why_not_finished(draft, answers, deadline)


def _is_explained(p: Puzzle, deadline: Deadline) -> bool:
    with suppress(TimeoutError):
        steps = explain(p, timeout=deadline.remaining())
        return not any(step.technique in ("choice", "search") for step in steps)
    return False


def as_draft(source: DraftSource) -> Draft:
    """The draft in a file, a text or a puzzle."""
    # A typed board has several lines, and other formats have brackets round their cells.
    if isinstance(source, os.PathLike) or (
        isinstance(source, str) and not any(sign in source for sign in ("\n", "[["))
    ):
        data = read_bytes(source)
        with place(os.fspath(source)):
            return as_draft(data)
    if isinstance(source, Puzzle):
        return Draft.of(source)
    if not isinstance(source, Draft | str | bytes):
        raise PuzzleError(f"a draft is a file's name, its text or a Puzzle, not {quoted(source)}")
    draft = source if isinstance(source, Draft) else parse_draft(source)
    draft.require_sound()
    return draft


def _answers_to_try(
    answers: Answers, tries: int, budget: Budget, found: Sequence[object]
) -> Iterator[Answer]:
    for number in range(tries):
        if not budget.left or answers.trays == [] or (found and number >= tries // 2):
            break
        if answer := answers.at_random(may_repeat=number >= tries // 2):
            yield answer
    if not found and tries == _TRIES:
        yield from islice(answers.every_one(), _COMPARED)


def _ever_looser(
    draft: Draft, answer: Answer, style: Style, rng: SeededRandom, budget: Budget
) -> Iterator[Puzzle]:
    """Puzzles with this one solution: first with every free cell given, last with no spare rule."""

    def is_unique(p: Puzzle) -> bool:
        return budget.count(p, 2, units=_WORK_FOR_A_COUNT) == 1

    loosening = Loosening(answer.solution, answer.tray, answer.regions, rng, is_unique)
    yield loosening.puzzle()
    free = sum(len(region.cells) for region in draft.regions if region.label == NO_LABEL)
    spare = [plan for _ in range(2 * free) if (plan := random_plan(style, rng)).size > 1]
    planned = [plan for plan in answer.plans if plan.size > 1]
    for p in loosening.loosened(planned, sorted(spare, key=lambda plan: -plan.size)):
        yield p

    new = rng.shuffled(region for region in p.regions if region not in answer.regions)
    for region in sorted(new, key=lambda region: len(region.cells)):
        blanks = [Region("empty", None, (cell,)) for cell in region.cells]
        if is_unique(looser := _replaced(p, region, blanks)):
            yield (p := looser)

    # Some single cells that are left read better with a < or a >, as in real puzzles.
    fixed = {region.cells for region in draft.regions if region.label != NO_LABEL and region.kind}
    for region in rng.shuffled(p.regions):
        kind, pips, cells = region
        if kind == "sum" and pips is not None and len(cells) == 1 and cells not in fixed:
            bound = ("less", max(2, pips + 1)) if pips < 3 else ("greater", min(4, pips - 1))
            looser = _replaced(p, region, [Region(*bound, cells)])
            if rng.chance(50) and is_unique(looser):
                yield (p := looser)


def _replaced(p: Puzzle, old: Region, new: Sequence[Region]) -> Puzzle:
    others = (region for region in p.regions if region != old)
    return Puzzle([*others, *new], p.dominoes, p.solution)


def _until_one_suits(
    puzzles: Sequence[Puzzle], answer: Answer, wanted: str | None, deadline: Deadline
) -> Iterator[_Candidate]:
    """Go back from the loosest for as long as the puzzle is too hard."""
    drawn = {region.cells for region in answer.regions}
    for p in reversed(puzzles):
        needs = assess(p, timeout=deadline.remaining())
        excess = DIFFICULTIES.index(needs.grade) - DIFFICULTIES.index(wanted or needs.grade)
        new = [r for r in p.regions if r.kind != "empty" and r.cells not in drawn]
        # A draft that needs no new rule gets none only to shorten its proof.
        spare_trials = max(0, needs.trials - (needs.grade == "hard")) if new else 0
        cost = sum(_COST_OF_A_GIVEN if (r.kind, len(r.cells)) == ("sum", 1) else 1 for r in new)
        flaws = _Flaws(abs(excess), cost + _COST_OF_A_TRIAL * spare_trials)
        yield _Candidate(flaws, p, needs)
        if excess <= 0 and not spare_trials:
            break


def _finished(draft: Draft, p: Puzzle, grade: str) -> Finished:
    """The puzzle under the draft's labels and title, and what is new in it."""
    bare = sketch(draft, p.dominoes)
    drawn = {region.label: region for region in draft.regions if region.kind != "empty"}
    taken = {cell for region in drawn.values() for cell in region.cells}
    labelled = changed(bare, [r for r in p.regions if r.kind != "empty" or r.cells[0] in taken])
    named = sorted(zip(labelled.labels, labelled.regions, strict=True))
    changes = []
    for label, region in named:
        rule = f"{label}: {rule_words(*region[:2])}"
        if old := drawn.get(label):
            parts = parts_within(old.cells, sorted(p.regions, key=lambda part: part.cells))
            if is_open(old) and len(parts) == 1 and old.kind in (None, region.kind):
                changes.append(Change(rule, old.cells))
            elif region != old[1:]:
                name = label if is_open(old) else f"{label} ({rule_words(*loosest(old)[:2])})"
                changes.append(Change(change_words(name, parts), old.cells))
        elif region.kind != "empty" and taken.isdisjoint(region.cells):
            where = f"a new region on {cells_named(region.cells)}"
            changes.append(Change(f"{rule}, {where}", region.cells))
    for given, domino in zip(draft.dominoes, p.dominoes, strict=True):
        if None in given:
            typed = "-".join("?" if half is None else str(half) for half in given)
            changes.append(Change(f"{domino_name(domino)} for {typed}", ()))
    labels, regions = zip(*sorted(named, key=lambda pair: min(pair[1].cells)), strict=True)
    details = {**draft.details, "solution": p.solution, "difficulty": grade}
    return Finished(Puzzle(regions, p.dominoes, labels=labels, **details), tuple(changes))
