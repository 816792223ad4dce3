"""pips kb test"""

import os
import signal
import sys
from collections import Counter
from collections.abc import Sequence
from functools import partial
from importlib.util import find_spec

import click

from pips_logic import solving
from pips_logic.cli import output
from pips_logic.cli.arguments import (
    holds_something_else,
    json_option,
    parse_input,
    source_name,
    timeout_option,
)
from pips_logic.cli.kb.files import Found, read_files
from pips_logic.cli.kb.managing import DATES_HELP, difficulty_option, neither_date_nor_difficulty
from pips_logic.core.limits import MOST_JOBS
from pips_logic.core.model import DIFFICULTIES, Puzzle
from pips_logic.core.wording import counted, printable
from pips_logic.errors import PuzzleError
from pips_logic.facts.base import Base, is_meant_as_dates, read_range
from pips_logic.facts.testing.cases import EDGE_CASES, Case, edge_cases
from pips_logic.facts.testing.judging import Result
from pips_logic.facts.testing.shrinking import MOST_RUNS

_EXIT_BY_STATUS = {"passed": output.YES, "failed": output.NO, "undecided": output.UNDECIDED}


def _given_once(_context: click.Context, _option: object, values: Sequence[str]) -> str | None:
    if len(values) > 1:
        raise click.BadParameter("give it once")
    return values[0] if values else None


