"""From the words of a PDF's page, each with its box, to its rows of cells."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from tensai_tui.documents.formats.runs import shown

_LIST_MARK = re.compile(r"[^\w\s]|\(?\w{1,3}[.)]|\d{1,2}(\.\d)+\.?|\[[ x]\]")


class Word(NamedTuple):
    """Or several, once they are joined."""

    left: float
    top: float
    right: float
    bottom: float
    text: str
    is_seen: bool = True

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


def rows(words: Iterable[Word]) -> list[list[Word]]:
    """Those that are level, from the top, and each from the left."""
    found: list[list[Word]] = []
    anchor = None
    for word in sorted(words, key=lambda word: word.middle):
        if anchor and word.middle - anchor.middle < 0.5 * max(word.height, anchor.height):
            found[-1].append(word)
            is_better = anchor.height < word.height < 2 * anchor.height  # Than a raised figure.
            anchor = word if is_better or 2 * word.height < anchor.height else anchor
        else:
            found.append([anchor := word])
    return [sorted(row) for row in found]


def phrases(lines: Sequence[Sequence[Word]]) -> list[Word]:
    """The words that run on with no wide gap, as one. `lines` are poppler's."""
    groups = _mended([group for line in lines for group in _cut(line)])
    notes = {group[0].text for group in groups if _starts_note(group)}
    return [_joined(group, notes) for group in groups]


def _cut(line: Sequence[Word]) -> Iterator[list[Word]]:
    gaps = [after.left - before.right for before, after in pairwise(line)]
    is_justified = len(gaps) > 2 and max(gaps) < 1.3 * min(gaps)
    is_prose = is_justified and sum(word.text[0].islower() for word in line) > len(line) / 2
    group = [line[0]]
    for gap, word in zip(gaps, line[1:], strict=True):
        ends_sentence = group[-1].text.endswith((".", ",", "?", "!"))
        if gap > 0.9 * max(word.height, group[-1].height) and not (is_prose or ends_sentence):
            yield group
            group = []
        group.append(word)
    yield group


def _mended(groups: list[list[Word]]) -> list[list[Word]]:
    """poppler also ends a line where the type changes size."""
    by_box = {_box(group, str(index)): group for index, group in enumerate(groups)}
    mended: list[list[Word]] = []
    for row in rows(by_box):
        mended.append(by_box[row[0]])
        for before, box in pairwise(row):
            gap = (box.left - before.right) / max(box.height, before.height, 1)
            is_led = _LIST_MARK.fullmatch(mended[-1][0].text) and len(mended[-1]) == 1
            if -0.5 < gap < 0.5 or (is_led and gap < 2.5 and by_box[box][0].text[0].isalpha()):
                mended[-1] += by_box[box]
            else:
                mended.append(by_box[box])
    return mended


def _box(words: Sequence[Word], text: str) -> Word:
    """As high as its longest word, so that a raised figure does not move it."""
    usual = max(words, key=lambda word: len(word.text))
    return Word(min(words).left, usual.top, max(w.right for w in words), usual.bottom, text)


def _is_raised(word: Word, beside: Word) -> bool:
    return beside.bottom - word.bottom > 0.25 * beside.height and word.height < 1.05 * beside.height


def _starts_note(group: Sequence[Word]) -> bool:
    return len(group) > 1 and len(group[0].text) < 4 and _is_raised(group[0], group[1])


def _joined(words: Sequence[Word], notes: Container[str]) -> Word:
    """A raised figure is the mark of a note if one starts with it, and else a power."""
    pieces = [f"[{words[0].text}]" if _starts_note(words) else words[0].text]
    base = words[_starts_note(words)]
    for index, (before, word) in enumerate(pairwise(words), 2):
        gap, text = (word.left - before.right) / max(base.height, 1), word.text
        space = " " * (gap > 0.1 or gap < -0.5)
        if gap < 0.5 and _is_raised(word, base):
            text = f"[{text}]" if text in notes else shown("raised", text, "", "")
            pieces.append(text if text != word.text else space + text)
        elif not space and word.height < 0.85 * base.height and word.bottom > base.bottom:
            pieces.append(shown("lowered", text, before.text, ""))
        else:
            is_apart = before.text[-1].isdigit() and text[0].isdigit() and before is not base
            pieces.append((" " if is_apart or (index == 2 and word is base) else space) + text)
            base = word
    text = ""
    for is_seen, group in groupby(zip(words, pieces, strict=True), lambda pair: pair[0].is_seen):
        run = "".join(piece for _word, piece in group)
        text += run if is_seen else f" [unseen: {run.strip()}]"
    return _box(words, text.strip())
