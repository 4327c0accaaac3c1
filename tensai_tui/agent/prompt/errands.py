"""Leaving finished errands out of a prompt, where the talk has moved on (R22).

Shown a card's sentence as its own answer, a small model writes more of them, with no call.
"""

from collections.abc import Iterator, Sequence

from tensai_tui.agent.reading.cues import says
from tensai_tui.language.kin import has_kin, telling_words
from tensai_tui.store import Message
from tensai_tui.store.reading import WORDS
from tensai_tui.tools.roles import OF_MEMORY

_MOST_DOUBT = 0.5
_GOES_ON = ("asks_back", "text", "draft")


def without_errands(history: Sequence[Message]) -> list[Message]:
    """The next message for the model decides, so that what it has read stays in the cache."""
    turns = list(_turns(history))
    if turns and turns[-1][0].reading.has("asks_back"):
        return list(history)
    kept: list[Message] = []
    following: Message | None = None
    for turn in reversed(turns):
        if not _is_errand(turn):
            following = turn[0]
        elif following and _moves_on(following, turn[0]):
            continue
        kept[:0] = turn
    return kept


def _turns(history: Sequence[Message]) -> Iterator[list[Message]]:
    starts = [at for at, each in enumerate(history) if each.role == "user" or not at]
    return (list(history[a:b]) for a, b in zip(starts, [*starts[1:], None], strict=False))


def _is_errand(turn: Sequence[Message]) -> bool:
    """Only actions that worked. A look-up, a saved fact or a file may be what is talked of."""
    cards = [each.card for each in turn if each.role == "tool"]
    has_words = any(each.is_by_model and each.content for each in turn)
    is_done = all(
        c.status == "ok" and c.values is not None and c.name not in OF_MEMORY for c in cards
    )
    has_file = turn[0].sent.attachments or turn[0].piped or turn[0].sent.passages
    return bool(cards and is_done and turn[-1].role == "assistant") and not (has_words or has_file)


def _moves_on(message: Message, errand: Message) -> bool:
    """A draft has no reading yet, and most that reach the model are talk."""
    reading, text = message.reading, message.typed[:300]
    if any(each.tool != WORDS or each.beyond_words >= _MOST_DOUBT for each in reading.clauses):
        return False
    points = reading.has("refers_back") and any(each.act != "tells" for each in reading.clauses)
    if points or reading.has(*_GOES_ON) or (reading.has("question") and says("<situated>", text)):
        return False
    asked = telling_words(errand.typed)
    return not any(has_kin(word, asked) for word in telling_words(text))
