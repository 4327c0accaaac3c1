"""What a word was meant to be: a terminal has no autocorrect, and people type in short."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import pairwise
from string import ascii_lowercase

from tensai_tui.agent.reading import learnt
from tensai_tui.agent.reading.phrasebook import phrasebooks
from tensai_tui.text import fold

# Letters side by side on a QWERTY or an AZERTY keyboard, then those that sound alike.
_NEIGHBOURS = "qwertyuiop asdfghjkl zxcvbnm aze eiaeoau"
#: A shorter word is one letter away from too many others.
_LONG_ENOUGH = 6


def respelled(text: str, free_words: Collection[str] = ()) -> str:
    """`text` word for word, with short forms in full and slips put right.

    A message that makes sense as it is has `free_words`. Only a plain slip in a long one of those
    is put right, since "shipping" is no slip for "shopping".
    """
    books = phrasebooks().values()

    def is_in_a_template(word: str) -> bool:
        return any(word in book.sets for book in books)

    def meant(match: re.Match[str]) -> str:
        # Elsewhere a capital marks a name, which is left alone.
        word = match[0].lower() if text.isupper() or not match.start() else match[0]
        if full := [book.short_forms[word] for book in books if word in book.short_forms]:
            return full[0]
        is_suspect = not free_words or (fold(word) in free_words and len(word) >= _LONG_ENOUGH)
        if is_suspect and (near := corrections(word)):
            return next(filter(is_in_a_template, near), near[0])
        if free_words or not word.islower():
            return match[0]
        return next(filter(is_in_a_template, _mistyped(fold(word))), match[0])

    return re.sub(r"\w+", meant, text)


@lru_cache(maxsize=1024)
def corrections(word: str) -> list[str]:
    """The known words that an unknown one is a letter away from. Names are left alone."""
    if not re.fullmatch(r"[^\W\d_]{4,16}", word) or not word.islower() or is_known(word):
        return []
    cuts = [(fold(word)[:at], fold(word)[at:]) for at in range(1, len(word))]
    guesses = [head + tail[1:2] + tail[0] + tail[2:] for head, tail in cuts]
    guesses += [head + letter + tail for head, tail in cuts for letter in ascii_lowercase]
    guesses += [head + tail[1:] for head, tail in cuts]
    return list(filter(is_known, guesses))


def is_known(word: str) -> bool:
    try:
        return learnt.is_known(word)
    except learnt.DamagedReader:  # Then no word is taken for a slip.
        return True


def _mistyped(word: str) -> Iterator[str]:
    """The words of which an unknown `word` has one letter wrong, other than the first."""
    if len(word) < _LONG_ENOUGH or is_known(word):
        return
    for at, letter in enumerate(word[1:], start=1):
        for one, other in pairwise(_NEIGHBOURS):
            if letter in (one, other):
                yield word[:at] + (other if letter == one else one) + word[at + 1 :]
