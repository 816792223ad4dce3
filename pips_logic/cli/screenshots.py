"""A screenshot as input: show what was read, and keep the reading for the rest of the command."""

import os
import sys

from pips_logic.cli.output import notice, readings
from pips_logic.core.model import PartialPlacement, Puzzle
from pips_logic.core.wording import counted


def read_screenshot(data: bytes, source: str = "the picture") -> Puzzle:
    """The puzzle in a picture. It is drawn on stderr, with the reader's doubts."""
    from pips_logic import screenshot
    from pips_logic.drawing.terminal import draw_text

    reading = screenshot.read(data, debug=os.environ.get("PIPS_SCREENSHOT_DEBUG") or None)
    readings().append(reading)
    marked = [cell for doubt in reading.doubts for cell in doubt.cells]
    is_unicode = (getattr(sys.stderr, "encoding", None) or "").lower().startswith("utf")
    board = draw_text(reading.puzzle, reading.placed, marked=marked, ascii_only=not is_unicode)
    lines = [f"Read from {source}:", board]
    if reading.doubts:
        doubts = counted(len(reading.doubts), "doubt") + ", marked in [brackets]" * bool(marked)
        lines.append(f"Compare with the picture. The reading has {doubts}:")
        lines += [f"- {doubt.message}" for doubt in reading.doubts]
    notice("\n".join([*lines, ""]))
    return reading.puzzle


def placed_in_screenshot() -> PartialPlacement | None:
    """The player's position, if PUZZLE was a picture."""
    return next((reading.placed for reading in readings()), None)
