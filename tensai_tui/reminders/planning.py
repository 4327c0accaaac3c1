"""From someone's words to a reminder's text and time. No day or hour is made up (R23)."""

from datetime import UTC, datetime, timedelta

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.language.display import format_day, format_moment
from tensai_tui.language.moments import resolve, rings_on
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.language.schedules import Repeat, Schedule, parse_schedule
from tensai_tui.language.sentences import settle
from tensai_tui.reminders.timing import Due
from tensai_tui.text import printable

TEXT_CHARACTERS = 300
#: From this delay on, a reminder falls on a whole minute, as Clock's alarm for it does.
_ROUNDED_FROM = 300


class Incomplete(NotUnderstood):
    """The message is a question, which a day or a time answers."""

    def __init__(self, message: str, *choices: str) -> None:
        super().__init__(message)
        self.choices = choices


def checked_text(text: str) -> str:
    text = " ".join(printable(text).split())
    if not 0 < len(text) <= TEXT_CHARACTERS:
        problem = _("A reminder has 1 to {limit} characters; this one has {count}.")
        raise TensaiError(problem.format(limit=TEXT_CHARACTERS, count=len(text)))
    return text


def plan_due(words: str, now: datetime, sentence: str = "") -> tuple[Due, str]:
    """When `words` say, and a remark if the half of the day was left open.

    `sentence` is the user's message, if a model took `words` from it.
    """
    schedule = parse_schedule(words, now)
    when, interval = schedule
    if when.exact:
        return Due(_exact(when.exact, now), str(interval or "")), ""
    if when.clock and sentence:
        schedule = schedule._replace(when=when._replace(clock=settle(when.clock, sentence)))
    _check_complete(schedule, now)
    if not (clock := schedule.clock(now)):
        assert when.clock
        both = when.clock.spelled(), when.clock.other_half().spelled()
        raise Incomplete(_("At {first} or at {last}?").format(first=both[0], last=both[1]), *both)
    first = resolve(when, clock, now)
    weekdays = tuple(sorted(rings_on(when, clock)))
    repeat = Repeat(1, "week", weekdays) if weekdays else interval
    if repeat and first <= now:
        first = repeat.following(first) or first
    _check_ahead(first, now)
    return Due(first.replace(tzinfo=None).isoformat(), str(repeat or "")), clock.caveat()


def _exact(moment: datetime, now: datetime) -> str:
    _check_ahead(moment, now)
    seconds = moment.timestamp()
    step = 60 if seconds - now.timestamp() >= _ROUNDED_FROM else 1
    return datetime.fromtimestamp(round(seconds / step) * step, UTC).isoformat()


def _check_complete(schedule: Schedule, now: datetime) -> None:
    when, interval = schedule
    needs_day = interval and interval.unit in ("week", "month", "year")
    if when.days[0] != when.days[1] if when.days else needs_day:
        raise Incomplete(_("On which day?"))
    if when.days and when.days[0] < now.date() - timedelta(bool(when.clock)):
        problem = _("{moment} has passed. When should I remind you?")
        raise Incomplete(problem.format(moment=format_day(when.days[0], now.date())))
    if not when.clock:
        raise Incomplete(_("At what time?"))


def _check_ahead(moment: datetime, now: datetime) -> None:
    if moment.timestamp() <= now.timestamp():
        problem = _("{moment} has passed. When should I remind you?")
        raise Incomplete(problem.format(moment=format_moment(moment, now.date())))
