import json
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tensai_tui import i18n
from tensai_tui.tools.internet.weather import weather as weather_tool
from tests.support.tools import FakeUser
from tests.support.web import reply

PLACES, FORECAST = "geocoding-api.open-meteo.com", "api.open-meteo.com"
NOW = datetime(2026, 3, 5, 21, 0, tzinfo=ZoneInfo("Europe/Paris"))
CREDIT = "Weather data by Open-Meteo.com (https://open-meteo.com/)"
PARIS = {"name": "Paris", "feature_code": "PPL", "latitude": 48.85341, "longitude": 2.3488}
NAMESAKES = [
    PARIS | {"name": "Paris Airport", "feature_code": "AIRP"},
    PARIS | {"admin1": "Île-de-France", "country": "France", "country_code": "FR"},
    PARIS | {"admin1": "Texas", "country": "United States", "country_code": "US"},
]


def forecast(start):
    """A synthetic reply: the high rises by a degree a day."""

    def answer(request):
        days = range(int(request.url.params["forecast_days"]))
        current = {"temperature_2m": -0.3, "weather_code": 3, "wind_speed_10m": 11.6}
        daily = {
            "time": [str(start + timedelta(day)) for day in days],
            "weather_code": [61 for day in days],
            "temperature_2m_min": [None for day in days],
            "temperature_2m_max": [10.2 + day for day in days],
            "precipitation_probability_max": [80 for day in days],
            "precipitation_sum": [1.2 * day for day in days],
        }
        units = {"temperature_2m": "°C", "temperature_2m_max": "°C", "wind_speed_10m": "km/h"}
        units |= {"precipitation_probability_max": "%", "precipitation_sum": "mm"}
        body = {"current": current | {"time": f"{start}T21:00"}, "daily": daily}
        return reply(body | {"current_units": units, "daily_units": units})

    return answer


@pytest.fixture
def weather(run, internet):
    internet.sites = {
        PLACES: lambda request: reply(
            {"results": NAMESAKES} if request.url.params["name"] == "Paris" else {"time_ms": 1}
        ),
        FORECAST: forecast(NOW.date()),
    }
    return lambda now=NOW, **arguments: run("weather", arguments, now=now)


async def test_r14_weather_is_open_meteo_and_says_so(weather):
    result = await weather(place="Paris")
    assert result.output.splitlines() == [
        "Weather for Paris, Île-de-France, France:",
        "Now: overcast, 0°C, wind 12 km/h.",
        "Today, Thu 5 Mar: light rain, high 10°C, 80% chance of rain or snow.",
        "Tomorrow, Fri 6 Mar: light rain, high 11°C, 80% chance of rain or snow, 1.2 mm.",
        CREDIT,
    ]
    assert result.values == {"place": "Paris", "day": None}
    assert result.sent == [(PLACES, "Paris"), (FORECAST, "48.85, 2.35")]


@pytest.mark.parametrize(
    ("arguments", "day", "labels"),
    [
        ({"day": "dimanche"}, "2026-03-08", ["Sun 8 Mar"]),
        ({"day": "today"}, None, ["Now", "Today, Thu 5 Mar"]),
        ({"day": "now"}, None, ["Now", "Today, Thu 5 Mar"]),
        ({"day": "2026-03-20"}, "2026-03-20", ["Fri 20 Mar"]),
        ({"day": "this weekend"}, "2026-03-07/2026-03-08", ["Sat 7 Mar", "Sun 8 Mar"]),
        ({"place": "Paris, demain matin"}, "2026-03-06", ["Tomorrow, Fri 6 Mar"]),
    ],
)
async def test_only_the_days_asked_for(weather, arguments, day, labels):
    result = await weather(**{"place": "Paris"} | arguments)
    assert [line.split(":")[0] for line in result.output.splitlines()[1:-1]] == labels
    assert result.values == {"place": "Paris", "day": day}


