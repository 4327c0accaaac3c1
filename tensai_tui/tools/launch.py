"""What phone actions share: a check before they start, and how they end."""

from tensai_tui.i18n import _
from tensai_tui.language.orders import SCHEDULED, only_cancels
from tensai_tui.termux import intents
from tensai_tui.text import printable
from tensai_tui.tools import Card, Context, ToolError
from tensai_tui.tools.plan import Act


def refuse_if_cancelling(ctx: Context, things: str = SCHEDULED) -> None:
    """Asked to cancel an alarm, a small model calls the only tool that has to do with alarms."""
    if ctx.sentence and only_cancels(ctx.sentence, things):
        problem = _("Nothing was started, since you asked to stop or cancel something.")
        raise ToolError(problem, advice="Use the tool that stops or cancels it, if there is one.")


async def launch(card: Card, am_arguments: list[str]) -> None:
    """Start the intent, and keep it for the card's Open again, even if it fails."""
    card.intent = [printable(argument) for argument in am_arguments]
    await intents.start(card.intent, covered=card.covered)
    card.covered |= intents.shows_window(card.intent)


def opening(am_arguments: list[str], result: str) -> Act:
    """The act that starts an intent, and then says `result`."""

    async def act(card: Card) -> str:
        await launch(card, am_arguments)
        return result

    return act
