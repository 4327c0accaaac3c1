"""The QR and bar codes in a picture, by zbar."""

import re
from base64 import b64decode
from typing import NamedTuple

from PIL import Image

from tensai_tui.documents import helpers
from tensai_tui.documents.pictures.pixels import encoded, scaled

_NONE_FOUND = 4
_SECONDS = 30
#: A photo's grain hides a code at full size, and a thumbnail's squares are too few pixels wide.
_OTHER_SIDE = 1000
# Left to itself, zbar announces each code on D-Bus, and takes accents for Chinese.
_OPTIONS = ("--quiet", "--xml", "--nodbus", "-Sbinary", "-Stest-inverted", "-Supca.enable")


class Code(NamedTuple):
    #: "QR", "EAN-13"
    kind: str
    text: str


def read_codes(image: Image.Image) -> list[Code]:
    gray = image.convert("L")
    return _scan(gray) or _scan(scaled(gray, _OTHER_SIDE / max(gray.size)))


def _scan(gray: Image.Image) -> list[Code]:
    output = helpers.run(
        helpers.ZBAR, *_OPTIONS, "pgm:-", data=encoded(gray), seconds=_SECONDS,
        fine=(0, _NONE_FOUND),
    )  # fmt: skip
    symbols = re.findall(rb"<symbol type='([^']+)'.*?(<data.*?]]></data>)", output, re.DOTALL)
    codes = (Code(kind.decode().removesuffix("-Code"), _text(data)) for kind, data in symbols)
    return [code for code in dict.fromkeys(codes) if code.text]


def _text(element: bytes) -> str:
    tag, _mark, content = element.removesuffix(b"]]></data>").partition(b"<![CDATA[")
    data = b64decode(content) if b"base64" in tag else content
    try:
        return data.decode("utf-8-sig").strip()
    except UnicodeDecodeError:  # The standard's own default.
        return data.decode("latin-1").strip()
