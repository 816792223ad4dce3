import os
from multiprocessing import active_children

import pytest

from pips_logic.core.workers import in_order, in_processes


def test_results_keep_their_order_and_an_error_comes_in_its_turn():
    before = active_children()
    with in_processes(int, 2) as read, in_order(read, "123x", 2) as numbers:
        assert [next(numbers) for _ in range(3)] == [1, 2, 3]
        with pytest.raises(ValueError, match="'x'"):
            next(numbers)
    assert active_children() == before


def test_a_worker_that_dies_is_an_error_and_not_a_hang():
    with (
        in_processes(os._exit, 2) as die,
        in_order(die, [1] * 5, 2) as results,
        pytest.raises(ChildProcessError, match="a worker process was killed"),
    ):
        list(results)
