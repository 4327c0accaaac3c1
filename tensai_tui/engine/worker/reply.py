"""Writing one reply: free text, a thought within its budget, and calls held to their grammar."""

import codecs
import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal

from tensai_tui.engine.grammar import Position
from tensai_tui.engine.parser import THINK, Output, ReplyParser, ThoughtMarks
from tensai_tui.engine.protocol import Call, Request, Text, ToolSpec
from tensai_tui.engine.syntaxes import labelled
from tensai_tui.engine.syntaxes.base import Syntax
from tensai_tui.engine.worker.quoter import Quoter
from tensai_tui.engine.worker.sampler import Logits, Sampler, by_score
from tensai_tui.engine.worker.vocabulary import Vocabulary, common_length

_MOST_CALLS = 4
# A reply that starts with this much of the opener is a call: the rest need not be waited for.
_COMMITTING_CHARACTERS = 5
# Past this many possible next bytes the grammar is in free text, and these stand for it.
_FEW_CHOICES = 128
_FREE_TEXT = (b"a", b"A", b"1")


@lru_cache(maxsize=2)
def _grammar(syntax: Syntax, tools_json: str) -> Position:
    return Position.start(syntax.grammar([ToolSpec(*tool) for tool in json.loads(tools_json)]))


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
    ) -> None:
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
        self._grammar = _grammar(syntax, json.dumps(request.tools)) if syntax else None
        self._in_call: Position | None = None
        self._quoter = Quoter(request, vocabulary) if syntax is labelled.SYNTAX else None
        self._calls = 0
        self._last_call: Call | None = None
        self.tokens: list[int] = []
        self.thinking_tokens = 0
        self.reason: Literal["stop", "length"] | None = None

    def first_tokens(self) -> list[int]:
        """What every reply starts with, to be read with the prompt."""
        may_think = self._parser.state == "thinking" or (self._request.thinking and self._thought)
        if self._syntax and self._syntax.words and not may_think:
            may_call = self._request.may_call
            self._in_call = self._grammar if may_call else Position.start(self._syntax.words)
            self._take_all(self._certain_tokens())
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
            self._take_all(self._certain_tokens())
        return self.tokens[start:]

    def _choose(self, logits: Logits) -> int:
        if call := self._in_call:
            allowed = (token for token in by_score(logits) if self._continues(call, token))
            if self._quoter and len(call.next_bytes()) > _FEW_CHOICES:
                return self._quoter.choose(self._parser.held, allowed, logits)
            return next(allowed)
        parser = self._parser
        if self._syntax and parser.state == "text" and parser.at_start:
            # Whether to call is decided greedily, like the call itself, whatever the style.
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
        return self._sampler.draw(logits, self.tokens, self._is_allowed)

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
        if self._in_call and self._in_call.is_end:
            self._in_call = None
        self.tokens.append(token)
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
            if self._calls <= _MOST_CALLS:
                self._emit(event)
            if self._calls >= _MOST_CALLS or (self._syntax and not self._syntax.repeats):
                self.reason = "stop"
        elif self._calls and isinstance(event, Text):
            self.reason = "stop"  # Words after a call can only invent its result.
        else:
            self._emit(event)

    def _end(self, reason: Literal["stop", "length"]) -> None:
        if not self.reason:
            for event in self._parser.finish():
                self._send(event)
            self.reason = reason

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

    def _certain_tokens(self) -> list[int]:
        """The tokens that the grammar leaves no choice about. Reading them together is faster."""
        if not self._in_call or not (text := self._in_call.certain()):
            return []
        after = self._in_call.after(text)
        assert after
        # The last of them may merge with what follows, so only those are certain that come out
        # the same whatever follows.
        choices = [bytes([byte]) for byte in after.next_bytes()]
        if len(choices) > _FEW_CHOICES:
            choices = list(_FREE_TEXT)
        endings = [choice + (after.after(choice) or after).certain() for choice in choices]
        # Names that differ inside a character leave half of one here.
        texts = [(text + end).decode(errors="replace") for end in endings or [b""]]
        variants = [self._vocabulary.tokenize(each) for each in texts]
        tokens = variants[0][: min(common_length(variants[0], each) for each in variants)]
        # A tokenizer that adds a space in front of a fragment would break the grammar.
        while tokens and not text.startswith(b"".join(map(self._piece, tokens))):
            tokens.pop()
        return tokens
