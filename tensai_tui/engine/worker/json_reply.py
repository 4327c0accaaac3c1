"""Writing a reply that is one JSON value, held to the grammar of its schema."""

import codecs
from collections.abc import Callable, Sequence
from typing import Literal

from tensai_tui.engine.grammar import Position
from tensai_tui.engine.json_grammar import json_grammar
from tensai_tui.engine.parser import ThoughtMarks
from tensai_tui.engine.protocol import Request, Text
from tensai_tui.engine.worker.drafts import certain_tokens
from tensai_tui.engine.worker.quotations import Quotations
from tensai_tui.engine.worker.sampler import Logits, Sampler
from tensai_tui.engine.worker.vocabulary import Vocabulary


class JsonReply:
    """Driven as a `Reply` is."""

    thinking_tokens = 0

    def __init__(
        self,
        request: Request,
        vocabulary: Vocabulary,
        emit: Callable[[Text], None],
        *,
        open_thought: ThoughtMarks | None,
        room: int,
        source: Sequence[int] = (),
    ) -> None:
        """Some templates open a thought whatever they are told. It is closed at once."""
        self._vocabulary, self._emit = vocabulary, emit
        self._position = Position.start(json_grammar(request.schema or {}))
        self._sampler = Sampler(request.sampling)
        self._quotations = Quotations(source)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.tokens = vocabulary.tokenize(f"{open_thought.closer}\n\n") if open_thought else []
        self._most = min(len(self.tokens) + request.max_tokens, room)
        self.reason: Literal["stop", "length"] | None = None

    def first_tokens(self) -> list[int]:
        self._take(certain_tokens(self._position, self._vocabulary))
        return list(self.tokens)

    def next_tokens(self, logits: Logits) -> list[int]:
        start = len(self.tokens)
        token = self._sampler.draw(logits, self.tokens, self._is_allowed)
        if self._vocabulary.ends_reply(token):
            self.reason = "stop"
        else:
            self._take([token])
            self._take(certain_tokens(self._position, self._vocabulary))
        return self.tokens[start:]

    def guess(self) -> list[int]:
        return self._quotations.guess(self.tokens)

    def _is_allowed(self, token: int) -> bool:
        if self._vocabulary.ends_reply(token):
            return self._position.is_end
        piece = b"" if self._vocabulary.is_control(token) else self._vocabulary.piece(token)
        return bool(piece and self._position.after(piece))

    def _take(self, tokens: Sequence[int]) -> None:
        for token in tokens:
            piece = self._vocabulary.piece(token)
            if self.reason or not (position := self._position.after(piece)):
                return
            self._position = position
            self.tokens.append(token)
            if text := self._decoder.decode(piece):
                self._emit(Text(text))
            if not position.next_bytes():
                self.reason = "stop"
            elif len(self.tokens) >= self._most:
                self.reason = "length"
