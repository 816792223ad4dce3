"""Finish a constructor's draft: choose each ?, and add a few rules, to leave one solution."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pips_logic.core.copies import labels_for
from pips_logic.core.grid import Cell, short_name
from pips_logic.core.limits import Deadline
from pips_logic.core.model import DIFFICULTIES, NO_LABEL, Puzzle, Region, as_difficulty, domino_name
from pips_logic.core.wording import listed, quoted
from pips_logic.errors import PuzzleError
from pips_logic.formats import parse_draft
from pips_logic.formats.decoding import place, read_bytes
from pips_logic.formats.draft import Draft
from pips_logic.generator.answers import Answer, Answers, is_open
from pips_logic.generator.dice import Dice, as_seed
from pips_logic.generator.loosening import Loosening
from pips_logic.generator.plan import random_plan
from pips_logic.generator.standards import least_grade
from pips_logic.generator.styles import STYLES, Style, usual_difficulty
from pips_logic.generator.unfinishable import NotFinished, require_possible, why_not_finished
from pips_logic.reasoning import Assessment, assess, explain
from pips_logic.rules import rule_words
from pips_logic.search.budget import Budget

__all__ = ["Finished", "NotFinished", "finish"]

DraftSource = Draft | Puzzle | str | bytes | os.PathLike[str]

_WORK = 60_000
_WORK_FOR_A_COUNT = 30
_TRIES, _TRIES_WITH_NO_REPEAT = 600, 300
# How many finished puzzles are compared, and how many if none yet has the grade that was asked for.
_COMPARED, _COMPARED_FOR_A_GRADE = 6, 60
_COST_OF_A_GIVEN, _COST_OF_A_TRIAL = 1.5, 4  # Against 1 for any other new rule.


class Finished(NamedTuple):
    puzzle: Puzzle  # With its solution, and its grade as its difficulty.
    added: tuple[str, ...]  # A line for each rule and domino that was chosen.
    cells: tuple[Cell, ...]  # Those of the rules that were chosen.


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
    timeout: float | None = None,
) -> Finished:
    """A puzzle with one solution that keeps all that the draft gives, or else NotFinished.

    The draft may be given as a file's name or as its text. The grade is `difficulty`, or as near
    to it as was found. If time runs out after a first puzzle, the result is the best so far.
    """
    draft, deadline, seed = as_draft(draft), Deadline(timeout), as_seed(seed)
    wanted = None if difficulty is None else as_difficulty(difficulty)
    require_possible(draft, deadline)
    try:
        return _finish(draft, wanted, seed, deadline)
    except NotFinished:
        # A region that is drawn with no rule is given up only as a last resort.
        regions = tuple(
            r._replace(label=NO_LABEL) if r.kind == "empty" else r for r in draft.regions
        )
        if regions == draft.regions:
            raise
        made = _finish(draft._replace(regions=regions), wanted, seed, deadline)
        given_up = [r.label for r in draft.regions if r not in regions]
        note = f"new regions in place of {listed(given_up)}, drawn with no rule"
        return made._replace(added=(note, *made.added))


def _finish(draft: Draft, wanted: str | None, seed: int, deadline: Deadline) -> Finished:
    size = len(draft.dominoes)
    dice, budget = Dice(f"draft {wanted} {seed:x}"), Budget(_WORK, deadline)
    if wanted:
        wanted = max(wanted, least_grade(size), key=DIFFICULTIES.index)
    style = STYLES[wanted or usual_difficulty(size)]
    answers = Answers(draft, style, dice, budget)
    candidates: list[_Candidate] = []
    with suppress(TimeoutError):
        for compared, answer in enumerate(_answers_to_try(answers, budget, candidates), 1):
            puzzles = list(_ever_looser(draft, answer, style, dice, budget))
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


def _answers_to_try(answers: Answers, budget: Budget, found: Sequence[object]) -> Iterator[Answer]:
    for number in range(_TRIES):
        if not budget.left or answers.trays == [] or (found and number >= _TRIES_WITH_NO_REPEAT):
            break
        if answer := answers.at_random(may_repeat=number >= _TRIES_WITH_NO_REPEAT):
            yield answer
    if not found:
        yield from islice(answers.every_one(), _COMPARED)


def _ever_looser(
    draft: Draft, answer: Answer, style: Style, dice: Dice, budget: Budget
) -> Iterator[Puzzle]:
    """Puzzles with this one solution: first with every free cell given, last with no spare rule."""

    def is_unique(p: Puzzle) -> bool:
        return budget.count(p, 2, units=_WORK_FOR_A_COUNT) == 1

    loosening = Loosening(answer.solution, answer.tray, answer.regions, dice, is_unique)
    yield loosening.puzzle()
    free = sum(len(region.cells) for region in draft.regions if region.label == NO_LABEL)
    spare = [plan for _ in range(2 * free) if (plan := random_plan(style, dice)).size > 1]
    planned = [plan for plan in answer.plans if plan.size > 1]
    for p in loosening.loosened(planned, sorted(spare, key=lambda plan: -plan.size)):
        yield p

    new = dice.shuffled(region for region in p.regions if region not in answer.regions)
    for region in sorted(new, key=lambda region: len(region.cells)):
        blanks = [Region("empty", None, (cell,)) for cell in region.cells]
        if is_unique(looser := _replaced(p, region, blanks)):
            yield (p := looser)

    # Some single cells that are left read better with a < or a >, as in real puzzles.
    fixed = {region.cells for region in draft.regions if region.label != NO_LABEL and region.kind}
    for region in dice.shuffled(p.regions):
        kind, pips, cells = region
        if kind == "sum" and pips is not None and len(cells) == 1 and cells not in fixed:
            bound = ("less", max(2, pips + 1)) if pips < 3 else ("greater", min(4, pips - 1))
            if dice.chance(50) and is_unique(
                looser := _replaced(p, region, [Region(*bound, cells)])
            ):
                yield (p := looser)


def _replaced(p: Puzzle, old: Region, new: Sequence[Region]) -> Puzzle:
    return Puzzle(
        [*(region for region in p.regions if region != old), *new], p.dominoes, p.solution
    )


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
    drawn = {region.cells: region for region in draft.regions if region.label != NO_LABEL}
    regions = sorted(p.regions, key=lambda region: min(region.cells))
    labels = labels_for(
        regions, [drawn[r.cells].label if r.cells in drawn else NO_LABEL for r in regions]
    )
    added, cells = [], list[Cell]()
    for label, region in sorted(zip(labels, regions, strict=True)):
        is_new = region.cells not in drawn and region.kind != "empty"
        if is_new or (region.cells in drawn and is_open(drawn[region.cells])):
            where = f", a new region on {listed(map(short_name, region.cells))}" * is_new
            added.append(f"{label}: {rule_words(*region[:2])}{where}")
            cells += region.cells
    for given, domino in zip(draft.dominoes, p.dominoes, strict=True):
        if None in given:
            typed = "-".join("?" if half is None else str(half) for half in given)
            added.append(f"{domino_name(domino)} for {typed}")
    details = {**draft.details, "solution": p.solution, "difficulty": grade}
    puzzle = Puzzle(regions, p.dominoes, labels=labels, **details)
    return Finished(puzzle, tuple(added), tuple(sorted(cells)))
