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
_READ_AHEAD = 80
# With the chosen token, they make one of the groups of four that weights are packed for.
_GUESS = 3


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


def rest_of_value(value: bytes, request: Request, vocabulary: Vocabulary) -> list[int]:
    """A guess that an argument which is being copied from the chat goes on as it does there."""
    text = value.decode(errors="replace")
    sources = (
        source
        for message in reversed(request.messages[-_SOURCE_MESSAGES:])
        if text and message.role != "assistant"
        for source in (message.content, message.before if message.role == "user" else "")
    )
    rest = next((source.partition(text)[2] for source in sources if text in source), "")
    return vocabulary.tokenize(rest[:_READ_AHEAD].rstrip(".!? "))[:_GUESS]
