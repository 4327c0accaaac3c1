"""The text in a picture, by tesseract, whichever way up it lies."""

import re
from array import array
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from tensai_tui.documents import helpers
from tensai_tui.documents.pictures import languages
from tensai_tui.documents.pictures.layout import Line, as_text, is_legible, lines_of
from tensai_tui.documents.pictures.pixels import encoded, scaled

_SECONDS = 120
_SURE, _EXACT = 80, 90
#: The share of sure letters above which no other way of reading is tried.
_CLEAR = 0.7
#: With fewer sure letters than this, it is chance.
_LEAST = 3
_SMALL_SIDE, _SAMPLE_SIDE = 1000, 1400
_MOST_TILT = 12
#: tesseract's page modes. The first finds columns, and may pass over a lone word.
_PAGE, _BLOCK = "3", "6"


class Page(NamedTuple):
    lines: list[Line]
    #: The degrees, anticlockwise, that set the picture upright.
    turn: int = 0

    @property
    def sure(self) -> int:
        """How many letters are in sure words that run across: tesseract reads downwards too."""
        words = (word for line in self.lines if is_legible(line) for word in line)
        return sum(
            letters
            for word in words
            if (letters := sum(map(str.isalnum, word.text))) > 1
            and word.confidence >= _SURE
            and word.width > word.height * 0.8
        )

    @property
    def is_clear(self) -> bool:
        letters = sum(sign.isalnum() for line in self.lines for word in line for sign in word.text)
        return self.sure >= max(_LEAST, letters * _CLEAR)

    @property
    def has_doubts(self) -> bool:
        """A wrong figure matters, even alone."""
        unsure = (word.text for line in self.lines for word in line if word.confidence < _EXACT)
        return not self.is_clear or any(re.search(r"\d\W?\d", text) for text in unsure)

    @property
    def text(self) -> str:
        return as_text([*filter(is_legible, self.lines)]) if self.sure >= _LEAST else ""


def read_page(image: Image.Image, names: list[str]) -> Page:
    """`names` are those of tesseract's languages."""
    if not names:
        raise languages.lacking(names) or helpers.TESSERACT.missing()
    gray = image.convert("L")
    if max(gray.size) < _SMALL_SIDE:
        gray = scaled(gray, 2)
    ink = _ink(gray)
    best = _read(ink, 0, names)
    if best.is_clear:
        return best
    # Most photos have no text at all, so the other ways are tried small and in one language.
    sample = _at_most(ink, _SAMPLE_SIDE)
    for turn in (90, 270, 180) if best.lines else ():
        if _read(sample, turn, names[:1]).sure > best.sure + _LEAST:
            other = _read(ink, turn, names)
            best = other if other.sure > 2 * best.sure else best
            if best.is_clear:
                return best
    # Very large letters pass for background.
    other = _read(_at_most(gray, _SAMPLE_SIDE), best.turn, names, _PAGE if best.lines else _BLOCK)
    return other if other.sure > best.sure and (other.is_clear or best.text) else best


def _read(gray: Image.Image, turn: int, names: list[str], mode: str = _PAGE) -> Page:
    output = helpers.run(
        helpers.TESSERACT, "-", "-", "-l", "+".join(names), "--psm", mode,
        "-c", "tessedit_create_tsv=1",
        data=encoded(_level(gray.rotate(turn, expand=True))), seconds=_SECONDS,
    )  # fmt: skip
    return Page(lines_of(output.decode()), turn)


def _at_most(image: Image.Image, side: int) -> Image.Image:
    return scaled(image, min(1, side / max(image.size)))


def _ink(gray: Image.Image) -> Image.Image:
    """Black on white, be it under a shadow, in dark mode or in a coloured bubble."""
    step = max(1, min(gray.size) // 120)
    small = gray.resize((gray.width // step, gray.height // step), Image.Resampling.NEAREST)
    paper = small.filter(ImageFilter.MedianFilter(9)).resize(gray.size, Image.Resampling.BILINEAR)
    return ImageOps.invert(ImageChops.difference(gray, paper))


def _level(gray: Image.Image) -> Image.Image:
    """A photo is seldom level. Where it is, its rows of pixels differ most from each other."""
    small = ImageOps.invert(_at_most(gray, 700))
    paper = ImageStat.Stat(small).median[0]

    def contrast(angle: float) -> float:
        turned = small.rotate(angle, Image.Resampling.BILINEAR, fillcolor=paper).convert("F")
        rows = array("f", turned.resize((1, small.height), Image.Resampling.BOX).tobytes())
        return sum((one - other) ** 2 for one, other in pairwise(rows))

    angle = max((half / 2 for half in range(-2 * _MOST_TILT, 2 * _MOST_TILT + 1)), key=contrast)
    if contrast(angle) <= contrast(0) * 1.2:
        return gray
    return gray.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=255 - paper)
