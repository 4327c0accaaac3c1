"""The messaging app that some words name."""

import re

from tensai_tui.language.lexicon import expand, grammar, in_all_languages, meaning_of
from tensai_tui.text import words

SMS = "sms"
_MOST_WORDS = 4


@in_all_languages
def app_called(text: str) -> str:
    """ "WhatsApp" for "on whats app". Empty for a name that the lexicons lack."""
    name = grammar("^<via_app> ").sub("", " ".join(words(text)))
    bare = grammar("^(?:<around_messenger> )+|(?: <around_messenger>)+$").sub("", name)
    return meaning_of("messenger", name) or meaning_of("messenger", bare) or ""


def _announced(parts: list[str]) -> str:
    match = grammar("<via_app> (<messenger>)").fullmatch(" ".join(words(" ".join(parts))))
    return app_called(match[1]) if match and all(map(words, parts)) else ""


def app_before(text: str) -> tuple[str, str]:
    """The app and the rest of "on Skype hi"."""
    parts = text.split(" ")
    for count in range(min(len(parts), _MOST_WORDS), 1, -1):
        if app := _announced(parts[:count]):
            return app, " ".join(parts[count:]).lstrip(",:; ")
    return "", text


def app_after(text: str) -> tuple[str, str]:
    """The app and the rest of "Jo on Skype"."""
    parts = text.split(" ")
    for count in range(min(len(parts) - 1, _MOST_WORDS), 1, -1):
        if app := _announced(parts[-count:]):
            return app, " ".join(parts[:-count]).rstrip(", ")
    return "", text


def app_asked_for(request: str, to: str, *, anywhere: bool) -> str:
    """The app that `request` names beside the person `to`, or else `anywhere` as a means."""
    said, name = " ".join(words(request)), " ".join(words(to))
    places = [f"{name} (?:back )?<via_app> (<messenger>)", f"(<messenger>) {name}"]
    places += [rf"(<messenger>) <after_app_name>(?: \w+){{0,2}} {name}"]
    if anywhere:
        places += ["<via_app> (<messenger>)", "(<messenger>) <after_app_name>"]
    found = (each for place in places for each in re.findall(expand(rf"\b{place}\b"), said))
    return next((app for app in map(app_called, found) if app != SMS), "")
