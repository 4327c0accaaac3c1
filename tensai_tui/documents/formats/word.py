"""Word's `.docx`."""

from collections.abc import Iterator
from typing import Any, ClassVar

from tensai_tui.documents.blocks import Block
from tensai_tui.documents.formats import drawings
from tensai_tui.documents.formats.archives import Archive, attributes, local, value
from tensai_tui.documents.formats.office import MOST_COLUMNS, PICTURES, Walk
from tensai_tui.documents.formats.readers import embedded
from tensai_tui.documents.formats.runs import Run, in_font, spelled
from tensai_tui.documents.formats.word_styles import (
    OFF,
    Numbering,
    Properties,
    Styles,
    look,
    properties,
)

# A `Fallback` repeats its `Choice`, and `rt` is how to pronounce the word under it.
_UNSEEN = {"del", "moveFrom", "pPr", "sdtPr", "Fallback", "rt", "instrText"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTES = {"footnoteReference": "footnotes", "endnoteReference": "endnotes"}
_NOTES |= {"commentReference": "comments"}


def read(data: bytes) -> Iterator[Block]:
    return _Word(Archive(data)).document()


class _Word(Walk):
    UNITS: ClassVar = {"p", "altChunk"}
    ROW, TABLE = "tr", "tbl"

    def __init__(self, archive: Archive) -> None:
        super().__init__(archive)
        self._main = archive.main("word/document.xml")
        self._related = archive.related(self._main)
        self._styles = Styles(self._xml("styles"))
        self._numbering = Numbering(self._xml("numbering"))
        self._notes = {
            (reference, attributes(note).get("id")): note
            for reference, kind in _NOTES.items()
            for note in self._xml(kind)
        }
        self._count = 0
        #: For each field that is open, whether its code is still going on. Only its result shows.
        self._fields: list[bool] = []

    def _xml(self, kind: str) -> Any:
        return self.archive.xml(next(iter(self.archive.of_type(self._main, kind)), ""))

    def document(self) -> Iterator[Block]:
        yield from self._margins("header")
        yield from self.part(self._main)
        yield from self._margins("footer")

    def _margins(self, kind: str) -> Iterator[Block]:
        parts = self.archive.of_type(self._main, kind)
        blocks = (block for part in parts for block in self.inside(self.archive.xml(part)))
        texts = dict.fromkeys(block.text for block in blocks if block.role != "gap")
        return (Block("note", text) for text in texts if not text.isdigit())

    def unit(self, element: Any) -> Iterator[Block]:
        if local(element.tag) == "altChunk":
            path = self._related[attributes(element)["id"]][1]
            yield from embedded(path, self.archive.read(path))
            return
        own = properties(element.find("{*}pPr"))
        style = self._styles[own.get("pStyle", "")]
        paragraph = style | own
        text = spelled(self._runs(element, style))
        is_gone = not text and element.find("{*}pPr/{*}rPr/{*}del") is not None
        label = "" if is_gone else self._numbering.label(paragraph)
        if text:
            is_heading = paragraph.get("outlineLvl", "9") != "9"
            yield Block("heading" if is_heading else "paragraph", f"{label} {text}".lstrip())

    def rows(self, element: Any) -> list[list[str]]:
        if element.find("{*}trPr/{*}del") is not None:
            return []
        cells = [""] * min(int(value(element, "trPr/gridBefore", "0")), MOST_COLUMNS)
        for cell in element.iter("{*}tc"):
            if next(cell.iterancestors("{*}tr")) is element:
                span = min(int(value(cell, "tcPr/gridSpan", "1")), MOST_COLUMNS)
                cells += [self.text(cell), *[""] * (span - 1)]
        return [cells]

    def _runs(self, parent: Any, style: Properties) -> Iterator[Run]:
        for child in parent:
            name = local(child.tag)
            if name == "r":
                yield from self._run(child, style)
            elif name == "oMath":
                yield "", drawings.formula(child)
            elif name not in _UNSEEN:
                yield from self._runs(child, style)

    def _run(self, element: Any, style: Properties) -> Iterator[Run]:
        run = style
        for child in element:
            name = local(child.tag)
            if name == "rPr":
                own = properties(child)
                run = style | self._styles[own.get("rStyle", "")] | own
            elif name == "fldChar":
                yield "", self._field(child)
            elif any(self._fields) or (seen := look(run)) == "hidden":
                continue
            elif name == "t":
                yield seen, in_font(child.text or "", run.get("font", ""))
            elif name == "sym":
                symbol = attributes(child)
                yield seen, in_font(chr(int(symbol["char"], 16)), symbol.get("font", ""))
            elif name in _CHARACTERS:
                yield seen, _CHARACTERS[name]
            elif name in _NOTES:
                yield "", self._note(name, child)
            elif name == "ruby":
                yield from self._runs(child, style)
            else:
                self._drawing(child)

    def _field(self, mark: Any) -> str:
        """The choice made in a form's list or box, which is stored in no run."""
        step = attributes(mark).get("fldCharType")
        if step == "begin":
            self._fields.append(True)
        elif self._fields:
            self._fields[-1:] = [False] if step == "separate" else []
        if (box := mark.find(".//{*}checkBox")) is not None:
            has_own = box.find("{*}checked") is not None
            state = value(box, "checked", "1") if has_own else value(box, "default", "0")
            return " [ ] " if state in OFF else " [x] "
        if (choices := mark.find(".//{*}ddList")) is not None:
            entries = [attributes(each)["val"] for each in choices.iterfind("{*}listEntry")]
            chosen = int(value(choices, "result") or value(choices, "default", "0"))
            return "".join(entries[chosen : chosen + 1])
        return ""

    def _note(self, kind: str, reference: Any) -> str:
        if (note := self._notes.pop((kind, attributes(reference).get("id")), None)) is None:
            return ""
        if kind == "commentReference":
            self.note("comment", note)
            return ""
        self._count += 1
        return self.note(str(self._count), note)

    def _drawing(self, element: Any) -> None:
        name = local(element.tag)
        if name == "txbxContent":
            blocks = self.inside(element)
            self.asides += blocks
        elif name in drawings.LINKED:
            self.asides += drawings.linked(self.archive, self._related, element)
        elif name in ("blip", "imagedata", "OLEObject"):
            self.asides.append(PICTURES)
        elif name not in _UNSEEN:
            for child in element:
                self._drawing(child)
