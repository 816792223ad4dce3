"""Finish a constructor's draft: choose each ?, and add a few rules, to leave one solution.

An answer from `answers` is loosened, and the rules that it can spare are dropped. Of several such
puzzles the best is kept: by grade, and then by fewest new rules. If there is no such answer, the
draft gives way in stages: first its regions with no rule and then, with `tighten`, its other ones.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pips_logic.core.copies import is_given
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
from pips_logic.generator.styles import STYLES, least_grade, usual_difficulty
from pips_logic.generator.tightening import Tightening
from pips_logic.generator.unfinishable import (
    NotFinished,
    require_possible,
    sketch,
    why_not_finished,
)
from pips_logic.reasoning import assess, explain
from pips_logic.rules import rule_words
from pips_logic.search.budget import Budget
from pips_logic.search.narrowing import cells_named, change_words, changed, parts_within

__all__ = ["Finished", "NotFinished", "finish"]

DraftSource = Draft | Puzzle | str | bytes | os.PathLike[str]

_WORK = 60_000
_WORK_FOR_A_COUNT = 30
_TRIES, _TRIES_BEFORE_TIGHTENING = 600, 40  # At an answer.
# How many finished puzzles are compared, and how many if none yet has the grade that was asked for.
_COMPARED, _COMPARED_FOR_A_GRADE = 6, 60
_COST_OF_A_GIVEN, _COST_OF_A_TRIAL = 1.5, 4  # Against 1 for any other new rule.


class Finished(NamedTuple):
    puzzle: Puzzle  # With its solution, and its grade as its difficulty.
    added: tuple[str, ...] = ()  # Each change, in words.
    cells: tuple[Cell, ...] = ()  # Those whose rule is new.


class _Flaws(NamedTuple):
    """What speaks against a puzzle, gravest first."""

    grades_off: int
    cost: float  # Of its new rules, and of the trials beyond those that suit its grade.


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
    # A draft that is mostly blank, or has a ?, gets regions in the generator's style instead.
    is_nearly_done = tighten and not (_is_blank(draft) or draft.open_parts)
    if is_nearly_done and (p := _with_fewest_changes(sketch(draft), wanted, seed, deadline)):
        return _finished(draft, p)
    size = len(draft.dominoes)
    if wanted:
        wanted = max(wanted, least_grade(size), key=DIFFICULTIES.index)
    style = STYLES[wanted or usual_difficulty(size)]
    # On an oversize board only givens can save trials, and to tighten is to change little.
    is_oversize = size > max(STYLES["hard"].dominoes)
    contest = _Contest(wanted, deadline, minds_trials=not (tighten and is_oversize))
    for board, may_split in [(draft, True)] if is_nearly_done else _stages(draft, tighten):
        rng, budget = SeededRandom(f"draft {wanted} {seed:x}"), Budget(_WORK, deadline)
        answers = Answers(board, style, rng, budget, may_split=may_split)
        tries = _TRIES_BEFORE_TIGHTENING if tighten and not may_split else _TRIES
        if p := contest.winner(answers, tries):
            return _finished(board, p, [r.label for r in draft.regions if r not in board.regions])
        deadline.check()
    raise why_not_finished(answers, deadline)


def _is_blank(draft: Draft) -> bool:
    """Whether most of its cells have no rule."""
    return sum(len(r.cells) for r in draft.regions if r.kind == "empty") > len(draft.dominoes)


def _stages(draft: Draft, tighten: bool) -> Iterator[tuple[Draft, bool]]:
    """Ever freer forms of the draft, each with whether its regions may be split."""
    yield draft, False
    given_up = [r for r in draft.regions if r.kind == "empty" and r.label != NO_LABEL]
    free = [DraftRegion(NO_LABEL, "empty", None, (cell,)) for r in given_up for cell in r.cells]
    freed = draft._replace(regions=(*(r for r in draft.regions if r not in given_up), *free))
    if given_up:
        yield freed, False
    if tighten:
        yield freed if _is_blank(draft) else draft, True


def _with_fewest_changes(
    board: Puzzle, wanted: str | None, seed: int, deadline: Deadline
) -> Puzzle | None:
    seconds = deadline.remaining()  # Some is kept back, to grade what has been found by then.
    tightening = Tightening(board, Deadline(seconds and 0.8 * seconds))
    ties = tightening.best(SeededRandom(f"tighten {seed:x}"))
    graded = [(assess(p, timeout=deadline.remaining()), p) for p in ties]
    graded.sort(key=lambda pair: (pair[0].grade != wanted, pair[0].trials))
    return next((replace(p, difficulty=needs.grade) for needs, p in graded), None)


class _Contest:
    """Loosens one answer after another, and keeps the puzzle with the fewest flaws."""

    def __init__(self, wanted: str | None, deadline: Deadline, *, minds_trials: bool) -> None:
        self._wanted, self._deadline, self._minds_trials = wanted, deadline, minds_trials
        self._flaws = _Flaws(len(DIFFICULTIES), 0)

    def winner(self, answers: Answers, tries: int) -> Puzzle | None:
        found, best = answers.found_in(tries), None
        if answers.may_split:
            found = filter(None, (_split(answer, answers, self._deadline) for answer in found))
        with suppress(TimeoutError):
            for compared, answer in enumerate(found, 1):
                rated = self._rated(list(_ever_looser(answer, answers)), answers.draft)
                for flaws, trials, p in sorted(rated, key=lambda entry: entry[0]):
                    if flaws < self._flaws and (not trials or _is_explained(p, self._deadline)):
                        best, self._flaws = p, flaws
                enough = _COMPARED_FOR_A_GRADE if self._flaws.grades_off else _COMPARED
                if not any(self._flaws) or compared >= enough:
                    break
        return best

    def _rated(self, puzzles: list[Puzzle], draft: Draft) -> Iterator[tuple[_Flaws, int, Puzzle]]:
        """Go back from the loosest for as long as the puzzle is too hard, and could still win."""
        drawn = {region.cells for region in draft.regions if region.label != NO_LABEL}
        seen = set()
        for p in reversed(puzzles):
            new = [r for r in p.regions if r.kind != "empty" and r.cells not in drawn]
            cost = sum(_COST_OF_A_GIVEN if is_given(region) else 1 for region in new)
            if _Flaws(0, cost) >= self._flaws:
                break
            needs = assess(p, timeout=self._deadline.remaining())
            grade, trials = needs.grade, needs.trials if self._minds_trials else 0
            excess = DIFFICULTIES.index(grade) - DIFFICULTIES.index(self._wanted or grade)
            # A draft that needs no new rule gets none only to shorten its proof.
            spare_trials = max(0, trials - (grade == "hard")) if new else 0
            if (grade, trials) not in seen:
                seen.add((grade, trials))
                flaws = _Flaws(abs(excess), cost + _COST_OF_A_TRIAL * spare_trials)
                yield flaws, trials, replace(p, difficulty=grade)
            if excess <= 0 and not spare_trials:
                break


def _is_explained(p: Puzzle, deadline: Deadline) -> bool:
    steps = explain(p, timeout=deadline.remaining())
    return not any(step.technique in ("choice", "search") for step in steps)


def _split(answer: Answer, answers: Answers, deadline: Deadline) -> Answer | None:
    """The answer, with the changes to its regions that it needs even if all else is given."""
    if p := Tightening(answers.pinned(answer), deadline).leaving_only(answer.solution):
        drawn = tuple(region for region in p.regions if region.cells[0] not in answers.free)
        return answer._replace(regions=drawn)
    return None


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


def _ever_looser(answer: Answer, answers: Answers) -> Iterator[Puzzle]:
    """Puzzles with this one solution: first with every free cell given, last with no spare rule."""
    rng = answers.rng

    def is_unique(p: Puzzle) -> bool:
        return answers.budget.count(p, 2, units=_WORK_FOR_A_COUNT) == 1

    loosening = Loosening(answer.solution, answer.tray, answer.regions, rng, is_unique)
    spare = [plan for _ in 2 * answers.free if (plan := random_plan(answers.style, rng)).size > 1]
    planned = [plan for plan in answer.plans if plan.size > 1]
    for p in loosening.loosened([], [*planned, *sorted(spare, key=lambda plan: -plan.size)]):
        yield p

    new = rng.shuffled(region for region in p.regions if region not in answer.regions)
    for region in sorted(new, key=lambda region: len(region.cells)):
        blanks = [Region("empty", None, (cell,)) for cell in region.cells]
        if is_unique(looser := _replaced(p, region, blanks)):
            yield (p := looser)

    # Some single cells that are left read better with a < or a >, as in real puzzles.
    unchosen = {r.cells for r in answers.draft.regions if r.kind is None}
    unchosen.update((cell,) for cell in answers.free)
    for region in rng.shuffled(p.regions):
        _, pips, cells = region
        if pips is not None and is_given(region) and cells in unchosen:
            bound = ("less", max(2, pips + 1)) if pips < 3 else ("greater", min(4, pips - 1))
            looser = _replaced(p, region, [Region(*bound, cells)])
            if rng.chance(50) and is_unique(looser):
                yield (p := looser)


def _replaced(p: Puzzle, old: Region, new: Sequence[Region]) -> Puzzle:
    others = (region for region in p.regions if region != old)
    return Puzzle([*others, *new], p.dominoes, p.solution)


def _finished(draft: Draft, p: Puzzle, given_up: Sequence[str] = ()) -> Finished:
    """The puzzle under the draft's labels and title, and what is new in it."""
    drawn = {region.label: region for region in draft.regions if region.kind != "empty"}
    taken = {cell for region in drawn.values() for cell in region.cells}
    kept = {region[1:] for region in drawn.values()}
    new = [r for r in p.regions if r not in kept and (r.kind != "empty" or r.cells[0] in taken)]
    labelled = changed(sketch(draft, p.dominoes), new)
    named = sorted(zip(labelled.labels, labelled.regions, strict=True))
    added = [f"new regions in place of {listed(given_up)}, drawn with no rule"] if given_up else []
    for label, region in named:
        rule = f"{label}: {rule_words(*region[:2])}"
        if label not in drawn:
            if region.kind != "empty" and taken.isdisjoint(region.cells):
                added.append(f"{rule}, a new region on {cells_named(region.cells)}")
        elif region != (old := drawn[label])[1:]:
            parts = parts_within(old.cells, sorted(p.regions, key=lambda part: part.cells))
            is_chosen = len(parts) == 1 and old.kind in (None, region.kind)
            name = label if is_open(old) else f"{label} ({rule_words(*loosest(old)[:2])})"
            added.append(rule if is_chosen else change_words(name, parts))
    for given, domino in zip(draft.dominoes, p.dominoes, strict=True):
        if None in given:
            typed = "-".join("?" if half is None else str(half) for half in given)
            added.append(f"{domino_name(domino)} for {typed}")
    labels, regions = zip(*sorted(named, key=lambda pair: min(pair[1].cells)), strict=True)
    details = {**draft.details, "solution": p.solution, "difficulty": p.difficulty}
    cells = tuple(sorted(cell for region in new for cell in region.cells))
    return Finished(Puzzle(regions, p.dominoes, labels=labels, **details), tuple(added), cells)
