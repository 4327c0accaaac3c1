"""Taking back `remember`."""

from tensai_tui.i18n import _
from tensai_tui.store.records import Values
from tensai_tui.tools import Card, Context


async def take_back(ctx: Context, card: Card, values: Values) -> str:
    if not values["id"]:
        return _("That fact was saved before, so it stays.")
    ctx.store.facts.forget([values["id"]])
    return _("Undone: that fact is no longer saved.")
