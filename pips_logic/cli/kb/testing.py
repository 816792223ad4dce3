"""pips kb test"""

import os
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import json_option, source_name, timeout_option
from pips_logic.cli.kb.files import Found, read_files
from pips_logic.cli.kb.filters import DATES_HELP, difficulty_option, neither_date_nor_difficulty
from pips_logic.cli.output import progress, working
from pips_logic.core.limits import MOST_JOBS
from pips_logic.core.model import DIFFICULTIES, Puzzle
from pips_logic.core.wording import counted, printable
from pips_logic.errors import PuzzleError
from pips_logic.facts.base import Base
from pips_logic.facts.dates import is_meant_as_dates, read_range
from pips_logic.facts.regression import Result, judge
from pips_logic.solving import ENGINES

_EXIT_BY_STATUS = {"passed": output.YES, "failed": output.NO, "undecided": output.UNDECIDED}


class _Case(NamedTuple):
    name: str
    puzzle: Puzzle
    file: str | None = None


def _given_once(_context: click.Context, _option: object, values: Sequence[str]) -> str | None:
    if len(values) > 1:
        raise click.BadParameter("give it once")
    return values[0] if values else None


@click.command(
    "test",
    epilog="WHAT is any number of files, folders and DATES, and perhaps a DIFFICULTY. Without "
    f"files or dates it is the whole base. {DATES_HELP}"
    + output.examples(
        "pips kb test --engine all --jobs 2",
        "pips kb test hard --solver 'python solver.py' --junit results.xml",
        "pips kb test puzzles.jsonl --answers answers.jsonl",
    ),
)
@click.argument("words", metavar="[WHAT]...", nargs=-1, type=click.Path(readable=False))
@difficulty_option
@click.option(
    "--engine",
    "engines",
    type=click.Choice([*ENGINES, "all"], case_sensitive=False),
    multiple=True,
    help="An engine to test. It can be repeated.  [default: fast, unless there is another to test]",
)
@click.option(
    "--solver",
    metavar="COMMAND",
    multiple=True,
    callback=_given_once,
    help="Your program. It gets a puzzle a line, as from pips show --json, and answers each with "
    'a line of JSON: a placement, null for no solution, or an object with "placement".',
)
@click.option(
    "--answers",
    type=click.Path(readable=False),
    metavar="FILE",
    multiple=True,
    callback=_given_once,
    help="Such lines, saved: one for each puzzle in order, or each with its date and difficulty.",
)
@click.option(
    "--junit",
    type=click.Path(dir_okay=False, readable=False),
    metavar="FILE",
    help="Also write the results as JUnit XML.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, MOST_JOBS),
    default=1,
    metavar="N",
    help="How many puzzles to test at a time.  [default: 1]",
)
@click.option("-v", "--verbose", is_flag=True, help="Name those that pass too, with their times.")
@timeout_option
@json_option
def test(
    words: Sequence[str],
    difficulty: str | None,
    engines: Sequence[str],
    solver: str | None,
    answers: str | None,
    junit: str | None,
    jobs: int,
    verbose: bool,
    timeout: float,
    as_json: bool,
) -> None:
    """Test our engines, or your own solver, on the base or on files.

    The checker judges each stored solution and each fresh answer, so any valid solution passes.
    The exit status is 1 if a fact fails or a line of the base is damaged, and 3 if time runs out.
    """
    # Loaded here, processes and XML do not slow the start of the other kb commands.
    from pips_logic.cli.kb.contenders import Contenders, asking, chosen_engines
    from pips_logic.cli.kb.junit import prepare_junit, write_junit

    if not engines and solver is None and answers is None:
        engines = ["fast"]
    contenders = Contenders(chosen_engines(engines), solver, answers)
    titles = contenders.titles()
    cases, found, damage = _cases([*words, *filter(None, [difficulty])])
    if junit is not None:
        prepare_junit(junit)

    results: dict[str, list[tuple[str, Result]]] = {engine: [] for engine in titles}
    with asking(contenders, [case.puzzle for case in cases], timeout, jobs) as each_ones_replies:
        for case, replies in zip(progress(cases, "Testing"), each_ones_replies, strict=True):
            judged = judge(case.puzzle, dict(zip(titles.values(), replies, strict=True)), timeout)
            for engine, result in zip(titles, judged, strict=True):
                results[engine].append((case.name, result))
                if as_json:
                    _print_json(case, engine, result)
                elif result.problems or verbose:
                    _print_result(case, titles[engine], result)

    damaged = f"{counted(len(damage), 'line is', 'lines are')} damaged" if damage else ""
    for engine, title in titles.items():
        summary = _summary(title, results[engine], damaged, found.summary_of_unread())
        (output.notice if as_json else output.say_wrapped)(summary)
    if junit is not None:
        unread = [*found.unread, *(("the base", message) for message in damage)]
        inputs = [(name, Result("unread", [message], 0)) for name, message in unread]
        write_junit(junit, results | ({"input": inputs} if inputs else {}))
    statuses = [_EXIT_BY_STATUS[result.status] for each in results.values() for _, result in each]
    output.finish(statuses + [output.NO] * len(damage) + [output.BAD_INPUT] * len(found.unread))


