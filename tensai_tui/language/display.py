"""Days and moments as people read them, in the language of the interface."""

from collections.abc import Collection
from datetime import date, datetime

from tensai_tui.i18n import _, language

_WEEKDAYS = {"en": "Mon Tue Wed Thu Fri Sat Sun", "fr": "lun. mar. mer. jeu. ven. sam. dim."}
_MONTHS = {
    "en": "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
    "fr": "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
}
_NEAR_DAYS = 180


def _weekday(index: int) -> str:
    return _WEEKDAYS[language()].split()[index]


def format_day(day: date, today: date | None = None) -> str:
    """Like "Sat 26 Dec", with the year when it is more than six months from `today`."""
    text = f"{_weekday(day.weekday())} {day.day} {_MONTHS[language()].split()[day.month - 1]}"
    distance = day.toordinal() - (today or datetime.now().astimezone()).toordinal()
    return text if abs(distance) <= _NEAR_DAYS else f"{text} {day.year}"


def format_moment(moment: datetime, today: date | None = None) -> str:
    """Like "Sat 26 Dec, 07:30"."""
    return f"{format_day(moment, today)}, {moment:%H:%M}"


def format_repeat(weekdays: Collection[int]) -> str:
    """Like "every Mon, Wed". Monday is 0."""
    if len(weekdays) == 7:
        return _("every day")
    return _("every {days}").format(days=", ".join(map(_weekday, sorted(weekdays))))
