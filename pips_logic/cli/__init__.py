"""The `pips` command. It loads only the subcommand that runs, and ends every failure in words."""

import atexit
import gc
import os
import sys
from importlib import import_module
from typing import Any, cast

import click

from pips_logic import __version__, search
from pips_logic.cli import output
from pips_logic.core.wording import listed, quoted
from pips_logic.errors import PuzzleError

# Each is `command` in the module of that name. The summaries are here so that --help loads none.
COMMANDS = {
    "solve": "Solve a puzzle, and say whether the answer is the only one.",
    "hint": "Get a nudge from where you stand.",
    "explain": "Solve a puzzle step by step, with reasons.",
    "check": "Check an answer, and mark its faults.",
    "count": "Count the solutions.",
    "grade": "Say how hard a puzzle is.",
    "show": "Draw a puzzle without its answer.",
    "convert": "Write a puzzle as a typed board, NYT JSON or Prolog facts.",
    "generate": "Make new puzzles that have one solution.",
    "kb": "Keep dated puzzles, and test any solver on them.",
    "query": "Ask the relation a question, in Prolog's syntax.",
    "fillomino": "Solve or explain a Fillomino.",
    "serve": "Open the web page, served from this machine.",
    "site": "Build the web page as static files.",
}

# What a shell reports for a program that SIGINT or SIGPIPE has ended.
_INTERRUPTED, _READER_GONE = 130, 141


class _Pips(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            return cast(click.Command, import_module(f"{__name__}.{cmd_name}").command)
        if ctx.resilient_parsing:
            return None
        from difflib import get_close_matches

        close = listed(get_close_matches(cmd_name, COMMANDS), "or")
        advice = f"Did you mean {close}?" if close else "To solve a puzzle, use: pips solve PUZZLE"
        raise click.UsageError(f"there is no command {quoted(cmd_name)}. {advice}", ctx)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        # Python's last collection of garbage would take a sixth of a short command's time.
        atexit.register(gc.freeze)
        output.choose_encodings()
        try:
            return super().invoke(ctx)
        except PuzzleError as error:
            output.notice(f"Error: {error}")
            ctx.exit(output.BAD_INPUT)
        except TimeoutError:
            output.notice("Undecided: the time limit was reached. Allow more with --timeout.")
            ctx.exit(output.UNDECIDED)
        except KeyboardInterrupt:
            output.notice("Interrupted.")
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:
            _drop_unwritten_output()
            ctx.exit(_READER_GONE)
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            output.notice(f"Error: {place}{error.strerror or error}")
            _drop_unwritten_output()
            ctx.exit(output.BAD_INPUT)


def _drop_unwritten_output() -> None:
    """Python flushes once more as it exits, and would print that failure too."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(
    "pips",
    cls=_Pips,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=output.examples(
        "pips solve 2025-01-01 hard", "pips hint board.txt", "pips solve --help"
    ),
)
@click.version_option(
    __version__,
    message=f"pips-logic %(version)s (search: {search.form()})",
    help="Show the version, and whether the search is compiled.",
)
def main() -> None:
    """Solve, check, explain and generate Pips, the domino puzzle.

    Exit status: 0 yes, 1 no, 2 bad input, 3 undecided at the time limit.
    """
