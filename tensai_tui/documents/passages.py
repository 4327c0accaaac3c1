"""Splitting a document at its pages, then its headings, paragraphs, rows and sentences."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple, Self

from tensai_tui.documents.blocks import TOP_ROWS, header_index
from tensai_tui.documents.marks import apart
from tensai_tui.i18n import _
from tensai_tui.language.lexicon import expand
from tensai_tui.text import COLUMNS, HEADING, PAGE_BREAK, ROW, shorten, without_marks

#: In characters. About six passages fit the default budget.
_LONGEST, _SHORTEST = 360, 140
_HEADING_CHARACTERS, _COLUMNS_CHARACTERS = 150, 600
#: Past this, even a row is cut.
_LONGEST_ROW = 1000
_PLACE_CHARACTERS = 40
#: Where to cut, best first.
_BREAKS = [re.compile(each) for each in (r"\n\s*\n", r"[.!?]\n", r"[.!?;] ", r"\n", r"\s")]
_CONTENTS_LINE = re.compile(r"(?m)(?: ?\.){5,} *(?:\d+|[ivx]+)$")

_TITLE = r"(?P<title>\S.{0,200})"
_NUMBERED = r"(?:\d{1,3}\.)+\d{0,3}[ \xa0]+[A-ZÀ-Ý]|(?i:<division>)[ \xa0]+[\dIVX]+\b"
_MARKED = rf"{HEADING}\s*{_TITLE}"
_MARKDOWN = rf"^(?s:```.*?(?:^```|\Z))|^#{{1,6}} +{_TITLE}"
_TYPED = (
    rf"(?:\A|(?<=\n\n)) {{0,3}}(?={_NUMBERED}|[A-ZÀ-Ý][A-ZÀ-Ý '’-]{{4,60}}$|.+\n[-=]{{4,}}$)"
    rf"{_TITLE}"
)
_PROSE = {"", ".txt", ".text", ".rst", ".eml", ".docx", ".odt", ".epub", ".html", ".htm"}
_PROSE |= {".rtf", ".mhtml", ".mht"}
_TYPED_TABLE = re.compile(r"(?m)^(.*\|.*\n)([ |:]*-[ |:-]*\n)((?:.*\|.*(?:\n|\Z))+)")


class Passage(NamedTuple):
    #: The document's.
    name: str
    text: str
    #: The heading that it stands under.
    heading: str = ""
    #: 0 in a document with no pages.
    page: int = 0
    #: Its first and last line, where no page or heading locates it.
    lines: tuple[int, int] | None = None
    #: The header of the table that it starts in.
    columns: str = ""

    @property
    def place(self) -> str:
        if self.page:
            return _("p. {number}").format(number=self.page)
        if self.lines:
            return _("lines {0}–{1}").format(*self.lines)
        return shorten(self.heading, _PLACE_CHARACTERS)

    @property
    def in_context(self) -> str:
        """Its text, after its heading and the header of its table."""
        is_headed = " ".join(self.text.split()).lstrip("# ").startswith(self.heading)
        return "\n".join(filter(None, ["" if is_headed else self.heading, self.columns, self.text]))

    def followed_by(self, other: Self) -> Self | None:
        """The two as one, if they have the same page and heading."""
        if (self.name, self.heading, self.page) != (other.name, other.heading, other.page):
            return None
        lines = self.lines and other.lines and (self.lines[0], other.lines[1])
        return self._replace(text=f"{self.text}\n{other.text}", lines=lines)


class _Piece(NamedTuple):
    text: str
    lines: tuple[int, int]
    columns: str


def split(name: str, text: str) -> list[Passage]:
    """`text` is a document's blocks as they are stored, or a plain file."""
    suffix = PurePath(name).suffix.lower()
    _notices, text = apart(text)
    if PAGE_BREAK in text or suffix in (".pdf", ".pptx"):
        return list(_paged(name, text))
    if HEADING in text:
        return _headed(name, text, _MARKED)
    if suffix in (".md", ".markdown"):
        return _headed(name, _with_typed_tables(text), _MARKDOWN)
    if suffix in _PROSE or suffix[1:].isdigit() or "://" in name:  # "Apache-2.0", a page.
        return _headed(name, _with_typed_tables(text), expand(_TYPED))
    if suffix in (".csv", ".tsv"):
        text = _as_table(text)
    return [Passage(name, each.text, "", 0, each.lines, each.columns) for each in _pieces(text)]


