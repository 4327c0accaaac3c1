"""What a server adds to a call and wants back with it, such as Gemini's `thought_signature`."""

import json
from typing import Any

from tensai_tui.engine.layout import ChatMessage
from tensai_tui.engine.protocol import Echo, Request

_STANDARD = ("index", "id", "type", "function", "name", "arguments")


class Echoes:
    def __init__(self, source: str, request: Request) -> None:
        """`source` names the server and its model: another would refuse fields it does not know."""
        self._source = source
        replies = (message for message in request.messages if message.role == "assistant")
        self._stored = {call.id: call.echo for reply in replies for call in reply.calls}

    def keep(self, pieces: list[dict[str, Any]], details: list[Any]) -> Echo | None:
        """From one call's streamed pieces, and the reply's `reasoning_details` (OpenRouter's)."""
        ids = [piece["id"] for piece in pieces if piece.get("id")]
        kept = {
            "call": _added(pieces),
            "function": _added([piece.get("function") or {} for piece in pieces]),
            "details": [
                each for each in details if isinstance(each, dict) and each.get("id") in ids
            ],
        }
        return Echo(json.dumps(kept | {"source": self._source})) if any(kept.values()) else None

    def give_back(self, messages: list[ChatMessage]) -> None:
        for message in messages:
            for call in message.get("tool_calls", ()):
                kept = json.loads(self._stored.get(call["id"]) or "{}")
                if kept.get("source") == self._source:
                    call |= kept["call"]
                    call["function"] |= kept["function"]
                    for each in kept["details"]:
                        message.setdefault("reasoning_details", []).append(
                            each | {"id": call["id"]}
                        )


def _added(pieces: list[dict[str, Any]]) -> dict[str, Any]:
    fields = (field for piece in pieces for field in piece.items())
    return {name: value for name, value in fields if value and name not in _STANDARD}
