"""Kinds of slot for the names of people."""

import re

from tensai_tui.language.lexicon import grammar, is_a
from tensai_tui.text import words

#: As dictation writes an e-mail address.
_SPOKEN_ADDRESS = r"(?i:\w+(?: <dot> \w+)* <at_sign> \w+(?: <dot> \w+)+)"


def is_spoken_address(text: str) -> bool:
    return bool(grammar(_SPOKEN_ADDRESS).fullmatch(text))


def as_address(text: str) -> str:
    """ "jo at example dot com" as it is written. Any other text stays as it is."""
    if not is_spoken_address(text):
        return text
    return grammar("(?i) <at_sign> ").sub("@", grammar("(?i) <dot> ").sub(".", text))


def is_proper_name(text: str) -> bool:
    """With no address book at hand, only capitals tell a name from other words."""
    parts = text.split()
    if (
        len(parts) > 3
        or words(text)[-1:] == ["s"]
        or re.search(r",|\w{4}\. ", text)  # A sentence ends, where "Dr." and "J." do not.
        or any(is_a("not_a_name", word) for word in words(text))
    ):
        return False
    return all(part[0].isupper() for part in parts) or is_a("relative", " ".join(words(text)))


def is_full_name(text: str) -> bool:
    return len(words(text)) > 1 and is_proper_name(text)


def is_one_name(text: str) -> bool:
    return " " not in text and is_proper_name(text)
