"""What changes when a person is watching."""

import json
import os
import signal
from contextlib import contextmanager

import pytest

from tests.cli.running import BOARD, COUNTLESS, as_json, start

termios = pytest.importorskip("termios")


class Terminal:
    def __init__(self, descriptor, process):
        self.descriptor, self.process, self.screen = descriptor, process, b""

    def type(self, text):
        os.write(self.descriptor, text.encode())

    def wait_for(self, text):
        while text.encode() not in self.screen:
            self.screen += os.read(self.descriptor, 4096)
        return self.screen.decode()


@contextmanager
def at_terminal(*arguments, columns=80, **options):
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, columns))
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    options["environment"] = {"COLUMNS": ""} | options.get("environment", {})
    with start(*arguments, **streams | options) as process:
        os.close(theirs)
        try:
            yield Terminal(ours, process)
        finally:
            process.kill()
            os.close(ours)


@pytest.mark.parametrize(
    ("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_colour_unless_it_is_unwanted(environment, coloured):
    with at_terminal("solve", BOARD, environment=environment) as terminal:
        assert ("\x1b[" in terminal.wait_for("only solution")) == coloured


def test_a_narrow_terminal_gets_a_narrow_board():
    with at_terminal("solve", BOARD, columns=24, environment={"NO_COLOR": "1"}) as terminal:
        assert max(map(len, terminal.wait_for("solution.").splitlines())) <= 24


def test_the_prompt_shows_a_board_that_can_be_typed_back():
    with at_terminal("solve", "-") as terminal:
        prompt = terminal.wait_for("Ctrl-D")
        terminal.type("".join(f"{line}\n" for line in prompt.splitlines() if line[:2] == "  "))
        terminal.type("\x04")
        assert "This is the only solution." in terminal.wait_for("solution.")


def test_a_new_puzzle_is_drawn_with_its_seed_and_its_whole_tray():
    with at_terminal("generate", "--dominoes=4", "--seed=3") as terminal:
        terminal.wait_for("easy, seed 3")
        assert terminal.wait_for("]\r\n").partition("Tray:")[2].count("|") == 4


@pytest.mark.sweep
def test_long_work_shows_progress_and_erases_it(tmp_path):
    (tmp_path / "two.json").write_text(as_json(COUNTLESS, COUNTLESS))
    arguments = "count", tmp_path / "two.json", "--timeout", "inf"
    with open(os.devnull, "w") as nowhere, at_terminal(*arguments, stdout=nowhere) as terminal:
        assert "Counting" in terminal.wait_for("0/2")
        terminal.process.send_signal(signal.SIGINT)
        assert "\x1b[2KInterrupted." in terminal.wait_for("Interrupted.")


@pytest.mark.sweep
def test_results_are_printed_above_the_progress_bar(tmp_path):
    (tmp_path / "two.json").write_text(as_json(COUNTLESS, COUNTLESS))
    with at_terminal("count", tmp_path / "two.json", "--timeout", "1.5", "--json") as terminal:
        *_, line_before_the_bar, _ = terminal.wait_for("1/2").split("\r\n")
    assert json.loads(line_before_the_bar.rpartition("\x1b[2K")[2])["count"] is None
