"""English and French. Messages are written in English; `fr/*.po` holds one catalogue an area."""

from functools import cache
from pathlib import Path

LANGUAGES = ("en", "fr")

_language = "en"


def use(language: str) -> None:
    global _language
    _language = language if language in LANGUAGES else "en"


def language() -> str:
    return _language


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
    return _catalogue(_language).get(message, [message])[0]


def ngettext(singular: str, plural: str, count: float) -> str:
    forms = _catalogue(_language).get(singular, [singular, plural])
    is_plural = count >= 2 if _language == "fr" else count != 1
    return forms[-1] if is_plural else forms[0]


def N_(message: str) -> str:
    """Mark a message that is translated later, where it is shown."""
    return message
