"""An HTML page written again, without what a browser hides."""

import re
from collections.abc import Mapping
from html import escape
from typing import Any

import lxml.html
from lxml import etree

# libxml2 drops all that is nested more than 256 deep. Tags that only lay text out give way first.
_DEEPEST, _DEEPEST_LAYOUT = 240, 150
_MEANINGFUL = {"table", "tr", "td", "th", "pre", "sup", "sub", "del", "select", "option"}
_UNSEEN = {"title", "script", "style", "template", "datalist", "annotation", "rt", "rp"}
_UNSEEN |= {"annotation-xml", "desc", "metadata", "defs", "symbol"}
_HIDING = re.compile(r"(?i)(?<![\w-])(display\s*:\s*none|visibility\s*:\s*hidden)")
BLOCKS = {"p", "div", "br", "hr", "li", "dd", "dt", "tr", "pre", "table", "blockquote", "section"}
BLOCKS |= {"article", "main", "nav", "header", "footer", "aside", "address", "summary", "legend"}
HEADINGS = {f"h{level}" for level in range(1, 7)}
BLOCKS |= {"caption", "figcaption", "fieldset", *HEADINGS}
CELLS = ("td", "th")
_KEPT_ATTRIBUTES = (
    "class",
    "id",
    "href",
    "colspan",
    "rowspan",
    "selected",
    "multiple",
    "start",
    "reversed",
    "value",
    "type",
)
# Readability removes whole forms, and some sites put the whole page in one.
_RENAMED = {"form": "div", "s": "del", "strike": "del", "textarea": "pre", "text": "div"}
_PREFIX = re.compile(r"""xmlns:(\w+)=["']http://www.w3.org/(?:1999/xhtml|2000/svg|1998/Math)""")
# In XML these may close themselves. In HTML they would take in all that follows.
_SELF_CLOSED = re.compile(r"<(title|script|style|textarea|iframe)\b[^<>]*/>")


def visible_part(html: str) -> tuple[str, str]:
    """Its title, and its body."""
    if prefixes := set(_PREFIX.findall(html)):
        html = re.sub(rf"(</?)(?:{'|'.join(prefixes)}):", r"\1", html)
    html = _SELF_CLOSED.sub("", html)
    visible: Any = _Visible(_hidden_by_styles(html))
    parser = lxml.html.HTMLParser(encoding="utf-8", target=visible, huge_tree=True)
    body = str(etree.fromstring(f"{html}<p>".encode(errors="replace"), parser))
    return " ".join(visible.title.split()), body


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
        name = "note" if "noteref" in _purpose(attributes) else _RENAMED.get(name, name)
        if tag == "tspan" and ("y" in attributes or "dy" in attributes):
            self._pieces.append(" ")
        if tag in ("html", "head", "body", "meta", "link", "input", "img"):
            opening, closing = escape(_shown_by(tag, attributes)), ""
        elif self._depth > (_DEEPEST if name in _MEANINGFUL else _DEEPEST_LAYOUT):
            opening = closing = "<br>" * (name in BLOCKS or name in CELLS)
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
        elif tag == "title" and self._open[-2][0] in ("html", "head", "body"):
            self.title += text

    def close(self) -> str:
        return "".join(self._pieces)

    def _is_hidden(self, tag: str, attributes: Mapping[str, str]) -> bool:
        if not attributes or tag in ("html", "body"):  # Those two only until a script has run.
            return False
        names = [f".{name}" for name in attributes.get("class", "").split()]
        return (
            attributes.get("hidden", "until-found") != "until-found"
            or "pagebreak" in _purpose(attributes)
            or bool(_HIDING.search(attributes.get("style", "")))
            or not self._hidden.isdisjoint([*names, f"#{attributes.get('id')}"])
        )


def _purpose(attributes: Mapping[str, str]) -> str:
    return f"{attributes.get('epub:type', '')} {attributes.get('role', '')}"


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