@click.command(
    "test",
    epilog="WHAT is any number of files, folders and DATES, perhaps with a DIFFICULTY, or "
    f"{EDGE_CASES}, a suite of traps for solvers. Without any it is the whole base. {DATES_HELP}"
    + output.examples(
        "pips kb test --engine all --jobs 2",
        "pips kb test edge-cases --solver 'python solver.py' --shrink",
        "pips kb test hard --solver 'python solver.py' --junit results.xml",
        "pips kb test puzzles.jsonl --answers answers.jsonl",
    ),
)
@click.argument("words", metavar="[WHAT]...", nargs=-1, type=click.Path(readable=False))
@difficulty_option
@click.option(
    "--engine",
    "engines",
    type=click.Choice([*solving.ENGINES, "all"], case_sensitive=False),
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
@click.option("--count", is_flag=True, help="Each answer is the number of solutions, an integer.")
@click.option(
    "--shrink",
    is_flag=True,
    help=f"Reduce each failure to a small puzzle that still fails, in up to {MOST_RUNS} runs.",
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
    count: bool,
    shrink: bool,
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
    from pips_logic.facts.testing.junit import write_junit
    from pips_logic.facts.testing.running import Run, saved_replies

    if not engines and solver is None:
        if shrink and answers is not None:
            raise PuzzleError("--shrink must run the solver again, so it needs --solver")
        engines = ["fast"] if answers is None else []
    ask = _count if count else solving.solve
    functions = {engine: partial(ask, engine=engine) for engine in _installed(engines)}
    cases, found, damage = _cases([*words, *filter(None, [difficulty])])
    if junit is not None:
        _prepare_junit(junit)
    saved = None
    if answers is not None:
        read = partial(saved_replies, puzzles=[case.puzzle for case in cases], counting=count)
        saved = parse_input(answers, read, "Paste an answer for each puzzle, a line of JSON each.")

    run = Run(functions, solver, saved, count, shrink, timeout)
    titles = run.titles()
    results: dict[str, list[Result]] = {name: [] for name in titles}
    _exit_cleanly_on_signals()
    with run.results(cases, jobs) as each_cases_results:
        for case, judged in zip(output.progress(cases, "Testing"), each_cases_results, strict=True):
            for name, result in judged.items():
                results[name].append(result)
                if as_json:
                    fields = {"engine": name, "name": case.name, "file": case.file}
                    output.print_json(result.as_json() | fields, case.puzzle)
                elif result.problems or verbose:
                    _print_result(titles[name], result)

    damaged = f"{counted(len(damage), 'line is', 'lines are')} damaged" if damage else ""
    noun = "puzzle" if any(case.count is not None for case in cases) else "fact"
    for name, title in titles.items():
        tested = f"{counted(len(results[name]), noun)} tested with {title}"
        slow = len(cases) - len(results[name])
        left_out = f"{counted(slow, 'large board')} left out as too slow to count" if slow else ""
        summary = _summary(results[name], left_out, damaged, found.summary_of_unread())
        (output.notice if as_json else output.say_wrapped)(f"{tested}: {summary}")
    if junit is not None:
        write_junit(junit, results, [*found.unread, *(("the base", line) for line in damage)])
    statuses = [_EXIT_BY_STATUS[result.status] for each in results.values() for result in each]
    output.finish(statuses + [output.NO] * len(damage) + [output.BAD_INPUT] * len(found.unread))


def _installed(names: Sequence[str]) -> list[str]:
    """Return the engines that are named, with those that are installed in the place of `all`."""
    installed = [engine for engine in solving.ENGINES if engine != "cp" or find_spec("ortools")]
    if "all" in names and "cp" not in (*installed, *names):
        output.notice("The cp engine is left out: it needs pip install 'pips-logic[cp]'.")
    return [engine for name in names for engine in (installed if name == "all" else [name])]


def _count(p: Puzzle, engine: str, timeout: float | None) -> int:
    if engine == "fast":
        return solving.count(p, timeout=timeout)
    return sum(1 for _ in solving.solutions(p, engine=engine, timeout=timeout))


def _prepare_junit(path: str) -> None:
    """Fail before the work starts, and above all on a slip such as `--junit puzzles.json`."""
    if path == "-":
        raise PuzzleError("--junit needs the name of a file, such as results.xml")
    if holds_something_else(path, ".xml", b"<testsuite"):
        raise PuzzleError(f"{path} exists and is not a report, so --junit will not replace it")
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    # Emptied now, an earlier report cannot pass for that of a run which was cut short.
    open(path, "wb").close()


def _exit_cleanly_on_signals() -> None:
    """Until the command ends, clean up when CI cancels the job or the terminal closes."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    fatal = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]

    def stop(received: int, _frame: object) -> None:
        for number in fatal:  # A second signal must not cut the cleaning short.
            signal.signal(number, signal.SIG_IGN)
        sys.exit(128 + received)

    for number in fatal:
        signal.signal(number, stop)
        click.get_current_context().call_on_close(partial(signal.signal, number, signal.SIG_DFL))


def _cases(words: Sequence[str]) -> tuple[list[Case], Found, list[str]]:
    """Return the edge cases, facts and files' puzzles to test, and what could not be read."""
    levels = {word.lower() for word in words} & set(DIFFICULTIES)
    suite = [word for word in words if word.lower() == EDGE_CASES and not os.path.isfile(word)]
    dates = [word for word in words if is_meant_as_dates(word) and not os.path.isfile(word)]
    paths = [word for word in words if word.lower() not in levels and word not in dates + suite]
    for path in paths:
        if path.isalpha() and not os.path.exists(path):
            raise neither_date_nor_difficulty(path, f", nor {EDGE_CASES} or a file")
    facts, damage = _facts(dates or [".."], levels) if dates or not (paths or suite) else ([], [])
    found = read_files(paths, "Paste puzzles in any format.")
    for _, message in found.unread:
        output.notice(f"Skipped {message}")
    cases = [*(edge_cases() if suite else ()), *(Case(p.title, p) for p in facts)]
    cases = [c for c in cases + _cases_in(found) if not levels or c.puzzle.difficulty in levels]
    if not (cases or damage):
        raise PuzzleError("no puzzle matches, so there is nothing to test")
    return cases, found, damage


def _facts(dates: Sequence[str], levels: set[str]) -> tuple[list[Puzzle], list[str]]:
    base = Base()
    facts: dict[str, Puzzle] = {}
    with output.working("Reading"):
        for word in dates:
            matching = [
                p for p in base.between(*read_range(word)) if not levels or p.difficulty in levels
            ]
            if not (matching or base.damage):
                raise PuzzleError(f"no puzzle in the base matches {' '.join([word, *levels])}")
            facts |= {p.title: p for p in matching}
    return list(facts.values()), base.damage


def _cases_in(found: Found) -> list[Case]:
    puzzles = [(file, entry) for file, entry in found.entries if isinstance(entry, Puzzle)]
    totals = Counter(file for file, _ in puzzles)
    seen: Counter[str] = Counter()
    cases = []
    for file, p in puzzles:
        seen[file] += 1
        title = p.title if p.date else f"puzzle {seen[file]}" if totals[file] > 1 else ""
        name = printable(source_name(file))
        cases.append(Case(f"{title} in {name}" if title else name, p, file))
    return cases


def _print_result(title: str, result: Result) -> None:
    seconds = result.reply.seconds
    passed = f"{title} took {_duration(seconds)}" if seconds else title
    details = "; ".join(result.problems) or passed
    output.say_wrapped(f"{result.case.name} {result.status}: {details}", indent="  ")
    if result.status == "failed":
        colour, ascii_only = output.wants_colour(), output.needs_ascii()
        report = result.report(colour=colour, ascii_only=ascii_only, width=output.terminal_width())
        output.say(f"{report}\n")


def _summary(results: Sequence[Result], *remarks: str) -> str:
    from statistics import median  # It is slow to load.

    tally = Counter(result.status for result in results)
    counts = f"{tally['passed']:,} passed, {tally['failed']:,} failed"
    if tally["undecided"]:
        counts += f", {tally['undecided']:,} undecided"
    summary = "; ".join(filter(None, (counts, *remarks))) + "."
    times = [result.reply.seconds for result in results]
    if len(times) == 1 and times[0]:
        summary += f" It took {_duration(times[0])}."
    elif any(times):
        slowest = results[times.index(max(times))].case.name
        summary += f" The median took {_duration(median(times))}, "
        summary += f"and the slowest {_duration(max(times))} ({slowest})."
    return summary


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"
