from collections.abc import Sequence

from tensai_tui.i18n import N_, _
from tensai_tui.tools import (
    Card,
    Care,
    Checks,
    Context,
    ForModel,
    Level,
    Plan,
    Scoring,
    Slash,
    ToolError,
    tool,
)
from tensai_tui.tools.plan import Denied

_MAX_OPTIONS = 9


@tool(
    Level.LOCAL,
    title=N_("Ask you"),
    offer=N_('Ask you "{question}"[ ({options})]?'),
    help=N_("Lets the model ask you a question, with choices or for free text."),
    slash=Slash("question", "Tea or coffee?; tea, coffee"),
    care=Care(interactive=True),
    model=ForModel(needs_reading=True, in_words=True, composed=("question",)),
    checks=Checks(scoring=Scoring(loose=("question",), details=("options",))),
)
def ask_user(ctx: Context, question: str, options: Sequence[str] = ()) -> Plan:
    """Ask the user for a missing detail."""
    choices = list(dict.fromkeys(options))
    if len(choices) > _MAX_OPTIONS:
        raise ToolError(_("Give at most {limit} options.").format(limit=_MAX_OPTIONS))

    async def ask(card: Card) -> str:
        if (answer := await card.user.ask(question.strip(), choices)) is None:
            raise Denied(_("You did not answer."))
        return _("The user answered: {answer}").format(answer=answer)

    return Plan({"question": question.strip(), "options": choices}, ask)
