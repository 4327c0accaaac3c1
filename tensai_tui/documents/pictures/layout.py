"""The words that tesseract found, as lines. A price stays on the row of its item (R26)."""

from collections.abc import Sequence
from itertools import combinations, groupby
from statistics import fmean, median
from typing import NamedTuple

#: Out of 100. A line below it is a texture or an icon, or else cannot be trusted.
_LEGIBLE = 55
#: A lone sign below it is a speck or a corner.
_STRAY = 40
_PROSE_LINES, _PROSE_WORDS = 3, 4


class Word(NamedTuple):
    block: int
    paragraph: int
    line: int
    left: int
    top: int
    width: int
    height: int
    confidence: float
    text: str

    @property
    def middle(self) -> float:
        return self.top + self.height / 2


Line = list[Word]


def lines_of(tsv: str) -> list[Line]:
    words = []
    for row in (line.split("\t") for line in tsv.split("\n")[1:]):
        if len(row) == 12 and row[11].strip():
            block, paragraph, line, _number, *box = map(int, row[2:10])
            left, top, width, height = box
            place = block, paragraph, line, left, top, width, height
            words.append(Word(*place, float(row[10]), row[11].strip()))
    words = [word for word in words if not _is_stray(word)]
    return [list(line) for _key, line in groupby(words, lambda word: word[:3])]


def _is_stray(word: Word) -> bool:
    is_lone = len(word.text) == 1 and not word.text.isdigit()
    return word.text == "|" or (is_lone and word.confidence < _STRAY)


def is_legible(line: Line) -> bool:
    weights = [len(word.text) for word in line]
    return fmean([word.confidence for word in line], weights) >= _LEGIBLE and any(
        sign.isalnum() for word in line for sign in word.text
    )


def as_text(lines: Sequence[Line]) -> str:
    if not lines:
        return ""
    if _has_columns(lines):
        paragraphs = groupby(lines, lambda line: line[0][:2])
        return "\n\n".join("\n".join(map(_joined, own)) for _key, own in paragraphs)
    rows: list[tuple[float, Line]] = []
    for level, line in sorted((median(word.middle for word in own), own) for own in lines):
        if rows and level - rows[-1][0] < _height(line) * 0.6:
            rows[-1][1].extend(line)
        else:
            rows.append((level, [*line]))
    text, above = "", rows[0][0]
    for level, row in rows:
        text += "\n\n" if level - above > 3 * _height(row) else "\n"
        text += _joined(sorted(row, key=lambda word: word.left))
        above = level
    return text.strip()


def _joined(line: Line) -> str:
    return " ".join(word.text for word in line)


def _height(line: Line) -> int:
    return max(word.height for word in line)


def _has_columns(lines: Sequence[Line]) -> bool:
    """Whether two blocks of running text stand side by side."""
    spans = []
    for _block, group in groupby(lines, lambda line: line[0].block):
        own = list(group)
        if len(own) >= _PROSE_LINES and fmean(map(len, own)) >= _PROSE_WORDS:
            spans.append((own[0][0].top, own[-1][0].top))
    return any(one[0] < other[1] and other[0] < one[1] for one, other in combinations(spans, 2))
