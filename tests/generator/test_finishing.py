import random
from itertools import islice, product
from types import SimpleNamespace

import pytest
from hypothesis import given, settings

from pips_logic import Puzzle, PuzzleError, check, explain, formats, generate, grade, solutions
from pips_logic.core.grid import connected_parts
from pips_logic.formats.draft import Draft
from pips_logic.generator import finishing
from pips_logic.generator.finishing import NotFinished, finish
from pips_logic.reasoning import assess
from tests.generator.opening import opened, shape_and_tray
from tests.reasoning.support import every_solution
from tests.strategies import puzzles
from tests.support import ROOT, SAMPLE, brute_force

TREE = (ROOT / "examples" / "draft.txt").read_text().replace("A: 12", "A: >?")


def typed(text):
    return formats.parse_draft(text.replace(";", "\n"))


def assert_finishes(draft, p):
    """`p` keeps all that the draft gives, and the miniKanren relation finds it one solution."""
    rules = {
        frozenset(cells): (label, kind, target)
        for label, (kind, target, cells) in zip(p.labels, p.regions, strict=True)
    }
    assert set(p.cells) == {cell for region in draft.regions for cell in region.cells}
    for *given_rule, cells in draft.regions:
        if given_rule[1] != "empty":
            chosen = rules.pop(frozenset(cells))
            assert all(a in (None, b) for a, b in zip(given_rule, chosen, strict=True))
    assert all(len(connected_parts(c)) == 1 for c, rule in rules.items() if rule[1] != "empty")
    for halves, domino in zip(draft.dominoes, p.dominoes, strict=True):
        assert all(a in (None, b) for a, b in zip(halves, domino, strict=True))
    assert check(p, p.solution) == []
    assert len(list(islice(solutions(p, engine="relational"), 2))) == 1
    assert not {"choice", "search"} & {step.technique for step in explain(p)}
    assert p.difficulty == grade(p)


def test_a_typed_draft_is_finished_with_few_rules_which_are_listed():
    draft = formats.parse_draft(TREE)
    finished = finish(draft, "medium", seed=1)
    p, added = finished.puzzle, finished.added
    assert_finishes(draft, p)
    assert (p.name, p.difficulty) == ("Fir tree", "medium")
    new = set(p.labels) - set("ABC*")
    assert len(new) <= 4
    assert {line[0] for line in added[:-2]} == {"A", "C", *new}
    assert [line[3:] for line in added[-2:]] == [" for 2-?", " for ?-?"]


def test_the_seed_decides_however_the_draft_is_given(tmp_path):
    (path := tmp_path / "tree.txt").write_text(TREE, "utf-16")
    sources = (TREE, TREE.encode(), path, str(path), formats.parse_draft(TREE))
    assert len({generate(draft=source, seed=3) for source in sources}) == 1
    assert len({generate(draft=TREE, seed=seed) for seed in range(3)}) > 1


@pytest.mark.parametrize("make", [opened, lambda p, _: shape_and_tray(p)], ids=["opened", "bare"])
@pytest.mark.sweep
def test_drafts_of_real_puzzles_are_finished(archive, make):
    rng = random.Random(0)
    for original in [p for p, count in archive if count == 1][::41]:
        draft = make(original, rng)
        assert_finishes(draft, generate(original.difficulty, draft=draft, seed=0))


@pytest.mark.parametrize("dominoes", [3, len(SAMPLE.dominoes)])
def test_more_open_dominoes_than_can_be_listed_are_chosen_without_a_repeat(dominoes):
    draft = opened(SAMPLE, random.Random(0), share_of_rules=0, dominoes=dominoes)
    p = generate(draft=draft, seed=0)
    assert_finishes(draft, p)
    assert len(set(map(frozenset, p.dominoes))) == len(p.dominoes)


