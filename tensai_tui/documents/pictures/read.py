"""A picture as an attachment: its codes, its text, and a small copy."""

from collections.abc import Callable

from tensai_tui.documents import helpers
from tensai_tui.documents.pictures import languages
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.store.records import Attachment
from tensai_tui.text import words


def read_picture(name: str, data: bytes, warn: Callable[[str], None]) -> Attachment:
    """Each code comes first, as a paragraph like `[QR] its text`."""
    helpers.require_pillow()
    from tensai_tui.documents.pictures.codes import read_codes
    from tensai_tui.documents.pictures.ocr import Page, read_page
    from tensai_tui.documents.pictures.pixels import decode, small_copy

    image = decode(name, data)
    codes, page = [], Page([])
    try:
        codes = read_codes(image)
    except TensaiError as error:
        warn(error.message)
    try:
        page = read_page(image, names := languages.installed())
        if page.text and (lack := languages.lacking(names)):
            warn(lack.message)
    except TensaiError as error:
        warn(error.message)
    text = page.text
    if "".join(words(text)) in "".join(word for code in codes for word in words(code.text)):
        text = ""  # The digits under a bar code.
    if text and page.has_doubts:
        warn(_("Parts of {name} were hard to read. Check them on the picture.").format(name=name))
    parts = [*(f"[{code.kind}] {code.text}" for code in codes), text]
    copy = small_copy(image.rotate(page.turn, expand=True))
    return Attachment(name, "\n\n".join(filter(None, parts)), copy)
