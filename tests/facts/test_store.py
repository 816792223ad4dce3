"""Nothing is lost to a kill, a full disk or other writers."""

import itertools
import os
import shutil
import signal
import sys

import pytest

from pips_logic import PuzzleError, facts, formats
from pips_logic.facts import store
from tests.cli.running import start
from tests.facts.samples import DAY, contents, fact, other_fact

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork and resource limits")


def add_and_be_killed(puzzles, after_lines):
    """Add in a child that dies at a given line of the store's code. False if it got through."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return status != 0
    lines_run = itertools.count()

    def trace(frame, _event, _argument):
        if frame.f_code.co_filename != store.__file__:
            return None
        if next(lines_run) == after_lines:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    sys.settrace(trace)
    try:
        facts.add(puzzles)
        os._exit(0)
    finally:
        os._exit(1)


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.sweep
def test_a_kill_at_any_line_leaves_the_old_base_or_the_new(pips_home, caplog):
    old, new = [fact(), fact(1)], [other_fact(), fact(1), fact(2)]
    outcomes = set()
    for moment in itertools.count():
        shutil.rmtree(pips_home, ignore_errors=True)
        facts.add(old)
        if not add_and_be_killed(new, moment):
            break
        left = formats.load(pips_home / "puzzles.jsonl")
        assert left in (old, new)
        assert left == old or formats.load(pips_home / "replaced.jsonl") == [fact()]
        outcomes.add(left == new)
        facts.add(new)
        assert formats.load(pips_home / "puzzles.jsonl") == new
        assert not list(pips_home.glob(".*.new"))
    assert outcomes == {False, True}
    assert not caplog.messages


@posix_only
@pytest.mark.parametrize("room", [0, 300, 3_000])
@pytest.mark.sweep
def test_a_full_disk_loses_nothing(pips_home, tmp_path, room):
    import resource

    facts.add([fact(day) for day in range(10)])
    before = contents(pips_home)["puzzles.jsonl"]
    (tmp_path / "new.json").write_text(formats.dumps([other_fact()], "nyt"))
    process = start(
        *("kb", "import", tmp_path / "new.json"),
        environment={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    _, complaint = process.communicate()
    assert (process.returncode, complaint.count(b"\n")) == (2, 1)
    assert b"cannot write to" in complaint
    assert contents(pips_home)["puzzles.jsonl"] == before
    assert not list(pips_home.glob(".*.new"))


@pytest.mark.sweep
def test_eight_imports_at_once_lose_nothing(pips_home, tmp_path):
    rivals = [other_fact(n % 7, DAY, "hard" if n < 7 else "medium") for n in range(8)]
    batches = [[rivals[n], *(fact(100 * n + day) for day in range(100))] for n in range(8)]
    for number, batch in enumerate(batches):
        (tmp_path / f"{number}.json").write_text(formats.dumps(batch, "nyt"))
    processes = [start("kb", "import", tmp_path / f"{number}.json") for number in range(8)]
    assert [(p.communicate()[1], p.returncode) for p in processes] == [(b"", 0)] * 8
    kept = [p for path in pips_home.glob("*.jsonl") for p in formats.load(path)]
    assert len(kept) == 808
    assert set(kept) == set(itertools.chain(*batches))


@posix_only
def test_a_write_keeps_the_files_mode_and_a_link_to_it(pips_home, tmp_path):
    real = tmp_path / "synced.jsonl"
    real.touch(0o600)
    pips_home.mkdir()
    (pips_home / "puzzles.jsonl").symlink_to(real)
    facts.add([fact()])
    assert formats.load(real) == [fact()]
    assert real.stat().st_mode & 0o777 == 0o600


def test_a_home_that_is_a_file_is_named(pips_home):
    pips_home.write_text("mine")
    with pytest.raises(PuzzleError, match="not a folder"):
        facts.add([fact()])
