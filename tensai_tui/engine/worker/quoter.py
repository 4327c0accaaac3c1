"""Leaning towards the user's own words in the arguments of a call.

A small model garbles what it rewrites ("quarter to five" becomes 15:00) and fills arguments that
nobody asked for, while the tools read the original well. So both have a cost, in logits: a model
that is sure still does them.
"""

import re
from collections.abc import Iterator
from itertools import islice

from tensai_tui.engine.protocol import FAILED, Call, Request
from tensai_tui.engine.shapes import arguments
from tensai_tui.engine.worker.open_call import OpenCall
from tensai_tui.engine.worker.sampler import Logits
from tensai_tui.engine.worker.vocabulary import Vocabulary
from tensai_tui.text import fold

_NEW_WORD_COST = 7.0
# For what the model words itself: "ask Tom if he is free" becomes "Are you free?"
_COMPOSED_COST = 4.0
_OPTIONAL_ARGUMENT_COST = 1.0
# In characters, beyond all that was said.
_LONGEST_ADDITION, _LONGEST_COMPOSED = 40, 1000
_CANDIDATES = 32
_RECENT_MESSAGES = 5
_SHORTEST_ABBREVIATION = 3
_UNSAID = "ʘ"
_LETTERS = r"[^\W\d_]+"
# A date written 26/03 is one word, and a new one if the user wrote 26 March.
_WORD = re.compile(rf"\d+(?:[.,:]\d+|/\d*)*|{_LETTERS}")


class Quoter:
    def __init__(self, request: Request, vocabulary: Vocabulary) -> None:
        texts = (
            f"{message.content} {message.before if message.role == 'user' else ''}"
            for message in request.messages[-_RECENT_MESSAGES:]
        )
        # An error lists choices that are the user's to make.
        recent = [text for text in texts if not text.startswith(FAILED)]
        self._text = "\n".join([request.memory.partition("\n")[2], *recent])
        #: Each word as it was written, by its folded form.
        self._said = {fold(word): word for word in _WORD.findall(self._text)}
        self._vocabulary = vocabulary
        self._tools = {tool.name: tool for tool in request.tools}

    def choose(self, call: OpenCall, allowed: Iterator[int], logits: Logits) -> int:
        """The next token of the value that `call` is in, among the `allowed`, best first."""

        def after(token: int) -> OpenCall:
            return call.after(self._piece(token).encode()) or call

        value, cost = call.value.decode(errors="ignore"), self._cost_of_new_word(call)
        is_composed = cost < _NEW_WORD_COST
        if len(value) > len(self._text) + (_LONGEST_COMPOSED if is_composed else _LONGEST_ADDITION):
            return self._closer(call, allowed)  # It is rambling.
        best = next(allowed)
        is_quoting = self._is_quoted(value, ended=False)
        word = "".join(re.findall(f"{_LETTERS}$", value))
        may_finish = is_quoting or len(word) >= _SHORTEST_ABBREVIATION
        if may_finish and (endings := self._endings(word, self._piece(best))):
            return max(endings, key=lambda token: logits[token])
        # Once it has left the user's words, it must be free to make sense.
        new_word_cost = is_quoting * cost

        def score(token: int) -> float:
            written = after(token)
            text, rest = written.value.decode(errors="ignore"), written.frame[len(call.frame) :]
            paid = 0.0 if self._is_quoted(text, ended=bool(rest)) else new_word_cost
            return float(logits[token]) - paid - _OPTIONAL_ARGUMENT_COST * (rest[1:2] == b",")

        if score(best) == logits[best]:
            return best
        return max([best, *islice(allowed, _CANDIDATES)], key=score)

    def without_echoes(self, call: Call) -> Call:
        """A model fills what it should leave out with an earlier value: time="7am", days="7am"."""
        tool, kept, seen = self._tools.get(call.name), {}, set()
        optional = [each.name for each in arguments(tool) if not each.required] if tool else []
        for name, value in call.arguments.items():
            text = "".join(fold(value).split()) if isinstance(value, str) else None
            is_spare = tool and name in optional and not (tool.added or name in tool.composed)
            if not (is_spare and text and text in seen):
                kept[name] = value
            seen.add(text)
        return Call(call.name, kept)

    def _closer(self, call: OpenCall, allowed: Iterator[int]) -> int:
        """The best token that ends the value, or failing that the start of the tag that does."""
        for text in ("</", "/"):
            if (closed := call.after(text.encode())) and not closed.in_value:
                start = "/" if call.value.endswith(b"<") else "<"
                return self._vocabulary.tokenize(start)[-1]
        quoted = (token for token in allowed if not {*"\"'<,)"}.isdisjoint(self._piece(token)))
        return next(t for t in quoted if not (call.after(self._piece(t).encode()) or call).in_value)

    def _cost_of_new_word(self, call: OpenCall) -> float:
        """Less where its tool lets the model word this value, as the user's own tools all do."""
        *earlier, argument = call.names
        tool = next((self._tools[name] for name in reversed(earlier) if name in self._tools), None)
        if tool and argument in tool.formal:
            return 0.0
        is_composed = tool and (tool.added or argument in tool.composed)
        return _COMPOSED_COST if is_composed else _NEW_WORD_COST

    def _piece(self, token: int) -> str:
        """Half a character stands for a letter of the chat that starts so, else for a new one."""
        piece = self._vocabulary.piece(token)
        try:
            return piece.decode()
        except UnicodeDecodeError:
            return next(
                (c for c in self._text if c.encode(errors="replace").startswith(piece)), _UNSAID
            )

    def _endings(self, word: str, piece: str) -> list[int]:
        """If `piece` would misspell a `word` that is half copied: the tokens that go on with it."""
        start = fold(word)
        if not word or start in self._said or not piece[:1].isalpha():
            return []
        rests = [
            said[len(word) :] for folded, said in self._said.items() if folded.startswith(start)
        ]
        if any(fold(rest).startswith(fold(piece)) for rest in rests) and piece.islower():
            return []
        firsts = [(self._vocabulary.tokenize(rest)[0], rest) for rest in rests if rest]
        # A tokenizer may put a space in front of a fragment.
        return [
            token
            for token, rest in firsts
            if rest.encode().startswith(self._vocabulary.piece(token))
        ]

    def _is_quoted(self, text: str, *, ended: bool) -> bool:
        words = _WORD.findall(fold(text))
        if not words:
            return text.strip(" (\n<'") in self._text
        *whole, last = words
        # The last word may go on, also after the comma of "12,8", or stop short, as "min" does.
        goes_on = not ended and re.search(r"(?:\w|\d[.,:/])$", text)
        is_open = goes_on or (last.isalpha() and len(last) >= _SHORTEST_ABBREVIATION)
        has_last = any(w.startswith(last) for w in self._said) if is_open else last in self._said
        return has_last and all(word in self._said for word in whole)
