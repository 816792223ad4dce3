"""Work shared among processes. A `multiprocessing.Pool` would hang if one of them were killed."""

import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import Connection, wait
from multiprocessing.pool import AsyncResult, ThreadPool
from queue import SimpleQueue
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


@contextmanager
def in_processes(function: Callable[..., Result], jobs: int) -> Iterator[Callable[..., Result]]:
    """`function`, for up to `jobs` threads to call at once. The processes end with the block."""
    idle: SimpleQueue[Connection] = SimpleQueue()

    def call(*arguments: object) -> Result:
        pipe = idle.get()
        result: Result
        try:
            pipe.send(arguments)
            result, error = pipe.recv()
        except (EOFError, OSError):
            raise ChildProcessError(
                "a worker process was killed, perhaps for want of memory; try fewer --jobs"
            ) from None
        finally:
            idle.put(pipe)
        if error:
            raise error
        return result

    with ExitStack() as stack:
        for _ in range(jobs if jobs > 1 else 0):
            ours, theirs = Pipe()
            process = Process(target=_serve, args=(function, theirs), daemon=True)
            process.start()
            stack.callback(process.join)
            stack.callback(process.kill)
            theirs.close()
            idle.put(ours)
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
        pending.wait(0.1)
    return pending.get()


def _serve(function: Callable[..., object], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends this.
    parent: Any = parent_process()
    with suppress(EOFError, OSError):
        while parent.sentinel not in wait([pipe, parent.sentinel]):
            arguments = pipe.recv()
            try:
                pipe.send((function(*arguments), None))
            except Exception as error:
                pipe.send((None, error))
