"""Those whom `pips kb test` tests: engines, an outside solver and saved answers."""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple

from pips_logic.cli import output
from pips_logic.cli.arguments import parse_input
from pips_logic.core.model import Puzzle
from pips_logic.core.workers import in_order, in_processes
from pips_logic.facts.regression import Reply, ask_engine, read_reply
from pips_logic.formats.answer_lists import pair_answers, split_answers
from pips_logic.solving import ENGINES, solve

_SMALLEST_PUZZLE = Puzzle([("sum", 1, [(0, 0), (0, 1)])], [(0, 1)])


class Contenders(NamedTuple):
    engines: Sequence[str]
    solver: str | None
    answers: str | None

    def titles(self) -> dict[str, str]:
        """Each one's name in a report, and its name in a sentence."""
        titles = {engine: f"the {engine} engine" for engine in self.engines}
        if self.solver is not None:
            titles["solver"] = "the solver"
        if self.answers is not None:
            titles["answers"] = "the saved run"
        return titles


def chosen_engines(names: Sequence[str]) -> list[str]:
    """Each engine once. `all` stands for those that are installed."""
    installed = [engine for engine in ENGINES if engine != "cp" or find_spec("ortools")]
    if "all" in names and "cp" not in (*installed, *names):
        output.notice("The cp engine is left out: it needs pip install 'pips-logic[cp]'.")
    chosen = [engine for name in names for engine in (installed if name == "all" else [name])]
    return list(dict.fromkeys(chosen))


@contextmanager
def asking(
    contenders: Contenders, puzzles: Sequence[Puzzle], timeout: float, jobs: int
) -> Iterator[Iterator[list[Reply]]]:
    """For each puzzle in turn, each contender's reply. Every process ends with the block."""
    engines, command, answers = contenders
    saved = None if answers is None else _saved_replies(answers, puzzles)
    jobs = min(jobs, len(puzzles))
    for engine in engines:
        _load(engine)
    with ExitStack() as stack:
        ask = stack.enter_context(in_processes(_ask_engine, jobs if engines else 1))
        stack.enter_context(_exiting_on_signals())
        solver = None
        if command is not None:
            from pips_logic.cli.kb.outside_solver import OutsideSolver

            solver = stack.enter_context(closing(OutsideSolver(command, timeout)))

        def replies(index: int) -> list[Reply]:
            p = puzzles[index]
            return [
                *(ask(p, engine, timeout) for engine in engines),
                *([solver.ask(p)] if solver else []),
                *([saved[index]] if saved else []),
            ]

        yield stack.enter_context(in_order(replies, range(len(puzzles)), jobs))


def _saved_replies(file: str, puzzles: Sequence[Puzzle]) -> list[Reply]:
    prompt = "Paste an answer for each puzzle, a line of JSON each."
    paired = parse_input(file, lambda data: pair_answers(split_answers(data), puzzles), prompt)
    return [read_reply(a.text) if a else Reply(trouble="has no answer for it") for a in paired]


def _ask_engine(p: Puzzle, engine: str, timeout: float) -> Reply:
    _load(engine)
    return ask_engine(p, engine, timeout)


@cache
def _load(engine: str) -> None:
    """Keep the loading of an engine out of the first puzzle's time, once in each process."""
    solve(_SMALLEST_PUZZLE, engine=engine)


@contextmanager
def _exiting_on_signals() -> Iterator[None]:
    """Clean up when CI cancels the job or the terminal closes, as after Ctrl-C."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    fatal = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]

    def stop(received: int, _frame: object) -> None:
        for number in fatal:  # A second signal must not cut the cleaning short.
            signal.signal(number, signal.SIG_IGN)
        sys.exit(128 + received)

    for number in fatal:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
