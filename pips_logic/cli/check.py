"""pips check"""

from collections.abc import Mapping, Sequence

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import (
    PUZZLE_HELP,
    json_option,
    only_puzzle,
    parse_input,
    placed_in_screenshot,
    puzzle_argument,
    timeout_option,
)
from pips_logic.core.checker import Violation
from pips_logic.core.model import PartialPlacement, Puzzle
from pips_logic.core.wording import counted
from pips_logic.errors import PuzzleError
from pips_logic.formats.answers import pair_answers, parse_answer, split_answers
from pips_logic.formats.decoding import place
from pips_logic.solving import Answer, check_answer

_HOW_TO_TYPE_AN_ANSWER = "Type the pips on each cell, a row to a line, with . for a gap."


@click.command(
    "check",
    epilog=PUZZLE_HELP
    + output.examples(
        "pips check board.txt --placement answer.txt",
        "pips solve 2025-01-01 --json | pips check 2025-01-01 --placement -",
    ),
)
@puzzle_argument
@click.option(
    "--placement",
    "source",
    type=click.Path(readable=False),
    metavar="FILE",
    help="The answer: a grid of pips, or JSON with the two cells of each domino. "
    "For several puzzles, an answer for each, as from pips solve --json. "
    "Without it, the board in a screenshot, or the stored solution, is checked.",
)
@timeout_option
@json_option
def command(puzzles: list[Puzzle], source: str | None, timeout: float, as_json: bool) -> None:
    """Check an answer, and draw it with its faults marked."""
    answers: list[Answer]
    if source is None:
        answers = [placed_in_screenshot() or _stored_solution(p) for p in puzzles]
    else:
        answers = parse_input(source, lambda data: _answers(data, puzzles), _HOW_TO_TYPE_AN_ANSWER)
    each = output.each_puzzle(puzzles, "Checking", headings=not as_json)
    output.finish([_report(p, a, timeout, as_json) for p, a in zip(each, answers, strict=True)])


def _answers(data: bytes, puzzles: Sequence[Puzzle]) -> list[Answer]:
    if len(puzzles) == 1:
        try:
            return [parse_answer(data, puzzles[0])]
        except PuzzleError:
            # It may be a file of several answers, which name their puzzles.
            if sum(answer.date is not None for answer in split_answers(data)) < 2:
                raise
    given = split_answers(data)
    if len(given) == 1 and not given[0].date:
        only_puzzle(puzzles, "this answer")
    answers: list[Answer] = []
    for p, saved in zip(puzzles, pair_answers(given, puzzles), strict=True):
        if saved is None or saved.is_null:
            answers.append((None,) * len(p.dominoes))
            continue
        with place(p.title):
            answers.append(parse_answer("\n" * (saved.line - 1) + saved.text, p))
    return answers


def _stored_solution(p: Puzzle) -> PartialPlacement:
    if p.solution is None:
        raise PuzzleError(
            f"{p.title or 'the puzzle'} has no stored solution; "
            "give your answer with --placement FILE, or find one with pips solve"
        )
    return p.solution


def _report(p: Puzzle, answer: Answer, timeout: float, as_json: bool) -> int:
    try:
        violations, shown = check_answer(p, answer, timeout=timeout)
    except TimeoutError:
        return output.report_undecided(p, timeout, {"valid": None, "violations": []}, as_json)
    if as_json:
        faults = [violation._asdict() for violation in violations]
        output.print_json({"valid": not violations, "violations": faults}, p)
    else:
        _print_verdict(p, shown, violations)
    return output.NO if violations else output.YES


def _print_verdict(p: Puzzle, answer: Answer, violations: Sequence[Violation]) -> None:
    marked = [cell for violation in violations for cell in violation.cells]
    if isinstance(answer, Mapping):
        output.print_board(p, pips=answer, marked=marked)
    else:
        output.print_board(p, answer, marked=marked)
    if not violations:
        output.say("The answer is valid.")
        return
    where = ", marked in [brackets]" if marked else ""
    output.say_wrapped(f"The answer has {counted(len(violations), 'fault')}{where}:")
    for violation in violations:
        output.say_wrapped(f"- {violation.message}", indent="  ")
