"""What `pips generate --draft` says besides the puzzle."""

from typing import NoReturn

from pips_logic.cli import output
from pips_logic.formats.draft import Draft
from pips_logic.generator.finishing import Finished, NotFinished
from pips_logic.generator.unfinishable import sketch


def changes(finished: Finished, wanted: str | None) -> str:
    """What was added to the draft, and whether the grade fell short."""
    lines = ["Added to the draft:", *(f"- {line}" for line in finished.added)]
    if not finished.added:
        lines = ["The draft has one solution already, so nothing was added."]
    if wanted not in (None, grade := finished.puzzle.difficulty):
        lines.append(f"It is {grade}: no {wanted} puzzle was found for this draft.")
    return "\n".join(lines)


def give_up(draft: Draft, error: NotFinished, as_json: bool) -> NoReturn:
    """Say why. The board goes to standard error, so that no file takes it for a puzzle."""
    from pips_logic.drawing.terminal import draw_text

    if as_json:
        status = "impossible" if error.is_proven else "undecided"
        output.print_json({"status": status, "message": str(error), "cells": error.cells})
    else:
        ascii_only, width = output.needs_ascii(), output.terminal_width()
        board = draw_text(sketch(draft), marked=error.cells, ascii_only=ascii_only, width=width)
        # The sketch's tray has made-up pips for the open halves.
        output.notice(board.partition("\nTray:")[0])
        output.notice(str(error))
    output.finish([output.NO if error.is_proven else output.UNDECIDED])
