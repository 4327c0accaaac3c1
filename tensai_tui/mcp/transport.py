"""What the client needs of a way to reach a server."""

from typing import Protocol

from tensai_tui.errors import TensaiError
from tensai_tui.mcp.wire import Code, Message, RpcError, error, result


class ServerError(TensaiError):
    code = "server_failed"


class Gone(ServerError):
    """The server's process or session has ended. A new one may do better."""


class Transport(Protocol):
    """No transport belongs to one event loop: `tensai chat` has a loop for each turn."""

    @property
    def is_alive(self) -> bool: ...

    async def exchange(self, request: Message, schema: Message) -> Message:
        """The reply to `request`. For a call, `schema` is its tool's."""

    async def notify(self, notification: Message) -> None: ...

    def abandon(self, notification: Message) -> None:
        """Have this `notifications/cancelled` sent before the end. It does not wait."""

    def close(self) -> None:
        """It blocks, for two seconds at most."""


def answer_to(request: Message) -> Message:
    """tensai declares no capability, so a server may ask it for nothing but a sign of life."""
    if request["method"] == "ping":
        return result(request["id"], {})
    return error(request["id"], RpcError(Code.METHOD_NOT_FOUND, "Method not found"))
