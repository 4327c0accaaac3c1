"""What every parser starts from, and how it fails."""

import re

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.text import fold, printable, shorten

MAX_LENGTH = 300

_TYPOGRAPHY = str.maketrans({"–": "-", "—": "-", "−": "-", "‑": "-", "⁄": "/", "\ufeff": None})


class NotUnderstood(TensaiError):
    """A phrase is unknown, impossible or ambiguous. The message names the choices."""

    code = "not_understood"
    #: Its form is right, so only the tool, which knows the date and can ask, may judge it.
    is_of_its_kind = False
    #: No reason is known, so it may well be in another language.
    is_foreign = False


class Ambiguous(NotUnderstood):
    is_of_its_kind = True

    def __init__(self, message: str, text: str, choices: tuple[str, ...]) -> None:
        super().__init__(message)
        self.text = text
        self.choices = [choice.strip('"') for choice in choices]


def tidy(text: str, limit: int = MAX_LENGTH) -> str:
    """`text` folded, on one line, without the quotes or the full stop around it."""
    if len(text) > limit:
        raise NotUnderstood(_("That is too long: at most {limit} characters.").format(limit=limit))
    # Folding alone would turn 1½ into 11/2.
    folded = fold(re.sub("(?=[¼-¾⅐-⅞])", " ", text)).translate(_TYPOGRAPHY)
    return " ".join(folded.split()).lstrip('"«“¿¡ ').rstrip('"»”.?, ')


def refusal(message: str, text: str, **details: object) -> NotUnderstood:
    """The error `message`, which quotes `{text}`."""
    return NotUnderstood(message.format(text=shorten(printable(text), 60), **details))


def ambiguous(text: str, *choices: str) -> NotUnderstood:
    listed = _("{first} or {last}").format(first=", ".join(choices[:-1]), last=choices[-1])
    problem = refusal(_('"{text}" is ambiguous: {choices}? Say which.'), text, choices=listed)
    return Ambiguous(problem.message, text, choices)
