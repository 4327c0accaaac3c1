"""The ZIP archives of XML that office documents and books are, and the walk through a part."""

import io
import posixpath
from collections.abc import Iterator
from functools import cache
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from tensai_tui.documents.blocks import Problem

#: Markup takes many times the room of the text in it. A part that is not streamed is held whole.
_UNPACKED_BYTES, _HELD_BYTES = 100_000_000, 30_000_000
_PAST_A_LIMIT = (2, 114)  # libxml2's codes.
_MARKUP = (".xml", ".rels", ".opf", ".html", ".xhtml", ".htm")
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"


class Archive:
    """Python never unpacks more than a part declares, so the declared sizes can be trusted."""

    def __init__(self, data: bytes) -> None:
        if data.startswith(_OFFICE_CONTAINER):
            is_locked = "EncryptedPackage".encode("utf-16-le") in data
            raise Problem("encrypted" if is_locked else "old_office")
        self._zip = ZipFile(io.BytesIO(data))
        self._left = _UNPACKED_BYTES
        parts = self._zip.infolist()
        self._parts = {part.filename.lower(): part for part in parts}
        if sum(p.file_size for p in parts if p.filename.endswith(_MARKUP)) > _UNPACKED_BYTES:
            raise Problem("complex")
        if any(part.flag_bits & 1 for part in parts):
            raise Problem("encrypted")

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def _open(self, name: str, most: int) -> Any:
        part = self._parts[name.lower()]
        self._left -= part.file_size
        if self._left < 0 or part.file_size > most:
            raise Problem("complex")
        return self._zip.open(part)

    def read(self, name: str, most: int = _HELD_BYTES) -> bytes:
        """Empty if there is no such part."""
        return self._open(name, most).read(most) if name in self else b""

    def xml(self, name: str) -> Any:
        """An empty element if there is no such part."""
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        return etree.fromstring(self.read(name) or b"<none/>", parser)

    def walk(self, name: str, units: set[str], around: set[str]) -> Iterator[tuple[str, Any]]:
        """Each outermost element named in `units`, whole, as `unit`. It is then forgotten.

        Between them come the `start` and `end` of those named in `around`.
        """
        events: Any = etree.iterparse(
            self._open(name, _UNPACKED_BYTES), ("start", "end"),
            tag=[f"{{*}}{each}" for each in units | around],
            resolve_entities=False, remove_comments=True, remove_pis=True,
        )  # fmt: skip
        depth = 0
        for event, element in events:
            if local(element.tag) in units:
                depth += 1 if event == "start" else -1
                if not depth:
                    yield "unit", element
                    element.clear()
                    while element.getprevious() is not None:
                        del element.getparent()[0]
            elif not depth:
                yield event, element

    def related(self, name: str) -> dict[str, tuple[str, str]]:
        """The type and the path of each part that `name` refers to, by its id."""
        folder, file = posixpath.split(name)
        return {
            each.get("Id"): (each.get("Type").rpartition("/")[2], beside(name, each.get("Target")))
            for each in self.xml(posixpath.join(folder, "_rels", f"{file}.rels"))
        }

    def of_type(self, name: str, kind: str) -> list[str]:
        return [path for each, path in self.related(name).values() if each == kind]

    def main(self, usual: str) -> str:
        return next(iter(self.of_type("", "officeDocument")), usual)


def is_past_a_limit(error: Exception) -> bool:
    return isinstance(error, etree.XMLSyntaxError) and getattr(error, "code", 0) in _PAST_A_LIMIT


def beside(name: str, link: str) -> str:
    """The path of a part that `name` links to."""
    path = posixpath.join(posixpath.dirname(name), unquote(link.partition("#")[0]))
    return posixpath.normpath(path).lstrip("/")


@cache
def local(tag: object) -> str:
    """A name without its namespace, which differs between versions of a format."""
    return str(tag).rpartition("}")[2]


def attributes(element: Any) -> dict[str, str]:
    return {} if element is None else {local(name): value for name, value in element.items()}


def value(element: Any, path: str, default: str = "") -> str:
    """The `val` of the descendant at `path`, such as `tcPr/gridSpan`."""
    found = element.find("{*}" + path.replace("/", "/{*}"))
    return attributes(found).get("val", default)
