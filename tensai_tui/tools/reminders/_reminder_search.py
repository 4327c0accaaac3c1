"""Which reminders someone means, by their words or by their time."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from tensai_tui.i18n import _
from tensai_tui.language.items import naming_letters
from tensai_tui.language.lexicon import grammar, is_a
from tensai_tui.language.moments import When, parse_when
from tensai_tui.language.phrase import NotUnderstood, tidy
from tensai_tui.reminders import timing
from tensai_tui.store import Reminder
from tensai_tui.text import fold, words
from tensai_tui.tools import Question
from tensai_tui.tools.recall import key_words

_CHOICES = 8
_LIKENESS = 0.75


def find_reminders(
    stored: Sequence[Reminder], text: str, now: datetime
) -> tuple[list[Reminder], bool]:
    """Those that `text` names, and whether it asks for all of them. Any doubt is a question."""
    reminders = timing.in_order(stored, now)
    if chosen := [each for each in reminders if words(timing.line(each, now)) == words(text)]:
        return chosen[:1], False
    phrase = tidy(text, 2 * len(text)).removesuffix("'s")
    found = [each for each in reminders if words(each.text) == words(text)]
    if not found and is_a("every_reminder", phrase):
        return reminders, True
    if sweep := not found and grammar("<every_reminder> (.+)").fullmatch(phrase):
        phrase = sweep[1].removesuffix("'s")
    if both := not found and grammar(r"<both>\b(.*)").fullmatch(phrase):
        phrase = both[1]
    found = found or _described(reminders, phrase, now)
    if both and len(found) == 2:
        return found, False
    if not found and (several := _each_named(reminders, phrase, now)):
        return several, False
    if len(found) == 1 or (found and sweep):
        return found, bool(sweep)
    question = _("Which reminder?")
    if not found:
        found = [each for each in reminders if _is_near(each.text, phrase)] or reminders
        question = _("No reminder says just that. Which one do you mean?")
    raise Question(question, "text", [timing.line(each, now) for each in found[:_CHOICES]])


def _each_named(reminders: list[Reminder], phrase: str, now: datetime) -> list[Reminder]:
    """ "The vet and the rent", where each of them names just one."""
    parts = grammar(r",? <and> |, ").split(phrase)
    found = [_described(reminders, part, now) if _wanted(part) else [] for part in parts]
    return [*dict.fromkeys(each[0] for each in found)] if {*map(len, found)} == {1} else []


def names_any(phrase: str) -> bool:
    """Whether it has more than words like "it" and "that"."""
    return bool(key_words(phrase)) or is_a("every_reminder", fold(phrase))


def _wanted(phrase: str) -> list[str]:
    said = [fold(word) for word in key_words(phrase) if not is_a("around_reminder", fold(word))]
    return [*said, *naming_letters(phrase)]


def _described(reminders: list[Reminder], phrase: str, now: datetime) -> list[Reminder]:
    """By all of the words, or else by some words and then a time."""
    said = phrase.split()
    for cut in range(len(said), max(len(said) - 9, -1), -1):
        with suppress(NotUnderstood):
            when = parse_when(" ".join(said[cut:]), now) if said[cut:] else When()
            wanted = {word.removesuffix("s") for word in _wanted(" ".join(said[:cut]))}
            if found := [
                each
                for each in reminders
                if wanted <= {word.removesuffix("s") for word in words(each.text)}
                and _falls(each, when, now)
            ]:
                return found
    return []


def _falls(reminder: Reminder, when: When, now: datetime) -> bool:
    at, clock = timing.due_at(reminder, now), when.clock
    if clock and f"{at:%H:%M}" not in (str(clock), clock.open and str(clock.other_half())):
        return False
    if when.part and not clock and (when.part == "morning") != (at.hour < 12):
        return False
    if when.repeat:
        return bool(reminder.repeat) and at.weekday() in when.repeat
    # A day names no reminder that repeats, whose other days would go too.
    return not when.days or (when.days[0] <= at.date() <= when.days[1] and not reminder.repeat)


def _is_near(text: str, phrase: str) -> bool:
    from difflib import get_close_matches

    return any(get_close_matches(word, words(text), 1, _LIKENESS) for word in _wanted(phrase))
