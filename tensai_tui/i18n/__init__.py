"""English and French. Messages are written in English; `fr/*.po` holds one catalogue an area."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "fr")

_chosen: str | Callable[[], str] = "en"
_spoken = ContextVar("spoken", default="")


def use(language: str | Callable[[], str]) -> None:
    """A function is called when the first message needs it: asking Android takes a process."""
    global _chosen
    _chosen = language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """For this task alone, the language of a message in place of the interface's."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def language() -> str:
    global _chosen
    if spoken := _spoken.get():
        return spoken
    if callable(_chosen):
        _chosen = _chosen()
    return _chosen if _chosen in LANGUAGES else "en"


@cache
def _catalogue(language: str) -> dict[str, list[str]]:
    """Each English message with its translation, then its plural if it has one."""
    if language == "en":
        return {}
    import polib

    return {
        entry.msgid: list(entry.msgstr_plural.values()) or [entry.msgstr]
        for file in sorted((Path(__file__).parent / language).glob("*.po"))
        for entry in polib.pofile(str(file), encoding="utf-8")
    }


def _(message: str) -> str:
    return _catalogue(language()).get(message, [message])[0]


def ngettext(singular: str, plural: str, count: float) -> str:
    forms = _catalogue(language()).get(singular, [singular, plural])
    is_plural = count >= 2 if language() == "fr" else count != 1
    return forms[-1] if is_plural else forms[0]


def N_(message: str) -> str:
    """Mark a message that is translated later, where it is shown."""
    return message
