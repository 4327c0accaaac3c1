"""Writing one reply: free text, a thought within its budget, and calls held to their grammar."""

import codecs
import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal

from tensai_tui.engine import grammar as g
from tensai_tui.engine.grammar import Position
from tensai_tui.engine.parser import THINK, Output, ReplyParser, ThoughtMarks
from tensai_tui.engine.protocol import WORDS, Call, Request, Sampling, Text, ToolSpec
from tensai_tui.engine.syntaxes.base import Syntax
from tensai_tui.engine.unmarked import UnmarkedCalls
from tensai_tui.engine.worker.drafts import certain_tokens, rest_of_value
from tensai_tui.engine.worker.open_call import OpenCall
from tensai_tui.engine.worker.quotations import Quotations
from tensai_tui.engine.worker.quoter import Quoter
from tensai_tui.engine.worker.sampler import THINKING, Logits, Sampler, by_score
from tensai_tui.engine.worker.vocabulary import Vocabulary

_MOST_CALLS = 4
# In logits: what a call gains over words where the reader is sure that a tool is wanted.
_LIKELY_CALL = 4.0
# A reply that starts with this much of the opener is a call: the rest need not be waited for.
_COMMITTING_CHARACTERS = 5


@lru_cache(maxsize=2)
def _grammar(syntax: Syntax, tools_json: str) -> OpenCall:
    tools = [ToolSpec(*tool) for tool in json.loads(tools_json)]
    return OpenCall(Position.start(syntax.grammar(tools)))


