from importlib import import_module

from tensai_tui.i18n import N_, _
from tensai_tui.store import Message
from tensai_tui.text import shorten, words
from tensai_tui.tools import Card, Care, Context, Level, Plan, Slash, ToolError, tool
from tensai_tui.tools.plan import Denied

_SUBJECTS = ("clock", "device", "lists", "memory", "reminders")


@tool(
    Level.LOCAL,
    title=N_("Undo"),
    offer=N_('Undo the last action[ ("{summary}")]?'),
    help=N_("Takes back the last action of the chat, or says what is left to do by hand."),
    slash=Slash("undo"),
    action=True,
    care=Care(private=True),
)
def undo(ctx: Context) -> Plan:
    """Take back the last action."""
    if not (last := _last_action(ctx)):
        return Plan({}, _nothing)
    done, back = last.card, last.card.back
    needed = {done.name, *back.tools} if back else set()
    if off := sorted(needed - ctx.enabled):
        raise Denied(_("Nothing was undone: that takes {name}, which is off.").format(name=off[0]))
    what = shorten((done.sentence or last.content).partition("\n")[0], 120)

    async def take_back(card: Card) -> str:
        if back and back.subject in _SUBJECTS:
            way = import_module(f"tensai_tui.tools.{back.subject}._undo")
            result: str = await way.take_back(ctx, card, back.values)
        elif done.name == "forget":
            result = _("A forgotten fact does not come back. Tell it to me again to save it.")
        else:
            result = _('I cannot take this back: "{action}"').format(action=what)
        ctx.chat_store.messages.annotate(last.id, done._replace(back=None, undone=True))
        return result

    must_ask = needed.intersection(ctx.settings["tools.ask_first"]) or _is_models_idea(ctx)
    question = _("Undo this?") + "\n" + what
    return Plan({"card": last.id}, take_back, question if must_ask else "", summary=what)


async def _nothing(card: Card) -> str:
    raise ToolError(_("There is nothing to undo in this chat."))


def _last_action(ctx: Context) -> Message | None:
    """One that failed counts only if it had changed something by then."""
    for message in ctx.chat_store.messages.page(ctx.chat_id)[::-1]:
        card = message.card
        has_acted = card.status == "ok" and card.values is not None and not card.repeat
        if (card.back or has_acted) and not card.undone and card.name != undo.name:
            return message
    return None


def _is_models_idea(ctx: Context) -> bool:
    from tensai_tui.language.lexicon import grammar

    return bool(ctx.sentence) and not grammar(r"<undo_order>\b").match(
        " ".join(words(ctx.sentence))
    )
