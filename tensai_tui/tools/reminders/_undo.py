"""Putting back what a call changed in the reminders."""

from tensai_tui.i18n import _
from tensai_tui.reminders import timing
from tensai_tui.store import Reminder
from tensai_tui.store.records import Values
from tensai_tui.tools.plan import Card, Context
from tensai_tui.tools.reminding import keeper_for, may_ring


async def take_back(ctx: Context, card: Card, values: Values) -> str:
    keeper, held = keeper_for(ctx, card), {each.id: each for each in ctx.store.reminders.all()}
    sentences: list[str] = []
    for old in (Reminder(**each) for each in values["changed"]):
        if old.id in held or old.id in values["erased"]:  # Not one that was finished since.
            outcome = await keeper.put_back(old, may_ring=may_ring(ctx))
            line = timing.line(outcome.reminder, ctx.now)
            sentences += [_("Reminder back: {line}.").format(line=line), *outcome.remarks]
            sentences += filter(None, [outcome.problem])
    if added := [held[each] for each in values["added"] if each in held]:
        lines = (timing.line(each, ctx.now) for each in added)
        sentences += (_("Reminder cancelled: {line}.").format(line=line) for line in lines)
        sentences += await keeper.delete([each.id for each in added])
    return " ".join(sentences) or _("There was nothing left to undo for that.")
