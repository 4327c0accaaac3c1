"""The live side of a server: started when first needed, and ended at any sign of trouble."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from threading import Thread
from weakref import WeakKeyDictionary

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.mcp import offers
from tensai_tui.mcp.client import Client
from tensai_tui.mcp.content import text_of
from tensai_tui.mcp.entry import Entry
from tensai_tui.mcp.record import Offer
from tensai_tui.mcp.secrets import Secrets
from tensai_tui.mcp.transport import Gone, ServerError, Transport
from tensai_tui.mcp.wire import LEGACY, Message, RpcError
from tensai_tui.settings import Settings
from tensai_tui.text import printable, shorten

#: To start and list. It is under a tool's own limit, so that the message can name the cause.
START_SECONDS = 25
LOG_LINES = 20


class Connection:
    def __init__(self, settings: Settings, name: str, entry: Entry, version: str) -> None:
        """`version` is the protocol's that it spoke the last time, if any."""
        self._settings, self._name, self._entry = settings, name, entry
        self.version = version
        self._secrets: Secrets | None = None
        self._client: Client | None = None
        self._log: deque[bytes] = deque(maxlen=LOG_LINES)
        self._closing: list[Thread] = []
        self._turns: WeakKeyDictionary[object, asyncio.Lock] = WeakKeyDictionary()

    @property
    def is_open(self) -> bool:
        return bool(self._client and self._client.transport.is_alive)

    def log(self) -> list[str]:
        texts = (self._hide(line.decode(errors="replace")) for line in self._log.copy())
        return [line for text in texts if (line := shorten(printable(text), 300))]

    async def tools(self) -> tuple[dict[str, Offer], list[str]]:
        """What it offers now, and the names of tools that cannot be used."""
        async with self._turn():
            try:
                async with asyncio.timeout(START_SECONDS):
                    listed = await self._list()
            except TimeoutError:
                problem = _("It gave no answer within {seconds} seconds.")
                raise ServerError(problem.format(seconds=START_SECONDS)) from None
        return offers.checked(listed, self._hide, is_http=bool(self._entry.url))

    async def call(self, name: str, arguments: Message, schema: Message) -> tuple[str, bool]:
        """The result's text, and whether it is a failure. A call is never tried twice."""
        async with self._turn():
            client = self._client or await self._open(legacy_first=self.version in LEGACY)
            try:
                result = await client.call(name, arguments, schema)
            except RpcError as refusal:
                return self._hide(refusal.message), True
        return self._hide(text_of(result)), result.get("isError") is True

    def close(self, *, wait: bool = False) -> None:
        if self._client:
            self._closing.append(Thread(target=self._client.transport.close))
            self._closing[-1].start()
        self._client = None
        while wait and self._closing:
            self._closing.pop().join()

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        """One request at a time. After a failure or Stop, the next one gets a fresh server."""
        async with self._turns.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
            try:
                yield
            except BaseException as error:
                self.close()
                if not isinstance(error, TensaiError | RpcError):
                    raise
                said = shorten(printable(self._hide(error.message)), 300)
                if isinstance(error, RpcError):
                    raise ServerError(_("It refused: {reason}").format(reason=said)) from None
                raise ServerError(said, code=error.code) from None

    async def _list(self) -> list[object]:
        if self._client:
            with suppress(Gone, RpcError):  # It may have died, or restarted, since the last call.
                return await self._client.tools()
        try:
            client = await self._open(legacy_first=self.version in LEGACY)
        except Gone:  # Some legacy servers die of any first request but `initialize`.
            client = await self._open(legacy_first=True)
        return await client.tools()

    async def _open(self, *, legacy_first: bool) -> Client:
        self.close()
        self._log = deque(maxlen=LOG_LINES)
        self._client = client = Client(self._transport())
        await client.open(legacy_first=legacy_first)
        self.version = client.version
        return client

    def _transport(self) -> Transport:
        entry, secrets = self._entry, Secrets(self._name)
        self._secrets = secrets
        if entry.url:
            from tensai_tui.mcp.http import Http

            url, headers = secrets.filled(entry.url), secrets.filled_table(entry.headers)
            return Http(self._settings, url, headers)
        from tensai_tui.mcp.stdio import Stdio

        command, env = list(map(secrets.filled, entry.command)), secrets.filled_table(entry.env)
        return Stdio(command, env, secrets.filled(entry.cwd), self._log)

    def _hide(self, text: str) -> str:
        return self._secrets.hide(text) if self._secrets else text
