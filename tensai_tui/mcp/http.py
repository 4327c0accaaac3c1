"""A server at an address: each message is a POST, answered with JSON or a stream of events."""

import asyncio
from collections.abc import Mapping
from contextlib import aclosing, suppress
from typing import Any

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.mcp import headers, wire
from tensai_tui.mcp.entry import host_of
from tensai_tui.mcp.transport import Gone, ServerError, answer_to
from tensai_tui.mcp.wire import Code, Message
from tensai_tui.settings import Settings
from tensai_tui.web.client import Reply, Web, broken, read_reply
from tensai_tui.web.events import event_data

_FAREWELL_SECONDS = 2
_SESSION, _VERSION = "mcp-session-id", "mcp-protocol-version"
_ALWAYS = {
    "accept": "application/json, text/event-stream",
    "accept-encoding": "identity",
    "content-type": "application/json",
}


class Http:
    is_alive = True

    def __init__(self, settings: Settings, url: str, fixed: Mapping[str, str]) -> None:
        self._web, self._url, self._host = Web(settings, sent=[]), url, host_of(url)
        self._fixed = {name.lower(): value.strip() for name, value in fixed.items()} | _ALWAYS
        for name, value in self._fixed.items():
            if not (headers.NAME.fullmatch(name) and value.isascii() and value.isprintable()):
                problem = _("The header {name} must be one line of plain letters and signs.")
                raise ServerError(problem.format(name=name))
        #: The headers that a legacy server's answer to `initialize` calls for.
        self._session: dict[str, str] = {}
        self._abandoned: list[Message] = []

    async def exchange(self, request: Message, schema: Message) -> Message:
        method, params, more = request["method"], request["params"], {}
        if "_meta" in params:
            more = {_VERSION: wire.MODERN} | headers.mirrored(method, params, schema)
        async with self._post(request, more) as response:
            if method == "initialize" and (session := response.headers.get(_SESSION)):
                self._session[_SESSION] = session
            if "text/event-stream" in response.headers.get("Content-Type", "").lower():
                reply = await self._from_stream(response, request["id"])
            else:
                reply = self._from_body(await read_reply(self._host, response), method)
        if method == "initialize" and isinstance(result := reply.get("result"), dict):
            self._session[_VERSION] = str(result.get("protocolVersion"))
        return reply

    async def notify(self, notification: Message) -> None:
        async with self._post(notification, {}):
            pass

    def abandon(self, notification: Message) -> None:
        if self._session:  # To a modern server, closing the response has said it.
            self._abandoned.append(notification)

    def close(self) -> None:
        with suppress(TensaiError, TimeoutError):
            asyncio.run(asyncio.wait_for(self._leave(), _FAREWELL_SECONDS))

    async def _leave(self) -> None:
        for notification in self._abandoned:
            await self.notify(notification)
        if _SESSION in self._session:
            await self._web.fetch("DELETE", self._url, what="", headers=self._fixed | self._session)

    def _post(self, message: Message, more: dict[str, str]) -> Any:
        all_headers, body = self._fixed | self._session | more, wire.encode(message)
        return self._web.open("POST", self._url, what="", headers=all_headers, content=body)

    async def _from_stream(self, response: Any, id: int) -> Message:
        async with aclosing(event_data(self._host, response)) as events:
            async for data in events:
                with suppress(wire.RpcError):
                    message = wire.decode(data)
                    if "method" in message and "id" in message:
                        await self.notify(answer_to(message))
                    elif str(message.get("id")) == str(id) or wire.is_stray_error(message):
                        return message
        raise broken(self._host)

    def _from_body(self, reply: Reply, method: str) -> Message:
        if reply.status in (401, 403):
            problem = _("{host} wants a valid token in a header. tensai cannot sign in with OAuth.")
            raise ServerError(problem.format(host=self._host), code="bad_key")
        if reply.status == 404 and _SESSION in self._session:
            raise Gone(_("It has ended the session."))
        with suppress(wire.RpcError):
            return wire.decode(reply.body)
        if method == "server/discover" and reply.status >= 400:  # A legacy server's way to say so.
            raise wire.RpcError(Code.METHOD_NOT_FOUND, reply.failure().message)
        if 300 <= reply.status < 400:
            problem = _("{host} redirects elsewhere. Give the final address: mind a last slash.")
            raise ServerError(problem.format(host=self._host))
        raise reply.failure()
