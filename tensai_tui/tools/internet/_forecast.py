"""The weather tool's work: where, which days, and the forecast in plain sentences."""

from datetime import date, timedelta
from typing import Any

from tensai_tui.i18n import N_, _
from tensai_tui.language.dates import parse_days
from tensai_tui.language.display import format_day
from tensai_tui.language.lexicon import listed
from tensai_tui.termux.location import FRESH_MINUTES, position
from tensai_tui.text import shorten, words
from tensai_tui.tools import Context, Plan, ToolError
from tensai_tui.web.client import Web
from tensai_tui.web.openmeteo import FORECAST_DAYS, Place, find_place, forecast

#: More would not fit a tool's result.
_DAYS_SHOWN = 7

# WMO weather codes.
# fmt: off
_SKIES = {
    0: N_("clear"), 1: N_("mainly clear"), 2: N_("partly cloudy"), 3: N_("overcast"),
    45: N_("fog"), 48: N_("freezing fog"),
    51: N_("light drizzle"), 53: N_("drizzle"), 55: N_("dense drizzle"),
    56: N_("light freezing drizzle"), 57: N_("freezing drizzle"),
    61: N_("light rain"), 63: N_("rain"), 65: N_("heavy rain"),
    66: N_("light freezing rain"), 67: N_("freezing rain"),
    71: N_("light snow"), 73: N_("snow"), 75: N_("heavy snow"), 77: N_("snow grains"),
    80: N_("light showers"), 81: N_("showers"), 82: N_("violent showers"),
    85: N_("light snow showers"), 86: N_("heavy snow showers"),
    95: N_("thunderstorm"), 96: N_("thunderstorm with hail"),
    99: N_("thunderstorm with heavy hail"),
}
# fmt: on
_MEASURES = {
    "temperature_2m": "{value}",
    "apparent_temperature": N_("feels like {value}"),
    "wind_speed_10m": N_("wind {value}"),
    "temperature_2m_min": N_("low {value}"),
    "temperature_2m_max": N_("high {value}"),
    "precipitation_probability_max": N_("{value} chance of rain or snow"),
    "precipitation_sum": "{value}",
}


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
    return Plan(values, lambda card: _report(ctx, Web(ctx.settings, card.sent), name, day, last))


async def _report(ctx: Context, web: Web, name: str, day: str, last: date) -> str:
    today = ctx.now.date()
    place = await find_place(web, name, ctx.language) if name else await _here(ctx)
    reply = await forecast(web, place, (last - today).days + 2)
    # "Today" is the place's own, which may be the phone's yesterday or tomorrow.
    if there := reply.get("current", {}).get("time"):
        today = date.fromisoformat(there[:10])
    first, last = parse_days(day, today) if day else (today, today + timedelta(1))
    lines = _lines(reply, first, last, today)
    if not lines:
        problem = _("Open-Meteo has no forecast for {place} on {day}.")
        raise ToolError(problem.format(place=place.name, day=format_day(first, today)))
    heading = _("Weather for {place}:").format(place=place.name)
    return "\n".join(
        [heading, *lines, _("Weather data by Open-Meteo.com (https://open-meteo.com/)")]
    )


async def _here(ctx: Context) -> Place:
    if "get_location" not in ctx.enabled:
        raise ToolError(_("Name a town: get_location is off, so the position is not known."))
    fix = await position()
    name = _("your last known position") if fix.age_minutes > FRESH_MINUTES else _("your position")
    return Place(name, fix.latitude, fix.longitude)


def _lines(reply: dict[str, Any], first: date, last: date, today: date) -> list[str]:
    rows = []
    if first <= today <= last:
        rows.append(
            (_("Now"), _conditions(reply.get("current", {}), reply.get("current_units", {})))
        )
    daily = reply.get("daily", {})
    names = {0: _("Today, {day}"), 1: _("Tomorrow, {day}")}
    for values in zip(*daily.values(), strict=False):
        row = dict(zip(daily, values, strict=True))
        if first <= (day := date.fromisoformat(row["time"])) <= last:
            label = names.get((day - today).days, "{day}").format(day=format_day(day, today))
            rows.append((label, _conditions(row, reply.get("daily_units", {}))))
    line = _("{day}: {weather}.")
    lines = [line.format(day=label, weather=text) for label, text in rows if text]
    if len(lines) > _DAYS_SHOWN + 1:
        lines[_DAYS_SHOWN + 1 :] = [_("Ask again for the later days.")]
    return lines


def _conditions(values: dict[str, Any], units: dict[str, str]) -> str:
    """Any value may be missing or null."""
    parts = [_(sky)] if (sky := _SKIES.get(values.get("weather_code", -1))) else []
    for name, phrase in _MEASURES.items():
        value, is_fall = values.get(name), name == "precipitation_sum"
        if value is not None and (value or not is_fall):
            number = f"{value:.2g}" if is_fall and value < 10 else round(value)
            unit = units.get(name, "").replace("mp/h", "mph")
            gap = "" if unit.startswith(("°", "%")) else " "
            parts.append(_(phrase).format(value=f"{number}{gap}{unit}"))
    return ", ".join(parts)
