from typing import TYPE_CHECKING

from tensai_tui.i18n import N_, _, ngettext
from tensai_tui.tools import Context, ForModel, Level, Phrasing, Plan, Slash, tool

if TYPE_CHECKING:
    from datetime import date

_WEEKDAYS = N_("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
_MONTHS = N_(
    "January February March April May June July August September October November December"
)
_NEARBY = {-1: N_("Yesterday was {day}."), 0: N_("Today is {day}."), 1: N_("Tomorrow is {day}.")}


def _is_date(text: str) -> bool:
    from tensai_tui.language.any_day import is_one_day

    return is_one_day(text)


def _is_holiday(text: str) -> bool:
    from tensai_tui.language.lexicon import grammar
    from tensai_tui.text import fold

    return bool(grammar(r"\b<feast>\b").search(fold(text))) and _is_date(text)


@tool(
    Level.LOCAL,
    title=N_("Dates"),
    offer=N_("Work out the date[: {summary}]?"),
    help=N_("Gives a day's weekday and date, and how far away it is."),
    slash=Slash("date", "3 March"),
    phrasing=Phrasing(
        asks={"day": N_("Which day?")}, slots={"date": _is_date, "holiday": _is_holiday}
    ),
    model=ForModel(in_words=True),
)
def get_date(ctx: Context, day: str) -> Plan:
    """Weekday and date of a day, and days until or since."""
    from tensai_tui.language.any_day import parse_gap

    today = ctx.now.date()
    start, end = parse_gap(day, today)
    if start != today:
        sentence = _("From {first} to {last}: {gap}.")
        sentence = sentence.format(first=_in_full(start), last=_in_full(end), gap=_gap(start, end))
        return Plan(
            {"day": f"{start}/{end}"},
            sentence,
            summary=_gap(start, end),
            shown={"summary": f"{_in_full(start)} → {_in_full(end)}"},
        )
    far = _("{day} is in {gap}.") if end > today else _("{day} was {gap} ago.")
    nearby = _NEARBY.get((end - today).days)
    sentence = (_(nearby) if nearby else far).format(day=_in_full(end), gap=_gap(today, end))
    return Plan({"day": str(end)}, sentence, summary=_in_full(end))


def _in_full(day: "date") -> str:
    weekday, month = _(_WEEKDAYS).split()[day.weekday()], _(_MONTHS).split()[day.month - 1]
    return f"{weekday} {_('1') if day.day == 1 else day.day} {month} {day.year}"


def _gap(one: "date", other: "date") -> str:
    """In days, and for a long one in weeks or years too."""
    from dateutil.relativedelta import relativedelta

    def days(count: int) -> str:
        return ngettext("{count} day", "{count} days", count).format(count=count)

    first, last = sorted((one, other))
    total = (last - first).days
    if total < 14:
        return days(total)
    if (gap := relativedelta(last, first)).years >= 2:
        large = ngettext("{count} year", "{count} years", gap.years).format(count=gap.years)
        months = ngettext("{count} month", "{count} months", gap.months).format(count=gap.months)
        rest = months if gap.months else ""
    else:
        large = ngettext("{count} week", "{count} weeks", total // 7).format(count=total // 7)
        rest = days(total % 7) if total % 7 else ""
    return f"{days(total)} ({', '.join(filter(None, [large, rest]))})"
