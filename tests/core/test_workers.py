import os
import sys
import time
from contextlib import closing

import psutil
import pytest

from pips_logic.core.workers import Processes, Worker, in_order, in_processes


def test_results_keep_their_order_and_an_error_comes_in_its_turn():
    before = set(psutil.Process().children())
    with in_processes(int, 2) as read, in_order(read, "123x", 2) as numbers:
        assert [next(numbers) for _ in range(3)] == [1, 2, 3]
        with pytest.raises(ValueError, match="'x'"):
            next(numbers)
    assert set(psutil.Process().children()) <= before


def test_a_worker_that_dies_is_an_error_and_not_a_hang():
    with (
        in_processes(os._exit, 2) as die,
        in_order(die, [1] * 2, 2) as results,
        pytest.raises(ChildProcessError, match="a worker process was killed"),
    ):
        list(results)


def test_a_worker_is_used_again_unless_it_has_died():
    def pid():
        with workers.lend() as worker:
            worker.call(print, "This must not be taken for an answer.").result()
            return worker, worker.call(os.getpid).result()

    with closing(Processes(Worker)) as workers:
        worker, first = pid()
        assert pid()[1] == first
        worker.child.kill()
        worker.child.wait()
        assert pid()[1] != first


def test_no_thread_of_a_worker_reads_its_input_during_a_call():
    """On Windows such a thread would stop NumPy from loading."""
    with closing(Processes(Worker)) as workers, workers.lend() as worker:
        worker.call(os.getpid).result()
        answer = worker.call(eval, "__import__('sys').stdin.buffer.readline()")
        time.sleep(0.2)
        os.write(worker.child.stdin.fileno(), b"unread\n")
        assert answer.result(timeout=60) == b"unread\n"


def test_a_worker_is_a_fresh_interpreter_that_ignores_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [path for path in sys.path if os.path.isabs(path)])
    with in_processes(eval, 2) as evaluate:
        assert evaluate("'pytest' in __import__('sys').modules") is False
