"""Read a puzzle, and the dominoes laid on it, from a screenshot of the game.

Importing this package is cheap: NumPy and Pillow load when a picture is read. `pipeline.py` lists
the stages.
"""

import logging
import os

from pips_logic.core.model import Puzzle
from pips_logic.screenshot.reading import MAX_PIXELS, WORKING_PIXELS, Doubt, Reading

__all__ = ["MAX_PIXELS", "WORKING_PIXELS", "Doubt", "Reading", "read", "read_pixels"]


def read(
    source: str | os.PathLike[str] | bytes, *, debug: str | os.PathLike[str] | None = None
) -> Reading:
    """Read a PNG, JPEG or WebP, from its path or its bytes. Raises PuzzleError if no puzzle shows.

    `debug` names a PNG to write, which shows what was found, even if the reading fails.
    """
    from pips_logic.screenshot import debugging, decoding, pipeline

    seen = pipeline.Seen(decoding.from_file(source))
    try:
        return pipeline.read_picture(seen)
    finally:
        if debug is not None:
            debugging.write(seen, debug)


def read_pixels(rgba: bytes | bytearray | memoryview, width: int, height: int) -> Reading:
    """Read a picture that a canvas has decoded: four bytes a pixel. This needs no Pillow."""
    from pips_logic.screenshot import decoding, pipeline

    return pipeline.read_picture(pipeline.Seen(decoding.from_canvas(rgba, width, height)))


def read_puzzle(data: bytes) -> Puzzle:
    """The puzzle alone, for a caller with no place for doubts. Each doubt is logged."""
    reading = read(data)
    for doubt in reading.doubts:
        logging.getLogger(__name__).warning("%s", doubt.message)
    return reading.puzzle
