from pips_logic import Puzzle, formats
from pips_logic.drawing.terminal import draw_text
from tests.cli.running import as_json, pips
from tests.support import SAMPLE, SAMPLE_SOLUTION

BARE = Puzzle(SAMPLE.regions, SAMPLE.dominoes)
WITH_ANSWER = as_json(Puzzle(SAMPLE.regions, SAMPLE.dominoes, SAMPLE_SOLUTION))


def test_the_stored_answer_stays_hidden():
    assert pips("show", "-", input=WITH_ANSWER).stdout == draw_text(BARE) + "\n"
    assert formats.parse(pips("show", "-", "--json", input=WITH_ANSWER).stdout) == [BARE]
