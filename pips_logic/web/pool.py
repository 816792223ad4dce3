"""Worker processes for the server.

Threads would not do: the compiled search holds the GIL, and only a process can be stopped at once.
"""

import asyncio
import json
import os
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from pips_logic.web.bridge import Reply, out_of_time, refusal

MAX_WAITING = 64
MAX_REPLY_BYTES = 200_000_000
GRACE_SECONDS = 5.0  # For starting up and for the reply, on top of a call's own time limit.


class Pool:
    """Runs `size` calls at a time, and keeps a bounded queue of others."""

    def __init__(self, size: int) -> None:
        self._turns = asyncio.Semaphore(size)
        self._room = size + MAX_WAITING
        self._idle: list[Process] = []

    async def answer(self, name: str, body: str, timeout: float) -> Reply:
        """The bridge's reply. Cancelling this kills the process that is working on it."""
        if not self._room:
            return refusal(429, "the server is busy; try again in a moment")
        self._room -= 1
        try:
            async with self._turns:
                return await self._ask_a_worker(name, body, timeout)
        finally:
            self._room += 1

    async def close(self) -> None:
        while self._idle:
            await _stop(self._idle.pop())

    async def _ask_a_worker(self, name: str, body: str, timeout: float) -> Reply:
        self._idle = [worker for worker in self._idle if worker.returncode is None]
        worker = self._idle.pop() if self._idle else await _start()
        reply = None
        try:
            async with asyncio.timeout(timeout + GRACE_SECONDS):
                reply = await _exchange(worker, json.dumps([name, body, timeout]))
        except TimeoutError:
            return out_of_time(name)
        finally:
            if reply is None:
                await _stop(worker)
            else:
                self._idle.append(worker)
        return reply or refusal(500, "the search stopped unexpectedly; see the server's output")


async def _start() -> Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "pips_logic.web.worker"),
        stdin=PIPE,
        stdout=PIPE,
        limit=MAX_REPLY_BYTES,
        # The worker imports from where the server does, and never from the current folder.
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,  # Ctrl-C is for the server, which then stops its workers.
    )


async def _exchange(worker: Process, call: str) -> Reply | None:
    """The worker's reply, or None if it died."""
    assert worker.stdin and worker.stdout
    worker.stdin.write(call.encode() + b"\n")
    line = await worker.stdout.readline()
    return Reply(*json.loads(line)) if line.endswith(b"\n") else None


async def _stop(worker: Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()
    await worker.communicate()
