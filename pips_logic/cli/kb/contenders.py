"""Those whom `pips kb test` tests: engines, an outside solver and saved answers."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from importlib.util import find_spec
from multiprocessing.pool import AsyncResult, Pool, ThreadPool
from typing import NamedTuple

from pips_logic.cli import output
from pips_logic.cli.arguments import parse_input
from pips_logic.facts.regression import Reply, ask_engine, read_reply
from pips_logic.formats.answer_lists import pair_answers, split_answers
from pips_logic.model import Puzzle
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
    _load(engines)
    with ExitStack() as stack:
        ask: Callable[[Puzzle, str, float], Reply] = ask_engine
        if engines and jobs > 1:
            pool = stack.enter_context(Pool(jobs, _start_worker, [engines]))

            def ask(*question: object) -> Reply:
                return pool.apply(ask_engine, question)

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

        if jobs <= 1:
            yield map(replies, range(len(puzzles)))
        else:
            # The threads only wait, each for a process, so `jobs` puzzles are in hand at a time.
            threads = stack.enter_context(ThreadPool(jobs))
            pending = [threads.apply_async(replies, [index]) for index in range(len(puzzles))]
            yield map(_when_ready, pending)


def _when_ready(pending: "AsyncResult[list[Reply]]") -> list[Reply]:
    # Ctrl-C may be delivered to another thread, and then would not end a wait that has no limit.
    while not pending.ready():
        pending.wait(0.1)
    return pending.get()


def _saved_replies(file: str, puzzles: Sequence[Puzzle]) -> list[Reply]:
    prompt = "Paste an answer for each puzzle, a line of JSON each."
    paired = parse_input(file, lambda data: pair_answers(split_answers(data), puzzles), prompt)
    return [read_reply(a.text) if a else Reply(trouble="has no answer for it") for a in paired]


def _load(engines: Sequence[str]) -> None:
    """Keep the loading of an engine out of the first puzzle's time."""
    for engine in engines:
        solve(_SMALLEST_PUZZLE, engine=engine)


def _start_worker(engines: Sequence[str]) -> None:
    """Leave signals to the parent: a pool cannot be closed once one has killed a worker."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        os.setpgrp()
    _load(engines)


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
