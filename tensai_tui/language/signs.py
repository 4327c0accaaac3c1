"""A small index of each language's words, so that one that is not in use is never loaded."""

import marshal
import os
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from tensai_tui import paths
from tensai_tui.i18n import LANGUAGES, LOCALES
from tensai_tui.text import fold

_STEM = 4


class Signs(NamedTuple):
    telltale: frozenset[str]
    letters: str
    endings: str
    #: The sets below, still marshalled: most messages need none.
    large: tuple[bytes, ...]
    #: Words without which no message asks how to do something.
    asking: frozenset[str]
    #: The patterns of each job on a text, and of its styles, as one text to look words up in.
    jobs: dict[str, str]

    @property
    def vocabulary(self) -> frozenset[str]:
        """Roughly, the words of its lexicon's entries, without the tables."""
        return _loaded(self.large[0])

    @property
    def whole_words(self) -> frozenset[str]:
        """Those that stand there whole."""
        return _loaded(self.large[1])

    @property
    def stems(self) -> frozenset[str]:
        """How every word of its lexicon starts."""
        return _loaded(self.large[2])


@cache
def _loaded(words: bytes) -> frozenset[str]:
    return frozenset(marshal.loads(words))


@cache
def signs() -> dict[str, Signs]:
    """By language."""
    # A glob takes three times as long.
    own = (file.path for code in LANGUAGES for file in os.scandir(LOCALES / code))
    sources = [Path(__file__), *(Path(file) for file in sorted(own) if file.endswith(".py"))]
    kept = paths.derived("signs", sources, lambda _all: marshal.dumps([*map(_read, LANGUAGES)]))
    return {code: Signs(*each) for code, each in zip(LANGUAGES, marshal.loads(kept), strict=True)}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(text))


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in _words(text)}


def _spelled(patterns: list[str]) -> str:
    """Some of the words that patterns match: "ans?" gives "ans" and "an"."""
    text = re.sub(r"\\\w|<[\w.]+>", " ", "\n".join(patterns))
    short = re.sub(r"\w\?|\(\?:\w+\)\?|\[\w+\]\?", "", text)
    choices = (re.sub(rf"\[\w{{{at}}}(\w)\w*\]", r"\1", text) for at in range(2))
    joined = re.sub(r"\(\?:|\)\??", "", text)
    return " ".join([text, short, joined, *choices])


def _read(code: str) -> tuple[object, ...]:
    own = import_module(f"tensai_tui.locales.{code}.lexicon").LEXICON
    jobs = import_module(f"tensai_tui.locales.{code}.jobs")
    entries = [*own.words.values()]
    tables = [entry for table in own.tables.values() for entry in table.values()]
    orders = {name: jobs.WORDS[name] for name in ("translate", "shorten", "proofread", "rewrite")}
    orders["rewrite"] += " ".join(["", *jobs.STYLES.values()])
    large = (
        _words(" ".join(entries)),
        re.findall(r"(?<![^|\s])\w+(?![^|\s])", " ".join(entries)),
        _stems(_spelled(entries + tables)),
    )
    return (
        frozenset(_words(own.words["telltale"])),
        own.letters,
        own.endings,
        tuple(marshal.dumps(frozenset(words)) for words in large),
        frozenset(_words(jobs.WORDS["asking"])),
        orders,
    )


def may_be_in(code: str, text: str, rather_than: str) -> bool:
    """Whether a value that one language refused is worth trying in another.

    It is not if the first knows more of it, or has each word as a common one: "once" is not 11.
    """
    other, first, said = signs()[code], signs()[rather_than], _stems(text)
    is_common = first.whole_words.issuperset(fold(text).split())
    return not is_common and len(said & other.stems) >= len(said & first.stems)
