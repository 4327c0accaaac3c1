"""Guessing that a reply which repeats some tokens of its chat goes on as the chat does."""

from collections import defaultdict
from collections.abc import Sequence

# How often the next token follows a match of 1, 2... tokens, until the reply itself tells.
_USUAL_CHANCES = (0.1, 0.3, 0.6, 0.75, 0.85)
# The weight of those chances, and what is left of an outcome's weight after the next one.
_USUAL_WEIGHT, _MEMORY = 3.0, 0.95
# The time of a pass, by the length of its guess. With the chosen token, each guess fills whole
# groups of the four tokens that weights are packed for. Measured on x86, which also takes 16.
_COSTS = {0: 1.0, 3: 1.9, 7: 3.6, 15: 5.4}
# After a changed word, a quotation resumes within this many tokens.
_NEAR = 12
_QUOTATION = 3
# More quoted tokens than an echo of the question has. From then on, one token resumes a quotation.
_MUCH_QUOTED = 8
_END = -1


class Quotations:
    def __init__(self, source: Sequence[int]) -> None:
        """`source` is the prompt, less what all chats share. A picture's tokens are negative."""
        self._text: list[int] = []
        #: For each token, the places in the text that follow it.
        self._places: defaultdict[int, list[int]] = defaultdict(list)
        for token in [*source, _END]:
            self._add(token)
        self._start = len(self._text)
        #: For each place, how many of the reply's last tokens come before it too.
        self._matches: dict[int, int] = {}
        #: The best of those places, the index of its chance, and where a quotation last got to.
        self._place, self._grade, self._reached = 0, 0, 0
        self._quoted = 0
        self._hits = [0.0] * len(_USUAL_CHANCES)
        self._tries = [0.0] * len(_USUAL_CHANCES)

    def guess(self, written: Sequence[int]) -> list[int]:
        """As many tokens as should give the most for their time, which is often none."""
        for token in written[len(self._text) - self._start :]:
            self._follow(token)
        # Any prose repeats a word or two, and a wrong guess costs most of a pass.
        if not self._matches or self._strength(self._place) < _QUOTATION:
            return []
        guess: list[int] = []
        chance, expected = 1.0, [1.0]
        for ahead, token in enumerate(self._text[self._place : self._place + max(_COSTS)]):
            if token < 0:
                break
            guess.append(token)
            chance *= self._chance(self._grade + ahead)
            expected.append(expected[-1] + chance)
        return guess[: max(_COSTS, key=lambda size: expected[min(size, len(guess))] / _COSTS[size])]

    def _chance(self, grade: int) -> float:
        grade = min(grade, len(_USUAL_CHANCES) - 1)
        hits = self._hits[grade] + _USUAL_WEIGHT * _USUAL_CHANCES[grade]
        return hits / (self._tries[grade] + _USUAL_WEIGHT)

    def _follow(self, token: int) -> None:
        """It learns from what it would have guessed too, so a try costs no pass."""
        if self._matches:
            grade, is_hit = self._grade, self._text[self._place] == token
            self._hits[grade] = _MEMORY * self._hits[grade] + is_hit
            self._tries[grade] = _MEMORY * self._tries[grade] + 1
        self._matches = {at: self._matches.get(at - 1, 0) + 1 for at in self._places[token]}
        self._add(token)
        if self._matches:
            self._place = max(self._matches, key=self._rank)
            self._grade = min(self._strength(self._place), len(_USUAL_CHANCES)) - 1
            if self._matches[self._place] >= _QUOTATION:
                self._reached, self._quoted = self._place, self._quoted + 1

    def _rank(self, place: int) -> tuple[int, int]:
        """Among equals, the first where a quotation may resume, or else the latest."""
        return self._strength(place), -place if self._is_near(place) else place

    def _strength(self, place: int) -> int:
        return self._matches[place] + self._is_near(place) * (1 + (self._quoted > _MUCH_QUOTED))

    def _is_near(self, place: int) -> bool:
        return 0 < self._reached < place <= self._reached + _NEAR

    def _add(self, token: int) -> None:
        self._text.append(token)
        self._places[token].append(len(self._text))
