"""PowerPoint's `.pptx`. Each slide is a page."""

from collections.abc import Iterator, Mapping
from typing import Any

from tensai_tui.documents.blocks import Block, Problem, table
from tensai_tui.documents.formats import drawings
from tensai_tui.documents.formats.archives import Archive, attributes, local
from tensai_tui.documents.formats.office import PICTURES

_TITLES = ("title", "ctrTitle")


def read(data: bytes) -> Iterator[Block]:
    archive = Archive(data)
    if (main := archive.main("ppt/presentation.xml")) not in archive:
        raise Problem("damaged")
    related = archive.related(main)
    slides = archive.xml(main).findall("{*}sldIdLst/{*}sldId")
    for number, entry in enumerate(slides, 1):
        yield Block("page", str(len(slides)))
        # It has two ids. The one in a namespace names its part.
        path = next(related[id_][1] for key, id_ in entry.items() if key.endswith("}id"))
        if path not in archive:
            yield Block("gap", f"missing {number}")
        slide = archive.xml(path)
        if slide.get("show") in ("0", "false"):
            yield Block("note", "[hidden slide]")
        blocks = _shapes(archive, archive.related(path), slide)
        yield from sorted(blocks, key=lambda block: block.role != "heading")
        for notes in archive.of_type(path, "notesSlide"):
            for block in _shapes(archive, {}, archive.xml(notes)):
                if block.role != "gap":
                    yield Block("note", f"[note] {block.text}")


def _shapes(
    archive: Archive, related: Mapping[str, tuple[str, str]], parent: Any
) -> Iterator[Block]:
    children = list(parent)
    corners = {each: each.find("{*}spPr/{*}xfrm/{*}off") for each in children}
    placed = [each for each in children if corners[each] is not None]
    # Shapes are stored in the order of their making. Those with a place of their own swap places.
    in_order = iter(sorted(placed, key=lambda e: [int(corners[e].get(axis)) for axis in "yx"]))
    for child in children:
        element = child if corners[child] is None else next(in_order)
        name = local(element.tag)
        if name == "Fallback" or attributes(element.find("*/{*}cNvPr")).get("hidden") == "1":
            continue
        if name == "sp":
            role = attributes(element.find(".//{*}ph")).get("type")
            for text in () if role == "sldNum" else drawings.paragraphs(element):
                yield Block("heading" if role in _TITLES else "paragraph", text)
        elif name == "tbl":
            rows = (row.iterfind("{*}tc") for row in element.iterfind("{*}tr"))
            yield from table([" ".join(drawings.paragraphs(cell)) for cell in row] for row in rows)
        elif name in drawings.LINKED:
            yield from drawings.linked(archive, related, element)
        elif name in ("pic", "oleObj"):
            yield PICTURES
        else:
            yield from _shapes(archive, related, element)
