"""What Word files and slides share: equations, diagrams, charts and the text of shapes."""

from collections.abc import Iterator, Mapping
from typing import Any

from tensai_tui.documents.blocks import Block, table
from tensai_tui.documents.formats.archives import Archive, attributes, local, value
from tensai_tui.documents.formats.office import PICTURES
from tensai_tui.documents.formats.runs import Look, Run, grouped, in_font, numeral, spelled

#: The elements that stand for a diagram and for a chart.
LINKED = ("relIds", "chart")

_AROUND = {"sup": "^{}", "sub": "_{}", "lim": "_{}", "num": "{}/", "den": "{}"}
_NUMERALS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}


def formula(element: Any) -> str:
    """An equation on one line."""
    name = local(element.tag)
    if name == "t":
        return element.text or ""
    parts = [formula(each) for each in element if not local(each.tag).endswith(("Pr", "del"))]
    text = "".join(parts)
    if name in _AROUND:
        return text and _AROUND[name].format(grouped(text))
    if name == "f":
        is_among_terms = len(element.getparent()) > 1
        return f"({text})" if is_among_terms else text
    if name == "d":
        inside = value(element, "dPr/sepChr", "|").join(parts)
        return value(element, "dPr/begChr", "(") + inside + value(element, "dPr/endChr", ")")
    if name == "rad":
        *degree, under = parts
        return f"{grouped(under)}^(1/{degree[0]})" if any(degree) else f"√{grouped(under)}"
    if name == "nary":
        return f"{value(element, 'naryPr/chr', '∫')}{''.join(parts[:-1])} {parts[-1]}"
    return {"func": " ", "mr": ", ", "m": "; ", "eqArr": "; "}.get(name, "").join(parts)


def linked(archive: Archive, related: Mapping[str, tuple[str, str]], link: Any) -> list[Block]:
    ids = attributes(link)
    root = archive.xml(related.get(ids.get("dm") or ids.get("id", ""), ("", ""))[1])
    if local(link.tag) == "chart":
        return list(_chart(root)) or [PICTURES]
    return [Block("paragraph", text) for text in paragraphs(root)] or [PICTURES]


def _chart(root: Any) -> Iterator[Block]:
    """Its titles, and the figures that it draws."""

    def points(series: Any, *names: str) -> dict[str, str]:
        found = (point for name in names for point in series.iterfind(f"{{*}}{name}//{{*}}pt"))
        return {point.get("idx"): point.findtext("{*}v", "") for point in found}

    yield from (Block("paragraph", text) for text in paragraphs(root))
    if every := list(root.iter("{*}ser")):
        values = [points(series, "val", "yVal") for series in every]
        labels = points(every[0], "cat", "xVal")
        keys = dict.fromkeys(key for each in (labels, *values) for key in each)
        rows = [[labels.get(key, ""), *(each.get(key, "") for each in values)] for key in keys]
        yield from table([["", *(each.findtext("{*}tx//{*}v", "") for each in every)], *rows])


def paragraphs(shape: Any) -> Iterator[str]:
    counts: dict[int, int] = {}
    for paragraph in shape.iter("{*}p"):
        if not (text := spelled(_runs(paragraph))):
            continue
        depth = int(attributes(paragraph.find("{*}pPr")).get("lvl", 0))
        numbering = attributes(paragraph.find("{*}pPr/{*}buAutoNum"))
        counts = {at: count for at, count in counts.items() if at < depth + bool(numbering)}
        if numbering:
            counts[depth] = counts.get(depth, int(numbering.get("startAt", 1)) - 1) + 1
            text = f"{numeral(counts[depth], _NUMERALS.get(numbering['type'][:7], '1'))}. {text}"
        yield text


def _runs(parent: Any) -> Iterator[Run]:
    for child in parent:
        name = local(child.tag)
        if name in ("r", "fld"):
            style = attributes(child.find("{*}rPr"))
            height = float(style.get("baseline", "0").rstrip("%"))
            look: Look = "raised" if height > 0 else "lowered" if height < 0 else ""
            font = attributes(child.find("{*}rPr/{*}latin")).get("typeface", "")
            text = in_font(child.findtext("{*}t", ""), font)
            yield look if style.get("strike", "noStrike") == "noStrike" else "struck", text
        elif name in ("br", "oMath"):
            yield "", "\n" if name == "br" else formula(child)
        elif name != "Fallback":
            yield from _runs(child)
