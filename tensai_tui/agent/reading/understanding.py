"""What code can make of a message by itself, given the turn before it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from tensai_tui.agent.reading import plain
from tensai_tui.engine.protocol import Call
from tensai_tui.i18n import _, speaking
from tensai_tui.language.detect import language_of
from tensai_tui.store import Message
from tensai_tui.tools import Context
from tensai_tui.tools.limits import abilities
from tensai_tui.tools.toolbox import Toolbox

#: The section of the common phrasebook for "what can you do?".
_ABILITIES = "abilities"


class Understood(NamedTuple):
    calls: list[Call]
    language: str
    #: Where there is no call.
    reply: str = ""
    #: The values of the action that this corrects.
    replaces: dict[str, Any] | None = None


def understand(
    text: str, history: Sequence[Message], toolbox: Toolbox, ctx: Context
) -> Understood | None:
    """None leaves the message to the model."""
    if len(text) > plain.MOST_CHARACTERS:
        return None
    request = plain.understand(text, toolbox, [_ABILITIES], enabled=ctx.enabled)
    if card := _last_card(history, toolbox):
        language = language_of([*ctx.said, text]) if not ctx.spoken else ctx.spoken
        if found := _follow_up(text, card, toolbox, ctx.now, language, is_request=bool(request)):
            return found
    if not request or (request.points_back and history):
        return None
    language = request.language or language_of([*ctx.said, text])
    if calls := [call for call in request.calls if call.name != _ABILITIES]:
        return Understood(calls, language) if calls == request.calls else None
    with speaking(language):
        return Understood([], language, abilities(toolbox, ctx.settings))


def _last_card(history: Sequence[Message], toolbox: Toolbox) -> Message | None:
    """Of the last turn: the card that asks something, or else its only one."""
    cards: list[Message] = []
    for message in history:
        if message.role == "user":
            cards = []
        elif message.role == "tool" and message.data["name"] in toolbox:
            cards.append(message)
    asking = [card for card in cards if card.data.get("question")]
    return asking[-1] if asking else cards[0] if len(cards) == 1 else None


def _follow_up(
    text: str, card: Message, toolbox: Toolbox, now: datetime, language: str, *, is_request: bool
) -> Understood | None:
    from tensai_tui.agent.reading.follow_ups import FollowUp

    data = card.data | {"arguments": card.data.get("given", card.data["arguments"])}
    follow_up = FollowUp(text, data, toolbox, now, language)
    if call := follow_up.undoing():
        return Understood([call], language)
    if data.get("question"):
        if follow_up.declines():
            with speaking(language):
                is_offer = data["status"] == "ok"
                reply = _("All right.") if is_offer else _("All right. Nothing was done.")
                return Understood([], language, reply)
        # Any words can be the text of a message, but a new request is more likely just that.
        takes_orders = data["question"]["argument"] in toolbox[data["name"]].phrasing.orders
        call = follow_up.choice() or follow_up.answer(parsed_only=is_request and not takes_orders)
        if call:
            return Understood([call], language, replaces=data.get("replaces"))
    if not is_request and (call := follow_up.addition()):
        return Understood([call], language)
    if is_request or not (call := follow_up.correction(is_action=toolbox[data["name"]].action)):
        return None
    replaces = data.get("values") if data.get("status") == "ok" else data.get("replaces")
    return Understood([call], language, replaces=replaces)
