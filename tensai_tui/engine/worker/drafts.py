"""Tokens that can be read together with the one that the model chose, which is much faster.

Some are certain, because the grammar leaves no choice. Others are a guess, which the model's own
scores then confirm or reject, so that a wrong one costs a little time and changes no choice.
"""

from tensai_tui.engine.grammar import Position
from tensai_tui.engine.protocol import Request
from tensai_tui.engine.worker.vocabulary import Vocabulary, common_length

# These stand for all that free text can start with.
_FREE_TEXT = (b"a", b"A", b"1")
_SOURCE_MESSAGES = 4
# In characters. Words that agree with a source for so long are taken for a quotation.
_QUOTATION, _LONG_QUOTATION = 16, 40
_READ_AHEAD = 80
# With the chosen token, they make one or two of the groups of four that weights are packed for.
_GUESS, _LONG_GUESS = 3, 7


def certain_tokens(position: Position, vocabulary: Vocabulary) -> list[int]:
    """What must follow at this place in a grammar."""
    if not (text := position.certain()):
        return []
    after = position.after(text)
    assert after
    # The last of them may merge with what follows, so only those are certain that come out
    # the same whatever follows.
    choices = _FREE_TEXT if after.is_free else [bytes([byte]) for byte in after.next_bytes()]
    endings = [choice + (after.after(choice) or after).certain() for choice in choices]
    # Names that differ inside a character leave half of one here.
    texts = [(text + end).decode(errors="replace") for end in endings or [b""]]
    variants = [vocabulary.tokenize(each) for each in texts]
    tokens = variants[0][: min(common_length(variants[0], each) for each in variants)]
    # A tokenizer that adds a space in front of a fragment would break the grammar.
    while tokens and not text.startswith(b"".join(map(vocabulary.piece, tokens))):
        tokens.pop()
    return tokens


class Quotations:
    """Guesses that what is being copied from a message, a file or a result goes on as it does."""

    def __init__(self, request: Request, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._sources = [
            text
            for message in reversed(request.messages[-_SOURCE_MESSAGES:])
            if message.role != "assistant"
            for text in (message.content, message.before if message.role == "user" else "")
        ]

    def after_value(self, value: bytes) -> list[int]:
        rest = self._rest(value.decode(errors="replace")) if value else ""
        return self._vocabulary.tokenize(rest.rstrip(".!? "))[:_GUESS]

    def after_words(self, written: bytes) -> list[int]:
        words = written.decode(errors="replace")
        for length, count in ((_LONG_QUOTATION, _LONG_GUESS), (_QUOTATION, _GUESS)):
            if len(words) >= length and (rest := self._rest(words[-length:])):
                return self._vocabulary.tokenize(rest)[:count]
        return []

    def _rest(self, text: str) -> str:
        for source in self._sources:
            if (start := source.find(text)) >= 0:
                return source[start + len(text) :][:_READ_AHEAD]
        return ""
