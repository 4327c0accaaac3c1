"""Frankfurter's exchange rates. The whole table is fetched, so it learns no amount and no pair."""

import json
import math
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from tensai_tui import paths
from tensai_tui.web.client import Web, WebError

_URL = "https://api.frankfurter.dev/v2/rates"
_BASE = "EUR"


class Rate(NamedTuple):
    per_euro: float
    day: date


class Table(NamedTuple):
    rates: dict[str, Rate]
    #: Why an earlier day's table was used, if one was.
    problem: str = ""


def _read(body: bytes) -> dict[str, Rate]:
    """Empty if `body` is no table. A row that makes no sense is left out."""
    rates = {}
    with suppress(ValueError, TypeError):
        for row in json.loads(body):
            with suppress(ValueError, TypeError, KeyError):
                if row["base"] == _BASE and 0 < row["rate"] < math.inf:
                    rates[row["quote"]] = Rate(row["rate"], date.fromisoformat(row["date"]))
    return rates and rates | {_BASE: Rate(1, max(rate.day for rate in rates.values()))}


async def daily_table(web: Web, today: date) -> Table:
    """The table fetched today, or else a new one, or else the last one."""
    file, stamp, kept = paths.cache_dir() / "exchange-rates", b"", {}
    with suppress(OSError):
        stamp, _line_break, body = file.read_bytes().partition(b"\n")
        kept = _read(body)
    if kept and stamp == str(today).encode():
        return Table(kept)
    try:
        reply = await web.fetch("GET", _URL, what=f"base={_BASE}", params={"base": _BASE})
        if reply.status != 200 or not (rates := _read(reply.body)):
            raise reply.failure()
    except WebError as error:
        if not kept:
            raise
        return Table(kept, error.message)
    with suppress(OSError):  # A full disk costs only another request.
        paths.write_atomically(file, f"{today}\n".encode() + reply.body)
    return Table(rates)
