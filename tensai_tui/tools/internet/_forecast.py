"""The weather tool's work: where, which days, and what about."""

from contextlib import suppress
from datetime import date, timedelta

from tensai_tui.i18n import _
from tensai_tui.language import places
from tensai_tui.language.dates import parse_days, prepare
from tensai_tui.language.display import format_day
from tensai_tui.language.lexicon import entries, grammar, listed
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.language.times import split_part_of_day
from tensai_tui.termux.location import FRESH_MINUTES, position
from tensai_tui.text import fold, shorten, words
from tensai_tui.tools import Context, Plan, Question, ToolError
from tensai_tui.tools.internet._outlook import lines
from tensai_tui.web.client import Web
from tensai_tui.web.openmeteo import EXTRAS, FORECAST_DAYS, Place, find_place, forecast


def plan_report(ctx: Context, place_name: str, day: str) -> Plan:
    today = ctx.now.date()
    first, last = parse_days(day, today) if day else (today, today)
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
    return Plan(
        values,
        lambda card: _report(ctx, Web(ctx.settings, card.sent), name, day, last),
        summary=f"{name or _('here')}, {days}",
        shown={"day": days},
    )


def _topic(ctx: Context) -> str:
    """What was asked about. "And tomorrow?" keeps the topic of the message before it."""
    for message in reversed(ctx.said[-3:]):
        for topic, pattern in entries("weather_topic").items():
            if grammar(rf"\b(?:{pattern})\b").search(fold(message[:400])):
                return str(topic)
    return ""


def _spelled_out(name: str) -> str:
    """Open-Meteo knows no abbreviations, such as "NYC" or the "TX" of "Austin, TX"."""
    with suppress(NotUnderstood):
        if len(words(name)[-1]) <= 3 and (place := places.find_place(name)):
            return place.name
    return name


async def _report(ctx: Context, web: Web, name: str, day: str, last: date) -> str:
    today = ctx.now.date()
    place = await find_place(web, _spelled_out(name), ctx.language) if name else await _here()
    topic = _topic(ctx)
    part = "" if topic in EXTRAS else split_part_of_day(prepare(day))[0]
    reply = await forecast(web, place, (last - today).days + 2, topic, by_hour=bool(part))
    # "Today" is the place's own, which may be the phone's yesterday or tomorrow.
    if there := reply.get("current", {}).get("time"):
        today = date.fromisoformat(there[:10])
    first, last = parse_days(day, today) if day else (today, today + timedelta(1))
    found = lines(reply, (first, last), today, part if first == last else "", topic)
    if not found:
        problem = _("Open-Meteo has no forecast for {place} on {day}.")
        raise ToolError(problem.format(place=place.name, day=format_day(first, today)))
    heading = _("Weather for {place}:").format(place=place.name)
    return "\n".join(
        [heading, *found, _("Weather data by Open-Meteo.com (https://open-meteo.com/)")]
    )


async def _here() -> Place:
    fix = await position()
    name = _("your last known position") if fix.age_minutes > FRESH_MINUTES else _("your position")
    return Place(name, fix.latitude, fix.longitude)
