"""What kind of thing a message says, as far as a few set words tell."""

import re

from tensai_tui.agent.reading.creative import asks_for_creative_writing
from tensai_tui.language.currencies import count_named
from tensai_tui.language.lexicon import grammar, listed
from tensai_tui.text import fold, words

# A request is made at the start of a message; the rest may be a pasted page.
_START, _PROBLEM_CHARACTERS = 300, 2000
_SIGNS = {
    "text": "<wants_text>",
    "draft": "<wants_draft>",
    "advice": "<wants_advice>",
    "opinion": "<wants_opinion>",
    # About what tensai did: "did you send it?"
    "asks_back": "<asks_back>",
    "refers_back": "<refers_back>",
    # What the web knows and a model cannot.
    "fresh": "<fresh>",
    "about_me": "^<about_me>",
    "why_me": "<why> .*<about_me>",
    "question": "^<question_start>",
}
_EXCHANGE = (
    r"<currency_name>[\d., ]* <into_money> ?(?:\S+ )?<currency_name>"
    r"|<how_many> (?:\S+ ){0,2}<currency_name> .*<currency_name>"
)


def says(pattern: str, text: str) -> bool:
    """Whether the start of `text` has one of the lexicon's `pattern`."""
    return bool(grammar(rf"\b(?:{pattern})\b").search(fold(text[:_START]).lstrip()))


def cues_of(text: str) -> tuple[str, ...]:
    start = fold(text[:_START])
    found = {name: says(pattern, text) for name, pattern in _SIGNS.items()}
    found |= {
        "creative": asks_for_creative_writing(text),
        "problem": _is_problem(fold(text[:_PROBLEM_CHARACTERS])),
        "rate": count_named(start) > 1 and bool(grammar(_EXCHANGE).search(start)),
        # A fact about the user, with no figure to work it out from.
        "personal": says("<asks_mine>", text) and not (found["opinion"] or says(r"\d+\w*", text)),
        # It orders nothing, whatever it is about: "my phone is slow", "tea or coffee?".
        "remark": found["about_me"]
        or (len(words(start)) < (4 if "?" in start else 2) and not found["question"]),
        "question": found["question"] or "?" in start,
    }
    return tuple(name for name, holds in found.items() if holds)


def _is_problem(text: str) -> bool:
    """One that takes several steps (R7)."""
    spelled = set(listed("quantity"))
    numbers = len(re.findall(r"\d+(?:[.,:]\d+)*", text)) + sum(w in spelled for w in words(text))
    is_long = len(text.split()) >= 25 and numbers >= 2
    return is_long or bool(grammar("<step_by_step>").search(text))
