"""Excel's `.xlsx`, with each value as its cell shows it."""

import io
import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any

import openpyxl

from tensai_tui.documents.blocks import Block, table
from tensai_tui.documents.formats.archives import Archive
from tensai_tui.documents.formats.office import PICTURES

# A program that writes a formula may leave it to Excel to work it out.
_NO_RESULT = re.compile(
    rb'<c (?![^<>]*t="str")[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_LITERAL = re.compile(r'"([^"]*)"|\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].|\\(.)|([$€£¥])')


def read(data: bytes) -> Iterator[Block]:
    archive = Archive(data)
    book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            yield Block("gap", f"hidden {sheet.title}")
            continue
        sheet.reset_dimensions()  # Some programs state a wrong size.
        if blocks := list(table(_cells(row) for row in sheet.iter_rows())):
            yield from (Block("heading", sheet.title), *blocks)
        path = sheet._worksheet_path
        if _NO_RESULT.search(archive.read(path, most=100_000_000)):
            yield Block("gap", f"formulas {sheet.title}")
        for part in archive.of_type(path, "comments"):
            for comment in archive.xml(part).iter("{*}comment"):
                text = "".join(each.text or "" for each in comment.iter("{*}t"))
                yield Block("note", f"[comment on {comment.get('ref')}] {text}")
        if archive.of_type(path, "drawing"):
            yield PICTURES


def _cells(row: Any) -> list[str]:
    cells = ["" if cell.value is None else _shown(cell) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _shown(cell: Any) -> str:
    held = cell.value
    if isinstance(held, bool):
        return str(held).upper()
    if isinstance(held, datetime):
        return held.isoformat(" ", "seconds").removesuffix(" 00:00:00").removesuffix(":00")
    if isinstance(held, time):
        return held.isoformat("seconds").removesuffix(":00")
    if isinstance(held, timedelta):
        minutes, seconds = divmod(round(abs(held.total_seconds())), 60)
        sign = "-" * (held < timedelta())
        return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")
    text = _number(held, cell.number_format) if isinstance(held, int | float) else str(held)
    return f"~~{text}~~" if cell.font and cell.font.strike else text


def _number(held: float, pattern: str) -> str:
    """With its decimals, its leading zeros and its unit, and no mark between thousands."""
    pattern = pattern.partition(";")[0]
    bare = _LITERAL.sub("", pattern)
    number = Decimal(f"{held:.15g}") * (100 if "%" in bare else 1)
    if commas := re.search(r"(?<=[#0]),+(?![,#0])", bare):  # Each stands for a thousand.
        number, bare = number / 1000 ** len(commas[0]), bare[: commas.start()]
    text = f"{number.normalize():f}"
    if digits := re.fullmatch(r"[ (+-]*([#0, .-]*?)(?:\.(0*)(#*))?[ %)]*", bare):
        zeros, optional = len(digits[2] or ""), len(digits[3] or "")
        with localcontext(rounding=ROUND_HALF_UP):
            whole, _point, decimals = f"{number:.{zeros + optional}f}".partition(".")
        if re.search("[0#]", bare):
            decimals = decimals.rstrip("0").ljust(zeros, "0")
            text = whole.zfill(digits[1].count("0")) + (decimals and f".{decimals}")
    unit = "".join("".join(each.groups("")) for each in _LITERAL.finditer(pattern)).strip(" ()-.")
    return f"{text}{'%' * ('%' in bare)} {unit}".strip()
