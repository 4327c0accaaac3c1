"""Pages, plain text and books, from their bytes."""

import posixpath
import re
from collections.abc import Iterator

from webencodings import decode, lookup

from tensai_tui.documents.blocks import MARKS, Block, Problem
from tensai_tui.documents.formats.archives import Archive, beside
from tensai_tui.documents.formats.html import page_text
from tensai_tui.documents.formats.office import PICTURES
from tensai_tui.text import without_terminal_codes

# A tag that can be read as ASCII is not in UTF-16, whatever it says.
_DECLARED = re.compile(
    rb"""(?i)<(?:meta|\?xml)[^<>]*(?:charset|encoding)\s*=[\s"']*(?!utf-16)([\w-]+)"""
)
_ROLES = {mark: role for role, mark in MARKS.items()}


def _decoded(data: bytes, *charsets: str) -> str:
    declared = next(filter(None, map(lookup, charsets)), None)
    try:
        return str(decode(data, declared or "utf-8", "replace" if declared else "strict")[0])
    except UnicodeDecodeError:
        raise Problem("encoding") from None


def text(data: bytes, charset: str = "") -> Iterator[Block]:
    if content := without_terminal_codes(_decoded(data, charset)).strip():
        yield Block("paragraph", content)


def page(data: bytes, charset: str = "", *, only_article: bool = False) -> Iterator[Block]:
    tag = _DECLARED.search(data)
    html = _decoded(data, charset, tag[1].decode() if tag else "")
    for line in page_text(html, only_article=only_article).splitlines():
        role = _ROLES.get(line[0])
        yield Block(role, line[1:]) if role else Block("paragraph", line)


def article(data: bytes, charset: str) -> Iterator[Block]:
    return page(data, charset, only_article=True)


def book(data: bytes) -> Iterator[Block]:
    """An EPUB's chapters, in reading order."""
    archive = Archive(data)
    path = archive.xml("META-INF/container.xml").find(".//{*}rootfile").get("full-path")
    package = archive.xml(path)
    files = {item.get("id"): item.get("href") for item in package.iterfind(".//{*}item")}
    locked = archive.read("META-INF/encryption.xml")  # It may list only fonts.
    has_begun = False
    for number, item in enumerate(package.iterfind(".//{*}itemref"), 1):
        file = files.get(item.get("idref"))
        if not file or beside(path, file) not in archive:
            yield Block("gap", f"missing {number}")
            continue
        if posixpath.basename(file).encode() in locked:
            raise Problem("encrypted")
        chapter = archive.read(beside(path, file))
        is_picture = file.lower().endswith((".jpg", ".jpeg", ".png", ".gif", ".webp"))
        if blocks := [] if is_picture else list(page(chapter)):
            yield from [Block("paragraph", "")] * has_begun + blocks
            has_begun = True
        elif has_begun and (is_picture or re.search(rb"<(\w+:)?(img|image)\b", chapter)):
            yield PICTURES  # A page that is only a picture, and is not the cover.
