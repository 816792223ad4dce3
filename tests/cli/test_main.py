import errno
import io
import os
import shlex
import signal
import subprocess
import sys

import pytest

from pips_logic import __version__, search
from pips_logic.cli import COMMANDS, main
from tests.cli.running import BOARD, COUNTLESS, INPUTS, as_json, pips, start
from tests.support import ROOT, require


@pytest.fixture
def countless(tmp_path):
    path = tmp_path / "countless.json"
    path.write_text(as_json(COUNTLESS))
    return path


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_with_an_example(name):
    result = pips(name, "--help")
    assert result.exit_code == 0
    assert f"pips {name}" in result.stdout.partition("Example")[2]
    assert name in pips("--help").stdout


def test_the_version_names_the_form_of_the_search():
    assert pips("--version").stdout == f"pips-logic {__version__} (search: {search.form()})\n"


@pytest.mark.parametrize(("word", "advice"), [("slove", "solve"), ("a.txt", "pips solve PUZZLE")])
def test_an_unknown_command_gets_advice(word, advice):
    result = pips(word)
    assert result.exit_code == 2
    assert advice in result.stderr


@pytest.mark.parametrize("board", [BOARD.read_text(), "**\n1-2"], ids=["unique", "multiple"])
def test_solving_a_file_loads_nothing_heavy(board, tmp_path):
    (path := tmp_path / "board.txt").write_text(board)
    program = (
        "import sys; from pips_logic.cli import main\n"
        f"try: main(['solve', {str(path)!r}])\n"
        "except SystemExit: print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    loaded = set(done.stderr.split())
    assert "pips_logic.solving" in loaded
    assert not loaded & {"kanren", "httpx", "rich", "pips_logic.facts", "pips_logic.reasoning"}


@pytest.mark.parametrize("flags", ["", "--json"])
def test_a_reader_that_leaves_ends_the_listing_quietly(countless, flags):
    with start("solve", countless, "--all", "--timeout", "inf", *shlex.split(flags)) as process:
        assert process.stdout.read(100)
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


def test_ctrl_c_stops_without_a_traceback(countless):
    with start("solve", countless, "--all", "--timeout", "inf") as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert (process.returncode, errors) == (130, b"Interrupted.\n")


def test_a_full_disk_is_an_error_in_words():
    require(os.path.exists("/dev/full"), "there is no /dev/full")
    with open("/dev/full", "w") as full, start("solve", BOARD, stdout=full) as process:
        assert process.stderr.read() == b"Error: No space left on device\n"
    assert process.returncode == 2


@pytest.mark.parametrize("encoding", ["ascii", "latin-1", "cp437"])
def test_output_that_is_not_utf8_gets_an_ascii_board(encoding):
    board, errors = start("solve", BOARD, environment={"PYTHONIOENCODING": encoding}).communicate()
    assert errors == b""
    assert board.isascii()
    assert b"+A <3---B =--+" in board


def test_a_message_survives_any_encoding():
    process = start("solve", "≠中.txt", environment={"PYTHONIOENCODING": "ascii"})
    assert b"\\u2260\\u4e2d.txt" in process.communicate()[1]
    assert process.returncode == 2


def test_redirected_output_is_utf8_whatever_the_code_page(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    result = pips("show", INPUTS / "faults" / "joiners.txt", charset="cp1252")
    assert result.stdout_bytes.startswith("👩\u200d💻 day, by می\u200cخواهم".encode())


def test_a_saved_board_is_utf8_even_if_another_encoding_is_asked_for():
    path = INPUTS / "faults" / "joiners.txt"
    process = start("convert", path, "--to", "text", environment={"PYTHONIOENCODING": "cp1252"})
    assert process.communicate()[0].splitlines()[:2] == path.read_bytes().splitlines()[:2]


def test_a_closed_pipe_as_windows_reports_it(monkeypatch, capsys):
    class ClosedPipe(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", ClosedPipe())
    assert main(["solve", str(BOARD)], standalone_mode=False) == 141
    assert capsys.readouterr().err == ""


def test_a_checkout_on_windows_keeps_its_line_ends(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a checkout")
    files = ["pips_logic/web/static/index.html", "tests/inputs/good/notepad.txt"]
    checkout = ["git", "-c", "core.autocrlf=true", "checkout-index", f"--prefix={tmp_path}/"]
    subprocess.run([*checkout, *files], cwd=ROOT, check=True)
    assert [b"\r\n" in (tmp_path / file).read_bytes() for file in files] == [False, True]
