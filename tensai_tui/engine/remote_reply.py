"""From the chunks of a streamed chat completion to the engine's events."""

import json
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tensai_tui.engine.echoes import Echoes
from tensai_tui.engine.opened_thought import OpenedThought
from tensai_tui.engine.parser import THINK, Output, ReplyParser
from tensai_tui.engine.protocol import BadCall, Call, Event, Finished, Request, Text, Thinking
from tensai_tui.engine.syntaxes.base import Syntax, json_call
from tensai_tui.engine.unmarked import UnmarkedCalls
from tensai_tui.text import estimate_tokens

_FENCED = re.compile(r"\s*```(?i:json\w*)?\s*(.*?)\s*```\s*", re.DOTALL)


class _StreamedCall:
    def __init__(self, call_id: object) -> None:
        self.id, self.name, self.arguments = call_id, "", ""
        self.pieces: list[dict[str, Any]] = []

    def is_over(self, call_id: object, name: str, arguments: str) -> bool:
        """Whether this piece opens another call. Some servers give all one index, or one id."""
        if (call_id and self.id and call_id != self.id) or (name and self.name not in ("", name)):
            return True
        # Some repeat the name in each piece, so only a second set of arguments proves it.
        if arguments.lstrip().startswith("{"):
            with suppress(ValueError):
                return bool(json.loads(self.arguments) or name)
        return False


class RemoteReply:
    def __init__(
        self, syntax: Syntax | None, request: Request, echoes: Echoes, opened: OpenedThought
    ) -> None:
        """`syntax` is for calls that come as text, under the generic tool prompt."""
        self._parser = ReplyParser(syntax, request.tools, THINK, thinks_again=True)
        self._opened = opened
        #: The text so far of a reply that must be JSON. It is given whole, out of any fence.
        self._json = None if request.schema is None else ""
        self._unmarked = UnmarkedCalls(request)
        self._calls: list[_StreamedCall] = []
        self._call_at: dict[object, _StreamedCall] = {}
        self._echoes = echoes
        self._reasoning_details: list[dict[str, Any]] = []
        self._usage: dict[str, int] = {}
        self._written: list[Output] = []
        self._asked = self._first = time.monotonic()
        #: Why the server ended the reply; empty until it says.
        self.reason = ""
        #: Whether a call came as text. Words after it can only invent its result.
        self.has_written_call = False

    def feed(self, chunk: dict[str, Any]) -> list[Output]:
        if usage := chunk.get("usage"):
            counts = usage | (usage.get("prompt_tokens_details") or {})
            counts |= usage.get("completion_tokens_details") or {}
            self._usage = {name: count for name, count in counts.items() if type(count) is int}
        if not self._written and not self._calls:
            self._first = time.monotonic()
        choice = (chunk.get("choices") or [{}])[0]
        delta = choice.get("delta") or {}
        self.reason = choice.get("finish_reason") or self.reason
        for piece in delta.get("tool_calls") or ():
            self._add_to_call(piece)
        self._reasoning_details += delta.get("reasoning_details") or ()
        thought = delta.get("reasoning_content") or delta.get("reasoning")
        events: list[Output] = [Thinking(str(thought))] if thought else []
        content = delta.get("content") or ""
        for part in content if isinstance(content, list) else ():
            if part["type"] == "thinking":
                events.append(Thinking(_words(part["thinking"])))
        text = self._opened.feed(_words(content), is_told_apart=bool(events))
        return self._read(text, events)

    def _read(self, text: str, events: list[Output]) -> list[Output]:
        for event in self._parser.feed(text):
            if isinstance(event, Call):
                self.reason, self.has_written_call = "stop", True
            if isinstance(event, Call) or not self.has_written_call:
                events.append(event)
        self._written += events
        return self._shown(events)

    def _shown(self, events: list[Output]) -> list[Output]:
        if self._json is not None:
            self._json += "".join(event.text for event in events if isinstance(event, Text))
            return [event for event in events if not isinstance(event, Text)]
        passed = (Text(self._unmarked.feed(e.text)) if isinstance(e, Text) else e for e in events)
        return [event for event in passed if event != Text("")]

    def finish(self, estimated_prompt: int) -> list[Event]:
        """The calls come only now: none may run from a reply whose connection broke."""
        waited = self._read(self._opened.release(), [])
        held = [] if self.has_written_call else self._parser.finish()
        calls = list(map(self._read_call, self._calls))
        events: list[Event] = [*waited, *self._shown(held), *self._unmarked.finish()]
        if self._json:
            fenced = _FENCED.fullmatch(self._json)
            events.append(Text(fenced[1] if fenced else self._json))
        for streamed, call in zip(self._calls, calls, strict=True):
            echo = self._echoes.keep(streamed.pieces, self._reasoning_details)
            events += [echo, call] if echo else [call]
        written = [*self._written, *held, *calls]
        output = self._usage.get("completion_tokens") or _estimate(written)
        thinking = _estimate([event for event in written if isinstance(event, Thinking)])
        finished = Finished(
            "length" if self.reason == "length" else "stop",
            prompt_tokens=self._usage.get("prompt_tokens", estimated_prompt),
            cached_tokens=self._usage.get("cached_tokens", 0),
            output_tokens=output,
            thinking_tokens=self._usage.get("reasoning_tokens") or min(thinking, output),
            read_seconds=self._first - self._asked,
            write_seconds=time.monotonic() - self._first,
        )
        return [*events, finished]

    def _add_to_call(self, piece: dict[str, Any]) -> None:
        index, call_id, function = piece.get("index"), piece.get("id"), piece.get("function") or {}
        name, arguments = str(function.get("name") or ""), function.get("arguments")
        if not isinstance(arguments, str):
            arguments = "" if arguments is None else json.dumps(arguments)
        call = self._call_at.get(index)
        if call is None or call.is_over(call_id, name, arguments):
            name = name or (call.name if call else "")
            call = self._call_at[index] = _StreamedCall(call_id)
            self._calls.append(call)
        call.id, call.name = call.id or call_id, name or call.name
        call.arguments += arguments
        call.pieces.append(piece)

    def _read_call(self, call: _StreamedCall) -> Call | BadCall:
        is_cut = self.reason == "length" and not call.arguments
        with suppress(ValueError):
            if not is_cut:
                return json_call({"name": call.name, "arguments": call.arguments})
        return BadCall(f"{call.name} {call.arguments}")


def _words(content: Any) -> str:
    """Some servers give a list of typed parts in place of a text."""
    if isinstance(content, str):
        return content
    return "".join(part["text"] for part in content if part["type"] == "text")


def _estimate(events: Sequence[Output]) -> int:
    texts = (json.dumps(event) if isinstance(event, Call) else event.text for event in events)
    return estimate_tokens("".join(texts))
