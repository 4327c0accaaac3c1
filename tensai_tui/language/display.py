"""Days and moments as people read them, in the language of the interface."""

from collections.abc import Collection
from datetime import date, datetime

from tensai_tui.i18n import _
from tensai_tui.language.lexicon import lexicon_of

_NEAR_DAYS = 180


def _weekday(index: int) -> str:
    return lexicon_of().weekday_labels.split()[index]


def format_day(day: date, today: date | None = None) -> str:
    """Like "Sat 26 Dec", with the year when it is more than six months from `today`."""
    month = lexicon_of().month_labels.split()[day.month - 1]
    text = f"{_weekday(day.weekday())} {day.day} {month}"
    distance = day.toordinal() - (today or datetime.now().astimezone()).toordinal()
    return text if abs(distance) <= _NEAR_DAYS else f"{text} {day.year}"


def format_moment(moment: datetime, today: date | None = None) -> str:
    """Like "Sat 26 Dec, 07:30"."""
    return f"{format_day(moment, today)}, {moment:%H:%M}"


def format_repeat(weekdays: Collection[int]) -> str:
    """Like "every Mon, Wed". Monday is 0."""
    if len(weekdays) == 7:
        return _("every day")
    return _("every {days}").format(days=format_weekdays(weekdays))


def format_weekdays(weekdays: Collection[int]) -> str:
    return ", ".join(map(_weekday, sorted(weekdays)))
