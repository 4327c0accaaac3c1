"""What alarms, reminders and events share: when they start, come back and end, as it was said."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, tzinfo
from itertools import pairwise, product
from typing import Any, NamedTuple

from tensai_tui.i18n import SOURCE, _
from tensai_tui.language.dates import WEEKDAY, one_day
from tensai_tui.language.day_runs import Days
from tensai_tui.language.durations import parse_duration
from tensai_tui.language.lexicon import grammar, in_one_language, reading_in, to_try
from tensai_tui.language.moments import When, parse_when, unclear
from tensai_tui.language.phrase import NotUnderstood, refusal
from tensai_tui.language.pieces import COMMA, Length, Piece, cut, words_of
from tensai_tui.language.recurrence import Repeat as Repeat
from tensai_tui.language.times import Clock, in_part, share_halves, split_part_of_day
from tensai_tui.text import fold

_MOST = 24
_FORTNIGHT = 14 * 86400
_ANY_MOMENT = datetime(2026, 3, 11, 14, tzinfo=UTC)
#: Elsewhere "5 days from Monday" is a day, and "weekly on Monday" needs no more than its weekday.
_NEEDS_PIECES = (
    rf"{COMMA}|\b<for_length> (?:\d+|<a_unit>) (?!<period.week>s? \w+ {WEEKDAY})<period>s? "
    r"(?!<from_today>)<starting>|\b<i_mean>\b|<next_days>|<of_two>"
)
_MODIFIERS = (
    "start",
    "end",
    "last_clock",
    "length",
    "how_many",
    "zone",
    "offset",
    "interval",
    "of_month",
    "not_weekdays",
    "not_days",
)


class Schedule(NamedTuple):
    """What was said, and no more. `timetable` works out the moments."""

    when: When
    #: Other than on weekdays, which `when` has. With no unit, it is one day of a month.
    interval: Repeat | None = None
    start: Days | None = None
    end: Days | None = None
    last_clock: Clock | None = None
    length: Length | None = None
    how_many: int = 0
    not_weekdays: frozenset[int] = frozenset()
    not_days: tuple[date, ...] = ()
    zone: tzinfo | None = None
    #: Seconds from the moment that was named: "an hour before 5pm".
    offset: int = 0
    #: Words for a time or a day that only the user knows: "after school", "Mother's Day".
    own_time: str = ""
    own_day: str = ""
    #: The further times and days, each in full.
    others: tuple["Schedule", ...] = ()
    #: The language that it was said in, and its words as `prepare` leaves them.
    tongue: str = ""
    words: str = ""
    typed: str = ""

    @property
    def each(self) -> tuple["Schedule", ...]:
        return (self._replace(others=()), *self.others)

    @property
    def repeats(self) -> bool:
        return bool(self.when.repeat or (self.interval and self.interval.unit))

    @property
    def has_day(self) -> bool:
        return bool(self.when.days or self.when.repeat or self.interval or self.start)

    @property
    def is_simple(self) -> bool:
        """Whether `when` says it all."""
        return self == Schedule(self.when, tongue=self.tongue, words=self.words, typed=self.typed)

    def as_typed(self, words: str) -> str:
        """Some of its `words`, with their accents and capitals back."""
        typed = {fold(word): word for word in self.typed.split()}
        return " ".join(typed.get(word, word) for word in words.split())

    def says(self, pattern: str) -> bool:
        with reading_in(self.tongue or SOURCE):
            return bool(grammar(pattern).search(self.words))


@in_one_language
def parse_schedule(text: str, now: datetime) -> Schedule:
    """Read "every day at 8 and 2 until Friday", "20 minutes" or all that `parse_when` reads."""
    words = words_of(text)
    said: dict[str, Any] = {"tongue": to_try()[0], "words": " ".join(words), "typed": text}
    problem = unclear(text)
    if not grammar(_NEEDS_PIECES).search(said["words"]):
        try:
            return Schedule(parse_when(text, now), **said)
        except NotUnderstood as error:
            if error.is_of_its_kind:
                raise
            problem = error
    if not grammar(r"\b<the_next> ").search(said["words"]) and (seconds := _as_delay(text)):
        return Schedule(after(seconds, now), **said)
    pieces = cut(words, now)
    if not pieces or not 0 < len(found := _joined(_corrected(pieces), now, text)) <= _MOST:
        raise problem
    first, *others = (each._replace(**said) for each in found)
    return first._replace(others=tuple(others))


def holds(test: Callable[[str, datetime], object], text: str) -> bool:
    """Whether `text` passes `test` whenever it is said. Only a tool may judge a doubtful one."""
    try:
        return bool(test(text, _ANY_MOMENT))
    except NotUnderstood as error:
        return error.is_of_its_kind


def _as_delay(text: str) -> int:
    try:
        return parse_duration(text)
    except NotUnderstood:
        return 0


@reading_in(SOURCE)
def after(seconds: float, now: datetime) -> When:
    return parse_when(f"in {seconds} seconds", now)


def _corrected(pieces: list[Piece]) -> list[Piece]:
    """Without what the speaker took back: "at 3, I mean 4"."""
    kept: list[Piece] = []
    is_correcting = False
    for piece in pieces:
        if piece.kind == "i_mean":
            is_correcting = True
            continue
        same = [at for at, each in enumerate(kept) if each.kind == piece.kind]
        if is_correcting and same and piece.value:
            old = kept.pop(same[-1]).value
            if piece.kind == "clock" and piece.value.open and not old.open:
                piece = piece._replace(value=piece.value.nearest(old))
        if piece.kind != "schedule_filler":
            kept.append(piece)
    is_cut_short = grammar("<and_also>|<i_mean>|<whose_day>|<before_day>|<before_clock>")
    return [] if is_cut_short.fullmatch(pieces[-1].words) else kept


def _joined(pieces: list[Piece], now: datetime, text: str) -> list[Schedule]:
    """One for each time of each day. Empty if the pieces do not fit together."""
    # "The 1st and 15th of each month" is two rules, and so is "Monday and the rest of the week".
    shape = " ".join("date" if e.kind == "day" and e.value.days else e.kind for e in pieces)
    if re.search(r"(date|of_month).* and_also .*(of_month|run)", shape):
        error = refusal(_('"{text}" repeats in two ways. Ask for one, then the other.'), text)
        error.is_of_its_kind = True
        raise error
    pieces = [part for piece in pieces for part in _simpler(piece)]
    base, kinds = _modifiers(pieces), {each.kind for each in pieces}
    # In "at 6 and an hour later", the second time counts from the first.
    is_chained = any(a.kind == "and_also" and b.kind == "offset" for a, b in pairwise(pieces))
    if base is None or is_chained or {"delay", "clock"} <= kinds:
        return []
    groups = _grouped(pieces)
    days = [_one_day(group, now, text) for group in groups]
    clocks = [[each.value for each in group if each.kind == "clock"] for group in groups]
    if any(day is None for day in days) or any(len(each) > 1 for each in clocks):
        return []
    whens = _paired([day for day in days if day], [each[0] if each else None for each in clocks])
    is_recurring = "recurring" in kinds
    # "On Thursday for 4 weeks" is four Thursdays.
    is_long = base.length and (base.length.months or base.length.seconds >= _FORTNIGHT)
    if not base.interval and (is_recurring or (is_long and any(when.clock for when in whens))):
        whens = [_every_week(when) for when in whens]
    if is_recurring and not base.interval:
        if any(when.days or not (when.clock or when.repeat) for when in whens):
            return []
        whens = [when._replace(repeat=when.repeat or frozenset(range(7))) for when in whens]
    is_empty = whens == [When()] and not (base.has_day or base.own_time or base.own_day)
    if is_empty and not (base.offset or base.end):
        return []
    return [each for when in whens for each in _round_the_day(base._replace(when=when))]


def _grouped(pieces: list[Piece]) -> list[list[Piece]]:
    """The days and times between one "and" and the next. Lists also do without that word."""
    groups: list[list[Piece]] = [[]]
    for piece in pieces:
        kinds = [each.kind for each in groups[-1]]
        is_next_time = piece.kind == "clock" and "clock" in kinds and not piece.words.isdigit()
        is_next_day = piece.kind == "day" and piece.value.weekly and kinds == ["day", "clock"]
        if piece.kind == "and_also" or is_next_time or (is_next_day and groups[-1][0].value.weekly):
            groups.append([])
        if piece.kind in ("day", "clock", "delay"):
            groups[-1].append(piece)
    return [group for group in groups if group]


def _round_the_day(schedule: Schedule) -> list[Schedule]:
    """ "Every 2 hours from 9 to 5 on weekdays" is each of those hours on those days."""
    when, interval, last = schedule.when, schedule.interval, schedule.last_clock
    step = interval.every * {"minute": 1, "hour": 60}.get(interval.unit, 0) if interval else 0
    if not (step and when.repeat and when.clock and last):
        return [schedule]
    first, last = share_halves([when.clock, last])
    minutes = range(first.hour * 60 + first.minute, last.hour * 60 + last.minute + 1, step)
    plain = schedule._replace(interval=None, last_clock=None)
    return [plain._replace(when=when._replace(clock=Clock(*divmod(at, 60)))) for at in minutes]


def _every_week(when: When) -> When:
    if when.weekly and when.days:
        return When(when.clock, repeat=frozenset({when.days[0].weekday()}), part=when.part)
    return when


def _simpler(piece: Piece) -> list[Piece]:
    """A piece that says two things, as two."""
    both: dict[str, Any] = {}
    if piece.kind == "hours":
        first, last = share_halves(piece.value)
        both = {"clock": first, "last_clock": last}
    elif piece.kind == "weeks":
        both = {"how_many": piece.value[0], "day": When(repeat=frozenset({piece.value[1]}))}
    elif piece.kind == "run":
        both = {"start": piece.value, "end": piece.value}
    return [Piece(kind, value, piece.words) for kind, value in both.items()] or [piece]


def _modifiers(pieces: Sequence[Piece]) -> Schedule | None:
    """All but the days and the times. None if something is said in two ways."""
    said: dict[str, Any] = {}
    for kind, value, words in pieces:
        if kind in ("own_time", "local_feast"):
            said["own_time" if kind == "own_time" else "own_day"] = words
        elif kind in _MODIFIERS and said.setdefault(kind, value) != value:
            return None
    if of_month := said.pop("of_month", None):
        interval = said.get("interval", of_month)
        if interval.unit not in ("month", ""):
            return None
        said["interval"] = of_month._replace(every=interval.every, unit=interval.unit)
    return Schedule(When(), **said)


def _one_day(group: Sequence[Piece], now: datetime, text: str) -> When | None:
    """What the pieces between two "and" say of the day: "next month", "the 20th", "evening"."""
    said = [each for each in group if each.kind != "clock"]
    parts = {each.value.part for each in said} - {""}
    parts -= {"night"} if "evening" in parts else set()
    repeats = sorted({each.value.repeat for each in said if each.value.repeat}, key=len)
    dated = sorted((each for each in said if each.value.days), key=_span, reverse=True)
    when: When = dated[-1].value if dated else When()
    if len(parts) > 1 or len(dated) > 2 or (when.exact and len(group) > 1):
        return None
    if len(dated) == 2 and (wide := dated[0].value.days) != when.days:
        day = one_day(split_part_of_day(dated[1].words)[1], wide[0])
        if wide[0] == wide[1] or not day or not wide[0] <= day <= wide[1]:
            raise refusal(_('"{text}" names different days. Give one.'), text)
        when = When(days=(day, day))
    if repeats and when.weekly and when.days and len(repeats[0]) == 7:
        return None
    return when._replace(part="".join(parts), repeat=repeats[0] if repeats else frozenset())


def _span(piece: Piece) -> int:
    return int((piece.value.days[1] - piece.value.days[0]).days)


def _paired(days: list[When], clocks: list[Clock | None]) -> list[When]:
    """Each day at its own time, or all the days at all the times."""
    dated = [day for day in days if day.days or day.repeat]
    parts = list(dict.fromkeys(day.part for day in days if day.part))
    only = parts[0] if len(parts) == 1 else ""
    times = [
        in_part(clock, day.part or only, is_own=bool(day.part))
        for day, clock in zip(days, clocks, strict=True)
        if clock
    ]
    times = share_halves(times)
    if len(dated) > 1 and len(times) > 1 and len(dated) == len(times) == len(days):
        return [day._replace(clock=clock) for day, clock in zip(days, times, strict=True)]
    timed_days = sum(bool(c and (d.days or d.repeat)) for d, c in zip(days, clocks, strict=True))
    is_part_lost = (
        times and not only and any(d.part and not c for d, c in zip(days, clocks, strict=True))
    )
    if timed_days > 1 or is_part_lost:
        return []
    if not times and len(dated) == len(days) > 0:
        return [day._replace(part=day.part or only) for day in days]
    if any(day.repeat for day in dated) and all(day.repeat or day.weekly for day in dated[1:]):
        weekdays = frozenset().union(*(_every_week(day).repeat for day in dated))
        dated = [dated[0]._replace(repeat=weekdays)] if dated[0].repeat else dated
    if times:
        return [day._replace(clock=at) for day, at in product(dated or [When()], times)]
    return [day._replace(part=part) for day, part in product(dated or [When()], parts or [""])]


def day_of_month(schedule: Schedule) -> int:
    """The day in "the 31st", which names no month. Otherwise 0."""
    days = schedule.when.days
    is_bare = days and not schedule.says(r"\b(?:<month>|<nearby_day>|<weekday>)\b|\d[-/]\d")
    return days[0].day if days and is_bare and days[0] == days[1] else 0
