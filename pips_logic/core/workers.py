"""Work in other processes: for `--jobs`, for the server, and for an outside solver.

Threads would not do, since the compiled search holds the GIL and only a process can be stopped at
once. Nor would the standard pools, which hang or break when one process is killed. A worker is a
fresh interpreter on every system, and runs this module.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from multiprocessing.pool import AsyncResult, ThreadPool
from queue import SimpleQueue
from typing import IO, Any, Generic, TypeVar

import psutil

from pips_logic.core.limits import Deadline

Item = TypeVar("Item")
Result = TypeVar("Result")

SECONDS_BETWEEN_LOOKS = 0.1


class Process:
    """A program that answers questions one at a time, through its standard input and output.

    A thread does the writing and the reading, since either can block for ever.
    """

    def __init__(
        self, command: Sequence[str], read: Callable[[IO[bytes]], object], **environment: str
    ) -> None:
        self.child = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **environment},
            start_new_session=True,  # Ctrl-C is for this process, which then ends the others.
        )
        self._questions: SimpleQueue[tuple[bytes, Future[Any]] | None] = SimpleQueue()
        threading.Thread(target=self._converse, args=[read], daemon=True).start()

    def ask(self, question: bytes) -> Future[Any]:
        """Send `question`. The result is what `read` then takes from the program's output."""
        answer: Future[Any] = Future()
        answer.set_running_or_notify_cancel()
        self._questions.put((question, answer))
        return answer

    def end_input(self) -> None:
        self._questions.put(None)

    def exit_status(self, seconds_to_wait: float | None = 0) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self.child.wait(seconds_to_wait)
        return self.child.returncode

    def kill(self) -> None:
        self.child.kill()
        self.child.wait()
        self.end_input()

    def _converse(self, read: Callable[[IO[bytes]], object]) -> None:
        to_it, from_it = self.child.stdin, self.child.stdout
        assert to_it and from_it
        with from_it:
            with suppress(OSError), to_it:
                for question, answer in iter(self._questions.get, None):
                    with suppress(OSError):  # It has ended, and the read below shows that.
                        to_it.write(question)
                        to_it.flush()
                    try:
                        answer.set_result(read(from_it))
                    except Exception as error:
                        answer.set_exception(error)
            from_it.read(2**20)  # What it prints as it ends must not fail on a closed pipe.


class Worker(Process):
    """A process that calls our own functions."""

    def __init__(self) -> None:
        # It imports from where this process does, and never from the current folder.
        command = [sys.executable, "-P", "-m", __name__, str(os.getpid())]
        super().__init__(command, _read_outcome, PYTHONPATH=os.pathsep.join(sys.path))

    def call(self, function: Callable[..., Result], *arguments: object) -> Future[Result]:
        """Start the call. If the process is killed, its result is a ChildProcessError."""
        return self.ask(pickle.dumps((function, arguments)))


P = TypeVar("P", bound=Process)


class Processes(Generic[P]):
    """Copies of one program, started as they are needed. They all end when this is closed."""

    def __init__(self, start: Callable[[], P], seconds_to_exit: float = 0) -> None:
        self._start, self._seconds_to_exit = start, seconds_to_exit
        self._all: set[P] = set()
        self._idle: list[P] = []
        self._lock = threading.RLock()
        self._is_closed = False

    def start(self) -> P:
        with self._lock:
            if self._is_closed:
                raise ChildProcessError("the work has been stopped")
            self._all.add(process := self._start())
            return process

    def kill(self, process: P) -> None:
        with self._lock:
            if process in self._all:
                process.kill()
                self._all.remove(process)

    @contextmanager
    def lend(self) -> Iterator[P]:
        """An idle process or a new one. An error or a cancellation in the block kills it."""
        with self._lock:
            while self._idle and self._idle[-1].exit_status() is not None:
                self.kill(self._idle.pop())
            process = self._idle.pop() if self._idle else self.start()
        try:
            yield process
        except BaseException:
            self.kill(process)
            raise
        self._idle.append(process)

    def close(self) -> None:
        with self._lock:
            self._is_closed, running = True, list(self._all)
        deadline = Deadline(self._seconds_to_exit)
        try:
            for process in running:
                process.end_input()
            for process in running:
                process.exit_status(deadline.remaining())
        finally:
            for process in running:
                self.kill(process)


@contextmanager
def in_processes(function: Callable[..., Result], jobs: int) -> Iterator[Callable[..., Result]]:
    """Yield `function` in a form that `jobs` threads can run at once, until the block ends."""

    def call(*arguments: object) -> Result:
        with workers.lend() as worker:
            return worker.call(function, *arguments).result()

    with closing(Processes(Worker)) as workers:
        yield call if jobs > 1 else function


@contextmanager
def in_order(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Iterator[Iterator[Result]]:
    """As `map`, with `jobs` items in hand at a time, for a function that waits for a process."""
    if jobs <= 1:
        yield map(function, items)
    else:
        with ThreadPool(jobs) as threads:
            yield map(_when_ready, [threads.apply_async(function, [item]) for item in items])


def _when_ready(pending: "AsyncResult[Result]") -> Result:
    # Ctrl-C may be delivered to another thread, and then would not end a wait that has no limit.
    while not pending.ready():
        pending.wait(SECONDS_BETWEEN_LOOKS)
    return pending.get()


def _read_outcome(stream: IO[bytes]) -> object:
    try:
        result, error = pickle.load(stream)
    except (EOFError, pickle.UnpicklingError):
        raise ChildProcessError(
            "a worker process was killed, perhaps for want of memory; try fewer --jobs"
        ) from None
    if error:
        raise error
    return result


def _serve(parent: psutil.Process) -> None:
    """Answer calls, reading only between them.

    On Windows, a thread that waits on standard input stops libraries such as NumPy's from loading.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows, Ctrl-C reaches workers too.
    threading.Thread(target=_exit_with, args=[parent], daemon=True).start()
    outcomes, sys.stdout = sys.stdout.buffer, sys.stderr
    while True:
        function, arguments = pickle.load(sys.stdin.buffer)
        try:
            outcomes.write(pickle.dumps((function(*arguments), None)))
        except Exception as error:
            error.add_note("".join(traceback.format_tb(error.__traceback__)))
            outcomes.write(pickle.dumps((None, error)))
        outcomes.flush()


def _exit_with(parent: psutil.Process) -> None:
    """End this process when `parent` ends, however it ends, so that no search outlives it."""
    with suppress(psutil.NoSuchProcess):
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(5 * SECONDS_BETWEEN_LOOKS)
    os._exit(0)


if __name__ == "__main__":
    with suppress(EOFError, OSError, pickle.UnpicklingError, psutil.NoSuchProcess):
        _serve(psutil.Process(int(sys.argv[1])))
