"""Lengths of time."""

import re

from tensai_tui.i18n import _, ngettext
from tensai_tui.language.lexicon import grammar, in_one_language, in_same_words, meanings
from tensai_tui.language.numbers import DIGITS, in_digits, plain_digits
from tensai_tui.language.phrase import MAX_LENGTH, NotUnderstood, ambiguous, refusal, tidy

MINUTE, HOUR, DAY = 60, 3600, 86400

# Fractions become ½, ¼ or ¾; with a plus sign they add to the amount before them.
_FRACTIONS = (
    (r"\b(?:3[ -]<quarter>s?\b|3/4)", "¾"),
    (r"\b(?:(?:(?:<a_number>|1)[ -])?<quarter>\b|1/4)", "¼"),
    (r"\b(?:(?:(?:<a_number>|1)[ -])?<half>\b|1/2)", "½"),
    (r"(?<=[¼½¾])[ -](?:<of> )?<of_unit>?", " "),
    (r"[ -]<and>[ -](?=[¼½¾])|(?<=\d) (?=[¼½¾])|(?<=[a-z]) (?=[¼½¾] ?$)", " +"),
)
_SHARES = {"¼": 0.25, "½": 0.5, "¾": 0.75, None: 0}
_TERM = (
    rf"(?P<amount>{DIGITS})?[ -]?(?:\+?(?P<share>[¼½¾]) ?)?(?P<unit>[a-z]+)"
    r"(?: \+(?P<extra>[¼½¾])(?! ?[a-z]))?\.?,? ?(?:<and> )?"
)
_NOT_IN_LABEL = r"\d|(?<![\w'])(?:<not_a_label>|<seconds>|<period>s?)(?![\w'])"


@in_one_language
def parse_duration(text: str) -> int:
    """The seconds in "10 minutes", "1h30", "un quart d'heure", "PT10M" or "00:10:00"."""
    phrase = in_digits(in_same_words(tidy(text)))
    phrase = grammar(" <after_duration>$").sub("", grammar("^<before_duration>+").sub("", phrase))
    if match := re.fullmatch(r"(\d+):([0-5]\d):([0-5]\d)", phrase):
        phrase = "{}h{}m{}s".format(*match.groups())
    elif match := re.fullmatch(r"(\d+):([0-5]\d)(?: ?([hm][a-z]*))?", phrase):
        phrase = _two_fields(text, int(match[1]), int(match[2]), meanings("seconds").get(match[3]))
    elif re.fullmatch(r"p(?:[\d.,]+[wd])*(?:t(?:[\d.,]+[hms])+)?", phrase):
        phrase = phrase[1:].replace("t", "")
    elif re.fullmatch(DIGITS, phrase):
        units = _("{count} seconds"), _("{count} minutes"), _("{count} hours")
        raise ambiguous(text, *(unit.format(count=phrase) for unit in units))
    seconds = _sum_of_terms(phrase)
    if seconds is None:
        raise refusal(_('"{text}" is not a duration. Say it like "10 minutes" or "1h30".'), text)
    if not 1 <= seconds <= 3660 * DAY:
        raise refusal(_('"{text}" is out of range: from 1 second to 10 years.'), text)
    return round(seconds)


def split_label(text: str) -> tuple[str, str]:
    """The duration and the words beside it, in "10 minutes tea" or "pasta 9 min"."""
    said = text.split() if len(text) <= MAX_LENGTH else []
    for size in range(len(said), 0, -1):
        for length, rest in ((said[:size], said[size:]), (said[-size:], said[:-size])):
            label = " ".join(rest).strip(",:- ")
            is_label = not grammar(_NOT_IN_LABEL).search(in_digits(tidy(label)))
            if is_label and _is_duration(" ".join(length)):
                return " ".join(length), label
    return text, ""


def _is_duration(text: str) -> bool:
    try:
        return bool(parse_duration(text))
    except NotUnderstood:
        return False


def _two_fields(text: str, first: int, second: int, unit: int | None) -> str:
    hours, minutes = f"{first} h {second} min", f"{first} min {second} s"
    if unit not in (HOUR, MINUTE):
        raise ambiguous(text, hours, minutes)
    return hours if unit == HOUR else minutes


def _sum_of_terms(phrase: str) -> float | None:
    """Amounts with their units, from the largest unit down. None if `phrase` is anything else."""
    for pattern, replacement in _FRACTIONS:
        phrase = grammar(pattern).sub(replacement, phrase)
    phrase = grammar(r"\b<a_unit> (?=[a-z])|^(?=<bare_unit> \+)").sub("1 ", phrase)
    total, last = 0.0, 0
    while phrase:
        if last in (HOUR, MINUTE) and re.fullmatch(r"[0-5]?\d", phrase):  # 1h30, 2 minutes 15
            return total + int(phrase) * last // 60
        term = grammar(_TERM).match(phrase)
        if not term or not (term["amount"] or term["share"]):
            return None
        unit = meanings("seconds").get(term["unit"], 0)
        if not unit or 0 < last <= unit:
            return None
        amount = float(plain_digits(term["amount"] or "0"))
        total += (amount + _SHARES[term["share"]] + _SHARES[term["extra"]]) * unit
        phrase, last = phrase[term.end() :], unit
    return total if last else None


def format_duration(seconds: int) -> str:
    """Like "1 hour 30 minutes"."""
    days, hours = seconds // DAY, seconds % DAY // HOUR
    minutes, rest = seconds % HOUR // MINUTE, seconds % MINUTE
    parts = (
        (days, ngettext("{count} day", "{count} days", days)),
        (hours, ngettext("{count} hour", "{count} hours", hours)),
        (minutes, ngettext("{count} minute", "{count} minutes", minutes)),
        (rest, ngettext("{count} second", "{count} seconds", rest)),
    )
    shown = [part for part in parts if part[0]] or parts[-1:]
    return " ".join(name.format(count=count) for count, name in shown)
