"""Someone's own solver, as a program that answers each line of its input with a line."""

import json
import os
import shlex
import signal
import threading
import time
import uuid
from concurrent.futures import wait
from contextlib import suppress
from typing import IO

import psutil

from pips_logic.core.checker import check
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Puzzle
from pips_logic.core.wording import printable, quoted
from pips_logic.core.workers import SECONDS_BETWEEN_LOOKS, Process, Processes
from pips_logic.errors import PuzzleError
from pips_logic.facts.testing import judging
from pips_logic.facts.testing.judging import CRASH, MISSING, NONSENSE, Reply, no_answer
from pips_logic.formats.nyt import puzzle_json

_LONGEST_LINE = 1_000_000  # The largest board's placement takes about 4,000 bytes.
_SECONDS_TO_EXIT = 1.0
_MARK_VARIABLE = "PIPS_SOLVER_ID"


def split_command(command: str, on_windows: bool = os.name == "nt") -> list[str]:
    """Return the words of a command. On Windows, backslashes and apostrophes are parts of paths."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if on_windows:
        words.escape, words.quotes = "", '"'
    try:
        if split := list(words):
            return split
    except ValueError as error:
        raise PuzzleError(f"--solver {quoted(command)}: {str(error).lower()}") from None
    raise PuzzleError("--solver needs a command, as in --solver 'python solver.py'")


class Program:
    """Runs a copy of the program for each thread that asks. All end when this is closed."""

    def __init__(self, command: str, counting: bool) -> None:
        words = split_command(command)
        self._processes = Processes(lambda: _Copy(words), _SECONDS_TO_EXIT)
        self._copies: dict[int, _Copy] = {}
        self._counting, self._has_answered = counting, False
        self.close = self._processes.close

    def ask(self, p: Puzzle, timeout: float) -> Reply:
        thread = threading.get_ident()
        copy = self._copies[thread] = self._copies.get(thread) or self._processes.start()
        start = time.perf_counter()
        line = copy.exchange(json.dumps(puzzle_json(p)), Deadline(timeout))
        seconds = time.perf_counter() - start
        reply = self._understood(line, copy, timeout)
        previous, copy.last_reply = copy.last_reply, reply
        # Small puzzles share answers by chance, so this needs one that does not fit the board.
        is_repeat = reply.placement and reply == previous
        if is_repeat and any(v.kind != "rule" for v in check(p, reply.placement or ())):
            reply = no_answer(MISSING, "answered the puzzle before again; give one line for each")
        return reply._replace(seconds=seconds)

    def restart(self) -> None:
        """End this thread's copy: after a slip it may be out of step, or its state spoilt."""
        self._processes.kill(self._copies.pop(threading.get_ident()))

    def _understood(self, line: bytes | None, copy: "_Copy", timeout: float) -> Reply:
        if line and len(line) == _LONGEST_LINE:
            return no_answer(NONSENSE, f"gave a line of over {_LONGEST_LINE:,} bytes")
        if line:
            self._has_answered = True
            return judging.read_reply(line.decode("utf-8-sig", "replace"), self._counting)
        status = copy.exit_status(0 if line is None else _SECONDS_TO_EXIT)
        if status == 0:
            advice = "it must answer every line until its input ends"
            return no_answer(MISSING, f"exited without an answer; {advice}")
        if status:
            how = f": {signal.strsignal(-status)}" if status < 0 else f" with exit status {status}"
            advice = "" if self._has_answered else "; it has yet to answer, so check that it runs"
            return no_answer(CRASH, f"crashed{how}{advice}")
        if line is not None:
            return no_answer(MISSING, "closed its output without an answer")
        return judging.out_of_time(timeout, self._has_answered)


class _Copy(Process):
    """One running copy. Killing it ends all that it has started too."""

    def __init__(self, words: list[str]) -> None:
        self._mark, self.last_reply = uuid.uuid4().hex, Reply()
        environment = {"PYTHONUNBUFFERED": "1", _MARK_VARIABLE: self._mark}
        try:
            super().__init__(words, _next_line, **environment)
        except OSError as error:
            raise PuzzleError(
                f"the solver {printable(words[0])} cannot be started: {error.strerror}. --solver "
                "takes a program and its arguments, as in 'python solver.py' or './solver'"
            ) from None

    def exchange(self, question: str, deadline: Deadline) -> bytes | None:
        """Return the next line. It is empty at the end of the output, and None at the deadline."""
        answer = self.ask(f"{question}\n".encode())
        while (remaining := deadline.remaining()) != 0:
            # A child of a program that has died can keep its output open, so look at it too.
            has_died = bool(self.exit_status())
            if wait([answer], min(remaining or 1, SECONDS_BETWEEN_LOOKS)).done:
                return bytes(answer.result())
            if has_died:
                return b""
        return None

    def kill(self) -> None:
        if os.name == "posix":
            # Stopped first, the program cannot start a process while its others are listed.
            with suppress(OSError):
                os.killpg(self.child.pid, signal.SIGSTOP)
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()
        super().kill()

    def _family(self) -> set[psutil.Process]:
        """Return its descendants. One that has lost its parent is known by its session or mark."""
        family: set[psutil.Process] = set()
        if self.child.returncode is None:
            with suppress(psutil.Error):
                family.update(psutil.Process(self.child.pid).children(recursive=True))
        our_start = psutil.Process().create_time()
        for pid in psutil.pids():
            with suppress(OSError, psutil.Error):
                process = psutil.Process(pid)
                if process.create_time() >= our_start and (
                    (os.name == "posix" and os.getsid(pid) == self.child.pid)
                    or process.environ().get(_MARK_VARIABLE) == self._mark
                ):
                    family.add(process)
        return family


def _next_line(output: IO[bytes]) -> bytes:
    return next(filter(bytes.strip, iter(lambda: output.readline(_LONGEST_LINE), b"")), b"")
