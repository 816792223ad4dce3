"""The server's calls, each answered by a worker process in its turn."""

import asyncio
import traceback

from pips_logic.core.workers import Processes, Worker
from pips_logic.web.bridge import Reply, answer, out_of_time, refusal

MAX_WAITING = 64
GRACE_SECONDS = 5.0  # For starting up and for the reply, on top of a call's own time limit.


class Pool:
    """Runs `size` calls at a time, and keeps a bounded queue of others."""

    def __init__(self, size: int) -> None:
        self._turns = asyncio.Semaphore(size)
        self._room = size + MAX_WAITING
        self._workers = Processes(Worker)

    async def answer(self, name: str, body: str, timeout: float) -> Reply:
        """Return the bridge's reply. Cancelling this kills the process that is working on it."""
        if not self._room:
            return refusal(429, "the server is busy; try again in a moment")
        self._room -= 1
        try:
            async with self._turns, asyncio.timeout(timeout + GRACE_SECONDS):
                with self._workers.lend() as worker:
                    return await asyncio.wrap_future(worker.call(answer, name, body, timeout))
        except TimeoutError:
            return out_of_time(name)
        except ChildProcessError:
            return refusal(500, "the search stopped unexpectedly, perhaps for want of memory")
        except Exception:
            traceback.print_exc()
            return refusal(500, "the search stopped unexpectedly; see the server's output")
        finally:
            self._room += 1

    async def close(self) -> None:
        self._workers.close()
