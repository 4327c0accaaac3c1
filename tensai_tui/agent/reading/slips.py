"""What a word was meant to be: a terminal has no autocorrect, and people type in short."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from tensai_tui.agent.reading.classifier import corrections, is_known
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
            # The classifier has learnt people's misspellings too.
            return next(filter(is_in_a_template, near), near[0])
        if free_words or not word.islower():
            return match[0]
        return next(filter(is_in_a_template, _mistyped(fold(word))), match[0])

    return re.sub(r"\w+", meant, text)


def _mistyped(word: str) -> Iterator[str]:
    """The words of which an unknown `word` has one letter wrong, other than the first."""
    if len(word) < _LONG_ENOUGH or is_known(word):
        return
    for at, letter in enumerate(word[1:], start=1):
        for one, other in pairwise(_NEIGHBOURS):
            if letter in (one, other):
                yield word[:at] + (other if letter == one else one) + word[at + 1 :]
