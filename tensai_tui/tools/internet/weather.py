from collections.abc import Mapping

from tensai_tui.i18n import N_
from tensai_tui.tools import (
    Care,
    Checks,
    Context,
    Example,
    ForModel,
    Level,
    Phrasing,
    Plan,
    Scoring,
    Slash,
    tool,
)

_PLACE_THEN_DAY = (
    r"(?P<place>.*?)[\s,]*(?<!\S)(?P<day>(?:<before_forecast_day> )?"
    r"(?:<forecast_day>|<weekday>|\d{4}-\d\d-\d\d)(?: <after_forecast_day>)?)"
)


def _is_day(text: str) -> bool:
    from datetime import UTC, datetime, time

    from tensai_tui.language.dates import names_days
    from tensai_tui.tools.internet._forecast_time import period_of

    return names_days(text, lambda text, day: period_of(text, datetime.combine(day, time(), UTC)))


def _accepts(arguments: Mapping[str, str]) -> bool:
    day, place = arguments.get("day"), arguments.get("place")
    return (not day or _is_day(day)) and not (place and place[0].isdigit() and _is_day(place))


def _is_town(text: str, kind: str = "place") -> bool:
    """A place on the map: no time zone, and no namesake of a day or a month."""
    from tensai_tui.language.lexicon import grammar
    from tensai_tui.language.slots import is_of_kind
    from tensai_tui.text import fold

    is_other = grammar(r"(?:<before_place> )?(?:<zone>|<month>)|.* <after_place>|utc.*|gmt.*")
    return not is_other.fullmatch(fold(text)) and is_of_kind(kind, text) and not _is_day(text)


@tool(
    Level.INTERNET,
    title=N_("Weather"),
    offer=N_("Look up the weather[ in {place}][ for {day}]?"),
    help=N_("Gives the weather now or up to 15 days ahead, for a place or where you are."),
    slash=Slash("weather", "Lyon tomorrow", _PLACE_THEN_DAY),
    care=Care(
        permission=N_("Location, when no place is named."),
        sends=N_("The place, or your position to about 1 km, to Open-Meteo."),
    ),
    phrasing=Phrasing(
        slots={
            "forecast_day": _is_day,
            "town": _is_town,
            "sure_town": lambda text: _is_town(text, "sure_place"),
        },
        accepts=_accepts,
        # The report is in the units named, and shows the figure that "above 30" is compared with.
        heeds=r"(?:\w+ ){0,2}<weather_units>|-?\d+",
    ),
    model=ForModel(
        examples=(
            Example(
                70,
                "Will it rain in Oslo on Friday?",
                "weather",
                {"weather": {"place": "Oslo", "day": "Friday"}},
            ),
            Example(80, "Il fait froid dehors ?", "weather", {"weather": {}}),
        )
    ),
    checks=Checks(scoring=Scoring(names=("place",))),
)
def weather(ctx: Context, place: str = "", day: str = "") -> Plan:
    """Weather forecast. Omit place for here."""
    from tensai_tui.tools.internet._forecast import plan_report

    if not day:  # Small models often leave the day inside the place.
        split = weather.slash_arguments(place[:200])
        place, day = split.get("place", ""), split.get("day", "")
    return plan_report(ctx, place, day)
