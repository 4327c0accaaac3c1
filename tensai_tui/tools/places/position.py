from tensai_tui.i18n import N_, _
from tensai_tui.tools import Care, Checks, Context, Level, Plan, Slash, Trial, tool

_NEAR_KM = 15


@tool(
    Level.PHONE,
    title=N_("Position"),
    offer=N_("Look up where you are?"),
    help=N_("Says which town the phone is near, offline. The weather uses it too, to about 1 km."),
    slash=Slash("location"),
    needs=("termux-location",),
    care=Care(private=True, permission=N_("Location")),
    checks=Checks(
        trial=Trial(150, {}, N_("Shows your position, to about 1 km."), N_("Is that right?"))
    ),
)
def get_location(ctx: Context) -> Plan:
    """Where the user is now."""
    return Plan({}, lambda card: _describe(ctx))


async def _describe(ctx: Context) -> str:
    from datetime import timedelta

    from tensai_tui.language.display import format_moment
    from tensai_tui.language.places import nearest_town
    from tensai_tui.termux import location

    latitude, longitude, age_minutes = await location.position()
    result = _("Latitude {latitude:.2f}, longitude {longitude:.2f}, to about 1 km.")
    result = result.format(latitude=latitude, longitude=longitude)
    town, distance = nearest_town(latitude, longitude)
    near = _("Near {town}.")
    if distance > _NEAR_KM:
        near = _("The nearest town that I know is {town}, {distance:.0f} km away.")
    result = f"{near.format(town=town, distance=distance)} {result}"
    if age_minutes > location.FRESH_MINUTES:
        moment = format_moment(ctx.now - timedelta(minutes=age_minutes), ctx.now)
        result += " " + _("This is the last known position, from {moment}.").format(moment=moment)
    return result
