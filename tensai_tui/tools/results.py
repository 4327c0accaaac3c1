"""What a call shows: first that it is made, then how it ended."""

from typing import Any, Literal, NamedTuple

from tensai_tui.i18n import _
from tensai_tui.store.records import Asked
from tensai_tui.text import estimate_tokens

Status = Literal["ok", "error", "denied"]

RESULT_TOKENS = 512


class ToolCall(NamedTuple):
    id: str
    name: str
    arguments: dict[str, Any]


class ToolResult(NamedTuple):
    id: str
    name: str
    status: Status
    output: str
    #: Each host contacted, with what was sent to it.
    sent: list[tuple[str, str]]
    #: The arguments of `am start`, if the call opened something: the card offers Open again.
    intent: list[str]
    #: The kind of failure, with none of the user's data in it.
    code: str = ""
    #: `output` as a person reads it, without any advice for the model.
    sentence: str = ""
    question: Asked | None = None
    #: That of `sentence`, where it follows a message and not the interface.
    language: str = ""
    #: It is a sum that the model chose, which may not be the one that was needed.
    working: bool = False

    @property
    def hosts(self) -> list[str]:
        return list(dict.fromkeys(host for host, _what in self.sent))


def cut_to_fit(text: str, tokens: int = RESULT_TOKENS) -> str:
    """`text`, or its start with a mark, within about `tokens`."""
    kept = text[: tokens * 4]
    while estimate_tokens(kept) > tokens:
        kept = kept[: len(kept) * 9 // 10]
    return text if kept == text else kept.rstrip() + " " + _("[cut: too long]")
