"""Open-Meteo: places by name, and their forecasts."""

from typing import Any, NamedTuple

from tensai_tui.i18n import _
from tensai_tui.text import words
from tensai_tui.web.client import Web, WebError

FORECAST_DAYS = 16

_CURRENT = "temperature_2m,apparent_temperature,weather_code,wind_speed_10m"
_DAILY = (
    "weather_code,temperature_2m_min,temperature_2m_max,precipitation_sum,"
    "precipitation_probability_max"
)
_HOURLY = "weather_code,temperature_2m,precipitation_probability"
#: By topic, the values that are fetched only when it is asked about: for now, and for each day.
EXTRAS = {
    "wind": ("", ",wind_speed_10m_max"),
    "humidity": (",relative_humidity_2m", ",relative_humidity_2m_mean"),
    "uv": ("", ",uv_index_max"),
    "daylight": ("", ",sunrise,sunset"),
}
_IMPERIAL = {
    "temperature_unit": "fahrenheit",
    "wind_speed_unit": "mph",
    "precipitation_unit": "inch",
}
_COUNTRY_CODES = {"usa": "us", "uk": "gb"}


class Place(NamedTuple):
    name: str
    latitude: float
    longitude: float


async def find_place(web: Web, text: str, language: str) -> Place:
    """The place that `text` names: `Lyon`, `Paris, Texas` or `Paris Texas`."""

    async def candidates(name: str) -> list[dict[str, Any]]:
        url = "https://geocoding-api.open-meteo.com/v1/search"
        params = {"name": name, "count": 20, "language": language}
        body = (await web.fetch("GET", url, what=name, params=params)).answer()
        # Towns and countries come before the airports and capes that are named after them.
        return sorted(
            body.get("results", []),
            key=lambda hit: not hit.get("feature_code", "").startswith(("PPL", "PCL")),
        )

    name, _separator, region = text.partition(",") if "," in text else text.rpartition(" ")
    found = await candidates(text)
    if not found and name:
        namesakes = await candidates(name)
        found = [hit for hit in namesakes if _lies_in(hit, region)]
        if namesakes and not found:
            choices = "; ".join(list(dict.fromkeys(map(_full_name, namesakes)))[:4])
            problem = _("No place is called {place}. Is it one of these: {choices}?")
            raise WebError(problem.format(place=text, choices=choices))
    if not found:
        raise WebError(_("No place is called {place}. Name a nearby town.").format(place=text))
    return Place(_full_name(found[0]), found[0]["latitude"], found[0]["longitude"])


def _lies_in(hit: dict[str, Any], region: str) -> bool:
    fields = ("admin1", "admin2", "country", "country_code")
    known = words(" ".join(hit.get(field, "") for field in fields))
    return all(_COUNTRY_CODES.get(word, word) in known for word in words(region))


def _full_name(hit: dict[str, Any]) -> str:
    parts = (hit[field] for field in ("name", "admin1", "country") if hit.get(field))
    return ", ".join(dict.fromkeys(parts))


async def forecast(
    web: Web, place: Place, days: int, topic: str, *, by_hour: bool, units: str
) -> dict[str, Any]:
    """Open-Meteo's reply for now and `days` days, counted from the place's own today."""
    latitude, longitude = round(place.latitude, 2), round(place.longitude, 2)
    current, daily = EXTRAS.get(topic, ("", ""))
    params = {
        "latitude": latitude,
        "longitude": longitude,
        "timezone": "auto",
        "current": _CURRENT + current,
        "daily": _DAILY + daily,
        **({"hourly": _HOURLY} if by_hour else {}),
        "forecast_days": min(days, FORECAST_DAYS),
        **(_IMPERIAL if units == "imperial" else {}),
    }
    url = "https://api.open-meteo.com/v1/forecast"
    return (await web.fetch("GET", url, what=f"{latitude}, {longitude}", params=params)).answer()
