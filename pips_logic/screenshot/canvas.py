"""From the bytes of a browser's canvas to pixels, without Pillow."""

import numpy as np

from pips_logic.errors import PuzzleError
from pips_logic.screenshot.files import shrinkage
from pips_logic.screenshot.pixels import Picture


def as_picture(rgba: bytes | bytearray | memoryview, width: int, height: int) -> Picture:
    factor = shrinkage(width, height)
    values = np.frombuffer(rgba, dtype=np.uint8)
    if min(width, height) < factor or len(values) != 4 * width * height:
        raise PuzzleError(f"{len(values):,} bytes are not a picture of {width} by {height} pixels")
    pixels = values.reshape(height, width, 4)
    if factor > 1:
        rows, columns = height // factor, width // factor
        blocks = pixels[: rows * factor, : columns * factor]
        totals = blocks.reshape(rows, factor, columns, factor, 4).sum(axis=(1, 3), dtype=np.uint16)
        pixels = (totals // factor**2).astype(np.uint8)
    # What is transparent shows a white page.
    darkness = (255 - pixels[..., :3]) * pixels[..., 3:].astype(np.uint16) // 255
    return (255 - darkness).astype(np.uint8)