class Reply:
    """Call `next_tokens` with the model's scores, have it read them, and repeat until `reason`."""

    def __init__(
        self,
        request: Request,
        vocabulary: Vocabulary,
        syntax: Syntax | None,
        thought: ThoughtMarks | None,
        emit: Callable[[Output], None],
        *,
        markers: Sequence[str],
        opens_thought: bool,
        room: int,
        advised: Sampling = THINKING,
        source: Sequence[int] = (),
    ) -> None:
        """`advised` is how the model's publisher wants it to think. It may quote `source`."""
        self._request = request
        self._vocabulary = vocabulary
        self._syntax = syntax
        self._thought = thought
        self._emit = emit
        self._markers = [marker.encode() for marker in markers]
        self._room = room
        self._parser = ReplyParser(syntax, request.tools, thought, thinking=opens_thought)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._sampler = Sampler(request.sampling)
        self._thinker = self._sampler if request.own_sampling else Sampler(advised)
        self._grammar = _grammar(syntax, json.dumps(request.tools)) if syntax else None
        self._in_call: OpenCall | None = None
        self._quoter = Quoter(request, vocabulary) if syntax and request.guided else None
        self._quotations = Quotations(source)
        self._unmarked = UnmarkedCalls(request if self._quoter else request._replace(tools=()))
        self._needs_label = bool(syntax and syntax.words)
        self._written = b""
        self._calls = 0
        self._last_call: Call | None = None
        self.tokens: list[int] = []
        self.thinking_tokens = 0
        self.reason: Literal["stop", "length"] | None = None

    def first_tokens(self) -> list[int]:
        """What every reply starts with, to be read with the prompt."""
        if not (self._request.thinking and self._thought and self._needs_label):
            self._take_certain()
        elif self._parser.state != "thinking":  # The examples show no thought, so it would skip it.
            self._take_all(self._vocabulary.tokenize(self._thought.opener + "\n"))
        return list(self.tokens)

    def next_tokens(self, logits: Logits) -> list[int]:
        """The model's choice and whatever must follow it. Their events are sent at once."""
        start = len(self.tokens)
        if self._is_over_budget():
            self._take_all(self._thought_closer())
        elif self._vocabulary.ends_reply(token := self._choose(logits)):
            self._end("stop")
        else:
            self._take_all([token])
        if self._unmarked.tool and not self.reason:
            self._call_again(self._unmarked.tool)
        self._take_certain()
        return self.tokens[start:]

    def guess(self) -> list[int]:
        """What may well come next: the likely tool's name, or more of what is being quoted."""
        syntax, request, call = self._syntax, self._request, self._in_call
        if syntax and not request.thinking and syntax.opener.encode().startswith(self._written):
            likely = [tool for tool in request.tools if tool.name == request.likely]
            words = syntax.words if request.likely == WORDS else ""
            rule = syntax.grammar(likely) if likely and request.may_call else words
            opened = Position.start(rule).after(self._written)
            return certain_tokens(opened, self._vocabulary) if opened else []
        if call:
            return rest_of_value(call.value, request, self._vocabulary) if call.in_value else []
        return self._quotations.guess(self.tokens)

    def _take_certain(self) -> None:
        if self._needs_label and self._syntax and self._grammar and self._parser.state == "text":
            self._needs_label = False
            if self._written and not self._written.endswith(b"\n"):  # It follows a thought.
                self._take_all(self._vocabulary.tokenize("\n"))
            calls = self._grammar.position.nodes if self._request.may_call else frozenset()
            self._in_call = OpenCall(Position(Position.start(self._syntax.words).nodes | calls))
        if self._in_call:
            self._take_all(certain_tokens(self._in_call.position, self._vocabulary))

    def _call_again(self, tool: ToolSpec) -> None:
        """Have it write properly the call that it began as text, if that was all its reply."""
        assert self._syntax
        if self._unmarked.has_shown or not self._request.may_call:
            self._end("stop")
            return
        self._unmarked = UnmarkedCalls(self._request._replace(tools=()))
        self._parser = ReplyParser(self._syntax, self._request.tools, None)
        self._in_call = OpenCall(Position.start(g.sequence("\n", self._syntax.grammar([tool]))))

    def _choose(self, logits: Logits) -> int:
        if call := self._in_call:
            allowed = (token for token in by_score(logits) if self._continues(call.position, token))
            if self._quoter and call.in_value and not call.in_escape:
                return self._quoter.choose(call, allowed, logits)
            return next(allowed)
        parser = self._parser
        if self._syntax and parser.state == "text" and parser.at_start:
            # Whether to call is decided greedily, like the call itself, whatever the style.
            if self._grammar and self._is_call_likelier(logits):
                self._in_call = self._grammar
                return self._choose(logits)
            best = int(logits.argmax())
            if self._request.may_call and self._leads_to_call(best) and self._is_allowed(best):
                return best
            if self._calls:
                return best
            return self._sampler.draw(
                logits, self.tokens, lambda t: not self._leads_to_call(t) and self._is_allowed(t)
            )
        if parser.state == "call":
            return int(logits.argmax())
        sampler = self._thinker if parser.state == "thinking" else self._sampler
        return sampler.draw(logits, self.tokens, self._is_allowed)

    def _is_call_likelier(self, logits: Logits) -> bool:
        """Whether a reply starts with a call, once the reader has had its say."""
        request = self._request
        will_think = request.thinking and self._thought and not self.thinking_tokens
        is_open = request.may_call and not (self._calls or self._parser.held or will_think)
        if not (self._syntax and is_open and request.likely not in ("", WORDS)):
            return False
        opener = self._vocabulary.tokenize(self._syntax.opener)[0]
        return not self._syntax.words and bool(logits[opener] + _LIKELY_CALL >= logits.max())

    def _continues(self, call: Position, token: int) -> bool:
        piece = self._piece(token)
        return bool(piece and call.after(piece)) and not self._vocabulary.ends_reply(token)

    def _leads_to_call(self, token: int) -> bool:
        text = (self._parser.held + self._piece(token).decode(errors="ignore")).lstrip()
        return bool(self._syntax and text and self._syntax.opener.startswith(text))

    def _is_allowed(self, token: int) -> bool:
        if not (opened := self._opened_call(self._piece(token))):
            return True
        if not self._request.guided:
            return self._request.may_call
        return bool(self._request.may_call and self._grammar and self._grammar.after(opened))

    def _opened_call(self, piece: bytes) -> bytes:
        """The start of the call that `piece` would open, if it would."""
        parser = self._parser
        if not self._syntax or parser.state == "call":
            return b""
        text = piece.decode(errors="replace")
        if (start := parser.call_start(text)) >= 0:
            return (parser.held + text)[start:].encode()
        head = (parser.held + text).lstrip()
        commits = len(head) >= _COMMITTING_CHARACTERS and self._syntax.opener.startswith(head)
        return head.encode() if commits and parser.at_start and not self._syntax.bare else b""

    def _piece(self, token: int) -> bytes:
        """A control token has no text, unless the parser is waiting for it."""
        piece = self._vocabulary.piece(token)
        is_text = not self._vocabulary.is_control(token)
        return piece if is_text or any(piece in marker for marker in self._markers) else b""

    def _take_all(self, tokens: Sequence[int]) -> None:
        for token in tokens:
            if not self.reason:
                self._take(token)

    def _take(self, token: int) -> None:
        piece = self._piece(token)
        if self._in_call:
            self._in_call = self._in_call.after(piece)
        elif self._grammar and self._request.guided and (opened := self._opened_call(piece)):
            self._in_call = self._grammar.after(opened)
        if self._in_call and self._in_call.position.is_end:
            self._in_call = None
        self.tokens.append(token)
        self._written += piece
        was_thinking = self._parser.state == "thinking"
        for event in self._parser.feed(self._decoder.decode(piece)):
            self._send(event)
        self.thinking_tokens += was_thinking or self._parser.state == "thinking"
        free = self.thinking_tokens if self._request.thinking else 0
        if len(self.tokens) - free >= self._request.max_tokens or len(self.tokens) >= self._room:
            self._end("length")

    def _send(self, event: Output) -> None:
        if self._syntax and self._syntax.repeats and event == self._last_call:
            self.reason = "stop"  # A weak model would write it until the limit.
        elif isinstance(event, Call):
            self._calls, self._last_call = self._calls + 1, event
            self._release_words()
            if self._calls <= _MOST_CALLS:
                self._emit(self._quoter.without_echoes(event) if self._quoter else event)
            if self._calls >= _MOST_CALLS or (self._syntax and not self._syntax.repeats):
                self.reason = "stop"
        elif self._calls and isinstance(event, Text):
            self.reason = "stop"  # Words after a call can only invent its result.
        elif not isinstance(event, Text):
            self._emit(event)
        elif shown := self._unmarked.feed(event.text):
            self._emit(Text(shown))

    def _end(self, reason: Literal["stop", "length"]) -> None:
        if not self.reason:
            for event in self._parser.finish():
                self._send(event)
            self._release_words()
            self.reason = reason

    def _release_words(self) -> None:
        for event in self._unmarked.finish():
            self._emit(event)

    def _is_over_budget(self) -> bool:
        return (
            self._request.thinking
            and self._parser.state == "thinking"
            and self.thinking_tokens >= self._request.thinking_budget
            # Not in the middle of a character, nor of a call's opener.
            and not self._decoder.getstate()[0]
            and not self._in_call
        )

    def _thought_closer(self) -> list[int]:
        assert self._thought
        closer = self._thought.closer
        return self._vocabulary.tokenize(f"\n{closer}\n\n" if self._thought == THINK else closer)
