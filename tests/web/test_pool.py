import asyncio
import json

import pytest

from pips_logic.web import pool
from pips_logic.web.bridge import UNDECIDED
from tests.web.support import BOARD, ENDLESS

pytestmark = pytest.mark.sweep

SOLVE = "solve", json.dumps({"text": BOARD}), 60
SEARCH_FOR_EVER = "solution", json.dumps(ENDLESS), 600


def with_one_worker(scenario):
    async def run():
        workers = pool.Pool(1)
        try:
            return await scenario(workers)
        finally:
            await workers.close()

    return asyncio.run(run())


def test_calls_wait_their_turn_until_the_queue_is_full(monkeypatch):
    monkeypatch.setattr(pool, "MAX_WAITING", 2)
    replies = with_one_worker(lambda one: asyncio.gather(*(one.answer(*SOLVE) for _ in range(4))))
    assert [reply.status for reply in replies] == [200, 200, 200, 429]


def test_a_cancelled_call_gives_up_its_turn():
    async def scenario(one):
        await one.answer(*SOLVE)
        search = asyncio.ensure_future(one.answer(*SEARCH_FOR_EVER))
        await asyncio.sleep(0)
        search.cancel()
        return await one.answer(*SOLVE)

    assert json.loads(with_one_worker(scenario).body)["status"] == "unique"


def test_a_call_that_overruns_its_limit_is_stopped_as_undecided(monkeypatch):
    monkeypatch.setattr(pool, "GRACE_SECONDS", 0.1 - SEARCH_FOR_EVER[-1])
    assert with_one_worker(lambda one: one.answer(*SEARCH_FOR_EVER)) == UNDECIDED
