"""How loud or how bright: "up", "40%", "down by two", "à fond"."""

from typing import NamedTuple

from tensai_tui.i18n import _
from tensai_tui.language.lexicon import grammar, meaning_of
from tensai_tui.language.numbers import in_digits, read_digits
from tensai_tui.language.phrase import refusal, tidy

_PERCENTS = {"max": 100, "half": 50, "min": 1}
_SETTING = (
    r"(?P<word>[a-z ]*?) ?(?:(?P<sign>[-+])?(?P<number>\d{1,4}(?:[.,]\d\d?)?)"
    r"(?P<unit> ?%)?)?"
)


class Setting(NamedTuple):
    #: "up" or "down", by `percent` if there is one; "mute", "unmute" or "auto"; or "" to set it.
    word: str = ""
    percent: int | None = None

    def __str__(self) -> str:
        return f"{self.word} {'' if self.percent is None else self.percent}".strip()


def _prepared(text: str) -> str:
    """The sign comes first, or "pour cent" would become "pour 100"."""
    return in_digits(grammar("<percent>").sub("%", tidy(text)))


def parse_level(text: str) -> Setting:
    """A bare number up to 10 is out of ten, as on a dial. Any other is a percentage."""
    phrase = grammar(r"\b<around_level>\b'?").sub(" ", _prepared(text))
    match = grammar(_SETTING).fullmatch(" ".join(phrase.split()))
    word = match and meaning_of("level", match["word"])
    if match and word and not match["number"]:
        return Setting("", _PERCENTS[word]) if word in _PERCENTS else Setting(word)
    if match and match["number"] and (word in ("up", "down") or not match["word"]):
        number = read_digits(match["number"])
        out_of = 100 if match["unit"] or number > 10 else 1 if 0 < number < 1 else 10
        if number <= 100:
            word = word or {"+": "up", "-": "down"}.get(match["sign"], "")
            return Setting(word, round(number * 100 / out_of))
    raise refusal(_('"{text}" is not a level. Say up, down, max, or 0 to 100%.'), text)


def is_amount(text: str) -> bool:
    """Whether `text` is a number from 0 to 100, with or without "percent"."""
    match = grammar(r"(\d+) ?%?").fullmatch(_prepared(text))
    return bool(match and int(match[1]) <= 100)
