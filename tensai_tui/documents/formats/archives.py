"""Word, OpenDocument and EPUB files as HTML. All three are ZIP archives."""

import io
import posixpath
from collections.abc import Iterator
from html import escape
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

#: Markup takes several times the room of the text in it.
_UNPACKED_BYTES = 30_000_000
_NO_MEMORY = 2  # libxml2's code.
_MARKUP = (".xml", ".rels", ".opf", ".html", ".xhtml", ".htm")
_ODT_TAGS = {
    "p": "p", "h": "h2", "list-item": "li", "table": "table", "table-row": "tr",
    "table-cell": "td", "covered-table-cell": "td", "line-break": "div",
}  # fmt: skip
_ODT_UNSEEN = ("tracked-changes", "annotation", "note-citation", "binary-data")


class TooLarge(Exception):
    pass


class Encrypted(Exception):
    pass


class Archive:
    """Python never unpacks more than a part declares, so the declared sizes can be trusted."""

    def __init__(self, data: bytes) -> None:
        self._zip = ZipFile(io.BytesIO(data))
        self._left = _UNPACKED_BYTES
        parts = self._zip.infolist()
        if sum(p.file_size for p in parts if p.filename.endswith(_MARKUP)) > _UNPACKED_BYTES:
            raise TooLarge
        if any(part.flag_bits & 1 for part in parts):
            raise Encrypted

    def read(self, name: str) -> bytes:
        self._left -= self._zip.getinfo(name).file_size
        if self._left < 0:
            raise TooLarge
        with self._zip.open(name) as part:
            return part.read(_UNPACKED_BYTES)

    def optional(self, name: str) -> bytes:
        return self.read(name) if name in self._zip.namelist() else b""

    def xml(self, name: str) -> Any:
        try:
            return etree.fromstring(self.read(name), etree.XMLParser(resolve_entities=False))
        except etree.XMLSyntaxError as error:
            if error.code == _NO_MEMORY:  # type: ignore[attr-defined]
                raise TooLarge from None
            raise


def word(data: bytes) -> str:
    import mammoth

    Archive(data)
    return str(mammoth.convert_to_html(io.BytesIO(data), convert_image=lambda _image: []).value)


def open_document(data: bytes) -> str:
    archive = Archive(data)
    if b"encryption-data" in archive.optional("META-INF/manifest.xml"):
        raise Encrypted
    return "".join(_odt_html(archive.xml("content.xml").find("{*}body")))


def _odt_html(element: Any) -> Iterator[str]:
    name = etree.QName(element).localname if isinstance(element.tag, str) else ""
    if name and name not in _ODT_UNSEEN:
        tag = _ODT_TAGS.get(name, "span")
        yield f"<{tag}>{' ' * (name in ('s', 'tab'))}{escape(element.text or '')}"
        for child in element:
            yield from _odt_html(child)
        yield f"</{tag}>"
    yield escape(element.tail or "")


def chapters(data: bytes) -> Iterator[bytes]:
    """Those of an EPUB, in reading order."""
    archive = Archive(data)
    path = archive.xml("META-INF/container.xml").find(".//{*}rootfile").get("full-path")
    package = archive.xml(path)
    files = {item.get("id"): item.get("href") for item in package.iterfind(".//{*}item")}
    locked = archive.optional("META-INF/encryption.xml")  # It may list only fonts.
    for item in package.iterfind(".//{*}itemref"):
        file = files[item.get("idref")]
        if posixpath.basename(file).encode() in locked:
            raise Encrypted
        yield archive.read(
            posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(file)))
        )
