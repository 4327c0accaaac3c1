"""Small operations on text that every layer needs."""

import re
import unicodedata
from collections.abc import Container, Iterable
from functools import lru_cache

#: In the text of a document, these start a new page, a heading, a table's header, each of its
#: other rows, and a notice of what could not be read.
PAGE_BREAK, HEADING, COLUMNS, ROW, NOTICE = "\f", "\x01", "\x02", "\x03", "\x04"
ALL_MARKS = PAGE_BREAK + HEADING + COLUMNS + ROW + NOTICE

_SPELLED_OUT = str.maketrans({"’": "'", "‘": "'", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l"})
_BEYOND_ASCII = r"[^\x00-\x7f]{1,8}"
# Control characters, direction overrides (they disguise a link) and lone surrogates.
_UNPRINTABLE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def fold(text: str) -> str:
    """`text` without letter case or accents, for comparing."""
    if text.isascii():
        return text.lower()
    text = text.casefold()
    return text if text.isascii() else re.sub(_BEYOND_ASCII, lambda run: _plain(run[0]), text)


@lru_cache(1024)
def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.translate(_SPELLED_OUT))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words(text: str) -> list[str]:
    """The folded words and numbers of `text`."""
    return re.findall(r"[^\W_]+", fold(text))


def printable(text: str) -> str:
    """`text` with nothing that a terminal would obey. Safe on any fragment of a stream."""
    return text if text.isprintable() else re.sub(_UNPRINTABLE, "", text)


def without_terminal_codes(text: str) -> str:
    """A program's output, or a saved log, without its colours and other escape sequences."""
    return re.sub(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*(?:\a|\x1b\\))", "", text)


def without_marks(text: str) -> str:
    """The text of a document, as people read it."""
    return re.sub(f"[{ALL_MARKS}]", "", "\n\n".join(filter(None, text.split(PAGE_BREAK))))


def shorten(text: str, length: int) -> str:
    """`text` on one line of at most `length` characters."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def without_lines(text: str, shown: Container[str]) -> str:
    return "\n".join(line for line in text.splitlines() if line not in shown).strip()


def estimate_tokens(text: str) -> int:
    """A count for when no vocabulary is at hand. Small models spend a token on each digit."""
    digits = sum(map(text.count, "0123456789"))
    extra_bytes = len(text.encode(errors="replace")) - len(text)
    return digits + extra_bytes // 2 + (len(text) - digits + 3) // 4


def nearest(word: str, names: Iterable[str]) -> str | None:
    """The name that `word` is most likely a typo of."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word.lower(), list(names), n=1, cutoff=0.5)), None)


def decoded(data: bytes) -> str | None:
    """A file's text: UTF-8, or UTF-16 with its byte order mark. None if it is neither."""
    import webencodings

    try:
        return str(webencodings.decode(data, "utf-8", errors="strict")[0])
    except UnicodeDecodeError:
        return None
