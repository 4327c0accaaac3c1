"""Which reader takes which kind of file. Each is imported only when it is needed."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import PurePath

from tensai_tui.documents.blocks import Block, Problem
from tensai_tui.documents.kinds import kind_of

_READERS = {
    "article": "markup.article", "html": "markup.page", "text": "markup.text",
    "epub": "markup.book", "eml": "mail.read", "mhtml": "mail.saved_page", "pdf": "pdf.read",
    "docx": "word.read", "odt": "opendocument.read", "ods": "opendocument.read",
    "xlsx": "sheets.read", "pptx": "slides.read", "rtf": "rtf.read",
}  # fmt: skip


def blocks(data: bytes, kind: str, charset: str = "") -> Iterator[Block]:
    module, function = _READERS[kind].split(".")
    reader = getattr(import_module(f"{__package__}.{module}"), function)
    yield from reader(data, charset) if kind in ("article", "html", "text") else reader(data)


def embedded(name: str, data: bytes) -> Iterator[Block]:
    """A file inside another, which is still read if this one cannot be."""
    path = PurePath(name)
    try:
        found = list(blocks(data, kind_of(path.suffix.lower(), data) or "text"))
    except Problem:
        found = []
    yield from found or [Block("gap", f"missing {path.name}")]
