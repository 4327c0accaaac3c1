"""The patterns of `locales/*/jobs.py`, one language at a time. None is compiled before its use."""

import re
from functools import cache
from importlib import import_module
from types import ModuleType

from tensai_tui.text import fold


def words_of(code: str) -> ModuleType:
    return import_module(f"tensai_tui.locales.{code}.jobs")


def ways(entry: str) -> list[str]:
    return [line.strip() for line in entry.splitlines()]


@cache
def pattern(code: str, source: str) -> re.Pattern[str]:
    return re.compile(_expanded(code, source), re.DOTALL)


def _expanded(code: str, source: str) -> str:
    either = "|".join(ways(source))
    return re.sub(
        r"(?<!\?P)<(\w+)>", lambda s: f"(?:{_expanded(code, _entry(code, s[1]))})", either
    )


def _entry(code: str, name: str) -> str:
    own = words_of(code)
    match name:
        case "language" | "target":
            return fold("|".join(own.LANGUAGES.values()))
        case "style":
            return "|".join(own.STYLES.values())
        case "how":
            return "(?P<how><manner>)"
        case "text":
            return "(?P<text>.+?)"
    return str(own.WORDS[name])


def has(code: str, source: str, said: str) -> bool:
    """Whether the folded `said` holds `source` as whole words."""
    return bool(pattern(code, rf"\b(?:{source})\b").search(said))


def aligned(text: str) -> str:
    """`text` folded, with each character still in its place."""
    return "".join(fold(each)[:1] or each for each in text).replace("\n", " ")


def topic_of(code: str, said: str) -> str:
    """The first topic of tensai's own help that folded words name."""
    return next(
        (name for name, entry in words_of(code).TOPICS.items() if has(code, entry, said)), ""
    )
