"""R26: a PDF is read as it is seen."""

import pytest

from tensai_tui.documents import extract, helpers
from tensai_tui.documents.blocks import Block
from tensai_tui.documents.extract import Unreadable, extract_text
from tensai_tui.documents.marks import unread, whole
from tensai_tui.documents.pictures import scans
from tests.support.pdf import at, drawn_pdf


def extracted(*pages, annotations="", **options):
    file = drawn_pdf(*pages, annotations=annotations)
    return extract_text("a.pdf", file, "pdf", enough=10**6, **options).text


def grid(*rows, top=100, step=120):
    cells = ((x, y, text) for y, row in enumerate(rows) for x, text in enumerate(row) if text)
    return "".join(at(50 + step * x, top + 13 * y, text) for x, y, text in cells)


LEFT = ["The ferry leaves the quay at dawn", "and calls at each of the islands", "before it turns."]
RIGHT = ["Tickets are sold on board by the", "mate, who takes coins but not", "cards of any kind."]
HEADER = "Item", "Out", "In"
SEEN = {
    "cells": (grid(HEADER, ("Pay", "", "90")), "Item | Out | In\nPay | | 90"),
    "header of two lines": (
        grid(("Item", "Paid", "Paid"), ("", "out", "in"), ("Pay", "", "90")),
        "Item | Paid out | Paid in\nPay | | 90",
    ),
    "order": (at(200, 113, "2") + grid(("Oil", "1"), ("Tea",)), "Oil | 1\nTea | 2"),
    "columns": (grid(*zip(LEFT, RIGHT, strict=True), step=250), "\n".join(LEFT + RIGHT)),
    "columns, then a table": (
        grid(*zip(LEFT, RIGHT, strict=True), step=250)
        + grid(("Day", "Fare"), ("Mon", "4"), top=150, step=250),
        "\n".join([*LEFT, *RIGHT, "Day | Fare", "Mon | 4"]),
    ),
    "wordy cells": (
        grid(*[("First Monday of May", "Bring your own lunch")] * 3, step=250),
        "\n".join(["First Monday of May | Bring your own lunch"] * 3),
    ),
    "loose prose": (
        at(50, 99, "One wide gap")
        + at(130, 99, "in a line")
        + at(50, 112, "and")
        + at(85, 112, "another one under it")
        + at(50, 125, "at some other place,")
        + at(160, 125, "too"),
        "One wide gap in a line\nand another one under it\nat some other place, too",
    ),
    "power": ("BT /F1 10 Tf 50 700 Td (Area 12) Tj 4 Ts /F1 6 Tf (2) Tj ET", "Area 12^2"),
    "note": (
        "BT /F1 10 Tf 50 700 Td (Fee 12) Tj 4 Ts /F1 6 Tf (2) Tj 0 Ts ET "
        + at(50, 796, "2", 6)
        + at(56, 800, "Tax apart"),
        "Fee 12[2]\n[2] Tax apart",
    ),
    "bold": (at(50, 99, "Pay 71") + at(50.3, 99, "Pay 71"), "Pay 71"),
    "symbol": ("BT /F1 10 Tf 50 700 Td (8 ) Tj /F2 10 Tf (m) Tj /F1 10 Tf (l) Tj ET", "8 µl"),
    "accent": (at(50, 99, "the") + at(59.5, 99, "\xc2"), "thé"),
    "white": (at(50, 99, "Due") + "1 g " + at(50, 120, "Not due"), "Due\n[unseen: Not due]"),
    "white on black": (
        at(50, 99, "Due") + "40 710 200 30 re f 1 g " + at(50, 120, "Today"),
        "Due\nToday",
    ),
    "under a scan": ("3 Tr " + at(50, 99, "Signed"), "Signed"),
}


@pytest.mark.parametrize("name", SEEN)
def test_a_page(name):
    page, text = SEEN[name]
    assert whole("a.pdf", extracted(page)) == text


def test_a_table_keeps_its_header_on_the_next_page():
    text = extracted(grid(HEADER, ("Tea", "3", "")), grid(("Pay", "", "90"), ("Tip", "", "5")))
    assert text.split("\f")[1] == "\x02Item | Out | In\n\x03Pay | | 90\n\x03Tip | | 5"


@pytest.mark.parametrize(
    ("annotation", "text"),
    [
        ("/Subtype/Text/Contents(Ask first)", "Size\n[comment] Ask first"),
        ("/Subtype/Widget/FT/Tx/T(Text4)/V(38)", "Size | 38"),
        ("/Subtype/Widget/FT/Ch/Opt[[(s)(Small)](M)(L)]/V[(s)(L)]", "Size | Small, L"),
        ("/Subtype/Widget/FT/Btn/V/Yes/AS/Yes", "Size | [x]"),
    ],
)
def test_comments_and_fields(annotation, text):
    note = f"<</Type/Annot/Rect[200 737 300 752]{annotation}>>"
    assert whole("a.pdf", extracted(at(50, 100, "Size"), annotations=note)) == text


def test_a_scanned_page_is_read_by_ocr_and_said_to_be(monkeypatch):
    monkeypatch.setattr(scans, "page_text", lambda _file, page: f"Scan {page}")
    steps = []
    text = extracted("", at(50, 99, "Typed"), on_progress=lambda *step: steps.append(step))
    assert text.endswith("\nScan 1\fTyped") and steps[-1] == (1, 2)
    assert (
        unread("a.pdf", text) == "These pages of a.pdf were read by OCR, which makes mistakes: 1."
    )


def test_a_picture_that_ocr_cannot_read_is_still_said_to_be_unread(monkeypatch):
    blocks = [Block("page", "1"), Block("paragraph", "Scanned by Acme"), Block("gap", "scan 1")]
    monkeypatch.setattr(extract, "_blocks", lambda *_file: (each for each in blocks))
    monkeypatch.setattr(scans, "page_text", lambda _file, _page: "Scanned by Acme")
    assert "mostly a picture, which was not read: 1" in unread("a.pdf", extracted(""))


def test_without_ocr_the_other_pages_are_read(monkeypatch):
    monkeypatch.setattr(helpers, "TESSERACT", helpers.TESSERACT._replace(programs=("absent",)))
    text = whole("a.pdf", extracted("", at(50, 99, "Typed")))
    assert "Page 1 of a.pdf has no text" in text and "install tesseract" in text
    assert text.endswith("Typed")


def test_without_poppler_the_command_that_installs_it_is_given(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Unreadable, match="install poppler"):
        extracted(at(50, 99, "Typed"))


def test_progress_may_stop_the_reading():
    def stop(_done, _total):
        raise helpers.Stopped

    with pytest.raises(helpers.Stopped):
        extracted(at(50, 99, "Typed"), on_progress=stop)
