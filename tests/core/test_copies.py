from dataclasses import replace

import pytest

from pips_logic import Region, diagnose, formats
from pips_logic.core.copies import rest_of, with_domino, with_only_rules
from tests.support import SAMPLE

CREDITED = replace(SAMPLE, constructor="Ada", name="Knot", date="2030-01-01", difficulty="easy")


@pytest.mark.parametrize("to", formats.FORMATS)
def test_a_changed_or_repaired_copy_keeps_its_credit_in_every_format(to):
    mistyped = with_domino(CREDITED, 0, (6, 6))
    repairs = diagnose(mistyped).repairs
    assert CREDITED in repairs
    for copy in (mistyped, with_only_rules(CREDITED, [0]), *repairs):
        (read,) = formats.parse(formats.dumps([copy], to))
        assert (read.constructor, read.title) == ("Ada", "Knot, 2030-01-01 easy")


@pytest.mark.parametrize(
    ("rule", "rest"),
    [
        (("sum", 7), ("sum", 3)),
        (("greater", 3), ("empty", None)),
        (("equals", None), ("empty", None)),
    ],
)
def test_what_is_left_of_a_rule(rule, rest):
    assert rest_of(Region(*rule, ((0, 0), (0, 1))), {(0, 0): 4, (5, 5): 1}) == (*rest, ((0, 1),))
