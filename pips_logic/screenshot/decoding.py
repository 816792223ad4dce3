"""From a file, or from the bytes of a browser's canvas, to pixels."""

import io
import math
import os
import re
import warnings
import zlib
from contextlib import suppress

import numpy as np

from pips_logic.core.limits import MAX_FILE_BYTES
from pips_logic.core.pictures import picture_format
from pips_logic.core.wording import listed, printable, quoted
from pips_logic.errors import PuzzleError
from pips_logic.screenshot.pixels import Box, Picture, resample
from pips_logic.screenshot.reading import MAX_PIXELS, WORKING_PIXELS

_READABLE = ("PNG", "JPEG", "WebP")
_NEEDED_CHUNK = re.compile(b"IHDR|PLTE|tRNS|IDAT|IEND")
_TOO_LARGE = (
    f"the picture is too large: the limit is {MAX_PIXELS // 1_000_000} million pixels; "
    "crop it to the board and the tray, or shrink it"
)


def from_canvas(rgba: bytes | bytearray | memoryview, width: int, height: int) -> Picture:
    factor = _shrinkage(width, height)
    values = np.frombuffer(rgba, dtype=np.uint8)
    if min(width, height) < factor or len(values) != 4 * width * height:
        raise PuzzleError(f"{len(values):,} bytes are not a picture of {width} by {height} pixels")
    pixels = values.reshape(height, width, 4)
    if factor > 1:
        size = width // factor, height // factor
        pixels = resample(pixels, Box(0, 0, width, height), *size).round().astype(np.uint8)
    return _on_white(pixels)


def from_file(source: str | os.PathLike[str] | bytes) -> Picture:
    from PIL import Image, ImageOps  # The browser has no Pillow.

    data = source if isinstance(source, bytes | bytearray | memoryview) else _content(source)
    name = picture_format(data)
    if name not in _READABLE:
        fault = f"a picture in {name} cannot be read" if name else "this is not a picture"
        raise PuzzleError(f"{fault}; take a screenshot, or save it as {listed(_READABLE, 'or')}")
    if name == "PNG":
        data = _without_damaged_metadata(bytes(data))
    try:
        # Pillow warns of large pictures and odd metadata. The limit here is stricter than its own.
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=[name])
            factor = _shrinkage(*image.size)
            image.load()
            # Damaged EXIF data raises errors of any kind. The badges show which way is up too.
            with suppress(Exception):
                ImageOps.exif_transpose(image, in_place=True)
    except Image.DecompressionBombError:
        raise PuzzleError(_TOO_LARGE) from None
    except PuzzleError:
        raise
    except (OSError, SyntaxError, ValueError, EOFError):
        fault = f"the {name} picture is damaged or incomplete"
        raise PuzzleError(f"{fault}; save or send it again") from None
    mode = "RGBA" if image.has_transparency_data else "RGB"
    pixels = np.asarray((image if image.mode == mode else image.convert(mode)).reduce(factor))
    return pixels if mode == "RGB" else _on_white(pixels)


def _without_damaged_metadata(png: bytes) -> bytes:
    """Pillow refuses a PNG for any chunk that is cut or fails its checksum, even one of EXIF."""
    start = 8
    while (name := png[start + 4 : start + 8]).isalpha():
        end = start + 8 + int.from_bytes(png[start : start + 4])
        checksum = int.from_bytes(png[end : end + 4])
        if not _NEEDED_CHUNK.match(name) and zlib.crc32(png[start + 4 : end]) != checksum:
            # The length of a cut chunk does not say where the next begins.
            following = _NEEDED_CHUNK.search(png, start + 8)
            return png[:start] + (png[following.start() - 4 :] if following else b"")
        start = end + 4
    return png


def _on_white(rgba: Picture) -> Picture:
    if rgba[..., 3].min() == 255:
        return np.ascontiguousarray(rgba[..., :3])
    return (255 - (255 - rgba[..., :3]) * rgba[..., 3:].astype(np.uint16) // 255).astype(np.uint8)


def _content(path: str | os.PathLike[str]) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise PuzzleError(f"a file's name is needed, not {quoted(path)}")
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise PuzzleError(f"{printable(os.fspath(path))}: {reason}") from None
    if len(data) > MAX_FILE_BYTES:
        raise PuzzleError(f"the file is too large: the limit is {MAX_FILE_BYTES // 1_000_000} MB")
    return data


def _shrinkage(width: int, height: int) -> int:
    """How many pixels along each side may be merged into one. Refuses a picture past the limit."""
    if width * height > MAX_PIXELS:
        raise PuzzleError(_TOO_LARGE)
    return max(1, math.isqrt(width * height // WORKING_PIXELS))
