"""Small PDF files, written with pypdf."""

import io

from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject


def _dictionary(**entries):
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})


def make_pdf(*pages, password=None, padding=0, cipher="RC4-128"):
    """A page for each text. `padding` spaces follow each, and compress to almost nothing."""
    font = _dictionary(
        Subtype=NameObject("/Type1"),
        BaseFont=NameObject("/Helvetica"),
        Encoding=NameObject("/WinAnsiEncoding"),
    )
    writer = PdfWriter()
    for text in pages:
        page = writer.add_blank_page(595, 842)
        page[NameObject("/Resources")] = _dictionary(Font=_dictionary(F1=font))
        content = DecodedStreamObject()
        content.set_data(f"BT /F1 12 Tf 50 800 Td ({text}) Tj ET{' ' * padding}".encode("cp1252"))
        page.replace_contents(content.flate_encode())
    if password is not None:
        writer.encrypt(password, "owner", algorithm=cipher)
    writer.write(file := io.BytesIO())
    return file.getvalue()
