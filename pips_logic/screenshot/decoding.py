"""From a file to pixels, with Pillow."""

import io
import os
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from pips_logic.core.limits import MAX_FILE_BYTES
from pips_logic.core.wording import listed, printable, quoted
from pips_logic.errors import PuzzleError
from pips_logic.screenshot.files import READABLE, picture_format, shrinkage, too_large
from pips_logic.screenshot.pixels import Picture


def decode(source: str | os.PathLike[str] | bytes) -> Picture:
    data = source if isinstance(source, bytes | bytearray | memoryview) else _content(source)
    name = picture_format(data)
    if name not in READABLE:
        fault = f"a picture in {name} cannot be read" if name else "this is not a picture"
        raise PuzzleError(f"{fault}; take a screenshot, or save it as {listed(READABLE, 'or')}")
    try:
        # Pillow warns of large pictures and odd metadata. The limit here is stricter than its own.
        with warnings.catch_warnings(action="ignore"):
            return _pixels(Image.open(io.BytesIO(data), formats=[name]))
    except Image.DecompressionBombError:
        raise too_large() from None
    except PuzzleError:
        raise
    except (OSError, SyntaxError, ValueError, EOFError):
        raise PuzzleError(
            f"the {name} picture is damaged or incomplete; save or send it again"
        ) from None


def _content(path: str | os.PathLike[str]) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise PuzzleError(f"a picture's path or bytes are needed, not {quoted(path)}")
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise PuzzleError(f"{printable(os.fspath(path))}: {reason}") from None
    if len(data) > MAX_FILE_BYTES:
        raise PuzzleError(f"the file is too large: the limit is {MAX_FILE_BYTES // 1_000_000} MB")
    return data


def _pixels(image: Image.Image) -> Picture:
    factor = shrinkage(*image.size)
    ImageOps.exif_transpose(image, in_place=True)
    if not image.has_transparency_data:
        return np.asarray((image if image.mode == "RGB" else image.convert("RGB")).reduce(factor))
    image = (image if image.mode == "RGBA" else image.convert("RGBA")).reduce(factor)
    page = Image.new("RGB", image.size, "white")
    page.paste(image, mask=image)
    return np.asarray(page)
