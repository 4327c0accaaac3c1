"""The server's side of the protocol, in both eras: one line in, at most one message out."""

import asyncio
from collections.abc import Callable
from typing import Any, Protocol

from tensai_tui.errors import TensaiError
from tensai_tui.mcp import wire
from tensai_tui.mcp.wire import Code, Message, RpcError

MOST_BYTES = 1_000_000
MOST_OPEN_CALLS = 64
_SERVER_KEY = "io.modelcontextprotocol/serverInfo"
_CAPABILITIES: Message = {"tools": {}}
#: A switch can change at any moment.
_NOT_CACHED = {"ttlMs": 0, "cacheScope": "private"}


class Service(Protocol):
    """What is served."""

    instructions: str

    def tools(self) -> list[Message]: ...

    async def call(self, name: str, arguments: dict[str, Any], client: str) -> Message: ...


class Server:
    def __init__(self, service: Service, send: Callable[[Message], None]) -> None:
        self._service, self._send = service, send
        #: The parameters of `initialize`, once it has come.
        self._opening: Message | None = None
        #: The calls that have no answer yet, by their request's id.
        self.calls: dict[int | str, asyncio.Task[None]] = {}

    def receive(self, line: bytes) -> None:
        """Answer at once, but for a call: that is a task, so that it can be cancelled."""
        request_id = None
        try:
            if len(line) > MOST_BYTES:
                raise RpcError(Code.INVALID_REQUEST, "A message can have at most 1 MB")
            message = wire.decode(line)
            request_id = _as_id(message.get("id"))
            method, params = message.get("method"), message.get("params")
            if method is None and message.keys() & {"result", "error"}:
                return  # We asked nothing, and answering a reply could go on for ever.
            if not isinstance(method, str):
                raise RpcError(Code.INVALID_REQUEST, "The method must be a string")
            if "id" not in message:
                self._notice(method, params)
            elif request_id is None:
                raise RpcError(Code.INVALID_REQUEST, "The id must be a string or an integer")
            elif request_id in self.calls:
                raise RpcError(Code.INVALID_REQUEST, "A call with this id is still running")
            else:
                self._request(request_id, method, _object(params, "params"))
        except Exception as failure:
            self._send(wire.error(request_id, _as_rpc(failure)))

    def _notice(self, method: str, params: object) -> None:
        if method == "notifications/cancelled" and isinstance(params, dict):
            request_id = _as_id(params.get("requestId"))
            if request_id is not None and (call := self.calls.get(request_id)):
                call.cancel()

    def _request(self, request_id: int | str, method: str, params: Message) -> None:
        if method == "initialize":
            self._send(wire.result(request_id, self._initialize(params)))
            return
        if method not in ("ping", "server/discover", "tools/list", "tools/call"):
            raise RpcError(Code.METHOD_NOT_FOUND, "Method not found")
        meta = _object(params.get("_meta"), "_meta")
        is_legacy = wire.VERSION_KEY not in meta and method != "server/discover"
        if not (is_legacy and (self._opening or method == "ping")):
            _check_modern(meta)

        def answer(value: Message, cache: Message | None = None) -> None:
            modern = {"resultType": "complete", "_meta": {_SERVER_KEY: wire.IDENTITY}}
            value = value if is_legacy else value | modern | (cache or {})
            self._send(wire.result(request_id, value))

        if method == "ping":
            answer({})
        elif method == "server/discover":
            answer({"supportedVersions": [wire.MODERN]} | self._about(), _NOT_CACHED)
        elif method == "tools/list":
            if params.get("cursor") is not None:
                raise RpcError(Code.INVALID_PARAMS, "Unknown cursor: the list has one page")
            answer({"tools": self._service.tools()}, _NOT_CACHED)
        else:
            client = meta.get(wire.CLIENT_KEY) or (self._opening or {}).get("clientInfo")
            self._start_call(request_id, params, _name_of(client), answer)

    def _initialize(self, params: Message) -> Message:
        if not isinstance(wanted := params.get("protocolVersion"), str):
            raise RpcError(Code.INVALID_PARAMS, "protocolVersion must be a string")
        self._opening = params
        version = wanted if wanted in wire.LEGACY else wire.LEGACY[0]
        return {"protocolVersion": version, "serverInfo": wire.IDENTITY} | self._about()

    def _about(self) -> Message:
        return {"capabilities": _CAPABILITIES, "instructions": self._service.instructions}

    def _start_call(
        self, request_id: int | str, params: Message, client: str, answer: Callable[[Message], None]
    ) -> None:
        if not isinstance(name := params.get("name"), str):
            raise RpcError(Code.INVALID_PARAMS, "name must be a string")
        arguments = _object(params.get("arguments"), "arguments")
        if len(self.calls) >= MOST_OPEN_CALLS:
            raise RpcError(Code.INTERNAL_ERROR, f"{MOST_OPEN_CALLS} calls are already waiting")

        async def call() -> None:
            try:
                answer(await self._service.call(name, arguments, client))
            except Exception as failure:
                self._send(wire.error(request_id, _as_rpc(failure)))

        task = self.calls[request_id] = asyncio.create_task(call())
        task.add_done_callback(lambda _task: self.calls.pop(request_id))


def _as_id(value: Any) -> int | str | None:
    return value if type(value) in (int, str) else None


def _object(value: object, name: str) -> Message:
    if not isinstance(value, dict | None):
        raise RpcError(Code.INVALID_PARAMS, f"{name} must be an object")
    return value or {}


def _name_of(client: object) -> str:
    name = client.get("name") if isinstance(client, dict) else None
    return name if isinstance(name, str) else ""


def _check_modern(meta: Message) -> None:
    version = meta.get(wire.VERSION_KEY)
    if isinstance(version, str) and version != wire.MODERN:
        data = {"supported": [wire.MODERN], "requested": version}
        raise RpcError(Code.UNSUPPORTED_VERSION, "Unsupported protocol version", data)
    if version != wire.MODERN or not isinstance(meta.get(wire.CAPABILITIES_KEY), dict):
        needs = f"{wire.VERSION_KEY} and {wire.CAPABILITIES_KEY}"
        raise RpcError(Code.INVALID_PARAMS, f"Send initialize first, or put {needs} in _meta")


def _as_rpc(failure: Exception) -> RpcError:
    """Only the kind of a surprise is told, since its text could hold anything."""
    if isinstance(failure, RpcError):
        return failure
    text = failure.message if isinstance(failure, TensaiError) else type(failure).__name__
    return RpcError(Code.INTERNAL_ERROR, text)
