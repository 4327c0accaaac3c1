from tensai_tui.i18n import N_
from tensai_tui.tools import Context, Level, Slash, tool


@tool(
    Level.LOCAL,
    title=N_("Unit conversion"),
    help=N_("Converts lengths, weights, volumes, temperatures, speeds and more."),
    slash=Slash(
        "convert",
        "5 km to miles",
        r"(?P<value>[-+−]?[\d.,/ ¼½¾]*[\d¼½¾]|\S+ ) ?(?P<from_unit>.+)"
        r" (?:to|in|into|en|vers|->|=) (?P<to_unit>.+)",
    ),
    pure=True,
)
async def convert_units(ctx: Context, value: float, from_unit: str, to_unit: str) -> str:
    """Convert a value between units."""
    import asyncio

    from tensai_tui.language.units import convert

    conversion = await asyncio.to_thread(convert, value, from_unit, to_unit)
    ctx.understood(value=value, from_unit=conversion.origin.name, to_unit=conversion.target.name)
    return str(conversion)
