"""Pictures that are drawn for the tests."""

import io

import pytest
import segno
from PIL import Image, ImageDraw, ImageFont

from tensai_tui.documents import helpers

needs_readers = pytest.mark.skipif(
    not all(each.find() for each in helpers.ALL), reason="tesseract, zbar or poppler is missing"
)
NOTE = "The parcel is in locker 27\nBring your card on Monday"


def page(text=NOTE, paper="white", ink="black", mode="RGB"):
    image = Image.new(mode, (1100, 300), paper)
    ImageDraw.Draw(image).text((60, 60), text, ink, ImageFont.load_default(44), spacing=20)
    return image


def qr(text):
    file = io.BytesIO()
    segno.make_qr(text, encoding="utf-8").save(file, kind="png", scale=6)
    return Image.open(file).convert("RGB")


def saved(image, file, **options):
    file.parent.mkdir(parents=True, exist_ok=True)
    image.save(file, **options)
    return file
