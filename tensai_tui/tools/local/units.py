from tensai_tui.i18n import N_
from tensai_tui.tools import (
    Context,
    Level,
    Plan,
    Slash,
    tool,
)


@tool(
    Level.LOCAL,
    title=N_("Unit conversion"),
    help=N_("Converts lengths, weights, volumes, temperatures, speeds and more."),
    slash=Slash(
        "convert",
        "5 km to miles",
        r"(?P<value>[-+−]?[\d.,/ ¼½¾]*[\d¼½¾]|\S+ ) ?(?P<from_unit>.+)"
        r" (?:<into_unit>|->|=) (?P<to_unit>.+)",
    ),
    timed=N_("Convert 26 miles to kilometres"),
)
def convert_units(ctx: Context, value: float, from_unit: str, to_unit: str) -> Plan:
    """Convert a value between units."""
    from tensai_tui.language.units import convert

    conversion = convert(value, from_unit, to_unit)
    units = {"from_unit": conversion.origin.name, "to_unit": conversion.target.name}
    return Plan({"value": value, **units}, str(conversion))
