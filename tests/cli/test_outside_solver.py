"""pips kb test --solver"""

import json
import os
import shlex
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from pips_logic import facts
from pips_logic.facts.testing.program import split_command
from tests.cli.running import pips, records, start

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and sessions")

DAY = "2025-01-01"


@pytest.fixture
def solver(tmp_path):
    answers = {p.difficulty: p.solution for p in facts.find(DAY)}
    (tmp_path / "answers.json").write_text(json.dumps(answers))
    program = [sys.executable, "-S", str(Path(__file__).with_name("unruly_solver.py"))]
    return lambda fault: "--solver=" + shlex.join([*program, str(tmp_path), fault])


def noted(folder, name):
    return (folder / name).read_text().splitlines() if (folder / name).exists() else []


def eventually(condition):
    end = time.monotonic() + 60
    while not condition() and time.monotonic() < end:
        time.sleep(0.02)
    return condition()


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    return False


def all_have_ended(folder):
    pids = noted(folder, "starts") + noted(folder, "children")
    return eventually(lambda: not any(map(is_running, pids)))


def test_a_sound_solver_is_started_once_and_gets_what_show_prints(solver, tmp_path):
    result = pips("kb", "test", DAY, solver("none"), "--timeout=inf", "--json")
    assert result.exit_code == 0
    assert [line["engine"] for line in records(result)] == ["solver"] * 3
    assert noted(tmp_path, "questions") == pips("show", DAY, "--json").stdout.splitlines()
    assert len(noted(tmp_path, "starts")) == 1
    assert all_have_ended(tmp_path)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [
        ("wrong", "failed", "the solver's answer is wrong"),
        ("null", "failed", "the solver finds no solution"),
        ("again", "failed", "answered the puzzle before again"),
        ("chatter", "failed", "not JSON: 'thinking\\x1b[2J'"),
        ("bytes", "failed", "belongs on standard error"),
        ("flood", "failed", "over 1,000,000 bytes"),
        ("exit", "failed", "exited without an answer"),
        ("crash", "failed", "exit status 7"),
        ("signal", "failed", "crashed: Killed"),
        ("orphans", "failed", "exit status 7"),
        ("hang", "undecided", "no answer within 4 s"),
    ],
)
def test_a_fault_costs_one_fact_and_leaves_no_process(solver, tmp_path, fault, status, words):
    limit = 4 if fault == "hang" else 100
    result = pips("kb", "test", DAY, solver(fault), f"--timeout={limit}", "--json")
    easy, medium, hard = records(result)
    assert [easy["status"], medium["status"], hard["status"]] == ["passed", status, "passed"]
    assert words in medium["problems"][0]
    assert result.exit_code == (3 if fault == "hang" else 1)
    assert len(noted(tmp_path, "starts")) == 2
    assert all_have_ended(tmp_path)


def test_jobs_run_copies_side_by_side(solver, tmp_path):
    result = pips("kb", "test", DAY, solver("crash"), "--jobs=3", "--timeout=100", "--json")
    assert [line["status"] for line in records(result)] == ["passed", "failed", "passed"]
    assert all_have_ended(tmp_path)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "options", "status"),
    [
        ("SIGINT", [], 130),
        ("SIGINT", ["--jobs=2", "--engine=fast"], 130),
        ("SIGTERM", [], 143),
        ("SIGTERM", ["--jobs=2", "--engine=fast"], 143),
    ],
)
def test_stopping_the_test_stops_the_solver(solver, tmp_path, name, options, status):
    arguments = "kb", "test", DAY, solver("hang"), "--timeout=inf", *options
    with start(*arguments, process_group=0) as process:
        try:
            assert eventually((tmp_path / "hanging").exists)
            os.killpg(process.pid, signal.Signals[name])
            _, errors = process.communicate(timeout=60)
        finally:
            process.terminate()
    assert process.returncode == status
    assert b"Traceback" not in errors
    assert all_have_ended(tmp_path)


def test_a_solver_that_never_gets_going_is_told_so():
    assert "check that it runs" in pips("kb", "test", DAY, "easy", "--solver=false").stdout


def test_a_solver_that_waits_for_all_its_input_is_told_why_it_fails():
    result = pips("kb", "test", DAY, "easy", "--solver=sort", "--timeout=0.1")
    assert "must answer each line as it comes" in result.stdout


@pytest.mark.parametrize(
    ("command", "cause"),
    [("no-such-solver -x", "no-such-solver cannot be started"), ("a 'b", "quot"), (" ", "needs")],
)
def test_a_command_that_cannot_run_is_bad_input(command, cause):
    result = pips("kb", "test", "--solver", command)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_on_windows_a_command_keeps_its_backslashes():
    command = r""""C:\Program Files\py.exe" C:\Users\O'Brien\#1\solver.py out\ """
    words = [r"C:\Program Files\py.exe", r"C:\Users\O'Brien\#1\solver.py", "out\\"]
    assert split_command(command, on_windows=True) == words
    assert split_command(r"a\ b 'c d' #e", on_windows=False) == ["a b", "c d", "#e"]