async def test_tomorrow_is_the_places_own(weather, internet):
    internet.sites[FORECAST] = forecast(date(2026, 3, 6))
    assert "Tomorrow, Sat 7 Mar" in (await weather(place="Paris", day="tomorrow")).output


async def test_a_week_in_french_fits_with_its_credit(weather):
    i18n.use("fr")
    lines = (await weather(place="Paris", day="la semaine prochaine")).output.splitlines()
    assert lines[1].startswith("lun. 9 mars : pluie faible")
    assert len(lines) == 9 and lines[-1].endswith("(https://open-meteo.com/)")


@pytest.mark.parametrize("day", ["yesterday", "2026-03-21", "whenever"])
async def test_a_day_with_no_forecast_sends_nothing(weather, internet, day):
    assert (await weather(place="Paris", day=day)).status == "error"
    assert not internet.requests


@pytest.mark.parametrize(
    ("place", "says"),
    [
        ("Paris Texas", "Weather for Paris, Texas, United States:"),
        ("Paris, USA", "Weather for Paris, Texas, United States:"),
        ("Paris, Peru", "one of these: Paris, Île-de-France, France; Paris, Texas"),
        ("Atlantis", "No place is called Atlantis."),
    ],
)
async def test_a_region_is_honoured_or_the_choices_are_given(weather, place, says):
    assert says in (await weather(place=place)).output


@pytest.mark.parametrize("place", ["", "here", "my current location", "ma position"])
async def test_r12_the_position_is_rounded_before_it_is_sent(weather, internet, phone, place):
    result = await weather(place=place)
    assert result.output.startswith("Weather for your position:")
    assert result.sent == [(FORECAST, "48.86, 2.29")]
    assert "latitude=48.86&longitude=2.29&" in str(internet.requests[0].url)


@pytest.mark.parametrize("switch", [("tools.disabled", ["get_location"]), ("tools.phone", False)])
async def test_r2_no_position_while_get_location_is_off(weather, internet, phone, settings, switch):
    settings.set(*switch)
    assert "Name a town" in (await weather()).output
    assert not phone.calls("termux-location") and not internet.requests


@pytest.mark.parametrize(
    ("setting", "said", "unit"),
    [("metric", "Paris, in Fahrenheit", "fahrenheit"), ("imperial", "Paris en °C", None)],
)
async def test_r28_the_units_named_outrank_the_setting(
    run, weather, internet, settings, setting, said, unit
):
    settings.set("weather.units", setting)
    await run("weather", {"place": "Paris"}, now=NOW, said=[said])
    assert internet.requests[1].url.params.get("temperature_unit") == unit


async def test_a_refusal_by_the_service(weather, internet):
    internet.sites[FORECAST] = ({"error": True, "reason": "Daily limit"}, 429)
    assert "Try again later" in (await weather(place="Paris")).output


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("New York next friday", {"place": "New York", "day": "next friday"}),
        ("après-demain", {"day": "après-demain"}),
        ("Saint-Denis", {"place": "Saint-Denis"}),
        ("Lyon; 3 March", {"place": "Lyon", "day": "3 March"}),
    ],
)
def test_the_slash_command(text, arguments):
    assert weather_tool.slash_arguments(text) == arguments


async def test_recorded_replies(weather, internet, samples, settings):
    def serve(places, days):
        for host, name in ((PLACES, places), (FORECAST, days)):
            body = json.loads((samples / f"web/open-meteo/{name}.json").read_bytes())
            for unasked in ("sunrise", "sunset"):
                body.get("daily", {}).pop(unasked, None)
            internet.sites[host] = body

    settings.set("weather.units", "imperial")
    serve("geocoding", "forecast")
    heading, now, today, *rest = (await weather(place="Enschede")).output.splitlines()
    assert heading == "Weather for Enschede, Overijssel, The Netherlands:"
    assert "°F" in now and "mph" in now and today.startswith("Today, Thu 5 Mar")
    assert rest[-1] == CREDIT and internet.requests[1].url.params["wind_speed_unit"] == "mph"

    serve("geocoding-missing-fields", "forecast-nulls")
    october = NOW.replace(month=10, day=17)
    lines = (await weather(october, place="Antarctica")).output.splitlines()
    assert lines == ["Weather for Antarctica:", "Today, Sat 17 Oct: clear, high 18°C.", CREDIT]
    assert "no forecast" in (await weather(october, place="Antarctica", day="tomorrow")).output


