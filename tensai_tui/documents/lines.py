"""A text as the lines that can be quoted: its sentences, and its rows with their header."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tensai_tui.store.records import Excerpt

_ROW = re.compile(r" \| |\S\t+\S|^\| | \|$|^\|.*\|$")
_RULE = re.compile(r"[\s|:+=~*_-]*")
_ITEM = re.compile(
    r"[-*•–+] |#+ |\(?\w{1,2}[.)] |\d+(?:\.\d+)+\.? [A-ZÀ-Ý]|[A-ZÀ-Ý][\w -]{0,20} ?: "
)
_HEADING = re.compile(
    r"#+ .*|(?:\* )?(?:\d{1,2}|[A-Z])(?:\.\d{1,2})+\.?\s+[^\d\s].{0,90}(?<![.,;:])"
)
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St|Sr|cf|vs))(?<!\b(?:Mrs|Mme|Sra|Dra|e\.g|i\.e))(?<!^\d)(?<!^\d\d)"
    r"(?<!\d\.\d)(?<!\d\.\d\d)[.!?][\")”]?\s+(?=[A-ZÀ-Ý¿¡(«“\"])"
    r"|(?<=[a-z] \d\.\d)\.\s+(?=[A-ZÀ-Ý])"
)
_BULLET = re.compile(r"[-*•–+] |\(?\w{1,2}\) ")
# Words with no figure and no full stop, or "7. Limits of Use." Not "2. Wash the leeks."
_TITLE = re.compile(r"(?:\d{1,2}\. )?[^\d:]*[^\W\d][*_]*|\d{1,2}\. (?:\D* )?[A-ZÀ-Ý]\w*\.")
_TITLE_WORDS = 9
#: A line of this many characters was probably ended by the margin.
_FULL_LINE = 55
_LONGEST = 400


class Line(NamedTuple):
    source: Excerpt
    text: str
    #: Of its table.
    header: str = ""


def lines_of(source: Excerpt) -> Iterator[Line]:
    rows = [row for row in source.text.split("\n") if not (row.strip() and _RULE.fullmatch(row))]
    is_table = _has_columns(source.name, rows)
    # A log or a list has no sentences to mend.
    is_prose = 12 * len(re.findall(r"[^\W\d][.!?](?:\s|$)", source.text)) >= len(rows)
    header, paragraph = "", ""
    for row in [*map(str.strip, rows), ""]:
        is_row = bool(row and (is_table or _ROW.search(row)))
        if paragraph and (is_row or not (is_prose and _goes_on(paragraph, row))):
            yield from (Line(source, each) for each in _sentences(paragraph))
            paragraph = ""
        if is_row:
            yield Line(source, row, header * (row != header))
            header = header or row * bool(re.search(r"[|,;\t]\s*[^|,;\s]", row))  # Not a title.
        elif row:
            header, paragraph = "", f"{paragraph}\n{row}".lstrip()
        elif not is_table:
            header = ""


def is_heading(text: str) -> bool:
    return bool(_HEADING.fullmatch(text))


def is_item(text: str) -> bool:
    return bool(_BULLET.match(text))


def is_title(line: Line) -> bool:
    """Whether it names a subject and leaves the rest to what follows, as a question does."""
    text = line.text
    if line.header or _ROW.search(text) or (is_item(text) and not is_heading(text)):
        return False
    is_name = len(text.split()) <= _TITLE_WORDS and bool(_TITLE.fullmatch(text))
    return is_heading(text) or is_name or text.endswith(("?", ":"))


def _has_columns(name: str, rows: list[str]) -> bool:
    counts = ({row.count(mark) for row in rows[:5] if row} for mark in ",;")
    is_even = len(rows) > 2 and any(len(each) == 1 and 0 not in each for each in counts)
    is_tight = not re.search(r"[,;] ", rows[0] if rows else "")
    return name.lower().endswith((".csv", ".tsv")) or (is_even and is_tight)


def _goes_on(paragraph: str, row: str) -> bool:
    last = paragraph.rpartition("\n")[2]
    if not row or (_ITEM.match(row) and not row[0].islower()):
        return False
    if is_heading(last) and not row[0].islower():
        return False
    return row[0].islower() or len(last) >= _FULL_LINE


def _sentences(paragraph: str) -> Iterator[str]:
    text, start = " ".join(re.sub(r"(?<=\w-)\n(?=\w)", "", paragraph).split()), 0
    for end in [*(found.end() for found in _SENTENCE_END.finditer(text)), len(text)]:
        while end - start > _LONGEST:
            cuts = (text.rfind(mark, start + _LONGEST // 3, start + _LONGEST) for mark in ";, ")
            cut = next((at + 1 for at in cuts if at > 0), start + _LONGEST)
            yield text[start:cut].strip()
            start = cut
        yield text[start:end].strip()
        start = end
