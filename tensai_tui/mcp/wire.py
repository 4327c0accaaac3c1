"""What client and server share: JSON-RPC messages, and the protocol's versions and error codes.

A legacy session opens with `initialize`. A modern one has no opening: each request names its
version in `_meta`.
"""

import json
from enum import IntEnum
from typing import Any

from tensai_tui import __version__

Message = dict[str, Any]

MODERN = "2026-07-28"
#: Newest first.
LEGACY = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")

#: Keys of `_meta`.
VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities"
CLIENT_KEY = "io.modelcontextprotocol/clientInfo"

IDENTITY = {"name": "tensai", "version": __version__}
#: Images come inline, so a message is much larger than the text that is kept of it.
MAX_BYTES = 5_000_000


class Code(IntEnum):
    PARSE_ERROR = -32700
    INVALID_REQUEST = -32600
    METHOD_NOT_FOUND = -32601
    INVALID_PARAMS = -32602
    INTERNAL_ERROR = -32603
    UNSUPPORTED_VERSION = -32022


class RpcError(Exception):
    """The `error` of a reply. Its text is the peer's, or for the peer, and is not translated."""

    def __init__(self, code: int, message: str, data: Any = None) -> None:
        super().__init__(message)
        self.code, self.message, self.data = code, message, data


def request(id: int | str, method: str, params: Message) -> Message:
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def notification(method: str, params: Message) -> Message:
    return {"jsonrpc": "2.0", "method": method, "params": params}


def result(id: int | str, value: Message) -> Message:
    return {"jsonrpc": "2.0", "id": id, "result": value}


def error(id: int | str | None, failure: RpcError) -> Message:
    data = {} if failure.data is None else {"data": failure.data}
    body = {"code": failure.code, "message": failure.message} | data
    return {"jsonrpc": "2.0", "id": id, "error": body}


def is_stray_error(message: Message) -> bool:
    """A peer that could not read a request cannot name it in its answer."""
    return message.get("id") is None and isinstance(message.get("error"), dict)


def encode(message: Message) -> bytes:
    """One line of ASCII."""
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


def decode(line: bytes) -> Message:
    try:
        message = json.loads(line.decode("utf-8-sig", "replace"))
    except (ValueError, RecursionError):
        raise RpcError(Code.PARSE_ERROR, "Parse error") from None
    if not isinstance(message, dict) or message.get("jsonrpc") != "2.0":
        raise RpcError(Code.INVALID_REQUEST, "Not a JSON-RPC 2.0 message")
    return message
