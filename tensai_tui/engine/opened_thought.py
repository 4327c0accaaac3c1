"""Replies that start inside a thought, because the server's own template opened it."""

import re

from tensai_tui.engine.parser import THINK

# Not a closer that is quoted, or that stands in JSON or in code.
_THOUGHT = re.compile(r"(?!\s*(?:[{\[]|```))(?:(?!<think>).)*?(?<![`'\"])</think>", re.DOTALL)
_REASONER = re.compile(r"(?i)think|reason|qwq|(?<![a-z])r1(?!\d)")


def is_reasoner(model: str) -> bool:
    return bool(_REASONER.search(model))


def without_thought(reply: str) -> str:
    found = THINK.closer in reply and _THOUGHT.match(reply)
    return reply[found.end() :].lstrip() if found else reply


class OpenedThought:
    """Puts the missing opener back. Words that were shown cannot be taken back, so where such a
    thought is `expected`, none pass until it is clear what they are."""

    def __init__(self, *, expected: bool) -> None:
        self._waits = expected
        self._written = self._held = ""
        self.was_found = False

    def feed(self, text: str, *, is_told_apart: bool) -> str:
        """`is_told_apart` says that the server has sent a thought in a field of its own."""
        self._written += text
        self._held += text
        ends_here = THINK.closer in self._written[-len(text) - len(THINK.closer) :]
        if ends_here and not self.was_found and _THOUGHT.match(self._written):
            self.was_found, self._waits = True, False
            if self._held.strip() == self._written.strip():
                self._held = THINK.opener + self._held
        if is_told_apart or self._written.lstrip().startswith(THINK.opener):
            self._waits = False
        return "" if self._waits else self.release()

    def release(self) -> str:
        held, self._held = self._held, ""
        return held
