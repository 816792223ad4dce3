"""Which files are pictures. The readers of text and of screenshots both need to know."""

import re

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
    """The kind of picture that a file's content is, or None if it is no picture."""
    names = (name for name, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL))
    return next(names, None)
