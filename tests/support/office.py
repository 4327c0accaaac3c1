"""Small office files and books, written by hand."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

_PREFIXES = 'xmlns="urn:main" xmlns:r="urn:relationships"'


def archive(parts):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as zipped:
        for name, text in parts.items():
            zipped.writestr(name, text)
    return file.getvalue()


def xml(body, root="root"):
    return f"<{root} {_PREFIXES}>{body}</{root}>"


def relationships(*links):
    """Each is a type, which is also its id, and a target."""
    entry = '<Relationship Id="{0}" Type="urn:x/{0}" Target="{1}"/>'
    return xml("".join(entry.format(*link) for link in links))


def run(text, look=""):
    return f"<r><rPr>{look}</rPr><t>{text}</t></r>"


def docx(body, **related):
    """Each keyword is a related part: XML, or else a pair of a file's name and its content."""
    files = {k: v if isinstance(v, tuple) else (f"{k}.xml", xml(v)) for k, v in related.items()}
    links = relationships(*((kind, name) for kind, (name, _text) in files.items()))
    parts = {
        "word/document.xml": xml(f"<body>{body}</body>"),
        "word/_rels/document.xml.rels": links,
    }
    return archive(parts | {f"word/{name}": text for name, text in files.values()})


def open_document(body, styles="", shared=""):
    content = f"<automatic-styles>{styles}</automatic-styles><body>{body}</body>"
    return archive({"content.xml": xml(content), "styles.xml": xml(shared)})


def pptx(*slides):
    """They are stored in the reverse of the order in which they are shown."""
    names = {f"s{len(slides) - index}": slide for index, slide in enumerate(slides)}
    order = "".join(f'<sldId id="9" r:id="{name}"/>' for name in names)
    parts = {f"ppt/{name}.xml": xml(names[name]) for name in sorted(names)}
    parts["ppt/presentation.xml"] = xml(f"<sldIdLst>{order}</sldIdLst>")
    parts["ppt/_rels/presentation.xml.rels"] = relationships(*((n, f"{n}.xml") for n in names))
    return archive(parts)


def epub(*chapters):
    """One that is None is listed, and missing."""
    listed = (f'<item id="{n}" href="{n}"/><itemref idref="{n}"/>' for n in range(len(chapters)))
    parts = {str(number): text for number, text in enumerate(chapters) if text}
    parts["META-INF/container.xml"] = xml("<rootfile full-path='book.opf'/>")
    return archive(parts | {"book.opf": xml("".join(listed))})


def xlsx(fill):
    import openpyxl

    fill(book := openpyxl.Workbook())
    book.save(file := io.BytesIO())
    return file.getvalue()
