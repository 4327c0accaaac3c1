"""The text that a browser shows of an HTML page."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from html import escape
from typing import Any

import lxml.html
from lxml import etree

from tensai_tui.text import HEADING

# Under this many characters, readability has probably missed the article.
_SHORT_ARTICLE = 500
# Past this many tags a page is data, and readability takes seconds on it.
_MOST_ARTICLE_TAGS = 20_000
# libxml2 drops all that is nested more than 256 deep. Tags that only lay text out give way first.
_DEEPEST, _DEEPEST_LAYOUT = 240, 150
_MEANINGFUL = {"table", "tr", "td", "th", "pre", "sup", "sub", "del", "select", "option"}
_UNSEEN = {"title", "script", "style", "template", "svg", "datalist", "annotation"}
_HIDING = re.compile(r"(?i)(?<![\w-])(display\s*:\s*none|visibility\s*:\s*hidden)")
_AROUND_ARTICLE = ("nav", "footer", "aside", "header", "noscript")
_BLOCKS = {"p", "div", "br", "hr", "li", "dd", "dt", "tr", "pre", "table", "blockquote", "section"}
_BLOCKS |= {"article", "main", "nav", "header", "footer", "aside", "address", "summary", "legend"}
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_BLOCKS |= {"caption", "figcaption", "fieldset", *_HEADINGS}
_CELLS = ("td", "th")
_KEPT_ATTRIBUTES = ("class", "id", "href", "colspan", "rowspan", "selected", "multiple")
# Readability removes whole forms, and some sites put the whole page in one.
_RENAMED = {"form": "div", "s": "del", "strike": "del", "textarea": "pre"}
_MOST_SPAN, _MOST_MERGED_PLACES = 100, 200_000


def page_text(html: str, *, only_article: bool) -> str:
    """The page's title, then its text. Empty if it has only a title."""
    visible: Any = _Visible(_hidden_by_styles(html))
    parser = lxml.html.HTMLParser(encoding="utf-8", target=visible, huge_tree=True)
    root = _tree(str(etree.fromstring(f"{html}<p>".encode(errors="replace"), parser)))
    _spell_out(root)
    text = _article(root) if only_article else _lines(root)
    title = " ".join(visible.title.split())
    return text if not text or text.lstrip(HEADING).startswith(title) else f"{title}\n{text}"


def _tree(html: str) -> Any:
    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)
    return lxml.html.document_fromstring(f"{html}<p>".encode(), parser=parser)


def _hidden_by_styles(html: str) -> set[str]:
    """Each `.class` and `#id` that the page's own styles hide, and never show again."""
    hidden: set[str] = set()
    shown: set[str] = set()
    for sheet in re.findall(r"(?is)<style\b([^<>]*>[^<]*)", html):
        attributes, _end, rules = re.sub(r"(?s)/\*.*?(\*/|$)", "", sheet).partition(">")
        depth = int("media" in attributes)  # Inside a condition, such as `@media print`.
        for rule in rules.split("}"):
            *heads, body = rule.split("{")
            depth += len(heads) - 1
            selectors = heads[-1] if heads else ""
            if not _HIDING.search(body):
                if "display" in body or "visibility" in body:
                    shown.update(re.findall(r"[.#][\w-]+", selectors))
            elif not depth:
                hidden.update(map(str.strip, selectors.split(",")))
    return hidden - shown


