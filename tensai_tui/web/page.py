"""Reading one public page."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from email.message import Message
from itertools import chain, zip_longest
from urllib.parse import urljoin

import httpx

from tensai_tui.documents.extract import extract_text
from tensai_tui.documents.kinds import BY_MEDIA, Kind
from tensai_tui.i18n import _
from tensai_tui.web.addresses import https_address, public_addresses
from tensai_tui.web.client import Reply, Unreachable, Web, WebError, read_reply

MAX_REDIRECTS = 5
#: Of a PDF. More would take longer than a tool may.
_ENOUGH_CHARACTERS = 200_000
_ENOUGH_OF_ANY = 5_000_000


async def main_text(web: Web, address: str) -> tuple[str, str]:
    """A page's title and main text, and what was left out. `address` is from `https_address`."""
    web.require_level()  # Looking a name up already tells someone.
    for _hop in range(MAX_REDIRECTS + 1):
        reply = await _get(web, address)
        if reply.status // 100 == 3 and (location := reply.headers.get("Location")):
            previous, address = address, https_address(urljoin(address, location))
            if address == previous and location.lower().startswith("http:"):
                problem = _("{host} does not offer this page over HTTPS.")
                raise WebError(problem.format(host=reply.host))
        elif reply.status in (401, 403):
            raise WebError(_("{host} does not let tensai read this page.").format(host=reply.host))
        elif reply.status in (404, 410):
            raise WebError(_("{host} has no page at this address.").format(host=reply.host))
        elif reply.status >= 300:
            raise reply.failure()
        else:
            kind, charset = _format(reply.headers)
            page = await asyncio.to_thread(
                extract_text, address, reply.body, kind, charset=charset, reads_scans=False,
                enough=_ENOUGH_CHARACTERS if kind == "pdf" else _ENOUGH_OF_ANY,
            )  # fmt: skip
            cut = _("Only its start was read. For all of it, download and attach it.")
            return page.text, cut if page.is_cut else ""
    raise WebError(_("{host} redirects too many times.").format(host=reply.host))


async def _get(web: Web, address: str) -> Reply:
    host = httpx.URL(address).raw_host.decode()
    headers = web.browsing_headers() | {"Accept": "text/html, text/*;q=0.8, */*;q=0.5"}

    async def get_from(ip: str) -> Reply:
        async with web.open("GET", address, what=address, address=ip, headers=headers) as response:
            if not response.is_success:
                return Reply(host, response.status_code, response.headers, b"")
            _format(response.headers)  # Refuse a video before it is downloaded.
            return await read_reply(host, response)

    return await at_public_address(host, get_from)


async def at_public_address(host: str, get_from: Callable[[str], Awaitable[Reply]]) -> Reply:
    """The reply of the first of `host`'s IP addresses that connects. A private host is refused."""
    *others, last = _alternating(await public_addresses(host))[:3]
    for ip in others:
        with suppress(Unreachable):
            return await get_from(ip)
    return await get_from(last)


def _alternating(ips: list[str]) -> list[str]:
    """Both IP versions in turn, since a network may route only one."""
    preferred = [ip for ip in ips if (":" in ip) == (":" in ips[0])]
    others = [ip for ip in ips if ip not in preferred]
    return [ip for ip in chain(*zip_longest(preferred, others)) if ip]


def _format(headers: httpx.Headers) -> tuple[Kind, str]:
    """How to read a page, and the character set that its server names."""
    header = Message()
    header["Content-Type"] = headers.get("Content-Type", "text/html")
    media, charset = header.get_content_type(), header.get_content_charset("")
    if "html" in media:
        return "article", charset
    if kind := next((kind for end, kind in BY_MEDIA.items() if media.endswith(end)), None):
        return kind, ""
    if media.startswith("text/") or media.endswith(("json", "xml")):
        return "text", charset
    raise WebError(_("This address holds {kind}, not text.").format(kind=media))
