"""A day, a time and a repeat said together, in any order."""

import re
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import NamedTuple

from tensai_tui.i18n import _
from tensai_tui.language.dates import WEEKDAY, prepare, read_days
from tensai_tui.language.day_runs import Days
from tensai_tui.language.display import format_moment
from tensai_tui.language.durations import parse_duration
from tensai_tui.language.lexicon import grammar, in_one_language, is_a
from tensai_tui.language.phrase import NotUnderstood, ambiguous, refusal, tidy
from tensai_tui.language.repeats import read_repeat
from tensai_tui.language.times import Clock, read_clock, split_part_of_day
from tensai_tui.language.zones import is_skipped

_NIGHT_ENDS = 6
_NO_HOUR = r"\b\d{4}$|\b<the_day> \d+$|^\d+ <period>"


class When(NamedTuple):
    """What was said, and no more: each tool fills the gaps in its own way."""

    clock: Clock | None = None
    days: Days | None = None
    #: Weekdays; Monday is 0.
    repeat: frozenset[int] = frozenset()
    #: "morning", "afternoon", "evening", "night" or "".
    part: str = ""
    #: The day was a bare weekday, so it moves on a week once its time has passed.
    weekly: bool = False
    #: Set by "in 2 hours", which stays exact in an hour that the clocks show twice.
    exact: datetime | None = None


def on_day(day: date, clock: Clock, zone: tzinfo | None) -> datetime:
    """That time of that day, which the clocks must not jump over."""
    moment = datetime.combine(day + timedelta(clock.next_day), clock.time, zone)
    if is_skipped(moment):
        problem = _("{moment} does not exist in {zone}: the clocks go forward. Pick another time.")
        raise NotUnderstood(problem.format(moment=format_moment(moment, day), zone=zone))
    return moment


def next_occurrence(clock: Clock, now: datetime, weekdays: frozenset[int] | None = None) -> date:
    """The date on which the clocks next show `clock`, on one of `weekdays` if given."""
    days = (now.date() + timedelta(n) for n in range(clock.time <= now.time(), 9))
    return next(day for day in days if not weekdays or day.weekday() in weekdays)


def rings_on(when: When, clock: Clock) -> frozenset[int]:
    """The weekdays of a repeat by the calendar: every Friday at midnight is on Saturdays."""
    return frozenset((weekday + clock.next_day) % 7 for weekday in when.repeat)


def resolve(when: When, clock: Clock, now: datetime) -> datetime:
    """The moment of `when` at `clock`: the next one where the day is left open."""
    if when.exact:
        return when.exact
    plain = clock._replace(next_day=False)
    if not when.days:
        return on_day(next_occurrence(clock, now, rings_on(when, clock)), plain, now.tzinfo)
    day = when.days[0]
    if day == now.date() and not when.weekly and now.time() < clock.time and now.hour < _NIGHT_ENDS:
        clock = plain  # Said at 00:30, "tonight at 2" is within this night.
    if when.weekly and day == now.date() and not clock.next_day and clock.time <= now.time():
        day += timedelta(7)
    return on_day(day, clock, now.tzinfo)


def _at(moment: datetime) -> When:
    return When(Clock(moment.hour, moment.minute), (moment.date(),) * 2, exact=moment)


def _iso(text: str, now: datetime) -> When | None:
    phrase = tidy(text).upper()
    if re.fullmatch(r"T?\d\d:\d\d(:\d\d)?(Z|[-+]\d\d:\d\d)", phrase):
        dated, phrase = False, f"{now.date()}T{phrase.lstrip('T')}"
    elif not (dated := bool(re.match(r"[12]\d{3}-?\d\d-?\d\d[T ]\d\d:?\d\d", phrase))):
        return None
    try:
        written = datetime.fromisoformat(phrase)
    except ValueError:
        return None
    local = written.replace(tzinfo=now.tzinfo)
    if written.tzinfo and written.utcoffset() != local.utcoffset():
        # Models add a Z to local times out of habit.
        choices = (local, written.astimezone(now.tzinfo))
        raise ambiguous(text, *(format_moment(each, now.date()) for each in choices))
    if written.tzinfo and dated:
        return _at(written.astimezone(now.tzinfo))
    return When(Clock(local.hour, local.minute), (local.date(), local.date()) if dated else None)


