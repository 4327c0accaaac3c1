"""A session with one server, in either era of the protocol: opening it, listing and calling."""

import asyncio
from contextlib import suppress
from itertools import count
from typing import Any

from tensai_tui.i18n import _
from tensai_tui.mcp import wire
from tensai_tui.mcp.transport import ServerError, Transport
from tensai_tui.mcp.wire import Message, RpcError

PROBE_SECONDS = 5
MOST_PAGES = 100
MOST_TOOLS = 500
_MOST_ROUNDS = 10
_META = {wire.VERSION_KEY: wire.MODERN, wire.CAPABILITIES_KEY: {}, wire.CLIENT_KEY: wire.IDENTITY}


class Client:
    def __init__(self, transport: Transport) -> None:
        self.transport = transport
        #: Empty until the session is open.
        self.version = ""
        self._ids = count(1)

    async def open(self, *, legacy_first: bool = False) -> None:
        if not legacy_first:
            with suppress(TimeoutError):  # Some legacy servers ignore what they do not know.
                await asyncio.wait_for(self._discover(), PROBE_SECONDS)
        try:
            if not self.version:
                await self._initialize()
        except RpcError:  # A modern server that was slow to start, or has just become modern.
            await self._discover()
            if not self.version:
                raise

    async def tools(self) -> list[Any]:
        tools: list[Any] = []
        params: Message = {}
        for _page in range(MOST_PAGES):
            page = await self._ask("tools/list", params)
            if not isinstance(page.get("tools"), list):
                raise _malformed()
            tools += page["tools"]
            if len(tools) > MOST_TOOLS:
                break
            if page.get("nextCursor") is None:  # An empty one is a cursor too.
                return tools
            params = {"cursor": page["nextCursor"]}
        problem = _("Its list of tools goes on past {tools} tools or {pages} pages.")
        raise ServerError(problem.format(tools=MOST_TOOLS, pages=MOST_PAGES))

    async def call(self, name: str, arguments: Message, schema: Message) -> Message:
        params = {"name": name, "arguments": arguments}
        for _round in range(_MOST_ROUNDS):
            result = await self._ask("tools/call", params, schema)
            if result.get("resultType") != "input_required":
                return result
            if result.get("inputRequests") or "requestState" not in result:
                break
            params["requestState"] = result["requestState"]
        raise ServerError(_("It asks for more input, which tensai cannot give."))

    async def _discover(self) -> None:
        with suppress(RpcError):
            result = await self._ask("server/discover", {"_meta": _META})
            versions = result.get("supportedVersions")
            if isinstance(versions, list) and wire.MODERN in versions:
                self.version = wire.MODERN

    async def _initialize(self) -> None:
        hello = {"protocolVersion": wire.LEGACY[0], "capabilities": {}, "clientInfo": wire.IDENTITY}
        version = (await self._ask("initialize", hello)).get("protocolVersion")
        if version not in wire.LEGACY:
            problem = _("It speaks version {version} of the protocol, which tensai does not know.")
            raise ServerError(problem.format(version=version))
        await self.transport.notify(wire.notification("notifications/initialized", {}))
        self.version = version

    async def _ask(self, method: str, params: Message, schema: Message | None = None) -> Message:
        if self.version == wire.MODERN:
            params = params | {"_meta": _META}
        request = wire.request(next(self._ids), method, params)
        try:
            reply = await self.transport.exchange(request, schema or {})
        except asyncio.CancelledError:
            if self.version:  # An opening is never cancelled.
                given_up = {"requestId": request["id"]}
                self.transport.abandon(wire.notification("notifications/cancelled", given_up))
            raise
        if isinstance(error := reply.get("error"), dict):
            raise RpcError(error.get("code", 0), str(error.get("message", "")), error.get("data"))
        if not isinstance(result := reply.get("result"), dict):
            raise _malformed()
        return result


def _malformed() -> ServerError:
    return ServerError(_("It answered in a form that the protocol does not allow."))
