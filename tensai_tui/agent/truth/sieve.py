"""Letting a reply stream, while holding back what may turn out to be a false claim (R22)."""

import re
from collections.abc import AsyncGenerator

from tensai_tui.agent.prompt.notes import HINT_START
from tensai_tui.agent.reading.cues import says
from tensai_tui.agent.truth.claims import Judge
from tensai_tui.agent.truth.holding import held_back
from tensai_tui.engine.protocol import Event
from tensai_tui.language.lexicon import grammar, listed
from tensai_tui.text import fold

# A quotation or code, closed or not yet; a quoted line; an indented one.
_QUOTED = re.compile(r'(?<!\w)"[^"]*"?|“[^”]*”?|«[^»]*»?|`[^`]*`?|^\s*>.*|^(?: {4}|\t).*')
_SENTENCE_END = re.compile(r"(?<![ap]\.m)[.!?…]+[*_)]*\s+|\n")
_WORD = re.compile(r"[^\W_]+")
# A claim shows within so many words of where it may start.
_CLAIM_WORDS = 14
# After so many characters that cannot be shown, no call is waited for any longer.
_MOST_WASTED = 200


class Sieve:
    """For the words of one step."""

    def __init__(
        self,
        judge: Judge,
        *,
        is_draft: bool = False,
        is_free: bool = False,
        awaits_call: bool = False,
    ) -> None:
        """With `is_free` all passes; with `is_draft`, all from where the text asked for begins.

        With `awaits_call`, a call may yet come after words.
        """
        self._may_waste = _MOST_WASTED * awaits_call
        self._judge, self._is_draft = judge, is_draft
        #: Only a card can answer the message, so no word of the model's is shown.
        self._is_muted = not is_free and judge.needs_tool
        self._is_free, self._in_code = is_free, False
        #: The present line, where its present sentence starts, and how much of it has gone out.
        self._line, self._start, self._out = "", 0, 0
        self._is_mid_line = False
        #: The sentences that were left out.
        self.caught: list[str] = []

    def sift(self, stream: AsyncGenerator[Event, None]) -> AsyncGenerator[Event, None]:
        """A model's events, less its false sentences. It is stopped once all its words are lost."""
        return held_back(stream, self._feed, self._flush, lambda: self._may_waste < 0)

    def sift_whole(self, text: str) -> str:
        return self._feed(text) + self._flush()

    def _feed(self, text: str) -> str:
        if self._is_free or self._judge.is_free:
            return text
        self._may_waste -= len(text.strip()) * self._is_muted
        shown = "".join(map(self._add, re.findall(r"[^\n]*\n|[^\n]+", text)))
        self._is_mid_line = not shown.endswith("\n") if shown else self._is_mid_line
        return shown

    def _flush(self) -> str:
        """The rest, once no more text will come."""
        shown = self._close(self._masked(), len(self._line))
        self._line, self._start, self._out = "", 0, 0
        if self.caught and (shown or self._is_mid_line):  # Code's words will follow.
            shown, self._is_mid_line = shown + "\n", False
        return shown

    def _add(self, piece: str) -> str:
        self._line += piece
        masked, shown = self._masked(), ""
        while end := _SENTENCE_END.search(masked, self._start):
            shown += self._close(masked, end.end())
        if piece.endswith("\n"):
            self._in_code ^= self._line.lstrip().startswith(("```", "~~~"))
            self._line, self._start, self._out = "", 0, 0
            return shown
        safe = self._start + self._safe_length(masked[self._start :])
        shown, self._out = shown + self._line[self._out : safe], max(self._out, safe)
        return shown

    def _masked(self) -> str:
        """The line with blanks for whatever is quoted."""
        if self._in_code:
            return re.sub(".", " ", self._line)
        return _QUOTED.sub(lambda quoted: re.sub(".", " ", quoted[0]), self._line)

    def _close(self, masked: str, end: int) -> str:
        sentence, held = masked[self._start : end], self._line[self._out : end]
        is_echo = self._judge.is_echo(self._line[self._start : end])  # Even in quotation marks.
        was_begun, self._start, self._out = self._out > self._start, end, end
        if sentence.lstrip().startswith(HINT_START):  # A small model copies its own hint.
            return ""
        if self._is_free or not held:
            return held
        if self._is_draft and not self.caught and says("^<salutation>", sentence.strip("*# ")):
            self._is_free = True
            return held
        if self._is_muted or is_echo or self._is_false(sentence):
            self.caught.append(sentence.strip())
            return "… " * was_begun
        self._is_free = self._is_draft and sentence.rstrip().endswith(":")
        return held

    def _is_false(self, sentence: str) -> bool:
        # What follows a false claim tends to go on with it: "It will ring at 7."
        goes_on = self.caught and (self._judge.is_asked or re.search(r"\d", sentence))
        return bool(goes_on) or self._judge.is_false(sentence)

    def _safe_length(self, sentence: str) -> int:
        """How much of an unfinished sentence cannot be part of a claim."""
        if HINT_START.startswith(sentence.lstrip()[: len(HINT_START)]):
            return 0
        if self._is_free or (self._in_code and not self.caught):
            return len(sentence)
        if self._is_muted or self.caught or self._judge.is_asked:
            return 0
        if self._judge.may_be_echo(sentence):
            return 0
        found = list(_WORD.finditer(sentence))
        is_opening = True
        for at, match in enumerate(found):
            word, start = fold(match[0]), 0 if is_opening else match.start()
            triggers = listed("person")
            if is_opening:
                triggers += _openers()
            if match.end() == len(sentence):  # The word may go on.
                is_possible = any(each.startswith(word) for each in triggers)
                return start if is_possible else len(sentence)
            if is_opening and word in listed("lead_in"):
                continue
            is_opening = False
            if word in triggers:
                following = " ".join(fold(each[0]) for each in found[at + 1 : at + 4])
                is_harmless = word in listed("person") and grammar("<harmless> ").match(following)
                is_near = len(found) - at <= _CLAIM_WORDS
                if not is_harmless and (is_near or self._is_false(sentence)):
                    return start
        return 0 if is_opening else len(sentence)


def _openers() -> tuple[str, ...]:
    """The words that may start a claim at the start of a sentence."""
    things = listed("thing")
    return (*listed("opener"), *listed("lead_in"), *things, *(f"{each}s" for each in things))
