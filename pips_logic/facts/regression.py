"""The test of one fact, which `pips kb test` runs on them all. The checker judges every answer."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from pips_logic.core.checker import check
from pips_logic.core.model import Placement, Puzzle, as_placement
from pips_logic.core.wording import quoted
from pips_logic.errors import PuzzleError
from pips_logic.formats.json_text import json_value
from pips_logic.solving import solve


class Reply(NamedTuple):
    """What an engine or a program made of a puzzle. `Reply()` says that it has no solution."""

    placement: Placement | None = None
    seconds: float = 0.0
    trouble: str = ""  # What it did instead of answering, worded to follow its name.
    is_undecided: bool = False


class Result(NamedTuple):
    status: str  # passed, failed or undecided
    problems: list[str]
    seconds: float


def out_of_time(timeout: float, advice: str = "allow more with --timeout") -> Reply:
    return Reply(trouble=f"gave no answer within {timeout:g} s; {advice}", is_undecided=True)


def ask_engine(p: Puzzle, engine: str, timeout: float) -> Reply:
    start = time.perf_counter()
    try:
        reply = Reply(solve(p, engine=engine, timeout=timeout))
    except TimeoutError:
        reply = out_of_time(timeout)
    return reply._replace(seconds=time.perf_counter() - start)


def read_reply(line: str) -> Reply:
    """A line of JSON: a placement, null for no solution, or an object with a "placement"."""
    try:
        value = json_value(line)
    except PuzzleError:
        advice = "an answer is one line of JSON, and other output belongs on standard error"
        return Reply(trouble=f"gave a line that is not JSON: {quoted(line.strip())}; {advice}")
    if isinstance(value, dict):
        if "placement" not in value:
            return Reply(trouble=f'gave an object with no "placement": {quoted(value)}')
        if value["placement"] is None and value.get("status") == "undecided":
            return Reply(trouble="left it undecided", is_undecided=True)
        value = value["placement"]
    try:
        return Reply(None if value is None else as_placement(value))
    except PuzzleError as error:
        return Reply(trouble=f"gave no placement: {error}")


def judge(p: Puzzle, replies: Mapping[str, Reply], timeout: float) -> list[Result]:
    """A result for each reply. The keys name who gave them, as in "the fast engine"."""
    stored = [] if p.solution is None else check(p, p.solution)
    shared = [f"the stored solution is wrong: {stored[0].message}"] if stored else []
    results = []
    for who, reply in replies.items():
        problem, is_undecided = "", reply.is_undecided
        if reply.trouble:
            problem = f"{who} {reply.trouble}"
        elif reply.placement is not None:
            if violations := check(p, reply.placement):
                problem = f"{who}'s answer is wrong: {violations[0].message}"
        else:
            try:
                problem = f"{who} finds no solution" if _is_solvable(p, replies, timeout) else ""
            except TimeoutError:
                problem = f"{who} finds no solution, which could not be confirmed in {timeout:g} s"
                is_undecided = True
        problems = [*shared, problem] if problem else shared
        status = "undecided" if is_undecided and not shared else "failed" if problems else "passed"
        results.append(Result(status, problems, reply.seconds))
    return results


def _is_solvable(p: Puzzle, replies: Mapping[str, Reply], timeout: float) -> bool:
    """The checker cannot judge "no solution". Anyone's solution refutes it, or else the search."""
    return (
        p.solution is not None
        or any(reply.placement and not check(p, reply.placement) for reply in replies.values())
        or solve(p, timeout=timeout) is not None
    )
