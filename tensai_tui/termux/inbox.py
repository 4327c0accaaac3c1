"""The call log, the SMS received and the notifications on show. All are other people's words."""

import re
from datetime import datetime
from typing import Any, NamedTuple

from tensai_tui.i18n import _
from tensai_tui.termux import api
from tensai_tui.termux.process import NoAnswer, TermuxError
from tensai_tui.text import printable

#: The commands' own filters compare numbers as text, so this many are read and sifted here.
LATEST = 200
_TEXT_CHARACTERS = 2000
_OURS = ("com.termux", "com.termux.api")


class Entry(NamedTuple):
    #: A call's type in lower case, or "sms", or "notification".
    kind: str
    #: In the phone's clock time. An app may give a notification none that makes sense.
    when: datetime | None
    name: str
    number: str = ""
    text: str = ""
    is_unread: bool = False
    package: str = ""


async def _rows(command: str, *arguments: str) -> list[dict[str, Any]]:
    """Newest first."""
    rows = await api.call_json(command, *arguments)
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise api.garbled()
    return rows[::-1]


def _line(value: object) -> str:
    # Zero-width marks could split a code, and so keep it from being masked.
    text = re.sub("[\u200b\u200e\u200f\u2060\ufeff]", "", str(value or "")[:_TEXT_CHARACTERS])
    return " ".join(printable(" ".join(text.split())).split())


def _moment(value: object) -> datetime | None:
    """It is written in the phone's own digits, which `int` reads."""
    try:
        year, month, day, hour, minute, second = map(int, re.findall(r"\d+", str(value)))
        moment = datetime(year, month, day, hour, minute, second)  # noqa: DTZ001
    except (ValueError, OverflowError):
        return None
    return moment if year >= 2000 else None


async def calls() -> list[Entry]:
    return [
        Entry(
            _line(row.get("type")).lower(),
            _moment(row.get("date")),
            _line(row.get("name")).replace("UNKNOWN_CALLER", ""),
            re.sub(r"^-\d$", "", _line(row.get("phone_number"))),  # Withheld.
        )
        for row in await _rows("termux-call-log", "-l", str(LATEST))
    ]


async def texts() -> list[Entry]:
    return [
        Entry(
            "sms",
            _moment(row.get("received")),
            _line(row.get("sender")),
            _line(row.get("number") or row.get("address")),
            _line(row.get("body")),
            is_unread=not row.get("read"),
        )
        for row in await _rows("termux-sms-list", "-t", "inbox", "-l", str(LATEST))
    ]


async def notifications() -> list[Entry]:
    """Without Termux's own, or the summary that an app puts above a group."""
    rows = [row for row in await _notification_rows() if row.get("packageName") not in _OURS]
    found = []
    for row in rows:
        lines = row.get("lines") if isinstance(row.get("lines"), list) else None
        if lines and any(_sums_up(row, other) for other in rows):
            continue
        title, text = _line(row.get("title")), _line(" / ".join(map(str, lines or ())))
        if (text := text or _line(row.get("content"))) or title:
            when, package = _moment(row.get("when")), _line(row.get("packageName"))
            found.append(Entry("notification", when, title, text=text, package=package))
    return list(dict.fromkeys(found))


def _sums_up(row: dict[str, Any], other: dict[str, Any]) -> bool:
    is_beside = all(row.get(key) == other.get(key) for key in ("packageName", "group"))
    return bool(row.get("group")) and is_beside and not other.get("lines")


async def _notification_rows() -> list[dict[str, Any]]:
    try:
        return await _rows("termux-notification-list")
    except NoAnswer:  # Without access it opens Android's page for that, and never answers.
        problem = _(
            "Notifications gave no answer. Turn on Settings > Notification access > Termux:API, "
            "then ask again."
        )
        raise TermuxError(f"{problem} {api.if_restricted()}", code="permission") from None
    except TermuxError as error:
        if error.code != "garbled":
            raise
        problem = _(
            "Notifications could not be read. Turn Settings > Notification access > Termux:API "
            "off and on, then ask again."
        )
        raise TermuxError(problem, code=error.code) from None
