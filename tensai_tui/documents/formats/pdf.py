"""A PDF's pages, from the words and the pictures that poppler's programs make of them."""

import io
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import count

from tensai_tui.documents.blocks import Block, Problem
from tensai_tui.documents.formats import pdf_notes
from tensai_tui.documents.formats.pdf_layout import Layout
from tensai_tui.documents.formats.pdf_words import Word
from tensai_tui.text import printable

_PAGES_AT_ONCE = 16
#: The longer side of the picture that tells which words can be seen.
_PIXELS = 600
#: A scanner may print its name or a page number on a page that is otherwise a picture.
_STAMP_WORDS, _SCAN_PIXELS = 15, 500_000
_FAINTEST = 8  # Of 255 greys.
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# An accent or a stop may have no ink at the middle of its line.
_SOLID = re.compile(r"[^\W_\u02b0-\u02ff]")
_TO_GREY = re.compile(rb"P5\s(\d+)\s(\d+)\s255\s")


def read(data: bytes) -> Iterator[Block]:
    """`data` is also this process's stdin, a file, which each program reads in turn."""
    about = _run("pdfinfo", "-").decode(errors="replace")
    total = int(re.findall(r"(?m)^Pages: +(\d+)$", about)[-1])
    notes, layout = pdf_notes.Notes(data), Layout()
    for first in range(1, total + 1, _PAGES_AT_ONCE):
        span = "-f", str(first), "-l", str(min(first + _PAGES_AT_ONCE - 1, total))
        pages = list(_pages(_run("pdftotext", *span, "-tsv", "-", "-").decode(errors="replace")))
        has_text = any(lines for _side, lines in pages)
        pictures = _pictures(span) if has_text else iter(())
        for number, (side, lines) in zip(count(first), pages):
            yield Block("page", str(total))
            lines = _with_unseen_marked(lines, _PIXELS / side, next(pictures, None))
            lines, comments = notes.applied(number, lines)
            yield from _as_printed(number) if _is_turned(lines) else layout.page(lines)
            yield from comments
            if 0 < sum(map(len, lines)) < _STAMP_WORDS and _has_large_picture(number):
                yield Block("gap", f"scan {number}")
    if notes.has_failed:
        yield Block("gap", "notes")


def _run(*command: str) -> bytes:
    stdin = io.FileIO(sys.stdin.fileno(), closefd=False)
    stdin.seek(0)
    try:
        done = subprocess.run(command, stdin=stdin, capture_output=True, check=False)
    except FileNotFoundError:
        raise Problem("no_poppler") from None
    if done.returncode:
        is_locked = b"password" in done.stderr
        raise Problem("complex" if done.returncode < 0 else "encrypted" if is_locked else "damaged")
    return done.stdout


def _pages(listing: str) -> Iterator[tuple[float, list[list[Word]]]]:
    """The longer side of each, and its lines."""
    pages: list[tuple[float, list[list[Word]]]] = []
    for row in listing.split("\n")[1:]:
        if len(fields := row.split("\t", 11)) < 12:
            continue
        left, top, width, height = map(float, fields[6:10])
        if fields[0] == "1":
            pages.append((max(width, height, 1), []))
        elif fields[0] == "4":
            pages[-1][1].append([])
        elif fields[0] == "5" and (text := printable(fields[11]).strip()):
            pages[-1][1][-1].append(Word(left, top, left + width, top + height, text))
    return ((side, [line for line in lines if line]) for side, lines in pages)


def _pictures(span: tuple[str, ...]) -> Iterator[tuple[int, bytes]]:
    """The width and the pixels of each page."""
    try:
        stream = _run("pdftoppm", *span, "-gray", "-scale-to", str(_PIXELS), "-")
    except Problem:
        return
    end = 0
    while head := _TO_GREY.match(stream, end):
        end = head.end() + int(head[1]) * int(head[2])
        yield int(head[1]), stream[head.end() : end]


def _with_unseen_marked(
    lines: list[list[Word]], scale: float, picture: tuple[int, bytes] | None
) -> list[list[Word]]:
    """A word is unseen where the page is of one colour. Under a scan's hidden text there is ink."""
    if not picture:
        return lines
    width, pixels = picture

    def is_seen(word: Word) -> bool:
        left, right = max(0, int(word.left * scale)), min(width, int(word.right * scale) + 1)
        middle, reach = word.middle * scale, word.height * scale / 3
        darkest, lightest = 255, 0
        for y in range(max(0, int(middle - reach)), int(middle + reach) + 1):
            if row := pixels[y * width + left : y * width + right]:
                darkest, lightest = min(darkest, *row), max(lightest, *row)
                if lightest - darkest > _FAINTEST:
                    return True
        return lightest < darkest or not _SOLID.search(word.text)

    marked = [[w if is_seen(w) else w._replace(is_seen=False) for w in line] for line in lines]
    # With nothing seen at all, it is more likely that the page could not be drawn.
    return marked if any(word.is_seen for line in marked for word in line) else lines


def _has_large_picture(number: int) -> bool:
    listing = _run("pdfimages", "-f", str(number), "-l", str(number), "-list", "-")
    sizes = re.findall(rb"(?:image|stencil) +(\d+) +(\d+)", listing)
    return any(int(width) * int(height) > _SCAN_PIXELS for width, height in sizes)


def _is_turned(lines: list[list[Word]]) -> bool:
    """Whether much of the page is not written from left to right."""
    turned = sum(
        len(line)
        for line in lines
        if (line[-1].left <= line[0].left + 0.1 and len(line) > 1)
        or _RIGHT_TO_LEFT.search(line[0].text)
    )
    return 4 * turned > sum(map(len, lines))


def _as_printed(number: int) -> Iterator[Block]:
    text = _run("pdftotext", "-f", str(number), "-l", str(number), "-layout", "-", "-")
    yield Block("paragraph", text.decode(errors="replace").strip())
