"""Telling an order from its opposite, which a small model often cannot."""

import re
from typing import Literal

from tensai_tui.language.lexicon import grammar, in_all_languages
from tensai_tui.language.phrase import MAX_LENGTH
from tensai_tui.text import fold

SCHEDULED, PLAYING = "<scheduled>", "<playing>"

_POLITE = "(?:(?:<before_order>|,) )*"
_SOMETHING_NEW = (
    r"\b<something_new>\b"
    # "Cancel the timer, 15 minutes" and "delete the alarm and do 8:30" give a new value.
    r"|(?:,|\b<then>(?! <known_thing> )) (?:\w+ ){0,2}(?:\d|<timer_unit>s? )"
)
_TORCH = r"(?:\w+ ){0,2}<torch>(?: <after_torch>)? "


def _tokens(message: str) -> str:
    marked = re.sub(r"[.;!?\n]+(?=\s|$)", ",", fold(message[:MAX_LENGTH]))
    return "".join(f"{token} " for token in re.findall(r"[^\W_]+|[,/]", marked))


@in_all_languages  # A guard must hold even where the language was guessed wrong.
def only_cancels(message: str, things: str) -> bool:
    """Whether `message` calls off one of `things`, or "it", and asks for nothing in its place."""
    said = _tokens(message)
    thing = rf"(?:(?!(?:<new_clause>|,) )\w+ ){{0,6}}?(?:{things})s? "
    it = "<it> (?=(?:<after_it> )*(?:,|$))"
    request = grammar(f"{_POLITE}<cancel> (?:{thing}|{it})").match(said)
    return bool(request and not grammar(_SOMETHING_NEW).search(said[request.end() :]))


@in_all_languages
def torch_state(message: str) -> Literal["on", "off"] | None:
    """The state that `message` orders, if it is that order and nothing more."""
    said, end = _tokens(message), "(?:(?:<after_order>|,) )*"
    if grammar(f"{_POLITE}<turn_on> {_TORCH}{end}").fullmatch(said):
        return "on"
    return "off" if grammar(f"{_POLITE}<cancel> {_TORCH}(?:<off> )?{end}").fullmatch(said) else None
