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


def at(x, y, text, size=10, font="F1"):
    """Draws `text`, `y` points under the top of the page. F2 is Symbol."""
    return f"BT /{font} {size} Tf {x} {842 - y} Td ({text}) Tj ET "


def drawn_pdf(*pages, annotations=""):
    """Each page is its drawing operators. The annotations are on every page."""
    fonts = "/F1 <</Subtype/Type1/BaseFont/Helvetica>> /F2 <</Subtype/Type1/BaseFont/Symbol>>"
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<<{fonts}>>>>{annotations and f'/Annots[{annotations}]'}>>",
            f"<</Length {len(page)}>>\nstream\n{page}\nendstream",
        ]
    file = io.StringIO()
    file.write("%PDF-1.7\n")
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{file.tell():010} 00000 n \n"
        file.write(f"{number} 0 obj\n{body}\nendobj\n")
    end = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{file.tell()}\n%%EOF\n"
    return (file.getvalue() + table + end).encode("latin-1")
