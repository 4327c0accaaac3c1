from typing import Literal

from tensai_tui.i18n import N_, _
from tensai_tui.text import printable, shorten
from tensai_tui.tools import (
    Card,
    Checks,
    Context,
    Level,
    Phrasing,
    Plan,
    Scoring,
    Slash,
    ToolError,
    Trial,
    tool,
)

PLACE_LENGTH = 300

Mode = Literal["search", "drive", "walk", "bike", "transit"]

# Android's navigation link has no letter for public transport.
_LETTERS = {"drive": "d", "walk": "w", "bike": "b"}
_WAYS = {
    "drive": N_("by car"),
    "walk": N_("on foot"),
    "bike": N_("by bike"),
    "transit": N_("by public transport"),
}


@tool(
    Level.PHONE,
    title=N_("Map"),
    offer=N_("Open the map[ for {summary}]?"),
    help=N_("Opens your map app on a place, or with directions to it."),
    slash=Slash("map", "the station; walk"),
    needs=("am",),
    action=True,
    takes={"place": "place"},
    phrasing=Phrasing(asks={"place": N_("Where to?")}),
    checks=Checks(
        trial=Trial(95, {"place": "pharmacy"}, N_("Searches the map for a pharmacy.")),
        scoring=Scoring(loose=("place",)),
    ),
)
def open_map(ctx: Context, place: str, mode: Mode = "search") -> Plan:
    """Show a place on the map, or directions to it."""
    from urllib.parse import quote

    from tensai_tui.termux.process import TermuxError
    from tensai_tui.tools.launch import launch

    if len(place) > PLACE_LENGTH:
        problem = _("This text is too long: the limit is {limit} characters.")
        raise ToolError(problem.format(limit=PLACE_LENGTH))
    place = " ".join(printable(place).split())
    query, shown = quote(place, safe=""), shorten(place, 80)
    way = _(_WAYS[mode]) if mode in _WAYS else ""
    view = ["-a", "android.intent.action.VIEW", "-d"]

    async def show(card: Card) -> str:
        if mode in _LETTERS:
            try:
                await launch(card, [*view, f"google.navigation:q={query}&mode={_LETTERS[mode]}"])
            except TermuxError as error:
                if error.code != "no_app":  # Many map apps take only the other link.
                    raise
            else:
                result = _('Asked Android for directions to "{place}", {way}. Check the address.')
                return result.format(place=shown, way=way)
        await launch(card, [*view, f"geo:0,0?q={query}"])
        result = _('Asked Android to find "{place}" on the map.').format(place=shown)
        if way:
            result += " " + _("Choose directions {way} there.").format(way=way)
        return result

    return Plan({"place": place, "mode": mode}, show, summary=f"{shown}, {way}" if way else shown)
