"""The QR and bar codes in a picture, by zbar."""

import re
from contextlib import suppress
from typing import NamedTuple

from PIL import Image, ImageOps

from tensai_tui.documents import helpers
from tensai_tui.documents.pictures.pixels import encoded, scaled

_NONE_FOUND = 4
_SECONDS = 30
#: A photo's grain hides a code at full size, and a thumbnail's squares are too few pixels wide.
_OTHER_SIDE = 1000
# Left to itself, zbar announces each code on D-Bus. Its XML garbles whatever is not ASCII.
_OPTIONS = ("--quiet", "--nodbus", "-Supca.enable")
_KIND = r"(?m)^((?:QR|SQ)-Code|(?:EAN|CODE|ISBN)-\d+|UPC-[AE]|I2/5|DataBar(?:-Exp)?|Codabar):"


class Code(NamedTuple):
    #: "QR", "EAN-13"
    kind: str
    text: str


def read_codes(image: Image.Image) -> list[Code]:
    gray = image.convert("L")
    other = scaled(gray, _OTHER_SIDE / max(gray.size))
    return _scan(gray) or _scan(other) or _scan(ImageOps.invert(other))


def _scan(gray: Image.Image) -> list[Code]:
    output = helpers.run(
        helpers.ZBAR, *_OPTIONS, "pgm:-", data=encoded(gray), seconds=_SECONDS,
        fine=(0, _NONE_FOUND),
    )  # fmt: skip
    parts = re.split(_KIND, output.decode(errors="replace"))
    found = zip(parts[1::2], parts[2::2], strict=True)
    codes = (Code(kind.removesuffix("-Code"), _mended(text.strip())) for kind, text in found)
    return [code for code in dict.fromkeys(codes) if code.text]


def _mended(text: str) -> str:
    """zbar tries these encodings on UTF-8, and so takes "é" for a Chinese sign."""
    for mistaken in ("latin-1", "shift_jis", "cp950"):
        with suppress(UnicodeError):
            return text.encode(mistaken).decode()
    return text
