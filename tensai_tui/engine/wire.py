"""How clients and the worker talk: one Unix connection a request, one JSON object a line."""

import json
import os
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, get_args

from tensai_tui import __version__, paths
from tensai_tui.engine.protocol import (
    AssistantMessage,
    EngineError,
    Event,
    Message,
    PastCall,
    Request,
    Sampling,
    ToolMessage,
    ToolSpec,
    UserMessage,
)
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _

LINE_BYTES = 64_000_000
#: Tells a worker that its socket file is gone. One that is still starting ignores this signal.
UNREACHABLE = signal.SIGURG
_SOCKET_PATH_BYTES = 107
_EVENTS = {kind.__name__: kind for kind in get_args(Event)}
_MESSAGES = {"user": UserMessage, "assistant": AssistantMessage, "tool": ToolMessage}


def build() -> str:
    """Tells this installation from another, or from itself before an upgrade."""
    changed = max(
        os.stat(f"{folder}/{name}").st_mtime_ns  # noqa: PTH116 (pathlib takes three times as long)
        for folder, _folders, names in os.walk(Path(__file__).parent)
        for name in names
        if name.endswith(".py")
    )
    return f"{__version__}+{changed}"


def socket_file() -> Path:
    return paths.run_dir() / "engine.sock"


@contextmanager
def socket_address() -> Iterator[str]:
    """A name for the socket that fits the kernel's limit, however deep its folder is."""
    file = socket_file()
    if len(bytes(file)) <= _SOCKET_PATH_BYTES:
        yield str(file)
        return
    folder = os.open(file.parent, os.O_RDONLY)
    try:
        yield f"/proc/self/fd/{folder}/{file.name}"
    finally:
        os.close(folder)


def encode(message: dict[str, Any]) -> bytes:
    return json.dumps(message).encode() + b"\n"


def decode(line: bytes) -> dict[str, Any]:
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise garbled()
    return message


def garbled() -> EngineError:
    return EngineError(_("The engine got or sent a garbled message. Run tensai engine stop."))


def pack_event(event: Event) -> dict[str, Any]:
    return {"type": type(event).__name__, "fields": event}


def pack_error(error: TensaiError) -> dict[str, Any]:
    return {"type": "error", "code": error.code, "message": error.message}


def unpack_event(message: dict[str, Any]) -> Event:
    try:
        if message["type"] == "error":
            raise EngineError(str(message["message"]), code=str(message["code"]))
        event: Event = _EVENTS[message["type"]](*message["fields"])
    except (KeyError, TypeError):
        raise garbled() from None
    return event


def unpack_request(fields: list[Any]) -> Request:
    request = Request(*fields)
    return request._replace(
        messages=list(map(_unpack_message, request.messages)),
        examples=list(map(_unpack_message, request.examples)),
        tools=[ToolSpec(*tool) for tool in request.tools],
        sampling=Sampling(*request.sampling),
    )


def _unpack_message(fields: Sequence[Any]) -> Message:
    message: Message = _MESSAGES[fields[-1]](*fields)
    if isinstance(message, AssistantMessage):
        return message._replace(calls=tuple(PastCall(*call) for call in message.calls))
    return message
