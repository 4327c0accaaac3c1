"""A page of a PDF that is only a picture."""

from io import BytesIO

from tensai_tui.documents import helpers
from tensai_tui.documents.pictures import languages

#: About 250 dots an inch on A4. A fixed resolution would let a huge page fill the memory.
_PIXELS = 2900
_SECONDS = 60


def page_text(pdf: bytes, page: int) -> str:
    """The text of a page, counted from 1. Empty if it has none. Raises as `helpers.run` does."""
    names = languages.installed()
    helpers.require_pillow()
    from PIL import Image

    from tensai_tui.documents.pictures.ocr import read_page

    only = ("-f", str(page), "-l", str(page))
    size = ("-scale-to", str(_PIXELS))
    pixels = helpers.run(helpers.PDFTOPPM, *only, *size, "-gray", "-", data=pdf, seconds=_SECONDS)
    return read_page(Image.open(BytesIO(pixels), formats=["PPM"]), names).text
