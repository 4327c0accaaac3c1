"""Telling thinking, text and calls apart while a reply streams, wherever its pieces are cut."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tensai_tui.engine.protocol import BadCall, Call, Text, Thinking, ToolSpec
from tensai_tui.engine.syntaxes.base import Syntax

Output = Thinking | Text | Call | BadCall


class ThoughtMarks(NamedTuple):
    opener: str
    closer: str


THINK = ThoughtMarks("<think>", "</think>")


def _partial_marker(text: str, markers: Sequence[str]) -> int:
    """Where the end of `text` starts to look like one of the markers."""
    first = max(len(text) - max(map(len, markers), default=0), 0)
    for start in range(first, len(text)):
        if any(marker.startswith(text[start:]) for marker in markers):
            return start
    return len(text)


class ReplyParser:
    def __init__(
        self,
        syntax: Syntax | None,
        tools: Sequence[ToolSpec],
        thought: ThoughtMarks | None,
        *,
        thinking: bool = False,
        thinks_again: bool = False,
    ) -> None:
        """`thinking` says that the prompt has already opened a thought. With `thinks_again`,
        another may follow the first."""
        self._thinks_again = thinks_again
        self._syntax = syntax
        self._tools = tools
        self._thought = thought
        self._may_think = not thinking
        self._searched = 0
        self.state: Literal["text", "thinking", "call"] = "thinking" if thinking else "text"
        #: What cannot be sent yet: the start of a marker, trailing space, or an open call.
        self.held = ""
        #: Whether nothing but space has come since the last marker.
        self.at_start = True

    def feed(self, text: str) -> list[Output]:
        self.held += text
        events: list[Output] = []
        while self._close_call(events) if self.state == "call" else self._find_marker(events):
            pass
        return events

    def finish(self) -> list[Output]:
        if self.state == "call":
            return [BadCall(self.held)]
        return self._words(self.held.rstrip())

    def call_start(self, text: str) -> int:
        """Where a call would open in `held + text`, or -1."""
        if not self._syntax:
            return -1
        held = self.held + text
        start = held.find(self._syntax.opener)
        is_first = self.state == "text" and self.at_start and not held[:start].strip()
        return start if is_first or not self._syntax.bare else -1

    def _find_marker(self, events: list[Output]) -> bool:
        """Send the words up to the next marker, and say whether there was one."""
        if self.at_start:
            self.held = self.held.lstrip()
        at_first = self.at_start and self.state == "text"
        markers = []
        if self._syntax and (at_first or not self._syntax.bare):
            markers.append(self._syntax.opener)
        start = self.call_start("")
        if self._thought and self.state == "thinking":
            markers.append(self._thought.closer)
            end = self.held.find(self._thought.closer)
            if end >= 0 and not 0 <= start < end:
                return self._enter("text", events, end, len(self._thought.closer))
        elif self._thought and at_first and self._may_think:
            markers.append(self._thought.opener)
            if self.held.startswith(self._thought.opener):
                self._may_think = self._thinks_again
                return self._enter("thinking", events, 0, len(self._thought.opener))
        if start >= 0:
            return self._enter("call", events, start, 0)
        words = self.held[: _partial_marker(self.held, markers)].rstrip()
        events += self._words(words)
        self.held = self.held[len(words) :]
        self.at_start &= not words
        return False

    def _enter(
        self, state: Literal["text", "thinking", "call"], events: list[Output], at: int, skip: int
    ) -> bool:
        events += self._words(self.held[:at].rstrip())
        self.state, self.held = state, self.held[at + skip :]
        self.at_start, self._searched = True, 0
        return True

    def _close_call(self, events: list[Output]) -> bool:
        assert self._syntax
        closer = self._syntax.closer
        # The closer may also stand inside a string, so each one is tried in turn.
        while (found := self.held.find(closer, self._searched)) >= 0:
            self._searched = end = found + len(closer)
            try:
                events += self._syntax.parse(self.held[:end], self._tools)
            except ValueError:
                continue
            return self._enter("text", events, 0, end)
        return False

    def _words(self, text: str) -> list[Output]:
        return [Thinking(text) if self.state == "thinking" else Text(text)] if text else []
