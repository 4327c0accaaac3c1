"""Calibration and thresholds from rows held out of training, and figures from dev rows."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from tensai_tui.agent.reading.learnt.decoding import Calibration, Scheme, decode, log_odds
from tensai_tui.agent.reading.learnt.results import QUALIFIER, Tagged
from tensai_tui.agent.reading.learnt.tokeniser import Word
from training.public import Request
from training.rows import NO_TOOL, Clause

#: Against the publishers' marks. Where a sure reading differs, they are wrong about half the time.
_RIGHT_WHEN_SURE, _STRAY_ACTIONS, _STRAY_OFFERS = 0.98, 0.005, 0.035
#: Just below this, one action in twenty has a wrong value, which the marks often do not show.
_LEAST_SURE = 0.95
_MOST_AN_INTENT = 80


class Outcome(NamedTuple):
    request: Request
    #: The surest clause that would call a tool. Its offsets count words.
    call: Tagged | None

    @property
    def certainty(self) -> float:
        return self.call.certainty if self.call else 0.0

    @property
    def has_tool(self) -> bool:
        return bool(self.call) and self.call.labels[0][0] in self.request.clause.acceptable

    @property
    def is_right(self) -> bool:
        """In tool, and in values where the row has them marked."""
        wanted = self.request.clause
        if not (self.has_tool and wanted.is_marked and len(wanted.labels) == 1):
            return self.has_tool
        choices = {argument: value for argument, (value, _chance) in self.call.choices.items()}
        same_words = _values(wanted, self.call.marks) == _values(wanted, wanted.spans)
        return same_words and wanted.choices.items() <= choices.items()

    @property
    def wants_none(self) -> bool:
        return NO_TOOL.issuperset(self.request.clause.acceptable)

    def acts(self, sure: float) -> bool:
        if self.certainty < sure or self.call.act != "asks":
            return False
        return all(mark.name != QUALIFIER for mark in self.call.marks)


def _values(clause: Clause, spans: Iterable[tuple]) -> set[tuple[str, str]]:
    """The sets disagree on whether short words such as "at" or "the" belong to a value."""
    return {
        (name, word)
        for name, start, end, *_chance in spans
        for word in clause.words[start:end]
        if len(word) > 3 or word.isdigit()
    }


def outcomes(
    requests: list[Request], scores: list[np.ndarray], scheme: Scheme, calibration: Calibration
) -> list[Outcome]:
    found = []
    for request, own in zip(requests, scores, strict=True):
        words = [Word(key, at, at + 1) for at, key in enumerate(request.clause.words)]
        calls = [
            clause
            for clause in decode(words, own, scheme, calibration)[0]
            if clause.labels[0][0] not in NO_TOOL and clause.act in ("asks", "tells")
        ]
        found.append(Outcome(request, max(calls, key=lambda c: c.certainty, default=None)))
    return found


def balanced(requests: Iterable[Request]) -> list[Request]:
    """So that the largest intents do not set the thresholds alone."""
    seen, kept = Counter[tuple[str, str]](), []
    for request in requests:
        seen[request.source, request.intent] += 1
        is_varied = request.intent in ("", "talk")
        if is_varied or seen[request.source, request.intent] <= _MOST_AN_INTENT:
            kept.append(request)
    return kept


def calibrate(held_out: list[Outcome]) -> Calibration:
    """A logistic regression of being right on what the uncalibrated network says."""
    calls = [each for each in held_out if each.call]
    inputs = np.array([(log_odds(c.certainty), log_odds(c.call.labels[0][1]), 1) for c in calls])
    right, line = np.array([each.is_right for each in calls], float), np.zeros(3)
    for _step in range(25):
        fitted = 1 / (1 + np.exp(-inputs @ line))
        curvature = inputs.T * (fitted * (1 - fitted)) @ inputs + 1e-3 * np.eye(3)
        line += np.linalg.solve(curvature, inputs.T @ (right - fitted))
    return Calibration(*line.round(4).tolist())


def thresholds(held_out: list[Outcome]) -> dict[str, float]:
    """The lowest that keep to the limits above."""
    none = [each for each in held_out if each.wants_none]

    def is_safe(sure: float) -> bool:
        right = [each.is_right for each in held_out if each.acts(sure)]
        strays = sum(each.acts(sure) for each in none)
        return sum(right) >= _RIGHT_WHEN_SURE * len(right) and strays <= _STRAY_ACTIONS * len(none)

    def is_quiet(fairly: float) -> bool:
        return sum(each.certainty >= fairly for each in none) <= _STRAY_OFFERS * len(none)

    sure = next(filter(is_safe, (n / 200 for n in range(round(_LEAST_SURE * 200), 201))))
    fairly = next(filter(is_quiet, (n / 100 for n in range(50, 101))))
    return {"sure": sure, "fairly_sure": min(fairly, sure)}


def figures(found: list[Outcome], sure: float, fairly_sure: float) -> dict[str, dict[str, int]]:
    """Counts of rows, by source."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for each in found:
        wants_tool, acts = each.request.clause.wants_tool, each.acts(sure)
        is_found = each.certainty >= fairly_sure
        counts[each.request.source].update(
            {
                "want_a_tool": int(wants_tool),
                "right_tool": int(wants_tool and is_found and each.has_tool),
                "actions": int(acts),
                "actions_right": int(acts and each.is_right),
                "want_none": int(each.wants_none),
                "stray_actions": int(each.wants_none and acts),
                "stray_offers": int(each.wants_none and is_found and not acts),
            }
        )
    return {source: dict(own) for source, own in sorted(counts.items())}
