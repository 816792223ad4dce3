"""A screenshot as PUZZLE: show what was read, and keep the player's position for the command."""

import os
import sys
from typing import TYPE_CHECKING

from pips_logic import formats
from pips_logic.cli.output import notice, readings
from pips_logic.core.model import PartialPlacement, Puzzle
from pips_logic.core.wording import counted
from pips_logic.formats.decoding import picture_format

if TYPE_CHECKING:
    from pips_logic.screenshot import Reading


def parse_puzzles(data: bytes) -> list[Puzzle]:
    """As `formats.parse`, but what is read from a picture is drawn on stderr, with its doubts."""
    if not picture_format(data):
        return formats.parse(data)
    from pips_logic import screenshot

    reading = screenshot.read(data, debug=os.environ.get("PIPS_SCREENSHOT_DEBUG") or None)
    notice(_account(reading))
    readings().append(reading)
    return [reading.puzzle]


def placed_in_screenshot() -> PartialPlacement | None:
    """The player's position, if PUZZLE was a picture."""
    return next((reading.placed for reading in readings()), None)


def _account(reading: "Reading") -> str:
    from pips_logic.drawing.terminal import draw_text

    p, doubts = reading.puzzle, reading.doubts
    marked = [cell for doubt in doubts for cell in doubt.cells]
    is_unicode = (getattr(sys.stderr, "encoding", None) or "").lower().startswith("utf")
    board = draw_text(p, reading.placed, marked=marked, ascii_only=not is_unicode)
    lines = ["Read from the picture:", board]
    if doubts:
        where = ", marked in [brackets]" if marked else ""
        lines.append(
            f"Compare with the picture. The reading has {counted(len(doubts), 'doubt')}{where}:"
        )
        lines += [f"- {doubt.message}" for doubt in doubts]
    return "\n".join([*lines, ""])
