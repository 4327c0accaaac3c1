"""The text that a browser shows of an HTML page."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import lxml.html
from lxml import etree

from tensai_tui.documents.blocks import TOP_ROWS, header_index
from tensai_tui.documents.formats.runs import Look, grouped, numeral, shown
from tensai_tui.documents.formats.visible import BLOCKS, CELLS, HEADINGS, visible_part
from tensai_tui.text import COLUMNS, HEADING, ROW

# Under this many characters, readability has probably missed the article.
_SHORT_ARTICLE = 500
# Past this many tags a page is data, and readability takes seconds on it.
_MOST_ARTICLE_TAGS = 20_000
_AROUND_ARTICLE = ("nav", "footer", "aside", "header", "noscript")
_IN_CELLS = ("p", "div", "br", "ul", "ol")
_FORMULAS = {"mfrac": "{}/{}", "msup": "{}^{}", "msub": "{}_{}", "msubsup": "{}_{}^{}"}
_FORMULAS |= {"mroot": "{}^(1/{})"}
_LOOKS: dict[str, Look] = {"del": "struck", "sup": "raised", "sub": "lowered"}
_MOST_SPAN, _MOST_MERGED_PLACES = 100, 200_000


def page_text(html: str, *, only_article: bool) -> str:
    """The page's title, then its text. Empty if it has only a title."""
    title, body = visible_part(html)
    root = _tree(body)
    _spell_out(root)
    text = _article(root) if only_article else _lines(root)
    return text if not text or text.lstrip(HEADING).startswith(title) else f"{title}\n{text}"


def _tree(html: str) -> Any:
    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)
    return lxml.html.document_fromstring(f"{html}<p>".encode(), parser=parser)


def _spell_out(root: Any) -> None:
    """Put in characters what a browser says by position or by style."""
    for numbered in root.iter("ol"):
        _number(numbered)
    spelled = ("select", "del", "sup", "sub", "note", "msqrt", *_FORMULAS)
    for element in reversed(list(root.iter(*spelled))):
        text = _chosen(element) if element.tag == "select" else _spelled(element)
        element.clear(keep_tail=True)
        element.tag, element.text = "span", text
    for table in root.iter("table"):
        rows = table.xpath("tr | */tr")
        if table.xpath("boolean(.//@colspan) or boolean(.//@rowspan)"):
            _fill_spans(rows)
        if len(rows) > 1:  # With one row, it only lays the page out.
            _join_cells(table)


def _chosen(select: Any) -> str:
    options = select.xpath(".//option[@selected]")
    if not options and select.get("multiple") is None:
        options = select.xpath(".//option")[:1]
    return f" {', '.join(option.text_content().strip() for option in options)} "


def _spelled(element: Any) -> str:
    text: str = element.text_content()
    if pattern := _FORMULAS.get(element.tag):
        terms = [grouped(term.text_content()) for term in element]
        return pattern.format(*terms) if len(terms) == pattern.count("{}") else text
    if element.tag in ("note", "msqrt"):
        return f"[{text.strip('^[] ')}]" if element.tag == "note" else f"√{grouped(text)}"
    previous = element.getprevious()
    before = element.getparent().text if previous is None else previous.tail or previous.text
    return shown(_LOOKS[element.tag], text, before or "", element.tail or "")


def _number(numbered: Any) -> None:
    items = numbered.findall("li")
    step = -1 if "reversed" in numbered.attrib else 1
    number = _integer(numbered.get("start", ""), len(items) if step < 0 else 1)
    for item in items:
        number = _integer(item.get("value", ""), number)
        if item.text_content().strip():
            while not (item.text or "").strip() and len(item) and item[0].tag in ("p", "div"):
                item = item[0]
            item.text = f"{numeral(number, numbered.get('type', '1'))}. {item.text or ''}"
        number += step


def _integer(text: str, default: int) -> int:
    return int(text) if re.fullmatch(r"-?\d{1,9}", text.strip()) else default


def _fill_spans(rows: list[Any]) -> None:
    """Give a merged cell's other places an empty cell, so that each value stays in its column."""
    covered: set[tuple[int, int]] = set()
    for y, row in enumerate(rows):
        x = 0
        for cell in list(row.iterchildren(*CELLS)):
            while (y, x) in covered:
                cell.addprevious(row.makeelement("td"))
                x += 1
            height, width = (_span(cell.get(name, "")) for name in ("rowspan", "colspan"))
            if height * width > 1 and len(covered) < _MOST_MERGED_PLACES:
                covered.update(
                    (y + down, x + right) for down in range(height) for right in range(width)
                )
            x += 1


def _join_cells(table: Any) -> None:
    """Keep a row on one line, though a word processor makes a paragraph of each cell."""
    for cell in dict.fromkeys(each.getparent() for each in table.iter(*_IN_CELLS)):
        if cell.tag in CELLS and len(cell.text_content()) < _SHORT_ARTICLE:
            for block in cell.iter(*_IN_CELLS, "li"):
                block.tag, block.text = "span", f" {block.text or ''}"
                block.tail = f" {block.tail or ''}"


def _span(text: str) -> int:
    return min(int(text), _MOST_SPAN) if re.fullmatch(r"\d{1,4}", text) else 1


def _lines(root: Any) -> str:
    """One line a paragraph, list item or table row. Preformatted text keeps its layout."""
    lines = "".join(_pieces(root)).splitlines()
    return "\n".join(line.rstrip() for line in lines if line.strip(f" |{HEADING}{COLUMNS}{ROW}"))


def _row_marks(root: Any) -> dict[Any, str]:
    """Those of the tables that hold data, and do not only lay a page out."""
    marks: dict[Any, str] = {}
    for table in root.xpath("//table[not(.//table)]"):
        rows = table.xpath("tr | */tr")
        top = [[cell.text_content() for cell in row] for row in rows[:TOP_ROWS]]
        if len(rows) > 1 and len(top[header := header_index(top)]) > 1:
            marks |= dict.fromkeys(rows[header:], ROW) | {rows[header]: COLUMNS}
    return marks


def _pieces(root: Any) -> Iterator[str]:
    marks = _row_marks(root)
    last, preformatted = "\n", 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        starts, tag = event == "start", element.tag
        if tag == "pre":
            preformatted += 1 if starts else -1
        if tag in BLOCKS:
            yield (last := "\n") + starts * (HEADING if tag in HEADINGS else marks.get(element, ""))
        elif starts and tag in CELLS and element.getprevious() is not None:
            yield (last := "| " if last.endswith((" ", "\n")) else " | ")
        text = (element.text if starts else element.tail) or ""
        if text and not preformatted:
            text = re.sub(r"\s+", " ", text)
            text = text.lstrip() if last.endswith(("\n", " ")) else text
        if text:
            yield (last := text)


def _article(root: Any) -> str:
    from readability import Document

    text = ""
    if root.xpath("count(//*)") <= _MOST_ARTICLE_TAGS:
        with suppress(ValueError):
            text = _lines(_tree(Document(lxml.html.tostring(root, encoding="unicode")).summary()))
    if len(text) < _SHORT_ARTICLE:
        for element in list(root.iter(*_AROUND_ARTICLE)):
            element.clear(keep_tail=True)
        text = max(text, _lines(next(root.iter("main", "article"), root)), key=len)
    return text
