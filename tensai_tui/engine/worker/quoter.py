"""Leaning towards the user's own words in the arguments of a generic call.

A small model garbles what it rewrites ("quarter to five" becomes 15:00) and fills arguments that
nobody asked for, while the tools read the original well. So both have a cost, in logits: a model
that is sure still does them.
"""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from tensai_tui.engine.protocol import FAILED, Request
from tensai_tui.engine.worker.sampler import Logits
from tensai_tui.text import fold

_NEW_WORD_COST = 6.0
# These are the model's to word: "ask Tom if he is free" becomes "Are you free?"
_COMPOSED = ("body=", "subject=", "question=")
_COMPOSED_COST = 2.5
# It tends to misspell the end of a word that it has started to copy.
_MISSPELLING_COST = 12.0
_OPTIONAL_ARGUMENT_COST = 1.0
_CANDIDATES = 24
_RECENT_MESSAGES = 5
_WORD = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d_]+")


class Quoter:
    def __init__(self, request: Request, piece: Callable[[int], bytes]) -> None:
        texts = (
            m["content"] + " " + m.get("files", "") for m in request.messages[-_RECENT_MESSAGES:]
        )
        # An error lists choices that are the user's to make.
        recent = [text for text in texts if not text.startswith(FAILED)]
        facts = request.memory.partition("\n")[2]
        text = "\n".join([facts, *recent])
        self._bytes = text.encode(errors="replace")
        self._said = set(_WORD.findall(fold(text)))
        self._piece = piece

    def choose(self, call: str, allowed: Iterator[int], logits: Logits) -> int:
        """The next token of the string that `call` ends in, among the `allowed`, best first."""
        head, _quote, value = call.rpartition('"')
        new_word_cost = _COMPOSED_COST if head.endswith(_COMPOSED) else _NEW_WORD_COST
        if not self._is_quoted(value, ended=False):
            new_word_cost = 0.0
        word = "".join(re.findall(r"[^\W\d_]{2,}$", fold(value)))
        is_copying = word not in self._said and word != "" and self._is_quoted(word, ended=False)

        def score(token: int) -> float:
            piece = self._piece(token).decode(errors="ignore")
            text, closed, rest = (value + piece).partition('"')
            cost = 0.0 if self._is_quoted(text, ended=bool(closed)) else new_word_cost
            if is_copying and piece.isalpha() and not self._is_quoted(word + piece, ended=False):
                cost = _MISSPELLING_COST
            elif not piece and self._piece(token) not in self._bytes:  # Half of a new character.
                cost = _MISSPELLING_COST if is_copying else new_word_cost
            return float(logits[token]) - cost - _OPTIONAL_ARGUMENT_COST * rest.startswith(",")

        best = next(allowed)
        if score(best) == logits[best]:
            return best
        return max([best, *islice(allowed, _CANDIDATES)], key=score)

    def _is_quoted(self, text: str, *, ended: bool) -> bool:
        words = _WORD.findall(fold(text))
        # The last word may go on, also after the comma of "12,8".
        if words and not ended and re.search(r"(?:\w|\d[.,:])$", text):
            start = words.pop()
            if not any(word.startswith(start) for word in self._said):
                return False
        return self._said.issuperset(words)
