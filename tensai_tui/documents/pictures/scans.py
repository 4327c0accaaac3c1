"""A page of a PDF that is only a picture."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from io import BytesIO
from pathlib import Path

from tensai_tui.documents import helpers
from tensai_tui.documents.pictures import languages

#: About 250 dots an inch on A4. A fixed resolution would let a huge page fill the memory.
_PIXELS = 2900
_SECONDS = 60
_read: ContextVar[list[int] | None] = ContextVar("read", default=None)


@contextmanager
def pages_read() -> Iterator[list[int]]:
    """The pages that `page_text` reads meanwhile, and finds text on."""
    pages: list[int] = []
    token = _read.set(pages)
    try:
        yield pages
    finally:
        _read.reset(token)


def page_text(pdf: Path | bytes, page: int) -> str:
    """The text of a page, counted from 1. Empty if it has none. Raises as `helpers.run` does."""
    names = languages.installed()
    helpers.require_pillow()
    from PIL import Image

    from tensai_tui.documents.pictures.ocr import read_page

    only = ("-f", str(page), "-l", str(page))
    size = ("-scale-to", str(_PIXELS))
    file, data = ("-", pdf) if isinstance(pdf, bytes) else (pdf, b"")
    pixels = helpers.run(helpers.PDFTOPPM, *only, *size, "-gray", file, data=data, seconds=_SECONDS)
    text = read_page(Image.open(BytesIO(pixels), formats=["PPM"]), names).text
    if text and (pages := _read.get()) is not None:
        pages.append(page)
    return text
