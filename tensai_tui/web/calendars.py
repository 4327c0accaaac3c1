"""Fetching a private iCal address. No message and no record has more of it than its host."""

import asyncio
import re
import time
from collections.abc import Sequence
from urllib.parse import urljoin

import httpx

from tensai_tui import paths
from tensai_tui.errors import TensaiError, UsageError, cannot_write
from tensai_tui.i18n import N_, _
from tensai_tui.settings import calendars
from tensai_tui.settings.calendars import Feed
from tensai_tui.text import decoded
from tensai_tui.web.addresses import https_address
from tensai_tui.web.client import Reply, Web, WebError, read_reply
from tensai_tui.web.page import MAX_REDIRECTS, at_public_address

MAX_BYTES = 20_000_000
FRESH_SECONDS = 900
#: While a question waits for its answer, and when the user asked for the fetch itself.
BRIEF_SECONDS, PATIENT_SECONDS = 8.0, 90.0

WHERE_TO_FIND = N_(
    "Google, on its website: Settings > your calendar > Secret address in iCal format.\n"
    "Outlook: Settings > Calendar > Shared calendars > Publish. iCloud: share it as a Public "
    "Calendar."
)


def add(text: str) -> Feed:
    """Keep the address that `text` is. Nothing is sent."""
    text = re.sub(r"(?i)^webcals?://", "https://", text.strip("\ufeff \t\r\n<>\"'“”«»\u00a0"))
    if re.match(r"(?i)https?://\S+$", text) and (address := _address(text)):
        return calendars.add(address)
    raise UsageError(
        _(
            "That is not a calendar's address. It starts with https:// or webcal://, and has no "
            "space or user name."
        )
    )


def _address(text: str, base: str = "") -> str:
    try:
        return https_address(urljoin(base, text))
    except (WebError, ValueError):  # Their messages quote it.
        return ""


def is_stale(feed: Feed) -> bool:
    return not 0 <= time.time() - (feed.fetched or 0) < FRESH_SECONDS


async def refresh(web: Web, feeds: Sequence[Feed], seconds: float) -> dict[Feed, str]:
    """Fetch each anew. Gives why, for those that keep their old copy."""

    async def attempt(feed: Feed) -> str:
        try:
            async with asyncio.timeout(seconds):
                body = await _fetch(web, feed.address)
            if feed in calendars.feeds():  # It may have been removed meanwhile.
                paths.write_atomically(feed.copy, body)
        except TimeoutError:
            return _("{host} took too long. Run: tensai calendar refresh").format(host=feed.name)
        except OSError as error:
            return cannot_write(feed.copy, error).message
        except TensaiError as error:
            return error.message
        return ""

    problems = await asyncio.gather(*map(attempt, feeds))
    return {feed: problem for feed, problem in zip(feeds, problems, strict=True) if problem}


async def _fetch(web: Web, address: str) -> bytes:
    web.require_level()  # Looking a name up already tells someone.
    address = _address(address)
    for _hop in range(MAX_REDIRECTS + 1):
        if not address:
            break
        reply = await _get(web, address)
        if reply.status // 100 == 3 and (location := reply.headers.get("Location")):
            address = _address(location, address)
        elif reply.status in (401, 403, 404, 410):
            problem = _("{host} does not accept this calendar's address. Add a new one.")
            raise WebError(problem.format(host=reply.host))
        elif reply.status >= 300:
            raise reply.failure()
        elif _is_calendar(reply.body):
            return reply.body
        else:
            break
    raise WebError(_("The address did not give a whole calendar. Use the iCal (.ics) one."))


def _is_calendar(body: bytes) -> bool:
    text = (decoded(body) or "").strip().upper()
    return text.startswith("BEGIN:VCALENDAR") and text.endswith("END:VCALENDAR")


async def _get(web: Web, address: str) -> Reply:
    host, what = httpx.URL(address).raw_host.decode(), _("your calendar's private address")

    async def get_from(ip: str) -> Reply:
        async with web.open("GET", address, what=what, address=ip) as response:
            if not response.is_success:
                return Reply(host, response.status_code, response.headers, b"")
            return await read_reply(host, response, MAX_BYTES)

    return await at_public_address(host, get_from)
