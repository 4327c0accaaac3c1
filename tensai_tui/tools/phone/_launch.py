"""What phone actions share: a check before they start, and how they end."""

from tensai_tui.i18n import _
from tensai_tui.language.orders import SCHEDULED, only_cancels
from tensai_tui.termux import intents
from tensai_tui.text import printable
from tensai_tui.tools import Context, ToolError


def refuse_if_cancelling(ctx: Context, things: str = SCHEDULED) -> None:
    """Asked to cancel an alarm, a small model calls the only tool that has to do with alarms."""
    if ctx.said and only_cancels(ctx.said[-1], things):
        raise ToolError(_("Nothing was done: tensai cannot cancel or stop it. Use its own app."))


async def launch(ctx: Context, am_arguments: list[str]) -> None:
    """Start the intent, and keep it for the card's Open again, even if it fails."""
    ctx.intent = [printable(argument) for argument in am_arguments]
    await intents.start(ctx.intent)