def from_now(phrase: str, now: datetime) -> When | None:
    if is_a("now", phrase):
        return _at(now)
    match = grammar("<before_delay> (.+)|(.+) <after_delay>").fullmatch(phrase)
    if not match or grammar(r"\b<period>s?\b(?! h)|\b<part>\b").search(phrase):
        return None
    seconds = parse_duration(match[1] or match[2])
    return _at((now.astimezone(UTC) + timedelta(seconds=seconds)).astimezone(now.tzinfo))


def _reading(day_words: str, clock_words: str, part: str, today: date) -> When | None:
    try:
        clock = read_clock(clock_words, part) if clock_words else None
    except NotUnderstood:
        if not day_words or read_repeat(day_words) or read_days(day_words, today):
            raise
        return None  # The cut is at fault, not the time.
    if clock_words and not clock:
        return None
    if not day_words:
        return When(clock, part=part)
    if repeat := read_repeat(day_words):
        return When(clock, repeat=repeat, part=part)
    if days := read_days(day_words, today):
        weekly = bool(grammar(f"(?:<on_weekday> )?{WEEKDAY}").fullmatch(day_words))
        return When(clock, days, part=part, weekly=weekly)
    return None


@in_one_language
def parse_when(text: str, now: datetime) -> When:
    """Read "7h30", "demain midi", "Friday at 2pm", "7:30 on weekdays", "in 2 hours" or ISO."""
    phrase = prepare(text)
    if when := _iso(text, now) or from_now(phrase, now):
        return when
    phrase = grammar(r"\b<all_day>\b").sub("", phrase)
    part, phrase = split_part_of_day(phrase)
    words = phrase.split()
    # Every cut into a day and a time is tried, so that no word is ever ignored.
    cuts = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(len(words) + 1)]
    readings: list[When] = []
    errors: list[NotUnderstood] = []
    for day_words, clock_words in [*reversed(cuts), *(cut[::-1] for cut in cuts[1:-1])]:
        try:
            when = _reading(day_words, clock_words, part, now.date())
        except NotUnderstood as error:
            errors.append(error)
            continue
        if when and (words or part) and when not in readings:
            readings.append(when)
    if errors and grammar(rf"<the_day> {WEEKDAY} \d+$").search(phrase):
        raise errors[0]  # "Le mardi 7" is a date, even if there is no such Tuesday.
    if len(readings) == 1:
        return readings[0]
    if readings and not readings[0].clock and grammar(_NO_HOUR).search(phrase):
        return readings[0]  # "3 March 2027" is not at 20:27.
    if errors and not readings:
        raise errors[0]
    raise unclear(text)


def unclear(text: str) -> NotUnderstood:
    problem = _(
        '"{text}" is not a clear time. Say it like "7:30 am", "Friday at 14:00" or "in 2 hours".'
    )
    error = refusal(problem, text)
    error.is_foreign = True
    return error


def split_range(text: str) -> tuple[str, Clock | None]:
    """ "Friday 2pm to 4pm" as "Friday 2pm" and the time at which it ends."""
    clock = r"\d\d?(?:[:h.]\d\d| ?(?:<hours>|h))?(?: ?[ap]m)?|<noon>|<midnight>"
    match = grammar(
        rf"(?P<from>\b<range_from> )?(?<![\w/:.-])(?P<start>{clock})"
        rf"(?: ?- ?| (?P<link><range_to>|<and>) )(?P<end>{clock})(?![\w/:.-])"
        r"(?!(?<=\d) (?:<of> )?<month>\b)"
    ).search(phrase := tidy(text))
    if not match or (is_a("and", match["link"]) and not match["from"]):
        return text, None
    # Bare numbers may be dates: "le 3 à 15h", "3 to 5 March".
    if match["start"].isdigit():
        follows_day = grammar(rf"(?:<nearby_day>|{WEEKDAY}) $").search(phrase[: match.start()])
        is_hours = match["from"] or (follows_day and match["link"])
        if match["end"].isdigit() and (not is_hours or match.end() < len(phrase)):
            return text, None
        if is_a("range_to_or_at", match["link"]) and not match["from"]:
            return text, None
    # After "el viernes", a bare 9 would be a date.
    start = match["start"] + ":00" * bool(match["from"] and match["start"].isdigit())
    rest = f"{phrase[: match.start()]} {start} {phrase[match.end() :]}"
    return rest, read_clock(match["end"])
