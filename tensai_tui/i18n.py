"""Messages are written in English. Each other language has a `messages.po` in `locales/`."""

import gettext
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from io import BytesIO
from pathlib import Path

from tensai_tui import paths

LOCALES = Path(__file__).with_name("locales")
#: The language of the messages in the code, and of the phrases that code composes.
SOURCE = "en"
LANGUAGES = (
    SOURCE,
    *sorted({file.parent.name for file in LOCALES.glob("*/lexicon.py")} - {SOURCE}),
)

_chosen: str | Callable[[], str] = SOURCE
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
    return _chosen if _chosen in LANGUAGES else SOURCE


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    source = LOCALES / language / "messages.po"
    if not source.exists():
        return gettext.NullTranslations()
    return gettext.GNUTranslations(BytesIO(paths.derived(f"messages-{language}", [source], _mo)))


def _mo(sources: Sequence[Path]) -> bytes:
    import polib

    return polib.pofile(str(sources[0]), encoding="utf-8").to_binary()


def _(message: str) -> str:
    return message and _catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language()).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message that is translated later, where it is shown."""
    return message