class _Visible:
    """A parser's target that writes the page again, without what is hidden and of bounded depth."""

    def __init__(self, hidden: set[str]) -> None:
        self.title = ""
        self._hidden = hidden
        self._pieces = ["<body>"]
        self._depth = 0
        #: The name of each open element, and what to write at its end. None if it is hidden.
        self._open: list[tuple[str, str | None]] = [("", "")]

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._open[-1][1] is None or tag in _UNSEEN or self._is_hidden(tag, attributes):
            self._open.append((tag, None))
            return
        name = "del" if "line-through" in attributes.get("style", "") and tag == "span" else tag
        name = _RENAMED.get(name, name)
        if tag in ("html", "head", "body", "meta", "link", "input", "img"):
            opening, closing = escape(_shown_by(tag, attributes)), ""
        elif self._depth > (_DEEPEST if name in _MEANINGFUL else _DEEPEST_LAYOUT):
            opening = closing = "<br>" * (name in _BLOCKS or name in _CELLS)
        else:
            kept = (
                f' {key}="{escape(attributes[key])}"'
                for key in _KEPT_ATTRIBUTES
                if key in attributes
            )
            opening, closing = f"<{name}{''.join(kept)}>", f"</{name}>" * (name != "br")
        self._pieces.append(opening)
        self._depth += closing.startswith("</")
        self._open.append((tag, closing))

    def end(self, tag: str) -> None:
        closing = self._open.pop()[1] or ""
        self._pieces.append(closing)
        self._depth -= closing.startswith("</")

    def data(self, text: str) -> None:
        tag, closing = self._open[-1]
        if closing is not None:
            self._pieces.append(escape(text, quote=False))
        elif tag == "title" and self._open[-2][1] is not None:
            self.title += text

    def close(self) -> str:
        return "".join(self._pieces)

    def _is_hidden(self, tag: str, attributes: Mapping[str, str]) -> bool:
        if not attributes or tag in ("html", "body"):  # Those two only until a script has run.
            return False
        names = [f".{name}" for name in attributes.get("class", "").split()]
        return (
            attributes.get("hidden", "until-found") != "until-found"
            or bool(_HIDING.search(attributes.get("style", "")))
            or not self._hidden.isdisjoint([*names, f"#{attributes.get('id')}"])
        )


def _shown_by(tag: str, attributes: Mapping[str, str]) -> str:
    """What stands in a field, or the formula that a picture shows."""
    if tag != "input":
        return attributes.get("alt", "") if "math" in attributes.get("class", "") else ""
    match attributes.get("type", "").lower():
        case "checkbox" | "radio":
            return " [x] " if "checked" in attributes else " [ ] "
        case "hidden" | "password" | "submit" | "reset" | "button" | "image":
            return ""
    return f" {attributes.get('value', '')} "


def _spell_out(root: Any) -> None:
    """Put in characters what a browser says by position or by style."""
    for element in reversed(list(root.iter("select", "del", "sup", "sub"))):
        if element.tag == "del":
            text = element.text_content().strip()
            text = text and f" ~~{text}~~ "
        else:
            text = _chosen(element) if element.tag == "select" else _script(element)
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


def _script(element: Any) -> str:
    text: str = element.text_content()
    previous = element.getprevious()
    before = element.getparent().text if previous is None else previous.tail or previous.text
    if element.tag == "sub":
        return f"_{text}" if (before or "")[-1:].isdigit() else text
    if element.tail in ("/", "⁄"):  # The top of a fraction.
        return f" {text}"
    # Not a power: an ordinal's ending, a note in brackets, a currency or a trade mark.
    if not re.match(r"[-+−(]|\d|[^\We](?![^\W\d])", text := text.strip()):
        return text
    is_simple = (
        re.fullmatch(r"[-+−]?[\w.,]+|\(.*\)", text) and not (element.tail or "")[:1].isdigit()
    )
    return f"^{text}" if is_simple else f"^({text})"


def _fill_spans(rows: list[Any]) -> None:
    """Give a merged cell's other places an empty cell, so that each value stays in its column."""
    covered: set[tuple[int, int]] = set()
    for y, row in enumerate(rows):
        x = 0
        for cell in list(row.iterchildren(*_CELLS)):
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
    for cell in dict.fromkeys(each.getparent() for each in table.iter("p", "div", "br")):
        if cell.tag in _CELLS and len(cell.text_content()) < _SHORT_ARTICLE:
            for block in cell.iter("p", "div", "br"):
                block.tag, block.text = "span", f" {block.text or ''}"
                block.tail = f" {block.tail or ''}"


def _span(text: str) -> int:
    return min(int(text), _MOST_SPAN) if re.fullmatch(r"\d{1,4}", text) else 1


def _lines(root: Any) -> str:
    """One line a paragraph, list item or table row. Preformatted text keeps its layout."""
    lines = "".join(_pieces(root)).splitlines()
    return "\n".join(line.rstrip() for line in lines if line.strip(f" |{HEADING}"))


def _pieces(root: Any) -> Iterator[str]:
    last, preformatted = "\n", 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        starts, tag = event == "start", element.tag
        if tag == "pre":
            preformatted += 1 if starts else -1
        if tag in _BLOCKS:
            yield (last := "\n") + HEADING * (starts and tag in _HEADINGS)
        elif starts and tag in _CELLS and element.getprevious() is not None:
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
