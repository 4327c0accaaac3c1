"""A forecast in plain sentences, led by the answer to what was asked."""

from collections.abc import Collection
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

from tensai_tui.i18n import N_, _
from tensai_tui.language.display import format_day
from tensai_tui.tools.internet._forecast_time import Hours, Period

Values = dict[str, Any]

#: More would not fit a tool's result.
_DAYS_SHOWN = 7
#: From these chances, in percent, a fall is possible and then forecast.
_POSSIBLE, _LIKELY = 25, 50
_CHANCE = "precipitation_probability_max"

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
    "relative_humidity_2m": N_("humidity {value}"),
    "temperature_2m_min": N_("low {value}"),
    "temperature_2m_max": N_("high {value}"),
    _CHANCE: N_("{value} chance of rain or snow"),
    "precipitation_sum": "{value}",
    "wind_speed_10m_max": N_("wind up to {value}"),
    "relative_humidity_2m_mean": N_("humidity {value}"),
    "uv_index_max": N_("UV index {value}"),
    "sunrise": N_("sunrise {value}"),
    "sunset": N_("sunset {value}"),
}


class _Fall(NamedTuple):
    codes: Collection[int]
    now: str
    not_now: str
    forecast: str
    none: str


_SNOW_CODES = (71, 73, 75, 77, 85, 86)
_FALLS = {
    "rain": _Fall(
        {code for code in _SKIES if code > 50 and code not in _SNOW_CODES},
        N_("It is raining now."),
        N_("It is not raining now."),
        N_("Rain is forecast: {days}."),
        N_("No rain is forecast."),
    ),
    "snow": _Fall(
        _SNOW_CODES,
        N_("It is snowing now."),
        N_("It is not snowing now."),
        N_("Snow is forecast: {days}."),
        N_("No snow is forecast."),
    ),
}


def lines(reply: Values, period: Period, today: date, topic: str) -> list[str]:
    """None at all if `reply` has nothing on those days. Any value may be missing or null."""
    days = period.days
    daily, units = reply.get("daily", {}), reply.get("daily_units", {})
    rows = {date.fromisoformat(row["time"]): row for row in _rows(daily)}
    rows = {day: row for day, row in rows.items() if days[0] <= day <= days[1]}
    now = reply.get("current", {}) if days[0] <= today <= days[1] else {}
    hours = ""
    if period.hours and (summed := _part_of_day(reply, days[0], period.hours)):
        rows, now = {days[0]: summed}, {}
        hours = ", {:02}:00-{:02}:00".format(*(hour % 24 for hour in period.hours))
    names = {0: _("Today, {day}"), 1: _("Tomorrow, {day}")}
    labelled = [(_("Now"), _conditions(now, reply.get("current_units", {})))]
    for day, row in rows.items():
        label = names.get((day - today).days, "{day}").format(day=format_day(day, today))
        labelled.append((label + hours, _conditions(row, units)))
    line = _("{day}: {weather}.")
    found = [line.format(day=label, weather=text) for label, text in labelled if text]
    if len(found) > _DAYS_SHOWN + 1:
        found[_DAYS_SHOWN + 1 :] = [_("Ask again for the later days.")]
    answer = _will_it_fall(topic, now, rows, today) if topic in _FALLS else ""
    return [answer, *found] if answer and found else found


def _rows(columns: Values) -> list[Values]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=False)]


def _part_of_day(reply: Values, day: date, hours: Hours) -> Values:
    """Its hours, summed up as a day's values are."""
    start, end = (datetime.combine(day, time()) + timedelta(hours=each) for each in hours)
    rows = _rows(reply.get("hourly", {}))
    rows = [row for row in rows if start <= datetime.fromisoformat(row["time"]) <= end]
    summed: Values = {}
    for name, hourly, summary in (
        ("weather_code", "weather_code", max),
        ("temperature_2m_min", "temperature_2m", min),
        ("temperature_2m_max", "temperature_2m", max),
        (_CHANCE, "precipitation_probability", max),
    ):
        if values := [row[hourly] for row in rows if row.get(hourly) is not None]:
            summed[name] = summary(values)
    return summed


def _will_it_fall(topic: str, now: Values, rows: dict[date, Values], today: date) -> str:
    fall, sentences = _FALLS[topic], []
    if now.get("weather_code") is not None:
        sentences.append(_(fall.now if now["weather_code"] in fall.codes else fall.not_now))
    known = {day: row for day, row in rows.items() if row.get("weather_code") is not None}
    # The chance is of any fall, so it speaks for rain unless the sky says snow.
    chances = {
        day: 100 if row["weather_code"] in fall.codes else row.get(_CHANCE) or 0
        for day, row in known.items()
        if (row["weather_code"] in _SNOW_CODES) == (topic == "snow")
    }
    for least, sentence in ((_LIKELY, fall.forecast), (_POSSIBLE, N_("Rain is possible: {days}."))):
        if wet := [format_day(day, today) for day, chance in chances.items() if chance >= least]:
            listed = ", ".join(wet[:_DAYS_SHOWN])
            return " ".join([*sentences, _(sentence).format(days=listed)])
    return " ".join([*sentences, _(fall.none)] if known else sentences)


def _conditions(values: Values, units: dict[str, str]) -> str:
    parts = [_(sky)] if (sky := _SKIES.get(values.get("weather_code", -1))) else []
    for name, phrase in _MEASURES.items():
        value, is_fall = values.get(name), name == "precipitation_sum"
        if isinstance(value, str):  # A moment, in ISO form.
            parts.append(_(phrase).format(value=value[11:16]))
        elif value is not None and (value or not is_fall):
            number = f"{value:.2g}" if is_fall and value < 10 else round(value)
            unit = units.get(name, "").replace("mp/h", "mph")
            gap = " " if unit[:1].isalpha() else ""
            shown = (
                _("{percent}%").format(percent=number) if unit == "%" else f"{number}{gap}{unit}"
            )
            parts.append(_(phrase).format(value=shown))
    return ", ".join(parts)
