"""One running copy of an outside solver: a line in, a line out, and a thorough end."""

import os
import signal
import subprocess
import threading
import time
import uuid
from contextlib import suppress
from queue import Empty, SimpleQueue

import psutil

LONGEST_LINE = 1_000_000  # The largest board's placement takes about 4,000 bytes.
_SECONDS_BETWEEN_LOOKS = 0.25
_MARK_VARIABLE = "PIPS_SOLVER_ID"


class SolverProcess:
    """A thread does the writing and reading, since either can block for ever."""

    def __init__(self, command: str | list[str]) -> None:
        self._mark = uuid.uuid4().hex
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"PYTHONUNBUFFERED": "1", **os.environ, _MARK_VARIABLE: self._mark},
            start_new_session=True,
        )
        self.is_killed = False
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
            for process in self._family():
                with suppress(psutil.Error):
                    process.kill()
            self._process.kill()
            self._process.wait()
            self.end_input()
            self.is_killed = True

    def _family(self) -> set[psutil.Process]:
        """Its descendants. One that has lost its parent is known by its session or by the mark."""
        family: set[psutil.Process] = set()
        if self._process.returncode is None:
            with suppress(psutil.Error):
                family.update(psutil.Process(self._process.pid).children(recursive=True))
        our_start = psutil.Process().create_time()
        for pid in psutil.pids():
            with suppress(OSError, psutil.Error):
                process = psutil.Process(pid)
                if process.create_time() >= our_start and (
                    (os.name == "posix" and os.getsid(pid) == self._process.pid)
                    or process.environ().get(_MARK_VARIABLE) == self._mark
                ):
                    family.add(process)
        return family

    def _converse(self) -> None:
        to_it, from_it = self._process.stdin, self._process.stdout
        assert to_it and from_it
        lines = iter(lambda: from_it.readline(LONGEST_LINE), b"")
        with from_it:
            with suppress(OSError), to_it:
                for question in iter(self._questions.get, None):
                    with suppress(OSError):  # It has ended, and the read below shows that.
                        to_it.write(f"{question}\n".encode())
                        to_it.flush()
                    self._answers.put(next(filter(bytes.strip, lines), b""))
            # What it prints as it ends must not fail on a closed pipe.
            from_it.read(LONGEST_LINE)