def _cases(words: Sequence[str]) -> tuple[list[_Case], Found, list[str]]:
    """What to test: the base's facts and then the files' puzzles. Also what could not be read."""
    levels = {word.lower() for word in words} & set(DIFFICULTIES)
    dates = [word for word in words if is_meant_as_dates(word) and not os.path.isfile(word)]
    paths = [word for word in words if word.lower() not in levels and word not in dates]
    for path in paths:
        if path.isalpha() and not os.path.exists(path):
            raise neither_date_nor_difficulty(path, ", nor a file")
    facts, damage = _facts(dates or [".."], levels) if dates or not paths else ([], [])
    found = read_files(paths, "Paste puzzles in any format.")
    for _, message in found.unread:
        output.notice(f"Skipped {message}")
    cases = [
        case
        for case in [*(_Case(p.title, p) for p in facts), *_cases_in(found)]
        if not levels or case.puzzle.difficulty in levels
    ]
    if not (cases or damage):
        raise PuzzleError("no puzzle matches, so there is nothing to test")
    return cases, found, damage


def _facts(dates: Sequence[str], levels: set[str]) -> tuple[list[Puzzle], list[str]]:
    base = Base()
    facts: dict[str, Puzzle] = {}
    with working("Reading"):
        for word in dates:
            matching = [
                p for p in base.between(*read_range(word)) if not levels or p.difficulty in levels
            ]
            if not (matching or base.damage):
                raise PuzzleError(f"no puzzle in the base matches {' '.join([word, *levels])}")
            facts |= {p.title: p for p in matching}
    return list(facts.values()), base.damage


def _cases_in(found: Found) -> list[_Case]:
    puzzles = [(file, entry) for file, entry in found.entries if isinstance(entry, Puzzle)]
    totals = Counter(file for file, _ in puzzles)
    seen: Counter[str] = Counter()
    cases = []
    for file, p in puzzles:
        seen[file] += 1
        title = p.title if p.date else f"puzzle {seen[file]}" if totals[file] > 1 else ""
        name = printable(source_name(file))
        cases.append(_Case(f"{title} in {name}" if title else name, p, file))
    return cases


def _print_json(case: _Case, engine: str, result: Result) -> None:
    fields = {**result._asdict(), "seconds": round(result.seconds, 6), "engine": engine}
    output.print_json({**fields, "name": case.name, "file": case.file}, case.puzzle)


def _print_result(case: _Case, title: str, result: Result) -> None:
    passed = f"{title} took {_duration(result.seconds)}" if result.seconds else title
    details = "; ".join(result.problems) or passed
    output.say_wrapped(f"{case.name} {result.status}: {details}", indent="  ")


def _summary(title: str, results: Sequence[tuple[str, Result]], *remarks: str) -> str:
    from statistics import median

    tally = Counter(result.status for _, result in results)
    counts = f"{tally['passed']:,} passed, {tally['failed']:,} failed"
    if tally["undecided"]:
        counts += f", {tally['undecided']:,} undecided"
    summary = f"{counted(len(results), 'fact')} tested with {title}: "
    summary += "; ".join(filter(None, (counts, *remarks))) + "."
    times = [result.seconds for _, result in results]
    if len(times) == 1 and times[0]:
        summary += f" It took {_duration(times[0])}."
    elif any(times):
        slowest, _ = results[times.index(max(times))]
        summary += f" The median took {_duration(median(times))}, "
        summary += f"and the slowest {_duration(max(times))} ({slowest})."
    return summary


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"
