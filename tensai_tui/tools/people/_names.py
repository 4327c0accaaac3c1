"""Kinds of slot for the names of people."""

import re

from tensai_tui.language.lexicon import is_a
from tensai_tui.text import words


def is_proper_name(text: str) -> bool:
    """With no address book at hand, only capitals tell a name from other words."""
    parts = text.split()
    if (
        len(parts) > 3
        or words(text)[-1:] == ["s"]
        or re.search(r"\w{4}\. ", text)  # A sentence ends, where "Dr." and "J." do not.
        or any(is_a("not_a_name", word) for word in words(text))
    ):
        return False
    return all(part[0].isupper() for part in parts) or is_a("relative", " ".join(words(text)))


def is_full_name(text: str) -> bool:
    return len(words(text)) > 1 and is_proper_name(text)


def is_one_name(text: str) -> bool:
    return " " not in text and is_proper_name(text)
