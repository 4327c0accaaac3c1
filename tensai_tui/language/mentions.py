"""Whether some texts give a value, in whatever words: "ten minutes" gives "600 seconds"."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import cached_property
from itertools import combinations, islice
from typing import TypeVar

from tensai_tui.language.durations import parse_duration
from tensai_tui.language.kin import has_kin, telling_words
from tensai_tui.language.lexicon import entries, grammar
from tensai_tui.language.moments import When, next_occurrence, parse_when
from tensai_tui.language.numbers import in_digits
from tensai_tui.language.phrase import Ambiguous, NotUnderstood
from tensai_tui.text import fold

T = TypeVar("T")

_NUMBER = r"\d+(?:[.,]\d+)?"
_ADDRESS = r"[\w.+%'-]+@[\w-]+(?:\.[\w-]+)+"
_PHONE = r"\d(?:[ ().-]{0,2}\d){5,}"
_TIME_WORD = (
    r"\d|\b(?:<weekday>s?|<nearby_day>|<noon>|<midnight>|<seconds>|<period>|<day_group>|<feast>"
    r"|<part>s?|<shorthand>|<several_days>|<day_hint_word>)\b|<day_hint>"
)
_PHRASE_WORDS = 7
# Each is parsed, so these bound the time that a long document can cost.
_MOST_PHRASES = 1500
_MOST_CHARACTERS = 200_000


def numbers_in(text: str) -> set[float]:
    """Those in words too. "1,500" counts in both of its readings."""
    found = re.findall(_NUMBER, in_digits(fold(text)))
    return {float(each.replace(",", mark)) for each in found for mark in (".", "")}


class Mentions:
    def __init__(self, texts: Sequence[str], now: datetime) -> None:
        """The likeliest of `texts` comes first."""
        self._text = fold("\n".join(texts)[:_MOST_CHARACTERS])
        self._now = now

    def give(self, value: str, *, whole: bool = False) -> bool:
        """A text needs one of its words to be there, or all if `whole`, and all its numbers."""
        value = fold(value).strip()
        if re.search(rf"(?<![\w:]){re.escape(value)}(?![\w:])", self._text):
            return True
        if addresses := re.findall(_ADDRESS, value):
            return all(address in self._text for address in addresses)
        if (is_given := self._give_time(value)) is not None:
            return is_given
        letters = [word for word in telling_words(in_digits(value)) if word.isalpha()]
        found = [has_kin(word, self._words) for word in letters]
        has_words = all(found) if whole else any(found) or not letters
        return has_words and self.give_numbers(value) and bool(letters or numbers_in(value))

    def give_numbers(self, value: str) -> bool:
        for phone in re.findall(_PHONE, value):
            # The first digits may be a country's code in one and a zero in the other.
            if re.sub(r"\D", "", phone)[-9:] not in re.sub(r"[ ().-]", "", self._text):
                return False
        found = re.findall(_NUMBER, re.sub(_PHONE, "", value))
        return all(numbers_in(number) & self._numbers for number in found)

    def _give_time(self, value: str) -> bool | None:
        """None if `value` is neither a duration nor a moment."""
        if seconds := _parsed(parse_duration, value):
            return self._give_duration(seconds, value)
        if when := _parsed(self._when, value):
            return self._give_clock(when) and self._give_days(when)
        return None

    def _give_duration(self, seconds: int, value: str) -> bool:
        if any(_parsed(parse_duration, phrase) == seconds for phrase in self._phrases):
            return True
        # "Make it 15" after "10 minutes".
        if all(has_kin(word, self._words) for word in telling_words(in_digits(value))):
            return True
        clocks = {each.clock.hour * 60 + each.clock.minute for each in self._moments if each.clock}
        spans = {
            sign * (end - start) % 720 for start, end in combinations(clocks, 2) for sign in (1, -1)
        }
        return seconds / 60 in spans - {0} and bool(grammar("<range_to>|-").search(self._text))

    def _give_clock(self, when: When) -> bool:
        """The half of the day is left to `sentences.settle`, which can mend it."""
        clock = when.clock
        return not clock or any(
            said.clock
            and (said.clock.hour - clock.hour) % 12 == 0 == said.clock.minute - clock.minute
            for said in self._moments
        )

    def _give_days(self, when: When) -> bool:
        if when.repeat:
            return when.repeat <= {day for said in self._moments for day in _weekdays(said)}
        if not when.days:
            return bool(when.clock) or any(said.part == when.part for said in self._moments)
        implied: set[date] = {next_occurrence(when.clock, self._now)} if when.clock else set()
        return when.days[0] in implied or any(
            (said.days and said.days[0] <= when.days[0] <= said.days[1])
            or when.days[0].weekday() in said.repeat
            for said in self._moments
        )

    def _when(self, text: str) -> When:
        return parse_when(text, self._now)

    @cached_property
    def _in_digits(self) -> str:
        return in_digits(self._text)

    @cached_property
    def _words(self) -> set[str]:
        return set(re.findall(r"\d+|[^\W\d_]+", f"{self._text} {self._in_digits}"))

    @cached_property
    def _numbers(self) -> set[float]:
        implied = entries("implied_number").items()
        named = {number for number, said in implied if re.search(rf"\b(?:{said})\b", self._text)}
        return numbers_in(self._text) | named

    @cached_property
    def _phrases(self) -> list[str]:
        """Each run of a few words that has a word of time in it."""

        def runs() -> Iterator[str]:
            for clause in re.split(r"[\n;!?()\"]|[.,:](?:\s|$)", self._in_digits):
                said = re.sub(r"(?<=[\dm])-(?=\d\d?(?![\d-]))", " - ", clause).split()
                said = clause.split() if re.search(r"\d{4}-", clause) else said
                timed = [bool(grammar(_TIME_WORD).search(word)) for word in said]
                for start in range(len(said)):
                    for end in range(start + 1, min(start + _PHRASE_WORDS, len(said)) + 1):
                        if any(timed[start:end]):
                            yield " ".join(said[start:end])

        return list(dict.fromkeys(islice(runs(), _MOST_PHRASES)))

    @cached_property
    def _moments(self) -> list[When]:
        return [when for phrase in self._phrases for when in self._readings(phrase)]

    def _readings(self, phrase: str) -> list[When]:
        try:
            return [self._when(phrase)]
        except Ambiguous as doubt:
            return [when for each in doubt.choices if (when := _parsed(self._when, each))]
        except NotUnderstood:
            return []


def _weekdays(when: When) -> frozenset[int]:
    return when.repeat or frozenset(day.weekday() for day in when.days or () if not when.exact)


def _parsed(parser: Callable[[str], T], text: str) -> T | None:
    with suppress(NotUnderstood):
        return parser(text)
    return None
