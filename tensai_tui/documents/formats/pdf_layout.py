"""Telling a PDF page's columns of prose, which are read down, from its tables, read across."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from tensai_tui.documents.blocks import Block, line
from tensai_tui.documents.formats.pdf_words import Word, phrases, rows

Row = list[Word]
#: The left and the right of each of a table's columns.
Spans = list[tuple[float, float]]

_FIGURE = re.compile(r"(?!(19|20)\d\d$)[^\w]*\d[\d\W]*(?:[^\W\d]{1,3})?")
_LEADER = re.compile(r"(\. ?){5}")


class Layout:
    def __init__(self) -> None:
        #: The columns and the header of the table that the last page ended with.
        self._carried: tuple[Spans, list[str]] | None = None
        self._last: tuple[Spans, list[str]] | None = None

    def page(self, lines: Sequence[Sequence[Word]]) -> Iterator[Block]:
        self._carried, self._last = self._last, None
        if not lines:
            return
        usual = median(word.height for each in lines for word in each)
        for region in _regions(rows(phrases(lines))):
            for group in _groups([_without_leaders(row) for row in region]):
                if self._is_table(group):
                    yield from self._table(group)
                else:
                    yield from (_line(row, usual) for row in group)

    def _is_table(self, group: list[Row]) -> bool:
        """The wide spaces of justified prose, of code and of formulas do not line up."""
        if len(group) == 1:
            return len(group[0]) > 2 and _has_figure(group[0]) and self._continues(group)
        spans = _spans(group)
        across = sum(any(len(_under(cell, spans)) > 1 for cell in row) for row in group)
        return across <= max(len(group) / 3, len(group) > 2 and _has_figure(group[-1]))

    def _continues(self, group: list[Row]) -> bool:
        return bool(self._carried and all(_fits(row, self._carried[0]) for row in group))

    def _table(self, group: list[Row]) -> Iterator[Block]:
        spans = _spans(group)
        header: list[str] = []
        if not _has_figure(group[0]):
            depth = 2 if _has_wrapped_header(group) else 1
            header = _placed([cell for row in group[:depth] for cell in row], spans)
            group = group[depth:]
        elif self._carried and self._continues(group):
            spans, header = self._carried
        if header:
            self._last = spans, header
            yield Block("columns", line(header))
        for row in group:
            yield Block("row" if header else "paragraph", line(_placed(row, spans)))


def _has_figure(row: Row) -> bool:
    return any(_FIGURE.fullmatch(cell.text) for cell in row)


def _has_wrapped_header(group: list[Row]) -> bool:
    if len(group) < 3 or _has_figure(group[1]) or not _has_figure(group[2]):
        return False
    return any(not cell.text[0].isupper() for cell in group[1]) and _blank(*group[:2]) < 0.6


def _line(row: Row, usual_height: float) -> Block:
    text = row[0].text
    for before, cell in pairwise(row):
        is_far = cell.left - before.right > 2.5 * cell.height
        are_figures = before.text[-1].isdigit() and cell.text[0].isdigit()
        text += (" | " if is_far or are_figures else " ") + cell.text
    is_large = min(cell.height for cell in row) > 1.25 * usual_height
    is_title = len(text) < 100 and "|" not in text and re.search(r"[^\W\d]{3}", text)
    return Block("heading" if is_large and is_title else "paragraph", text)


def _blank(above: Row, below: Row) -> float:
    """The room between two rows, in lines."""
    return (min(c.top for c in below) - max(c.bottom for c in above)) / max(below[0].height, 1)


def _regions(page: list[Row]) -> Iterator[list[Row]]:
    """The parts of a page that are each read from the top, in reading order."""
    starts = Counter(round(cell.left) for row in page for cell in row if _is_long(cell))
    margin = min((row[0].left for row in page), default=0)
    for gutter in sorted(x - 2 for x, count in starts.items() if count > 1 and x > margin + 50):
        for start, end in _bands(page, gutter):
            cells = [cell for row in page[start:end] for cell in row]
            left, right = ([c for c in cells if (c.left > gutter) == side] for side in (0, 1))
            if _runs_on(left) and _runs_on(right) and not _is_ruled(page[start:end]):
                for part in (page[:start], rows(left), rows(right), page[end:]):
                    yield from _regions(part)
                return
    yield page


def _bands(page: list[Row], gutter: float) -> Iterator[tuple[int, int]]:
    """Each stretch of rows that nothing crosses at `gutter`, without a table at either end."""

    def is_tabular(row: Row) -> bool:
        return row[0].left < gutter < row[-1].left and not any(map(_is_long, row))

    start = 0
    for index in range(len(page) + 1):
        is_crossed = index == len(page) or any(c.left < gutter < c.right for c in page[index])
        if is_crossed or (index > start and _blank(page[index - 1], page[index]) > 2):
            end = index
            while start < end and is_tabular(page[start]) and len(page[start]) > 2:
                start += 1
            while start < end and is_tabular(page[end - 1]) and not page[end - 1][0].text.islower():
                end -= 1
            yield start, end
            start = index + is_crossed


def _is_long(cell: Word) -> bool:
    return len(cell.text) > 15 and (cell.text.count(" ") > 1 or not cell.text.isascii())


def _runs_on(cells: list[Word]) -> bool:
    """Whether these are lines of prose: long, and often starting in the middle of a sentence."""
    long = [cell.text for cell in cells if _is_long(cell)]
    if len(long) < 2 or sum(map(len, long)) < 0.7 * sum(len(cell.text) for cell in cells):
        return False
    continued = sum(text[0].isalpha() and not text[0].isupper() for text in long)
    return (continued >= 0.25 * len(long) and not long[0][0].islower()) or continued >= len(
        long
    ) / 2


def _is_ruled(band: list[Row]) -> bool:
    """Whether both sides pause together every few lines, as the wrapped cells of a table do."""
    blanks = [_blank(above, below) for above, below in pairwise(band)]
    least = max(min(blanks, default=0), 0)
    return sum(blank > least + 0.4 for blank in blanks) >= max(2, len(band) / 5)


def _without_leaders(row: Row) -> Row:
    """Dots that lead to a figure join it to its label."""
    if not any(_LEADER.search(cell.text) for cell in row):
        return row
    text = re.sub(r"( ?\.){6,}", " .....", " ".join(cell.text for cell in row))
    return [row[0]._replace(right=row[-1].right, text=text)]


def _groups(region: list[Row]) -> Iterator[list[Row]]:
    """The rows of each table together, and any other row alone."""
    start = 0
    while start < len(region):
        end = start + 1
        widest = region[start]
        for index in range(end, len(region) if len(widest) > 1 else 0):
            row = region[index]
            if _blank(region[index - 1], row) > 3 or index - end > 3:
                break
            if len(row) > 1:
                if _is_new_header(row, widest, region[index - 1]):
                    break
                widest, end = max(widest, row, key=len), index + 1
            elif len(_under(row[0], [(cell.left, cell.right) for cell in widest])) > 1:
                break
        yield region[start:end]
        start = end


def _is_new_header(row: Row, widest: Row, above: Row) -> bool:
    if any(re.search(r"\d", cell.text) for cell in row):
        return False
    is_unlike = not _fits(row, [(cell.left, cell.right) for cell in widest])
    return len(row) > len(widest) + 1 or (is_unlike and _blank(above, row) > 1)


def _under(cell: Word, spans: Spans) -> list[int]:
    return [at for at, (left, right) in enumerate(spans) if cell.left < right and left < cell.right]


def _fits(row: Row, spans: Spans) -> bool:
    places = [_under(cell, spans) for cell in row]
    return all(len(each) == 1 for each in places) and len({p[0] for p in places}) == len(row)


def _spans(group: list[Row]) -> Spans:
    """The fullest rows set the columns. A cell that lies across two changes neither."""
    spans: Spans = []
    for row in sorted(group, key=len, reverse=True):
        for cell in row:
            if not (under := _under(cell, spans)):
                spans.append((cell.left, cell.right))
            elif len(under) == 1:
                left, right = spans[under[0]]
                spans[under[0]] = min(left, cell.left), max(right, cell.right)
    spans.sort()
    # A title set to the left of its column may not reach the figures, which are set to the right.
    named = {spans[at] for cell in group[0] for at in _under(cell, spans)}
    used = [{spans[at] for cell in row for at in _under(cell, spans)} for row in group[1:]]
    idle = named.difference(*used)
    for span in [each for each in spans if each not in named]:
        at = spans.index(span)
        if near := [n for n in (at - 1, at + 1) if 0 <= n < len(spans) and spans[n] in idle]:
            first, last = sorted((at, near[0]))
            spans[first : last + 1] = [(spans[first][0], spans[last][1])]
    return spans


def _placed(row: Row, spans: Spans) -> list[str]:
    cells = [""] * len(spans)
    for cell in row:
        cells[next(iter(_under(cell, spans)), 0)] += f" {cell.text}"
    return cells
