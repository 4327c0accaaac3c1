"""Catching a call that a model wrote as plain text, so that nobody reads it as the reply."""

import re
from collections.abc import Iterator

from tensai_tui.engine.protocol import BadCall, Request, Text, ToolSpec
from tensai_tui.engine.shapes import arguments

_FENCES = (
    "",
    "```",
    "```json",
    "```python",
    "```tool_call",
    "<function_call>",
    "<tools>",
    "<code>",
)
_START = re.compile(r"[\[{`<]|(?<![\w.])\w")
_LONGEST_OPENING = 200


def _openings(tool: ToolSpec) -> Iterator[str]:
    """How a call to it may start, as `_squeezed` leaves it."""
    name = tool.name
    yield from (f'{bracket}{{"name":"{name}"' for bracket in ("", "["))
    yield f'{{"type":"function","function":{{"name":"{name}"'
    yield f"[{name}("
    yield from (f"{name}({argument.name}=" for argument in arguments(tool))


def _squeezed(text: str) -> str:
    return "".join(text.split()).replace("'", '"')


class UnmarkedCalls:
    """Passes a reply's words on, but holds back what may turn out to be the start of a call."""

    def __init__(self, request: Request) -> None:
        # A reply may quote a file or a message that has such text.
        quotable = _squeezed(
            "".join(
                message.content + (message.before if message.role == "user" else "")
                for message in request.messages
                if message.role != "assistant"
            )
        )
        self._openings = {
            fence + opening: tool
            for tool in request.tools
            for opening in _openings(tool)
            if opening not in quotable
            for fence in _FENCES
        }
        self._last_shown = ""
        self.held = ""
        #: The tool that `held` calls. From then on, everything is held.
        self.tool: ToolSpec | None = None

    @property
    def has_shown(self) -> bool:
        return bool(self._last_shown)

    def feed(self, text: str) -> str:
        """What can be shown now."""
        self.held += text
        shown = "" if self.tool else self.held[: self._find_start()]
        if len(shown) < len(self.held):
            shown = shown.rstrip()
        self.held = self.held[len(shown) :]
        self._last_shown = shown[-1:] or self._last_shown
        return shown

    def finish(self) -> list[Text | BadCall]:
        """What was held, once no more words follow."""
        held, self.held = self.held, ""
        is_call = self.tool or '{"name":' in _squeezed(held)  # The length limit may have cut it.
        return [BadCall(held.strip()) if is_call else Text(held)] if held else []

    def _find_start(self) -> int:
        before = len(self._last_shown)
        for match in _START.finditer(self._last_shown + self.held, before):
            start = match.start() - before
            written = _squeezed(self.held[start : start + _LONGEST_OPENING])
            for opening, tool in self._openings.items():
                if written.startswith(opening):
                    self.tool = tool
                if self.tool or opening.startswith(written):
                    return start
        return len(self.held)
