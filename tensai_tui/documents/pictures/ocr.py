"""The text in a picture, by tesseract."""

from tensai_tui.documents import helpers


def read_text(image: bytes) -> str:
    return helpers.run(helpers.TESSERACT, "-", "-", data=image, seconds=90).decode().strip()
