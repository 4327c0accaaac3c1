"""How every phone action ends."""

from tensai_tui.termux import intents
from tensai_tui.text import printable
from tensai_tui.tools import Context


async def launch(ctx: Context, am_arguments: list[str]) -> None:
    """Start the intent, and keep it for the card's Open again, even if it fails."""
    ctx.intent = [printable(argument) for argument in am_arguments]
    await intents.start(ctx.intent)
