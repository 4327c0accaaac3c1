"""The one way out for tools and remote models: it checks the Internet level and keeps a record."""

import json
import ssl
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import quote

import httpx

from tensai_tui import __version__
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.settings import Settings

MAX_BYTES = 5_000_000
CONNECT_SECONDS = 6


class WebError(TensaiError):
    code = "network"


class Unreachable(WebError):
    """No connection was made, so nothing was sent."""


class Reply(NamedTuple):
    host: str
    status: int
    headers: httpx.Headers
    body: bytes

    def json(self) -> dict[str, Any]:
        """The body as a JSON object; empty if it is anything else."""
        try:
            value = json.loads(self.body)
        except ValueError:
            return {}
        return value if isinstance(value, dict) else {}

    def answer(self) -> dict[str, Any]:
        """The JSON object of a reply that succeeded."""
        if self.status != 200 or not (body := self.json()):
            raise self.failure()
        return body

    def failure(self) -> WebError:
        """The error for a reply that the caller cannot use."""
        if self.status in (429, 503):
            problem = _("{host} is busy or has had too many requests. Try again later.")
        elif self.status >= 300:
            problem = _("{host} answered with the error {status}.")
        else:
            return unknown_format(self.host)
        return WebError(problem.format(host=self.host, status=self.status))


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def header_text(text: str) -> str:
    """`text` with nothing that would end or break a header."""
    return quote(" ".join(text.split()), safe=" !#$%&'()*+,/:;<=>?@[]")


class Web:
    """Makes requests, and adds to `sent` each host with what it was sent."""

    def __init__(self, settings: Settings, sent: list[tuple[str, str]]) -> None:
        self.settings = settings
        self._sent = sent

    def require_level(self) -> None:
        if not self.settings["tools.internet"]:
            problem = _("The Internet level is off. Turn it on in Settings > Tools, or: {command}")
            command = "tensai config set tools.internet true"
            raise WebError(problem.format(command=command), code="internet_off")

    def browsing_headers(self) -> dict[str, str]:
        agent = header_text(self.settings["search.user_agent"])
        return {"User-Agent": agent} if agent else {}

    @asynccontextmanager
    async def open(
        self, method: str, url: str, *, what: str, address: str = "", **request: Any
    ) -> AsyncIterator[httpx.Response]:
        """A response still to be read. Redirects are not followed: they would carry keys along.

        `what` is for the record, and never holds a key. With `address`, the connection goes
        there and the host's name is not looked up again. The rest is as in `httpx.request`.
        """
        self.require_level()
        target = httpx.URL(url)
        host = target.raw_host.decode()
        headers = {"User-Agent": f"tensai/{__version__}", "Accept-Encoding": "gzip"}
        if address:
            headers["Host"] = target.netloc.decode()
            request["extensions"] = {"sni_hostname": host}
            target = target.copy_with(host=address)
        if (host, what) not in self._sent:
            self._sent.append((host, what))
        # Naming the transport turns off proxy variables: a proxy would be a host off the record.
        client = httpx.AsyncClient(
            transport=httpx.AsyncHTTPTransport(verify=_tls()),
            headers=headers,
            timeout=httpx.Timeout(None, connect=CONNECT_SECONDS),
        )
        try:
            async with client, client.stream(method, target, **request) as response:
                yield response
        except (httpx.HTTPError, httpx.InvalidURL, ssl.SSLError, zlib.error) as error:
            raise _explained(host, error) from None

    async def fetch(self, method: str, url: str, *, what: str, **request: Any) -> Reply:
        async with self.open(method, url, what=what, **request) as response:
            return await read_reply(httpx.URL(url).raw_host.decode(), response)


async def read_reply(host: str, response: httpx.Response, limit: int = MAX_BYTES) -> Reply:
    """Read at most `limit` bytes, packed or unpacked. httpx itself would unpack without a limit."""
    declared = response.headers.get("Content-Length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large(host, limit)
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += chunk
        if len(body) > limit:
            raise too_large(host, limit)
    data = bytes(body)
    if response.headers.get("Content-Encoding", "").lower() in ("gzip", "deflate"):
        data = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, limit + 1)
        if len(data) > limit:
            raise too_large(host, limit)
    return Reply(host, response.status_code, response.headers, data)


def too_large(host: str, limit: int = MAX_BYTES) -> WebError:
    problem = _("The reply from {host} is larger than {size} MB.")
    return WebError(problem.format(host=host, size=limit // 1_000_000))


def unreachable(host: str) -> Unreachable:
    problem = _("Cannot reach {host}. Check the connection and the address.")
    return Unreachable(problem.format(host=host))


def broken(host: str) -> WebError:
    problem = _("The connection to {host} broke before the end of its reply.")
    return WebError(problem.format(host=host))


def unknown_format(host: str) -> WebError:
    return WebError(_("{host} answered in a format that tensai does not know.").format(host=host))


def _explained(host: str, error: Exception) -> WebError:
    """The library's own words stay out: they can quote a header, and so a key."""
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        problem = _("The certificate of {host} is not valid, so nothing was sent.")
    elif isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
        return unreachable(host)
    elif isinstance(error, httpx.LocalProtocolError):
        problem = _("The request to {host} is malformed. Set its key again.")
    else:
        return broken(host)
    return WebError(problem.format(host=host))
