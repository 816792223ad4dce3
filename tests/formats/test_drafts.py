"""Boards with a ? in them, boards that are half typed, and titles."""

import re
from dataclasses import replace

import pytest

from pips_logic import formats
from pips_logic.formats.draft import Draft
from tests.formats.samples import board, complaint, read_one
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


@pytest.mark.parametrize("to", formats.FORMATS)
def test_every_format_keeps_a_title(to):
    name = "Zoë's tree #2: “A, B”"
    titled = read_one(f"title: {name}\n{board()}")
    written = formats.dumps([titled, SAMPLE, titled], to)
    assert [p.name for p in formats.parse(written)] == [name, None, name]
