"""Which files are pictures. It is their first bytes that tell: a shared file may have any name."""

import re

_SIGNS = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG\r\n",
    "WEBP": rb"RIFF....WEBP",
    "HEIC": rb"\0...ftyp(?:hei[cxms]|hev[cx]|m[is]f1)",
}
HEIC_SUFFIXES = (".heic", ".heif")
SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", *HEIC_SUFFIXES)


def format_of(data: bytes) -> str:
    """Empty if it is no picture."""
    return next((name for name, sign in _SIGNS.items() if re.match(sign, data, re.DOTALL)), "")