@settings(max_examples=20)
@given(puzzles(max_dominoes=3))
@pytest.mark.sweep
def test_a_draft_is_called_impossible_exactly_when_giving_every_free_cell_fails(p):
    free = [cell for kind, _, cells in p.regions if kind == "empty" for cell in cells]
    shown = [[p.pips_shown(found)[cell] for cell in free] for found in every_solution(p)]
    if any(shown.count(pips) == 1 for pips in shown):
        assert_finishes(Draft.of(p), finish(p, seed=0).puzzle)
    else:
        with pytest.raises(NotFinished) as failure:
            finish(p, seed=0)
        assert failure.value.is_proven and failure.value.cells


def test_a_finished_puzzle_gets_nothing_more():
    for tighten in (False, True):
        p, changes, _ = finish(SAMPLE, seed=0, tighten=tighten)
        assert (set(p.regions), changes) == (set(SAMPLE.regions), ())


def test_a_region_drawn_with_no_rule_is_kept_unless_that_cannot_be():
    kept = finish(typed("AAB*;A: any;B: ?;dominoes: 1-1 2-3"), seed=0).puzzle
    assert ("empty", None, ((0, 0), (0, 1))) in kept.regions
    blank = Puzzle([("empty", None, list(product([0], range(4))))], [(1, 2), (3, 4)])
    assert len(brute_force(finish(blank, seed=0).puzzle)) == 1


@pytest.mark.parametrize(
    ("draft", "reason", "cells"),
    [
        ("AA**;A: 3;dominoes: 1-2 5-6", "2 cells stay open", [(0, 0), (0, 1)]),
        ("AA;A: ?;dominoes: 1-2", "2 cells stay open", [(0, 0), (0, 1)]),
        ("AB**;A: 6;B: 6;dominoes: 1-2 5-?", "No choice of the open halves", [(0, 0), (0, 1)]),
        ("AA**;A: 13;dominoes: ?-? ?-?", "cannot hold on 2 cells", [(0, 0), (0, 1)]),
        ("A.***;A: ?;dominoes: ?-? ?-?", "No dominoes can tile", [(0, 0)]),
    ],
)
def test_an_impossible_draft_shows_where(draft, reason, cells):
    with pytest.raises(
        NotFinished, match=f"No puzzle with one solution keeps.*{reason}"
    ) as failure:
        finish(typed(draft), seed=0)
    assert list(failure.value.cells) == cells


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"draft": TREE, "dominoes": 7}, "its own shape"),
        ({"tighten": True}, "rules of a draft"),
        ({"draft": 7}, "a draft is"),
        ({"draft": "absent.txt"}, "absent.txt"),
        ({"draft": TREE.replace("0-1", "0-7")}, "0-7"),
        ({"draft": TREE.replace("0-1", "")}, "14 cells"),
    ],
)
def test_bad_requests(request_, cause):
    with pytest.raises(PuzzleError, match=cause):
        generate(**request_)


def test_running_out_of_time_is_not_called_impossible():
    with pytest.raises(TimeoutError):
        finish(TREE, timeout=0)


def test_a_trial_too_many_is_better_than_every_cell_given(monkeypatch):
    def any_looser_one_is_long(p, **options):
        is_all_given = all(kind == "sum" and len(cells) == 1 for kind, _, cells in p.regions)
        return assess(p, **options)._replace(trials=0 if is_all_given else 1)

    monkeypatch.setattr(finishing, "assess", any_looser_one_is_long)
    assert len(finish(shape_and_tray(SAMPLE), seed=0).added) < len(SAMPLE.cells) * 2 // 3


def test_an_answer_that_could_not_be_explained_is_not_called_impossible(monkeypatch):
    monkeypatch.setattr(finishing, "assess", lambda p, **_: assess(p)._replace(trials=1))
    monkeypatch.setattr(finishing, "explain", lambda p, **_: [SimpleNamespace(technique="search")])
    with pytest.raises(NotFinished, match="though one may exist") as failure:
        finish(typed("AA;A: ?;dominoes: 1-?"), "hard", seed=0)
    assert not failure.value.is_proven
