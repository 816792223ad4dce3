"""Someone's own solver, as a program that answers each line of its input with a line."""

import json
import os
import shlex
import signal
import threading
import time

from pips_logic.cli.kb.solver_process import LONGEST_LINE, SolverProcess
from pips_logic.core.checker import check
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Puzzle
from pips_logic.core.wording import printable, quoted
from pips_logic.errors import PuzzleError
from pips_logic.facts.regression import Reply, out_of_time, read_reply
from pips_logic.formats.nyt import puzzle_json

_SECONDS_TO_EXIT = 1.0


class OutsideSolver:
    """Runs a copy of the program for each thread that asks. All end when this is closed."""

    def __init__(self, command: str, timeout: float) -> None:
        try:
            self._words = shlex.split(command)
        except ValueError as error:
            raise PuzzleError(f"--solver {quoted(command)}: {str(error).lower()}") from None
        if not self._words:
            raise PuzzleError("--solver needs a command, as in --solver 'python solver.py'")
        # Windows splits a command itself, and there a backslash is part of a path.
        self._command = command if os.name == "nt" else self._words
        self._timeout = timeout
        self._copies: dict[int, SolverProcess] = {}
        self._last_solved: dict[SolverProcess, Puzzle] = {}
        self._starting = threading.Lock()
        self._is_closed = self._has_answered = False

    def ask(self, p: Puzzle) -> Reply:
        copy = self._copy_for_this_thread()
        start = time.perf_counter()
        line = copy.exchange(json.dumps(puzzle_json(p)), self._timeout)
        seconds = time.perf_counter() - start
        reply = self._understood(line, copy)
        previous = self._last_solved.pop(copy, None)
        if _solves(reply, p):
            self._last_solved[copy] = p
        elif reply != Reply() or p.solution is not None:
            # After a slip its lines may be out of step with the puzzles, or its state spoilt.
            copy.kill()
            if previous and _solves(reply, previous):
                reply = Reply(trouble="answered the puzzle before again; give one line for each")
        return reply._replace(seconds=seconds)

    def close(self) -> None:
        with self._starting:
            self._is_closed = True
        try:
            for copy in self._copies.values():
                copy.end_input()
            deadline = Deadline(_SECONDS_TO_EXIT)
            for copy in self._copies.values():
                copy.exit_status(deadline.remaining())
        finally:
            for copy in self._copies.values():
                copy.kill()

    def _copy_for_this_thread(self) -> SolverProcess:
        with self._starting:
            if self._is_closed:
                raise PuzzleError("the solver has been stopped")
            copy = self._copies.get(threading.get_ident())
            if copy is None or copy.is_killed:
                try:
                    copy = self._copies[threading.get_ident()] = SolverProcess(self._command)
                except OSError as error:
                    raise PuzzleError(
                        f"the solver {printable(self._words[0])} cannot be started: "
                        f"{error.strerror}. --solver takes a program and its arguments, as in "
                        "'python solver.py' or './solver'"
                    ) from None
            return copy

    def _understood(self, line: bytes | None, copy: SolverProcess) -> Reply:
        if line and len(line) == LONGEST_LINE:
            return Reply(trouble=f"gave a line of over {LONGEST_LINE:,} bytes")
        if line:
            self._has_answered = True
            return read_reply(line.decode("utf-8-sig", "replace"))
        status = copy.exit_status(0 if line is None else _SECONDS_TO_EXIT)
        if status is not None:
            return Reply(trouble=_how_it_ended(status))
        if line is not None:
            return Reply(trouble="closed its output without an answer")
        if self._has_answered:
            return out_of_time(self._timeout)
        return out_of_time(
            self._timeout, "it must answer each line as it comes, end the line and flush"
        )


def _solves(reply: Reply, p: Puzzle) -> bool:
    return reply.placement is not None and not check(p, reply.placement)


def _how_it_ended(status: int) -> str:
    if status < 0:
        return f"crashed: {signal.strsignal(-status)}"
    if status:
        return f"crashed with exit status {status}"
    return "exited without an answer; it must answer every line until its input ends"
