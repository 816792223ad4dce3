"""Boards with a ? in them, and boards that are half typed."""

import re
from dataclasses import replace

import pytest

from pips_logic import formats
from pips_logic.formats.draft import Draft
from tests.formats.samples import GRID, INPUTS, board, complaint, read_one
from tests.support import SAMPLE


@pytest.mark.parametrize(
    "text",
    [
        "AABB\nA: ?\nB: sum ?\n?-? 3-?",
        "AABB\n\nA ?\nB total ? (blue)\ndominoes: ??, [3|?]",
        "AABB\nA: ？, B: Σ?\n(?, ?) (3, ?)",
        "A,A,B,B\nA,?,,\nB,sum,?,\n?-?,3-?,,",
        "- ?-?\n- 3-?\n\nA = ?\nB: sum ?\n\nAABB",
    ],
)
def test_ways_to_write_one_draft(text):
    draft = formats.parse_draft(text)
    assert [region[:3] for region in draft.regions] == [("A", None, None), ("B", "sum", None)]
    assert draft.dominoes == ((None, None), (3, None))
    assert not draft.problems
    assert "pips generate --draft" in complaint(text)


@pytest.mark.sweep
def test_opening_parts_of_real_puzzles_changes_nothing_else(archive):
    for p, _ in archive[::10]:
        text = formats.dumps([replace(p, solution=None)], "text")
        whole = formats.parse_draft(text)
        assert whole == Draft.of(read_one(text))
        draft = formats.parse_draft(re.sub(r"(?m)^(A: ).*|(dominoes: )\d", r"\1\2?", text))
        assert draft.regions == tuple(
            r._replace(kind=None, target=None) if r.label == "A" else r for r in whole.regions
        )
        assert draft.dominoes == ((None, p.dominoes[0][1]), *p.dominoes[1:])


def test_a_slip_costs_only_itself():
    draft = formats.parse_draft(board().replace("B: =", "B: odd").replace("5-2", "7-2"))
    assert [region.label for region in draft.regions if region.kind is None] == ["B"]
    assert draft.dominoes == SAMPLE.dominoes[:-1]
    assert draft.unread_lines == (7, 12)


def test_a_large_open_tray_is_no_row():
    draft = formats.parse_draft((INPUTS / "faults" / "draft-open-tray.txt").read_bytes())
    assert (draft.grid, draft.dominoes) == ([["*"] * 10] * 10, ((None, None),) * 50)
    assert not draft.problems


@pytest.mark.parametrize("domino", ["?-?", "?|?", "[?|?]", "(?, ?)", "?/?"])
@pytest.mark.parametrize("in_a_line", [1, 5, 49])
@pytest.mark.parametrize("order", [1, -1])
def test_an_open_tray_may_touch_the_grid(domino, in_a_line, order):
    tray = [" ".join([domino] * min(in_a_line, 50 - n)) for n in range(0, 50, in_a_line)]
    draft = formats.parse_draft("\n".join((["*" * 10] * 10 + tray)[::order]))
    assert (len(draft.regions), len(draft.dominoes), draft.problems) == (100, 50, ())


def test_an_open_tray_that_is_short_is_counted():
    draft = formats.parse_draft(("*" * 10 + "\n") * 10 + "?-? " * 49)
    assert draft.problems == ("100 cells need 50 dominoes, and 49 are listed",)


@pytest.mark.parametrize(
    "text",
    [
        *(path.read_bytes() for path in sorted((INPUTS / "bad").iterdir())),
        board(),
        board(tray=""),
        board(rules=""),
        f"{GRID}\nA: <3\n0-4 2-4",
        "AABB\nA: ?\nB: sum ?\n?-? 3-?",
        "122*\n1.24\n3554\n.6..\n1: <3\n2: =\n3: 4\n4: !=\n5: >8\n6: 0\n0-4 2-4 0-1 1-1 2-3",
        formats.dumps([SAMPLE], "nyt"),
    ],
)
def test_a_board_with_a_slip_is_nearly_a_puzzle(text):
    assert formats.is_nearly_a_puzzle(text)


@pytest.mark.parametrize(
    "text",
    [
        (INPUTS / "faults" / "not-a-board.csv").read_bytes(),
        "3,4,2\n0,9,3\n3,4,6\n7,6,4",
        "1\t3\n4\t3\n2\t1\n0\t2\n6\t3",
        "z,x,c\n11,12,14\n7,37,8",
        "word,count\nthe,120\na,80\nI,31\ncat,4",
        "letter,n\nA 12\nB 3\nC 5\nE 20\nL 4\nT 9\nR 6\nN 7",
        "# tool\n\nUsage\n---\nmake\nok\n\n1. run it\n2. wait",
        '{"name": "tool"}',
        b"\0\1",
    ],
)
def test_other_files_are_not(text):
    assert not formats.is_nearly_a_puzzle(text)
