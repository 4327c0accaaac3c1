from contextlib import suppress
from typing import Annotated

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import N_
from tensai_tui.tools import Context, ForModel, Level, Phrasing, Plan, Slash, tool


def _is_zone(text: str) -> bool:
    """A place, or "here"."""
    from tensai_tui.language.places import find_place
    from tensai_tui.language.slots import is_of_kind

    with suppress(TensaiError):
        if find_place(text) is None:
            return True
    return is_of_kind("place", text)


@tool(
    Level.LOCAL,
    title=N_("Time"),
    offer=N_("Look up the time[ {summary}]?"),
    help=N_("Gives the date and time here or anywhere in the world, offline."),
    slash=Slash("time", "Tokyo"),
)
def get_time(ctx: Context, place: Annotated[str, "city or country"] = "") -> Plan:
    """Get the current time and date."""
    from tensai_tui.tools.dates._zones import tell_time

    return tell_time(ctx, place)


@tool(
    Level.LOCAL,
    title=N_("Time conversion"),
    offer=N_("Convert the time[ {summary}]?"),
    help=N_("Converts a time from one place to another, clock changes included."),
    slash=Slash(
        "zone",
        "3pm Paris to Tokyo",
        r"(?P<time>.*(?:(?<![-+])\d ?(?:[ap]m|h)?|<hours>|<noon>|<midnight>|<present_time>)"
        r"(?: <day_after_time>)?) (?:(?:<in_place>|<from_place>) )?"
        r"(?P<from_place>.+?) <to_place> (?P<to_place>.+)",
    ),
    phrasing=Phrasing(
        asks={
            "time": N_("What time?"),
            "from_place": N_("From which place?"),
            "to_place": N_("For which place?"),
        },
        slots={"zone": _is_zone},
        accepts=lambda arguments: not arguments["time"].isdigit(),
    ),
    model=ForModel(in_words=True),
)
def convert_time(ctx: Context, time: str, from_place: str, to_place: str) -> Plan:
    """Convert a time between two places."""
    from tensai_tui.tools.dates._zones import convert

    return convert(ctx, time, from_place, to_place)
