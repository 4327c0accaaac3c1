from collections.abc import Mapping

from tensai_tui.i18n import N_
from tensai_tui.tools import Checks, Context, ForModel, Level, Phrasing, Plan, Slash, tool
from tensai_tui.tools.sums._typed import is_typed_conversion


def _can_convert(arguments: Mapping[str, str]) -> bool:
    """Not "calories in a pound". Nor "Celsius to Fahrenheit", which is after the formula."""
    from tensai_tui.language.units import shared_measures

    if "to_unit" not in arguments:
        return True
    measures = shared_measures(arguments["from_unit"], arguments["to_unit"])
    return bool(measures - {"temperature"} if arguments["value"] == "1" else measures)


@tool(
    Level.LOCAL,
    title=N_("Unit conversion"),
    offer=N_("Convert {quantity} to {unit}?"),
    help=N_("Converts lengths, weights, volumes, temperatures, speeds and more."),
    slash=Slash(
        "convert",
        "5 km to miles",
        r"(?P<value>[-+−]?[\d.,/ ¼½¾]*[\d¼½¾]|\S+ ) ?(?P<from_unit>.+)"
        r" (?:<into_unit>|->|=) (?P<to_unit>.+)",
    ),
    phrasing=Phrasing(
        heeds="<into_unit>",
        asks={
            "value": N_("How much?"),
            "from_unit": N_("From which unit?"),
            "to_unit": N_("Into which unit?"),
        },
        accepts=_can_convert,
    ),
    model=ForModel(in_words=True, is_typed=is_typed_conversion),
    checks=Checks(timed=N_("Convert 26 miles to kilometres")),
)
def convert_units(ctx: Context, value: float, from_unit: str, to_unit: str) -> Plan:
    """Convert a value between units."""
    from tensai_tui.language.units import convert

    conversion = convert(value, from_unit, to_unit)
    units = {"from_unit": conversion.origin.name, "to_unit": conversion.target.name}
    shown = {
        "quantity": conversion.origin.of(conversion.value, 12),
        "unit": conversion.target.plural,
    }
    return Plan({"value": value, **units}, str(conversion), summary=str(conversion), shown=shown)
