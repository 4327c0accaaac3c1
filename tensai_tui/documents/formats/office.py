"""The one walk through a Word or OpenDocument file: paragraphs and rows, as they stream by."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from tensai_tui.documents.blocks import Block, table
from tensai_tui.documents.formats.archives import Archive, local

PICTURES = Block("gap", "pictures")
#: A spreadsheet has no more.
MOST_COLUMNS = 16_384


class Walk(ABC):
    #: The names of the elements that are read whole, a table's row apart.
    UNITS: ClassVar[set[str]]
    ROW: ClassVar[str]
    TABLE: ClassVar[str]

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        #: Notes and text boxes wait here for the end of their paragraph or table.
        self.asides: list[Block] = []

    @abstractmethod
    def unit(self, element: Any) -> Iterable[Block]: ...

    @abstractmethod
    def rows(self, element: Any) -> list[list[str]]:
        """The cells of a row, as many times as it is shown."""

    def opening(self, element: Any) -> Iterable[Block]:
        """What comes before a table."""
        return ()

    def part(self, name: str) -> Iterator[Block]:
        return self._blocks(self.archive.walk(name, {*self.UNITS, self.ROW}, {self.TABLE}))

    def inside(self, element: Any) -> list[Block]:
        """The blocks of a cell, a note or a text box."""
        waiting, self.asides = self.asides, []
        blocks = list(self._blocks(self._events(element)))
        self.asides = waiting
        return blocks

    def text(self, element: Any) -> str:
        """The words of a cell or a note. Its own notes stay apart."""
        blocks = self.inside(element)
        self.asides += (each for each in blocks if each.role in ("note", "gap"))
        return "\n".join(
            each.text.replace(" |", ",") + ";" if each.role in ("columns", "row") else each.text
            for each in blocks
            if each.role not in ("note", "gap")
        )

    def note(self, label: str, element: Any) -> str:
        """Sets a note aside, and gives the mark that stands for it in the sentence."""
        place = len(self.asides)
        if text := self.text(element):
            self.asides.insert(place, Block("note", f"[{label}] {text}"))
        return f"[{label}]" if text else ""

    def _events(self, parent: Any) -> Iterator[tuple[str, Any]]:
        for element in parent:
            name = local(element.tag)
            if name in self.UNITS or name == self.ROW:
                yield "unit", element
            else:
                yield from self._events(element)
                if name == self.TABLE:
                    yield "end", element

    def _blocks(self, events: Iterable[tuple[str, Any]]) -> Iterator[Block]:
        rows: list[list[str]] = []
        for event, element in events:
            if event == "start":
                yield from self.opening(element)
            elif event == "end":
                yield from table(rows)
                rows = []
            elif local(element.tag) == self.ROW:
                rows += self.rows(element)
            else:
                yield from self.unit(element)
            if self.asides and not rows:
                asides, self.asides = self.asides, []
                yield from asides
