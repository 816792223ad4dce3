"""Someone's own solver, as a program that answers each line of its input with a line."""

import json
import os
import shlex
import signal
import subprocess
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue

import psutil

from pips_logic.checker import check
from pips_logic.cli import output
from pips_logic.errors import PuzzleError
from pips_logic.facts.regression import Reply, out_of_time, read_reply
from pips_logic.limits import Deadline
from pips_logic.model import Puzzle
from pips_logic.wording import printable, quoted

_LONGEST_LINE = 1_000_000  # The largest board's placement takes about 4,000 bytes.
_SECONDS_TO_EXIT = 1.0
_SECONDS_BETWEEN_LOOKS = 0.25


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
        self._copies: dict[int, _Copy] = {}
        self._starting = threading.Lock()
        self._is_closed = self._has_answered = False

    def ask(self, p: Puzzle) -> Reply:
        copy = self._copy_for_this_thread()
        start = time.perf_counter()
        line = copy.exchange(json.dumps(output.puzzle_json(p)), self._timeout)
        seconds = time.perf_counter() - start
        reply = self._understood(line, copy)
        # After a slip its lines may be out of step with the puzzles, or its state spoilt.
        if reply.placement is None:
            is_sound = not reply.trouble and p.solution is None
        else:
            is_sound = not check(p, reply.placement)
        if not is_sound:
            copy.kill()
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

    def _copy_for_this_thread(self) -> "_Copy":
        with self._starting:
            if self._is_closed:
                raise PuzzleError("the solver has been stopped")
            copy = self._copies.get(threading.get_ident())
            if copy is None or copy.is_killed:
                try:
                    copy = self._copies[threading.get_ident()] = _Copy(self._command)
                except OSError as error:
                    raise PuzzleError(
                        f"the solver {printable(self._words[0])} cannot be started: "
                        f"{error.strerror}. --solver takes a program and its arguments, as in "
                        "'python solver.py' or './solver'"
                    ) from None
            return copy

    def _understood(self, line: bytes | None, copy: "_Copy") -> Reply:
        if line and len(line) == _LONGEST_LINE:
            return Reply(trouble=f"gave a line of over {_LONGEST_LINE:,} bytes")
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
        return out_of_time(self._timeout, "it must answer each line as it comes, and flush")


class _Copy:
    """One process. A thread does the writing and reading, since either can block for ever."""

    def __init__(self, command: str | list[str]) -> None:
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"PYTHONUNBUFFERED": "1", **os.environ},
            start_new_session=True,
        )
        self.is_killed = False
        self._family: set[psutil.Process] = set()
        self._killing = threading.Lock()
        self._questions: SimpleQueue[str | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._converse, daemon=True).start()

    def exchange(self, question: str, timeout: float) -> bytes | None:
        """The next line. It is empty at the end of the output, and None at the time limit."""
        self._questions.put(question)
        end = time.monotonic() + timeout
        while (remaining := end - time.monotonic()) > 0:
            # A child of a program that has died can keep its output open, so look at it too.
            has_died = bool(self._process.poll())
            with suppress(Empty):
                return self._answers.get(timeout=min(remaining, _SECONDS_BETWEEN_LOOKS))
            if has_died:
                return b""
        return None

    def end_input(self) -> None:
        self._note_descendants()
        self._questions.put(None)

    def exit_status(self, seconds_to_wait: float | None) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds_to_wait)
        return self._process.returncode

    def kill(self) -> None:
        """End the program and all that it has started."""
        with self._killing:
            if self.is_killed:
                return
            if os.name == "posix":
                # Stopped first, the program cannot start a process while its others are listed.
                with suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGSTOP)
                self._note_session()
            self._note_descendants()
            for process in list(self._family):
                with suppress(psutil.Error):
                    process.kill()
            self._process.kill()
            self._process.wait()
            self._questions.put(None)
            self.is_killed = True

    def _note_descendants(self) -> None:
        """They can be traced only while the program is alive."""
        if self._process.returncode is None:
            with suppress(psutil.Error):
                self._family.update(psutil.Process(self._process.pid).children(recursive=True))

    def _note_session(self) -> None:
        """A process stays in the program's session when its parent dies."""
        for pid in filter(None, psutil.pids()):
            with suppress(OSError, psutil.Error):
                if os.getsid(pid) == self._process.pid:
                    self._family.add(psutil.Process(pid))

    def _converse(self) -> None:
        to_it, from_it = self._process.stdin, self._process.stdout
        assert to_it and from_it
        with from_it:
            with suppress(OSError), to_it:
                for question in iter(self._questions.get, None):
                    with suppress(OSError):  # It has ended, and the read below shows that.
                        to_it.write(f"{question}\n".encode())
                        to_it.flush()
                    self._answers.put(from_it.readline(_LONGEST_LINE))
            # What it prints as it ends must not fail on a closed pipe.
            from_it.read(_LONGEST_LINE)


def _how_it_ended(status: int) -> str:
    if status < 0:
        return f"crashed: {signal.strsignal(-status)}"
    if status:
        return f"crashed with exit status {status}"
    return "exited without an answer; it must answer every line until its input ends"
