"""Splitting a document at its pages, then its headings, paragraphs and sentences."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple, Self

from tensai_tui.i18n import _
from tensai_tui.language.lexicon import expand
from tensai_tui.text import HEADING, PAGE_BREAK, shorten

#: In characters. About six passages fit the default budget.
_LONGEST, _SHORTEST = 360, 140
_HEADING_CHARACTERS, _COLUMNS_CHARACTERS = 150, 300
_PLACE_CHARACTERS = 40
#: Where to cut, best first.
_BREAKS = [re.compile(each) for each in (r"\n\s*\n", r"[.!?]\n", r"[.!?;] ", r"\n", r"\s")]
_CONTENTS_LINE = re.compile(r"(?m)(?: ?\.){5,} *(?:\d+|[ivx]+)$")

_TITLE = r"(?P<title>\S.{0,200})"
_NUMBERED = r"(?:\d{1,3}\.)+\d{0,3}[ \xa0]+[A-ZÀ-Ý]|(?i:<division>)[ \xa0]+[\dIVX]+\b"
_MARKDOWN = rf"^(?s:```.*?(?:^```|\Z))|^#{{1,6}} +{_TITLE}"
_TYPED = (
    rf"(?:\A|(?<=\n\n)) {{0,3}}(?={_NUMBERED}|[A-ZÀ-Ý][A-ZÀ-Ý '’-]{{4,60}}$|.+\n[-=]{{4,}}$)"
    rf"{_TITLE}"
)
_PROSE = ("", ".txt", ".text", ".rst", ".eml", ".docx", ".odt", ".epub", ".html", ".htm")


class Passage(NamedTuple):
    #: The document's.
    name: str
    text: str
    #: The heading that it stands under, or a table's first row.
    heading: str = ""
    #: 0 in a document with no pages.
    page: int = 0
    #: Its first and last line, where no page or heading locates it.
    lines: tuple[int, int] | None = None

    @property
    def place(self) -> str:
        if self.page:
            return _("p. {number}").format(number=self.page)
        if self.lines:
            return _("lines {0}–{1}").format(*self.lines)
        return shorten(self.heading, _PLACE_CHARACTERS)

    @property
    def in_context(self) -> str:
        """Its text, after its heading."""
        is_headed = " ".join(self.text.split()).lstrip("# ").startswith(self.heading)
        return self.text if is_headed else f"{self.heading}\n{self.text}"

    def followed_by(self, other: Self) -> Self | None:
        """The two as one, if they have the same page and heading."""
        if (self.name, self.heading, self.page) != (other.name, other.heading, other.page):
            return None
        lines = self.lines and other.lines and (self.lines[0], other.lines[1])
        return self._replace(text=f"{self.text}\n{other.text}", lines=lines)


def split(name: str, text: str) -> list[Passage]:
    suffix = PurePath(name).suffix.lower()
    if PAGE_BREAK in text or suffix == ".pdf":
        return list(_paged(name, text))
    if HEADING in text:
        return _headed(name, text, rf"{HEADING}\s*{_TITLE}")
    if suffix in (".md", ".markdown"):
        return _headed(name, text, _MARKDOWN)
    if suffix in _PROSE or suffix[1:].isdigit() or "://" in name:  # "Apache-2.0", a page.
        return _headed(name, text, expand(_TYPED))
    first_row = text.partition("\n")[0] if suffix in (".csv", ".tsv") else ""
    heading = shorten(first_row, _COLUMNS_CHARACTERS)
    return [Passage(name, piece, heading, lines=lines) for piece, lines in _pieces(text)]


def _paged(name: str, text: str) -> Iterator[Passage]:
    heading, pattern = "", expand(rf"^(?={_NUMBERED})(?=.{{,80}}[^.,;\n]$){_TITLE}")
    for number, page in enumerate(text.split(PAGE_BREAK), 1):
        if len(_CONTENTS_LINE.findall(page)) > 5:  # It names every subject and answers nothing.
            page = "\n".join(line for line in page.split("\n") if not _CONTENTS_LINE.search(line))
        for title, section in _sections(page, pattern):
            heading = title or heading
            yield from (Passage(name, piece, heading, number) for piece, _ in _pieces(section))


def _headed(name: str, text: str, pattern: str) -> list[Passage]:
    sections = list(_sections(text, pattern))
    last = {title: index for index, (title, _section) in enumerate(sections)}
    return [
        Passage(name, _compact(piece), title, lines=None if title else lines)
        for index, (title, section) in enumerate(sections)
        # A lone heading that comes again is a line of the contents.
        if last[title] == index or "\n" in section.strip()
        for piece, lines in _pieces(section.replace(HEADING, ""))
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


def _pieces(text: str) -> Iterator[tuple[str, tuple[int, int]]]:
    """Each with its first and last line."""
    start, line = 0, 1
    while start < len(text):
        end = _end(text, start)
        piece = text[start:end]
        if kept := piece.strip():
            first = line + piece.count("\n", 0, piece.index(kept[0]))
            yield piece.lstrip("\n").rstrip(), (first, first + kept.count("\n"))
        start, line = end, line + piece.count("\n")


def _end(text: str, start: int) -> int:
    limit = start + _LONGEST
    if limit >= len(text):
        return len(text)
    for pattern in _BREAKS:
        if ends := [found.end() for found in pattern.finditer(text, start + _SHORTEST, limit)]:
            return ends[-1]
    return limit
