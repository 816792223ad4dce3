"""Which files are pictures, and how large a picture may be. This needs no library."""

import math
import re

from pips_logic.errors import PuzzleError

MAX_PIXELS = 50_000_000
# A picture loses nothing that matters if it is shrunk to this many pixels.
WORKING_PIXELS = 2_000_000

READABLE = ("PNG", "JPEG", "WebP")
_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "WebP": rb"RIFF....WEBP",
    "AVIF": rb"\0...ftypavi[fs]",
    "HEIC": rb"\0...ftyp(?:he[iv][cxms]|m[is]f1)",
    "GIF": rb"GIF8[79]a",
    "TIFF": rb"II\*\0|MM\0\*",
    "BMP": rb"BM....\0\0\0\0..\0\0",
}


def picture_format(data: bytes) -> str | None:
    names = (name for name, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL))
    return next(names, None)


def is_picture(data: bytes | str) -> bool:
    """Whether a file's content is a picture, even of a kind that `read` can only refuse."""
    return not isinstance(data, str) and picture_format(data) is not None


def shrinkage(width: int, height: int) -> int:
    """How many pixels along each side may be merged into one. Refuses a picture past the limit."""
    if width * height > MAX_PIXELS:
        raise too_large()
    return max(1, math.isqrt(width * height // WORKING_PIXELS))


def too_large() -> PuzzleError:
    return PuzzleError(
        f"the picture is too large: the limit is {MAX_PIXELS // 1_000_000} million pixels; "
        "crop it to the board and the tray, or shrink it"
    )