def sky(codes, chance):
    """A clear evening, then days with these weather codes. It rains only in the first morning."""
    days = [str(NOW.date() + timedelta(day)) for day in range(len(codes))]
    daily = {"time": days, "weather_code": codes}
    daily |= {"precipitation_probability_max": [chance] * 2, "sunset": [f"{d}T18:41" for d in days]}
    hourly = {
        "time": [f"{days[1]}T{hour:02}:00" for hour in range(24)],
        "weather_code": [61 * (hour < 10) for hour in range(24)],
        "temperature_2m": list(range(24)),
    }
    return {"current": {"weather_code": 0}, "daily": daily, "hourly": hourly}


@pytest.mark.parametrize(
    ("said", "day", "codes", "chance", "answer"),
    [
        (["Umbrella?"], "", [0, 63], 0, "It is not raining now. Rain is forecast: Fri 6 Mar."),
        (["Will it rain?", "and Friday?"], "Friday", [63, 2], 10, "No rain is forecast."),
        (["Will it rain?"], "Friday", [0, 3], 30, "Rain is possible: Fri 6 Mar."),
        (["Will it rain?"], "Friday", [0, 73], 90, "No rain is forecast."),
        (["Will it snow?"], "Friday", [0, 73], 90, "Snow is forecast: Fri 6 Mar."),
        (["Will it snow?"], "Friday", [0, 63], 90, "No snow is forecast."),
        (["Will it rain?"], "Friday evening", [0, 63], 90, "No rain is forecast."),
        (["Rain?", "Weather?"], "Friday evening", [0, 63], 90, "Tomorrow, Fri 6 Mar, 18:00-23:00"),
        (["Will it rain?"], "tomorrow at 8 am", [0, 63], 90, "Rain is forecast: Fri 6 Mar."),
        (["Will it rain?"], "tomorrow at 3", [0, 63], 90, "No rain is forecast."),
        (["Weather?"], "demain à 15 h", [0, 63], 90, "Tomorrow, Fri 6 Mar, 15:00-16:00"),
        (["Weather?"], "7:30 am", [0, 63], 90, "Tomorrow, Fri 6 Mar, 07:00-08:00"),
    ],
)
async def test_the_question_is_answered_first(
    run, weather, internet, said, day, codes, chance, answer
):
    internet.sites[FORECAST] = sky(codes, chance)
    result = await run("weather", {"place": "Paris", "day": day}, now=NOW, said=said)
    assert result.output.splitlines()[1].startswith(answer)


async def test_sunset_is_fetched_when_it_is_asked_for(run, weather, internet):
    internet.sites[FORECAST] = sky([0, 0], 0)
    result = await run("weather", {"place": "Paris"}, now=NOW, said=["When is sunset?"])
    assert "sunset 18:41" in result.output and "sunset" in internet.requests[1].url.params["daily"]


async def test_a_states_abbreviation_is_spelled_out(weather):
    assert "Paris, Texas" in (await weather(place="Paris, TX")).output


async def test_r22_a_plain_question_and_its_follow_up_get_their_answers(session, weather, internet):
    internet.sites[FORECAST] = forecast(datetime.now().astimezone().date())
    chat = session.chat()
    for text, answer in (
        ("faut-il un parapluie à Paris ?", "De la pluie est prévue"),
        ("et demain ?", "De la pluie est prévue"),
        ("will it snow in Paris tomorrow", "No snow is forecast."),
    ):
        async for _event in chat.send(text, FakeUser()).events():
            pass
        assert answer in session.store.messages.page(chat.id)[-1].content.splitlines()[1]
