"""What `solve`, `explain` and `hint` add to a status, such as why there is no solution."""

from typing import NamedTuple

from pips_logic.cli import output
from pips_logic.core.grid import Cell
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Placement, Puzzle
from pips_logic.core.wording import counted

SUGGESTIONS_SHOWN = 5
NO_REASON_IN_TIME = "No solution. Time ran out before the reason was found."


class Remark(NamedTuple):
    """What goes with a status: for people, for --json, and on the board."""

    sentences: list[str]
    fields: dict[str, object]
    marked: list[Cell]


def print_remark(p: Puzzle, placement: Placement | None, remark: Remark) -> None:
    output.print_board(p, placement, marked=remark.marked)
    for sentence in remark.sentences:
        output.say_wrapped(sentence)


def diagnosis(p: Puzzle, deadline: Deadline) -> Remark:
    from pips_logic.reasoning.diagnosis import examine

    try:
        found = examine(p, timeout=deadline.remaining())
    except TimeoutError:
        return Remark([NO_REASON_IN_TIME], {"diagnosis": None}, [])
    questions = found.suggestions
    shown = () if found.advice else questions[:SUGGESTIONS_SHOWN]
    sentences = [*f"No solution. {found.message}".splitlines(), *shown]
    if more := len(questions) - len(shown):
        rest = counted(more, "more suggestion") if shown else "those slips"
        sentences.append(f"(pips solve --json lists {rest}.)")
    return Remark(sentences, {"diagnosis": found.as_json()}, list(found.cells))
