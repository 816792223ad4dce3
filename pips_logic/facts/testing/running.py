"""A run: each case is put to each solver, judged, and perhaps shrunk."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial

from pips_logic.core.model import Puzzle
from pips_logic.core.workers import in_order, in_processes
from pips_logic.facts.testing import judging
from pips_logic.facts.testing.cases import Case
from pips_logic.facts.testing.judging import MISSING, Reply, Result
from pips_logic.facts.testing.program import Program
from pips_logic.facts.testing.shrinking import shrink
from pips_logic.formats.answers import SavedAnswer, pair_answers, split_answers
from pips_logic.formats.decoding import decode

# It takes a puzzle and `timeout=`, and returns a placement, None or a count. It must pickle.
Engine = Callable[..., object]

_WARM_UP = Puzzle([("sum", 1, [(0, 0), (0, 1)])], [(0, 1)])


@dataclass(frozen=True)
class Run:
    """Who is tested, and how. The `saved` replies are one for each case."""

    engines: Mapping[str, Engine]
    command: str | None
    saved: Sequence[Reply] | None
    counting: bool
    shrinking: bool
    timeout: float

    def titles(self) -> dict[str, str]:
        """Return each solver's name in a report, with its name in a sentence."""
        titles = {engine: f"the {engine} engine" for engine in self.engines}
        if self.command is not None:
            titles["solver"] = "the solver"
        if self.saved is not None:
            titles["answers"] = "the saved run"
        return titles

    @contextmanager
    def results(self, cases: Sequence[Case], jobs: int) -> Iterator[Iterator[dict[str, Result]]]:
        """Yield, for each case in turn, each solver's result. Every process ends with the block.

        A program that is slow to count a large edge case may still be right, and gets no result.
        """
        jobs, titles = min(jobs, len(cases)), self.titles()
        trapped: dict[str, list[Case]] = {name: [] for name in titles}

        def ask(name: str, p: Puzzle, hurry: bool = False) -> Reply:
            if name in self.engines:
                return ask_engine(self.engines[name], p, self.counting, self.timeout)
            return program.ask(p, self.timeout / 10 if hurry else self.timeout)

        def judge(name: str, case: Case, reply: Reply, *others: Reply) -> Result:
            result = judging.judge(case, titles[name], reply, self.timeout, others)
            if name == "solver" and result.reply.fault:
                program.restart()
            return result

        def retry(name: str, p: Puzzle) -> Result:
            return judge(name, Case("", p), ask(name, p))

        def test(index: int) -> dict[str, Result]:
            case = cases[index]
            is_optional = self.counting and case.is_large
            live = [name for name in titles if name != "answers"]
            replies = {name: ask(name, case.puzzle, hurry=is_optional) for name in live}
            replies |= {"answers": self.saved[index]} if self.saved else {}
            results = {n: judge(n, case, reply, *replies.values()) for n, reply in replies.items()}
            for name in live:
                if is_optional and name == "solver" and results[name].status == "undecided":
                    del results[name]
                elif self.shrinking:
                    results[name] = shrink(results[name], partial(retry, name))
            return results

        def with_traps(results: dict[str, Result]) -> dict[str, Result]:
            for name, result in results.items():
                results[name] = judging.with_trap(result, self.counting, trapped[name])
                if results[name].problems != result.problems:
                    trapped[name].append(result.case)
            return results

        with ExitStack() as stack:
            ask_engine = stack.enter_context(in_processes(_ask_engine, jobs))
            if self.command is not None:
                program = stack.enter_context(closing(Program(self.command, self.counting)))
            yield map(with_traps, stack.enter_context(in_order(test, range(len(cases)), jobs)))


def saved_replies(data: bytes | str, puzzles: Sequence[Puzzle], counting: bool) -> list[Reply]:
    """Return each puzzle's reply from a file of answers."""
    if counting and "{" not in (text := decode(data)):
        lines = text.replace(",", "\n") if text.lstrip().startswith("[") else text
        answers = [
            SavedAnswer(0, line) for line in lines.strip("[] \r\n").split("\n") if line.strip()
        ]
    else:
        answers = split_answers(data)
    missing = judging.no_answer(MISSING, "has no answer for it")
    paired = pair_answers(answers, puzzles)
    return [judging.read_reply(answer.text, counting) if answer else missing for answer in paired]


def _ask_engine(engine: Engine, p: Puzzle, counting: bool, timeout: float) -> Reply:
    engine(_WARM_UP, timeout=None)  # The loading of an engine is no part of a puzzle's time.
    start = time.perf_counter()
    try:
        answer = engine(p, timeout=timeout)
    except TimeoutError:
        return judging.out_of_time(timeout)._replace(seconds=time.perf_counter() - start)
    seconds = time.perf_counter() - start
    return judging.as_reply(answer, counting)._replace(seconds=seconds)
