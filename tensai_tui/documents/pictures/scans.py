"""A page of a PDF that is only a picture."""

from pathlib import Path

from tensai_tui.documents import helpers

#: About 250 dots an inch on A4. A fixed resolution would let a huge page fill the memory.
_PIXELS = 2900
_SECONDS = 60


def page_text(pdf: Path, page: int) -> str:
    """The text of a page, counted from 1. Empty if it has none. Raises as `helpers.run` does."""
    from tensai_tui.documents.pictures.ocr import read_text

    helpers.TESSERACT.require()
    only = ("-f", str(page), "-l", str(page))
    size = ("-scale-to", str(_PIXELS))
    return read_text(helpers.run(helpers.PDFTOPPM, *only, *size, "-gray", pdf, seconds=_SECONDS))