def _marked_rows(lines: list[str]) -> str:
    return "".join(ROW + line for line in lines)


def _with_typed_tables(text: str) -> str:
    """Markdown's, whose header has a line of dashes under it."""
    if COLUMNS in text:
        return text
    return _TYPED_TABLE.sub(
        lambda found: COLUMNS + found[1] + _marked_rows((found[2] + found[3]).splitlines(True)),
        text,
    )


def _as_table(text: str) -> str:
    lines = text.splitlines(keepends=True)
    top = [line[:_LONGEST_ROW] for line in lines[:TOP_ROWS]]
    separator = max("\t;|,", key=lambda mark: sum(mark in line for line in top))
    header = 0
    with suppress(csv.Error):
        header = header_index([next(csv.reader([line], delimiter=separator), []) for line in top])
    return "".join(
        [*lines[:header], COLUMNS, *lines[header:][:1], _marked_rows(lines[header + 1 :])]
    )


def _paged(name: str, text: str) -> Iterator[Passage]:
    heading = ""
    pattern = expand(rf"^(?:{HEADING}|(?={_NUMBERED})(?=.{{,80}}[^.,;\n]$)){_TITLE}")
    for number, page in enumerate(text.split(PAGE_BREAK), 1):
        if len(_CONTENTS_LINE.findall(page)) > 5:  # It names every subject and answers nothing.
            page = "\n".join(line for line in page.split("\n") if not _CONTENTS_LINE.search(line))
        for title, section in _sections(page, pattern):
            heading = title or heading
            for each in _pieces(section):
                yield Passage(name, each.text, heading, number, columns=each.columns)


def _headed(name: str, text: str, pattern: str) -> list[Passage]:
    sections = list(_sections(text, pattern))
    last = {title: index for index, (title, _section) in enumerate(sections)}
    return [
        Passage(name, _compact(each.text), title, 0, None if title else each.lines, each.columns)
        for index, (title, section) in enumerate(sections)
        # A lone heading that comes again is a line of the contents.
        if last[title] == index or "\n" in section.strip()
        for each in _pieces(section)
    ]


def _compact(text: str) -> str:
    """Indents and long underlines would take the place of words in a prompt."""
    return re.sub(r"(?m)^([-=~*])\1{3,}$", r"\1\1\1", re.sub(r"(?m)^[ \xa0]+", " ", text))


def _sections(text: str, pattern: str) -> Iterator[tuple[str, str]]:
    """Each title with its text, which starts with it. What precedes the first has none."""
    title, start = "", 0
    for found in re.finditer(pattern, text, re.MULTILINE):
        if found["title"]:
            yield title, text[start : found.start()]
            title, start = shorten(found["title"], _HEADING_CHARACTERS), found.start()
    yield title, text[start:]


def _pieces(text: str) -> Iterator[_Piece]:
    start, line, header, is_in_row = 0, 1, "", False
    while start < len(text):
        end = _end(text, start)
        piece = text[start:end]
        has_rows = is_in_row or ROW in piece.partition(COLUMNS)[0]
        plain = without_marks(piece)
        if kept := plain.strip():
            first = line + plain.count("\n", 0, plain.index(kept[0]))
            lines = first, first + kept.count("\n")
            yield _Piece(plain.lstrip("\n").rstrip(), lines, header if has_rows else "")
        if (mark := text.rfind(COLUMNS, start, end)) >= 0:
            header = text[mark + 1 : mark + _LONGEST_ROW].partition("\n")[0]
            header = header[:_COLUMNS_CHARACTERS].rstrip()
        _before, newline, rest = piece.rpartition("\n")
        is_in_row = rest.startswith(ROW) or (is_in_row and not newline)
        start, line = end, line + piece.count("\n")


def _end(text: str, start: int) -> int:
    """At the best break, but not inside a row, nor between a header and its first row."""
    if (end := start + _LONGEST) >= len(text):
        return len(text)
    for pattern in _BREAKS:
        if ends := [found.end() for found in pattern.finditer(text, start + _SHORTEST, end)]:
            end = ends[-1]
            break
    row = max(start, text.rfind("\n", start, end - 1) + 1)
    if text[row] == COLUMNS and row > start:
        return row
    if text[row] not in (ROW, COLUMNS) or text[end - 1] == "\n":
        return end
    if row > start:
        return row
    is_last = len(text) <= row + _LONGEST_ROW
    return text.find("\n", end, row + _LONGEST_ROW) + 1 or (len(text) if is_last else end)
