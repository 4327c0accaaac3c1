"""What every reader makes of a file: a few kinds of block, in the order of the page."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from tensai_tui.text import COLUMNS, HEADING, ROW, printable

#: A table is its `columns`, then each `row`. A `page` starts the next one, and its text is the
#: count of pages. A `gap` is what was not read: a name that `extract` knows, a space, the details.
Role = Literal["heading", "paragraph", "columns", "row", "note", "page", "gap"]

MARKS: dict[Role, str] = {"heading": HEADING, "columns": COLUMNS, "row": ROW}
#: How far down a table its header is looked for.
TOP_ROWS = 30


class Block(NamedTuple):
    role: Role
    text: str

    @property
    def marked(self) -> str:
        """As it is stored, and as passages are cut from it."""
        text = unicodedata.normalize("NFC", printable(re.sub(r"\r\n?|\f", "\n", self.text)))
        return MARKS[self.role] + " ".join(text.split()) if self.role in MARKS else text


class Problem(Exception):
    """Why nothing of a file can be read, by a name that `extract` knows."""


def header_index(rows: Sequence[Sequence[str]]) -> int:
    """The first row that is about as full as any. Titles may stand above it."""
    filled = [
        sum(bool(cell.strip()) for cell in row[1:]) + any(map(str.strip, row))
        for row in rows[:TOP_ROWS]
    ]
    least = 0.75 * max(filled, default=0)
    return next((index for index, count in enumerate(filled) if count >= least), 0)


def line(cells: Iterable[str]) -> str:
    """An empty cell keeps its place, so that each value stays in its column."""
    return " ".join(" | ".join(cell.replace("|", "¦") for cell in cells).split())


def table(cells: Iterable[Sequence[str]]) -> Iterator[Block]:
    rows = [row for row in cells if any(map(str.strip, row))]
    used = sorted({index for row in rows for index, cell in enumerate(row) if cell.strip()})
    rows = [[row[index] if index < len(row) else "" for index in used] for row in rows]
    header = header_index(rows) if len(rows) > 1 and len(used) > 1 else len(rows)
    for index, row in enumerate(rows):
        if index >= header:
            yield Block("row" if index > header else "columns", line(row))
        else:
            shown = [cell for cell in row if cell.strip()]
            yield Block("paragraph", line(row) if len(shown) > 1 else shown[0].strip())
