"""Catching a call that a model wrote as plain text, so that nobody reads it as the reply."""

import re
from collections.abc import Iterator
from functools import cached_property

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
_NAME = re.compile(r'(?<={"name":")[\w.-]*')
#: How a call to a tool that the model made up starts, with its name left out.
_MADE_UP = ('{"name":"","arguments"', '{"name":"","parameters"')


def _openings(tool: ToolSpec) -> Iterator[str]:
    """How a call to it may start, as `_squeezed` leaves it."""
    name = tool.name
    yield from (f'{bracket}{{"name":"{name}"' for bracket in ("", "["))
    yield f'{{"type":"function","function":{{"name":"{name}"'
    yield f"[{name}("
    for argument in arguments(tool):
        yield from (f"{name}({argument.name}=", f'{name}({argument.name}:"')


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
        self._tools, self._quotable = request.tools, quotable
        is_quotable = any(opening in _NAME.sub("", quotable) for opening in _MADE_UP)
        made_up = _MADE_UP if request.tools and not is_quotable else ()
        self._made_up = [fence + opening for fence in (*_FENCES, "[") for opening in made_up]
        self._last_shown = ""
        #: Whether `held` is a call. From then on, everything is held.
        self._is_call = False
        self.held = ""
        #: The tool that `held` calls, if there is such a tool.
        self.tool: ToolSpec | None = None

    @cached_property
    def _by_initial(self) -> dict[str, dict[str, ToolSpec]]:
        """There are thousands of openings, and each word of a reply is tried against them."""
        found: dict[str, dict[str, ToolSpec]] = {}
        for tool in self._tools:
            for opening in (each for each in _openings(tool) if each not in self._quotable):
                for fenced in (fence + opening for fence in _FENCES):
                    found.setdefault(fenced[0], {})[fenced] = tool
        return found

    @property
    def has_shown(self) -> bool:
        return bool(self._last_shown)

    def feed(self, text: str) -> str:
        """What can be shown now."""
        self.held += text
        shown = "" if self._is_call else self.held[: self._find_start()]
        if len(shown) < len(self.held):
            shown = shown.rstrip()
        self.held = self.held[len(shown) :]
        self._last_shown = shown[-1:] or self._last_shown
        return shown

    def finish(self) -> list[Text | BadCall]:
        """What was held, once no more words follow."""
        held, self.held = self.held, ""
        is_call = self._is_call or '{"name":' in _squeezed(held)  # The length limit may cut it.
        return [BadCall(held.strip()) if is_call else Text(held)] if held else []

    def _find_start(self) -> int:
        before = len(self._last_shown)
        for match in _START.finditer(self._last_shown + self.held, before):
            start = match.start() - before
            written = _squeezed(self.held[start : start + _LONGEST_OPENING])
            nameless, openings = _NAME.sub("", written), self._by_initial.get(written[0], {})
            self.tool = next((t for o, t in openings.items() if written.startswith(o)), None)
            self._is_call = bool(self.tool) or nameless.startswith(tuple(self._made_up))
            if (
                self._is_call
                or any(opening.startswith(written) for opening in openings)
                or any(opening.startswith(nameless) for opening in self._made_up)
            ):
                return start
        return len(self.held)
