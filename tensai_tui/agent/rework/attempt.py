"""One try at a job. Its opening is held back until it is no copy, and in the right language."""

import re
from typing import Literal

from tensai_tui.agent.rework.job import PROOFREAD, SHORTEN, Job, language_wanted
from tensai_tui.language.lexicon import in_all_languages, meaning_of
from tensai_tui.language.tongues import is_not_in, tongue_of
from tensai_tui.text import words

Fault = Literal["", "copy", "language", "empty", "long", "day"]

#: How much is enough to judge, in characters.
_OPENING = 100
#: A text up to this long is a message, whose result can wait for its end to be shown.
_MESSAGE = 300
_QUOTES = '"“”«» \n'


class Attempt:
    def __init__(self, job: Job) -> None:
        self._job, self._language = job, language_wanted(job)
        self._held = ""
        self._days = _weekdays(job.text) if len(job.text) <= _MESSAGE else set()
        self._is_shown = False
        self.fault: Fault = ""

    def take(self, piece: str) -> str:
        """What may be shown, now that `piece` has come."""
        if self._is_shown:
            return piece
        self._held += piece
        answer = self._answer()
        if len(answer) < _OPENING:
            return ""
        if self._is_in_other_language(answer):
            self.fault = "language"
            return ""
        if self._days:  # Only the whole answer shows whether it keeps them.
            return ""
        # The last word may not be whole yet.
        settled = self._compared(answer)[:-1]
        self._is_shown = settled != self._compared(self._job.text)[: len(settled)]
        return answer if self._is_shown else ""

    def end(self) -> str:
        """What is left to show."""
        if self._is_shown:
            return ""
        answer, text = self._answer().strip(), self._job.text
        if re.fullmatch(r'"[^"]+"', answer) and not text.startswith('"'):
            answer = answer[1:-1]
        if not answer:
            self.fault = "empty"
        elif self._is_copy(answer):
            self.fault = "copy"
        elif self._is_in_other_language(answer):
            self.fault = "language"
        elif self._job.kind == SHORTEN and len(answer) >= len(text):
            self.fault = "long"
        elif self._days and _weekdays(answer) - self._days - _weekdays(text, "weekday_short"):
            self.fault = "day"
        return "" if self.fault else answer

    def _is_copy(self, answer: str) -> bool:
        """To leave out a first or a last word is no rewriting."""
        new, old = self._compared(answer), self._compared(self._job.text)
        may_cut = self._job.kind in (PROOFREAD, SHORTEN)
        return new == old or (not may_cut and new in (old[1:], old[:-1]) and bool(new))

    def _answer(self) -> str:
        """Without a line like "Here is the translation:", which is in any language."""
        held = self._held.lstrip()
        if not self._job.text.startswith("Text:"):  # The prompt's own label.
            held = held.removeprefix("Text: ")
        if self._job.text.partition("\n")[0].rstrip().endswith(":"):
            return held
        return re.sub(r"\A[^\n]{0,100}:[ *]*(?:\n\s*|\Z)", "", held)

    def _is_in_other_language(self, answer: str) -> bool:
        if self._language:
            return is_not_in(answer, self._language)
        # A text whose language is not clear may still clearly not be in the answer's.
        return bool(tongue := tongue_of(answer)) and is_not_in(self._job.text, tongue)

    def _compared(self, text: str) -> list[str]:
        """A comma or a capital is a correction, but no rewriting."""
        return text.strip(_QUOTES).split() if self._job.kind == PROOFREAD else words(text)


@in_all_languages
def _weekdays(text: str, table: str = "weekday") -> set[int]:
    """A weak model translates "Tuesday" as "mercredi"."""
    days = (meaning_of(table, form) for w in words(text) for form in (w, w.removesuffix("s")))
    return {day for day in days if day is not None}
