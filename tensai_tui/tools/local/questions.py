from collections.abc import Sequence

from tensai_tui.i18n import N_, _
from tensai_tui.tools import Context, Level, Slash, ToolError, tool

_MAX_OPTIONS = 9


@tool(
    Level.LOCAL,
    title=N_("Ask you"),
    help=N_("Lets the model ask you a question, with choices or for free text."),
    slash=Slash("question", "Tea or coffee?; tea, coffee"),
    interactive=True,
)
async def ask_user(ctx: Context, question: str, options: Sequence[str] = ()) -> str:
    """Ask the user for a missing detail."""
    choices = list(dict.fromkeys(options))
    if len(choices) > _MAX_OPTIONS:
        raise ToolError(_("Give at most {limit} options.").format(limit=_MAX_OPTIONS))
    ctx.understood(question=question.strip(), options=choices)
    answer = await ctx.ask(question.strip(), choices)
    return _("The user answered: {answer}").format(answer=answer)
