"""What a call changed in the reminders."""

from tensai_tui.store.records import Back
from tensai_tui.tools.plan import Act, Card, Context


def undoable(ctx: Context, act: Act, *tools: str) -> Act:
    """`act`, which leaves on its card the way back. That is the work of `tools`."""

    async def recording(card: Card) -> str:
        before = {each.id: each for each in ctx.store.reminders.all()}
        result = await act(card)
        after = {each.id: each for each in ctx.store.reminders.all()}
        changes = {
            "added": sorted(after.keys() - before.keys()),
            "changed": [old._asdict() for old in before.values() if after.get(old.id) != old],
            "erased": sorted(before.keys() - after.keys()),
        }
        card.back = Back("reminders", tools, changes)
        return result

    return recording
