"""How loud or how bright: "up", "40%", "down by two", "à fond"."""

from typing import NamedTuple

from tensai_tui.i18n import _
from tensai_tui.language.lexicon import grammar, in_one_language, is_a, meaning_of
from tensai_tui.language.numbers import in_digits, plain_digits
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
    #: "up" or "down", if the level may only go that way to reach `percent`.
    way: str = ""

    def __str__(self) -> str:
        return f"{self.word} {'' if self.percent is None else self.percent}".strip()


def _prepared(text: str) -> str:
    """The sign comes first, or "pour cent" would become "pour 100"."""
    phrase = in_digits(grammar("<percent>").sub("%", tidy(text)))
    tenths = grammar(r"(?<![\d.,])(\d\d?)(?: ?/ ?10| <out_of> 10| <level_step>)\b")
    return tenths.sub(lambda match: f"{int(match[1]) * 10}%", phrase)


@in_one_language
def parse_level(text: str) -> Setting:
    """A number is a percentage, unless it is said to be out of ten or a number of steps."""
    phrase = _prepared(text)
    towards = grammar("(<level.up>|<level.down>) <to_level> (.+)").fullmatch(phrase)
    if towards and (percent := parse_level(towards[2]).percent) is not None:
        way = meaning_of("level", towards[1])
        is_all_the_way_down = way == "down" and is_a("level.max", towards[2])
        return Setting("", _PERCENTS["min"] if is_all_the_way_down else percent, way)
    phrase = grammar(r"\b<around_level>\b'?").sub(" ", phrase)
    match = grammar(_SETTING).fullmatch(" ".join(phrase.split()))
    word = match and meaning_of("level", match["word"])
    if match and word and not match["number"]:
        return Setting("", _PERCENTS[word]) if word in _PERCENTS else Setting(word)
    if match and match["number"] and (word in ("up", "down") or not match["word"]):
        number = float(plain_digits(match["number"]))
        out_of = 1 if 0 < number < 1 and not match["unit"] else 100
        if number <= 100:
            word = word or {"+": "up", "-": "down"}.get(match["sign"], "")
            return Setting(word, round(number * 100 / out_of))
    raise refusal(_('"{text}" is not a level. Say up, down, max, or 0 to 100%.'), text)


def is_amount(text: str) -> bool:
    """Whether `text` is a number from 0 to 100, with or without "percent", or one out of ten."""
    match = grammar(r"(\d+) ?%?").fullmatch(_prepared(text))
    return bool(match and int(match[1]) <= 100)
