"""OpenDocument's text, `.odt`, and its spreadsheets, `.ods`."""

from collections.abc import Iterator
from typing import Any, ClassVar

from tensai_tui.documents.blocks import Block, Problem
from tensai_tui.documents.formats.archives import Archive, attributes, beside, local
from tensai_tui.documents.formats.office import MOST_COLUMNS, PICTURES, Walk
from tensai_tui.documents.formats.runs import Look, Run, in_font, numeral, spelled

Properties = dict[str, str]

_UNSEEN = {"tracked-changes", "ruby-text", "binary-data", "number", "title", "desc", "page-number"}
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_SHAPES = {"frame", "custom-shape", "g", "rect", "ellipse"}
_MOST_REPEATED_CELLS = 1_000_000


def read(data: bytes) -> Iterator[Block]:
    archive = Archive(data)
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise Problem("encrypted")
    return _OpenDocument(archive).document()


class _OpenDocument(Walk):
    UNITS: ClassVar = {"p", "h", "list", "automatic-styles", "tracked-changes", "annotation"}
    UNITS |= {"image", "object", "content-validations"}
    ROW, TABLE = "table-row", "table"

    def __init__(self, archive: Archive) -> None:
        super().__init__(archive)
        self._styles: dict[str, Properties] = {}
        #: The levels of each list style. Those of the headings have no name.
        self._levels: dict[str, dict[int, Properties]] = {}
        self._counts: dict[str, dict[int, int]] = {}
        self._repeated = 0

    def document(self) -> Iterator[Block]:
        shared = self.archive.xml("styles.xml")
        self._learn(shared)
        is_text = b"spreadsheet" not in self.archive.read("mimetype")
        headers, footers = (self._margins(shared, kind) * is_text for kind in ("header", "footer"))
        yield from headers
        yield from self.part("content.xml")
        yield from footers

    def _margins(self, shared: Any, kind: str) -> list[Block]:
        margins = shared.iterfind(".//{*}master-page/*")
        shown = (e for e in margins if attributes(e).get("display") != "false")
        blocks = [
            b for each in shown if local(each.tag).startswith(kind) for b in self.inside(each)
        ]
        return list(dict.fromkeys(Block("note", b.text) for b in blocks if b.role != "gap"))

    def _learn(self, root: Any) -> None:
        for style in root.iter("{*}style"):
            own = attributes(style.find("{*}text-properties"))
            own |= attributes(style.find("{*}table-properties"))
            self._styles[attributes(style).get("name", "")] = attributes(style) | own
        for style in root.iter("{*}list-style", "{*}outline-style"):
            name = attributes(style).get("name", "") if local(style.tag) == "list-style" else ""
            self._levels[name] = {int(e.get("level", 1)): e for e in map(attributes, style)}

    def _style(self, element: Any) -> Properties:
        found: Properties = {}
        name = attributes(element).get("style-name")
        for _generation in range(20):
            if not name or name not in self._styles:
                break
            found = self._styles[name] | found
            name = self._styles[name].get("parent-style-name")
        return found

    def opening(self, element: Any) -> Iterator[Block]:
        if local(element.getparent().tag) == "spreadsheet":
            name = attributes(element).get("name", "")
            is_hidden = self._style(element).get("display") == "false"
            yield Block("gap", f"hidden {name}") if is_hidden else Block("heading", name)

    def unit(self, element: Any) -> Iterator[Block]:
        name = local(element.tag)
        if name == "automatic-styles":
            self._learn(element)
        elif name == "list":
            yield from self._list(element, "", 1)
        elif name == "annotation":
            self.note("comment", element)
        elif name in ("image", "object"):
            yield PICTURES
        elif name in ("p", "h") and not _is_in_hidden_section(element):
            text = spelled(self._runs(element, self._style(element)))
            own = attributes(element)
            is_counted = local(element.getparent().tag) != "list-item"
            if name == "h" and is_counted and own.get("is-list-header") != "true":
                text = text and f"{self._label('', int(own.get('outline-level', 1)), own)} {text}"
            if text:
                yield Block("heading" if name == "h" else "paragraph", text.lstrip())

    def _list(self, element: Any, style: str, depth: int) -> Iterator[Block]:
        own = attributes(element)
        first = element.find("*/{*}p")
        style = own.get("style-name") or style or self._style(first).get("list-style-name", "?")
        if depth == 1 and own.get("continue-numbering") != "true" and "continue-list" not in own:
            self._counts.pop(style, None)
        for item in element:
            is_counted = local(item.tag) == "list-item"
            for child in item:
                is_list = local(child.tag) == "list"
                for block in self._list(child, style, depth + 1) if is_list else self.unit(child):
                    if is_counted and not is_list:
                        label = self._label(style, depth, attributes(item)) or "-"
                        block = block._replace(text=f"{label} {block.text}")
                    is_counted = False
                    yield block

    def _label(self, style: str, depth: int, item: Properties) -> str:
        levels, counts = self._levels.get(style, {}), self._counts.setdefault(style, {})
        if not (level := levels.get(depth, {})).get("num-format"):
            return ""
        following = counts.get(depth, int(level.get("start-value", 1)) - 1) + 1
        for deeper in [at for at in counts if at > depth]:
            del counts[deeper]
        counts[depth] = int(item.get("start-value", following))
        shown = range(max(1, depth + 1 - int(level.get("display-levels", 1))), depth + 1)
        numbers = (
            numeral(counts.get(n, 1), levels.get(n, {}).get("num-format", "")) for n in shown
        )
        return level.get("num-prefix", "") + ".".join(numbers) + level.get("num-suffix", "")

    def rows(self, element: Any) -> list[list[str]]:
        sheet = next(element.iterancestors("{*}table"), None)
        if self._style(sheet).get("display") == "false" or _is_in_hidden_section(element):
            return []
        cells: list[str] = []
        place = 0
        for cell in element:
            own = attributes(cell)
            count = min(int(own.get("number-columns-repeated", 1)), MOST_COLUMNS)
            stored = own.get("date-value") or own.get("value", "")
            if local(cell.tag) == "table-cell" and (text := self.text(cell) or stored):
                cells += [""] * (place - len(cells)) + [text] * count
            place += count
        times = int(attributes(element).get("number-rows-repeated", 1)) if cells else 0
        self._repeated += (times - 1) * len(cells)
        if self._repeated > _MOST_REPEATED_CELLS:
            raise Problem("complex")
        return [cells] * times

    def _runs(self, element: Any, style: Properties) -> Iterator[Run]:
        look, font = _look(style), style.get("font-name", "")
        yield look, in_font(element.text or "", font)
        for child in element:
            name = local(child.tag)
            if name in _CHARACTERS:
                yield look, _CHARACTERS[name]
            elif name == "note" and look != "hidden":
                yield "", self.note(child.findtext("{*}note-citation") or "*", child)
            elif name == "annotation":
                self.note("comment", child)
            elif name in _SHAPES:
                yield look, self._shape(child)
            elif name not in _UNSEEN and attributes(child).get("is-hidden") != "true":
                yield from self._runs(child, style | self._style(child))
            yield look, in_font(child.tail or "", font)

    def _shape(self, element: Any) -> str:
        """An equation stays in its sentence. Any other text comes after it."""
        if link := attributes(element.find("{*}object")).get("href"):
            root = self.archive.xml(beside("", f"{link}/content.xml"))
            if local(root.tag) == "math":
                return str(root.findtext(".//{*}annotation") or " ".join(root.itertext()))
        blocks = self.inside(element)
        self.asides += blocks
        return ""


def _is_in_hidden_section(element: Any) -> bool:
    return any(attributes(e).get("display") == "none" for e in element.iterancestors("{*}section"))


def _look(style: Properties) -> Look:
    if style.get("display") == "none":
        return "hidden"
    if style.get("text-line-through-style", "none") != "none":
        return "struck"
    height = style.get("text-position", "0").split()[0].rstrip("%")
    if height.startswith(("sub", "-")):
        return "lowered"
    return "raised" if height.strip("0.") else ""
