"""The weather tool's work: where, which days, and what about."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from tensai_tui.i18n import _
from tensai_tui.language import places
from tensai_tui.language.display import format_day
from tensai_tui.language.lexicon import entries, grammar, listed
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.termux.location import FRESH_MINUTES, position
from tensai_tui.text import fold, shorten, words
from tensai_tui.tools import Context, Plan, Question, ToolError
from tensai_tui.tools.internet._forecast_time import Period, period_of
from tensai_tui.tools.internet._outlook import lines
from tensai_tui.web.client import Web
from tensai_tui.web.openmeteo import EXTRAS, FORECAST_DAYS, Place, find_place, forecast


def plan_report(ctx: Context, place_name: str, day: str) -> Plan:
    today = ctx.now.date()
    (first, last), hours = period_of(day, ctx.now) if day else Period((today, today))
    if last < today or (first - today).days >= FORECAST_DAYS:
        problem = _("There is no forecast for {day}: only from today to {last}.")
        end = today + timedelta(FORECAST_DAYS - 1)
        raise ToolError(problem.format(day=format_day(first, today), last=format_day(end, today)))
    name = "" if set(words(place_name)) <= set(listed("around_here")) else shorten(place_name, 100)
    span = None if last == today else f"{first}" if first == last else f"{first}/{last}"
    values = {"place": name or None, "day": span}
    if not name and "get_location" not in ctx.enabled:
        problem = _("Name a town: the use of your position is switched off.")
        raise Question(problem, "place")
    days = " - ".join(dict.fromkeys(format_day(each, today) for each in (first, last)))
    days += f", {hours[0]:02}:00" if hours and hours[1] == hours[0] + 1 else ""
    return Plan(
        values,
        lambda card: _report(
            ctx, Web(ctx.settings, card.sent), name, day, Period((first, last), hours)
        ),
        summary=f"{name or _('here')}, {days}",
        shown={"day": days},
    )


def _last_named(table: str, messages: Sequence[str]) -> str:
    for message in reversed(messages):
        for meaning, pattern in entries(table).items():
            if grammar(rf"\b(?:{pattern})\b").search(fold(message[:400])):
                return str(meaning)
    return ""


def _spelled_out(name: str) -> str:
    """Open-Meteo knows no abbreviations, such as "NYC" or the "TX" of "Austin, TX"."""
    with suppress(NotUnderstood):
        if len(words(name)[-1]) <= 3 and (place := places.find_place(name)):
            return place.name
    return name


async def _report(ctx: Context, web: Web, name: str, day: str, asked: Period) -> str:
    now = ctx.now
    place = await find_place(web, _spelled_out(name), ctx.language) if name else await _here()
    topic = _last_named("weather_topic", ctx.said[-3:])  # "And tomorrow?" keeps it.
    reply = await forecast(
        web,
        place,
        (asked.days[1] - now.date()).days + 2,
        topic,
        by_hour=bool(asked.hours) and topic not in EXTRAS,
        units=_last_named("weather_units", ctx.said[-1:]) or ctx.settings["weather.units"],
    )
    # "Today" is the place's own, which may be the phone's yesterday or tomorrow.
    if there := reply.get("current", {}).get("time"):
        now = datetime.fromisoformat(there).replace(tzinfo=UTC)
    today = now.date()
    period = period_of(day, now) if day else Period((today, today + timedelta(1)))
    found = lines(reply, period, today, topic)
    if not found:
        problem = _("Open-Meteo has no forecast for {place} on {day}.")
        raise ToolError(problem.format(place=place.name, day=format_day(period.days[0], today)))
    heading = _("Weather for {place}:").format(place=place.name)
    return "\n".join(
        [heading, *found, _("Weather data by Open-Meteo.com (https://open-meteo.com/)")]
    )


async def _here() -> Place:
    fix = await position()
    name = _("your last known position") if fix.age_minutes > FRESH_MINUTES else _("your position")
    return Place(name, fix.latitude, fix.longitude)
