"""The child process of `extract`: a document on stdin; its text, or a problem's name, on stdout."""

import io
import re
import signal
import sys
from contextlib import suppress
from typing import Any, NoReturn

# Under this many characters, readability has probably missed the article.
_SHORT_ARTICLE = 500
_PDF_STREAM_BYTES = 5_000_000
_HIDDEN = "//head | //title | //script | //style | //template | //svg | //*[@hidden]"
_AROUND_ARTICLE = "//nav | //footer | //aside | //header | //select | //noscript"
_BLOCKS = re.compile(r"p|div|h\d|br|hr|li|d[dt]|tr|pre|table|blockquote|section|(fig)?caption")


def _fail(problem: str) -> NoReturn:
    sys.stdout.write(problem)
    sys.exit(1)


def _tree(html: str, without: str = _HIDDEN) -> Any:
    import lxml.html

    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    root: Any = lxml.html.document_fromstring(f"{html}<p>".encode(errors="replace"), parser=parser)
    for element in root.xpath(without):
        element.clear(keep_tail=True)
    return root


def _lines(root: Any) -> str:
    """One line a paragraph, list item or table row. Preformatted text keeps its layout."""
    from lxml.etree import iterwalk

    pieces, preformatted = ["\n"], 0
    for event, element in iterwalk(root, events=("start", "end")):
        starts, tag = event == "start", str(element.tag)
        if tag == "pre":
            preformatted += 1 if starts else -1
        if _BLOCKS.fullmatch(tag):
            pieces.append("\n")
        elif starts and tag in ("td", "th") and element.getprevious() is not None:
            pieces.append("| " if pieces[-1].endswith(" ") else " | ")
        text = (element.text if starts else element.tail) or ""
        if not preformatted:
            text = re.sub(r"\s+", " ", text)
            text = text.lstrip() if pieces[-1].endswith(("\n", " ")) else text
        if text:
            pieces.append(text)
    return "\n".join(line.rstrip() for line in "".join(pieces).splitlines() if line.strip(" |"))


def _article(html: str) -> str:
    from readability import Document

    text = ""
    with suppress(ValueError):
        text = _lines(_tree(Document(_tree(html, "//script | //style")).summary()))
    if len(text) < _SHORT_ARTICLE:
        root = _tree(html, f"{_HIDDEN} | {_AROUND_ARTICLE}")
        text = max(text, _lines(next(root.iter("main", "article"), root)), key=len)
    return text


def _markup(data: bytes, kind: str, charset: str) -> str:
    from bs4 import UnicodeDammit

    encodings = [charset or "utf-8"]
    html = UnicodeDammit(data, user_encodings=encodings, is_html=True).unicode_markup or ""
    if kind == "text":
        return html.strip() or _fail("empty")
    text = (_article(html) if kind == "article" else _lines(_tree(html))) or _fail("empty")
    title = " ".join(_tree(html, "//svg").findtext(".//title", "").split())
    return text if text.startswith(title) else f"{title}\n{text}"


def _pdf(data: bytes, enough: int) -> str:
    import pypdf
    from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError

    filters = ("zlib", "lzw", "run_length", "brotli", "array_based_stream")
    limits: dict[str, Any] = {f"{f}_maximum_output_length": _PDF_STREAM_BYTES for f in filters}
    pypdf.overwrite_configuration(**limits)
    text = ""
    try:
        for page in pypdf.PdfReader(io.BytesIO(data)).pages:
            text += page.extract_text().strip() + "\n\n"
            if len(text) > enough:
                return text
    except (FileNotDecryptedError, DependencyError):  # AES needs a library written in Rust.
        _fail("encrypted")
    except LimitReachedError:
        _fail("complex")
    return text.strip() or _fail("scanned")


def main(kind: str, charset: str, enough: str, seconds: str) -> None:
    signal.alarm(int(seconds))  # Ends this process even if its parent was killed.
    data = sys.stdin.buffer.read()
    text = _pdf(data, int(enough)) if kind == "pdf" else _markup(data, kind, charset)
    sys.stdout.buffer.write(text.encode(errors="replace"))


if __name__ == "__main__":
    main(*sys.argv[1:])
