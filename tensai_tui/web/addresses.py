"""Web addresses: their one spelling, who named them, and whether they are public."""

import asyncio
import ipaddress
import re
import socket
from collections.abc import Iterable, Iterator
from contextlib import suppress

import httpx

from tensai_tui.i18n import _
from tensai_tui.text import printable, shorten
from tensai_tui.web.client import WebError, unreachable

MAX_LENGTH = 2000

# Mobile networks without IPv4 put its addresses in the low bits of this one.
_NAT64 = ipaddress.IPv6Network("64:ff9b::/96")


def https_address(text: str) -> str:
    """`text` as it will be requested: over HTTPS, in ASCII, without its fragment."""
    text = text.strip().removeprefix("<").removesuffix(">")
    has_scheme = re.match(r"(?i)[a-z][a-z+.-]*:(?!\d)", text)
    if len(text) <= MAX_LENGTH and text == printable(text):
        with suppress(httpx.InvalidURL, ValueError):
            url = httpx.URL(text if has_scheme else f"https://{text}")
            is_host = re.fullmatch(
                rb"[\w-]{1,63}(\.[\w-]{1,63})*\.?|[\da-f.]*:[\da-f:.]*", url.raw_host
            )
            is_web = url.scheme in ("http", "https") and 0 < (url.port or 1) < 65536
            if is_web and is_host and not url.userinfo:
                return str(url.copy_with(scheme="https", raw_path=url.raw_path, fragment=None))
    problem = _("{text} is not a web address. Give one such as https://example.org/page.")
    raise WebError(problem.format(text=shorten(text, 80)))


def is_among(address: str, spellings: Iterable[str]) -> bool:
    for spelling in spellings:
        with suppress(WebError):
            if https_address(spelling).removesuffix("/") == address.removesuffix("/"):
                return True
    return False


def typed_addresses(messages: Iterable[str]) -> Iterator[str]:
    """Each whole word that may be an address, with and without the punctuation after it."""
    for message in messages:
        for word in set(re.split(r'[\s<>"«»“”`]+|\]\(', message)):
            word = word.lstrip("([{'*")
            if "." in word.rstrip(".") and len(word) <= MAX_LENGTH:
                bare = max(len(word.rstrip(".,;:!?)]}'*…")), len(word) - 4)
                yield from (word[:end] for end in range(bare, len(word) + 1))


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if ip.is_site_local:
            return False
        translated = ipaddress.IPv4Address(ip.packed[-4:]) if ip in _NAT64 else None
        ip = translated or ip.ipv4_mapped or ip.sixtofour or ip
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


async def public_addresses(host: str) -> list[str]:
    """Where `host` is, if every one of its addresses is public."""
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except OSError:
        raise unreachable(host) from None
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if not all(map(is_public, addresses)):
        problem = _("{host} is on this phone or a private network. Only public sites are read.")
        raise WebError(problem.format(host=host))
    return addresses
