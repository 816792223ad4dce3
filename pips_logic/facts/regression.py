"""The test of one fact, which `pips kb test` runs on them all."""

from pips_logic.checker import check
from pips_logic.model import Puzzle
from pips_logic.solving import solve


def faults(fact: Puzzle, *, engine: str = "fast", timeout: float | None = None) -> list[str]:
    """What is wrong with the stored solution, and with the one that `engine` finds afresh.

    Raises TimeoutError only if nothing was found to be wrong in the time.
    """
    stored = check(fact, fact.solution or ())
    found = [f"the stored solution is wrong: {stored[0].message}"] if stored else []
    try:
        fresh = solve(fact, engine=engine, timeout=timeout)
    except TimeoutError:
        if found:
            return found
        raise
    if fresh is None:
        found.append(f"the {engine} engine finds no solution")
    elif violations := check(fact, fresh):
        found.append(f"the {engine} engine's answer is wrong: {violations[0].message}")
    return found
