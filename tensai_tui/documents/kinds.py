"""Which kind of document a file is."""

from typing import Literal

#: `article` is a page's main text and `html` all of it.
Kind = Literal[
    "article", "html", "mhtml", "pdf", "docx", "odt", "rtf", "xlsx", "ods", "pptx", "epub", "eml",
    "text",
]  # fmt: skip

_SUFFIXES: dict[str, Kind] = {
    ".pdf": "pdf", ".docx": "docx", ".odt": "odt", ".epub": "epub", ".eml": "eml",
    ".html": "html", ".htm": "html", ".xhtml": "html", ".mhtml": "mhtml", ".mht": "mhtml",
    ".xlsx": "xlsx", ".ods": "ods", ".pptx": "pptx", ".rtf": "rtf",
}  # fmt: skip
_STARTS: dict[bytes, Kind] = {b"%PDF-": "pdf", b"{\\rtf": "rtf", b"From: <Saved by ": "mhtml"}
#: What each kind of ZIP archive holds, for a download that has lost its suffix.
_IN_ARCHIVE: dict[bytes, Kind] = {
    b"opendocument.text": "odt", b"opendocument.spreadsheet": "ods",
    b"application/epub+zip": "epub", b"ppt/presentation": "pptx", b"word/document": "docx",
    b"xl/workbook": "xlsx",
}  # fmt: skip
#: By the end of the media type that a server gives.
BY_MEDIA: dict[str, Kind] = {
    "/pdf": "pdf", "/rtf": "rtf", "/epub+zip": "epub", "wordprocessingml.document": "docx",
    "spreadsheetml.sheet": "xlsx", "presentationml.presentation": "pptx",
    "opendocument.text": "odt", "opendocument.spreadsheet": "ods",
}  # fmt: skip


def kind_of(suffix: str, data: bytes) -> Kind | None:
    """None for plain text, and for what no reader knows."""
    if kind := next((kind for start, kind in _STARTS.items() if data.startswith(start)), None):
        return kind
    if suffix in _SUFFIXES or not data.startswith(b"PK\3\4"):
        return _SUFFIXES.get(suffix)
    return next((kind for sign, kind in _IN_ARCHIVE.items() if sign in data), None)
