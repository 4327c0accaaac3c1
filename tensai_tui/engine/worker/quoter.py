"""Leaning towards the user's own words inside an argument.

A small model garbles what it rewrites ("quarter to five" becomes 15:00), and the tools read the
original well. So leaving the words of the chat costs a little: a sure model still does it.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from tensai_tui.engine.protocol import Message
from tensai_tui.engine.worker.sampler import Logits
from tensai_tui.text import fold

_COST = 4.0
_CANDIDATES = 24
_RECENT_MESSAGES = 5


class Quoter:
    def __init__(self, messages: Sequence[Message]) -> None:
        self._said = fold("\n".join(message["content"] for message in messages[-_RECENT_MESSAGES:]))

    def choose(
        self, call: str, allowed: Iterator[int], logits: Logits, piece: Callable[[int], bytes]
    ) -> int:
        """The next token of the string that `call` ends in."""
        value = call.rpartition('"')[2]

        def is_quote(token: int) -> bool:
            text, closed, _rest = (value + piece(token).decode(errors="ignore")).partition('"')
            # A value starts and ends with a word, and 12 is not all of 12,8.
            end = r"(?![^\W_]|[.,:]\d)" if closed else ""
            return bool(
                text.strip() and re.search(rf"(?<![^\W_]){re.escape(fold(text))}{end}", self._said)
            )

        best = next(allowed)
        if is_quote(best) or fold(value) not in self._said:
            return best
        close = (t for t in islice(allowed, _CANDIDATES) if logits[t] > logits[best] - _COST)
        return next(filter(is_quote, close), best)
