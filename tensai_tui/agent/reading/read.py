"""The one place where the user's words become a `Reading`."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from tensai_tui.agent.reading import plain
from tensai_tui.language.detect import language_of
from tensai_tui.language.lexicon import reading_in
from tensai_tui.store import Message
from tensai_tui.store.reading import HELP, WORDS, Act, Clause, Reading
from tensai_tui.store.records import Values
from tensai_tui.tools import Context
from tensai_tui.tools.toolbox import Toolbox


class Understood(NamedTuple):
    reading: Reading
    #: Every word is accounted for, so that code can answer with no model (R21).
    is_plain: bool = False
    #: The values of the action that it corrects.
    replaces: Values | None = None


def read(text: str, earlier: Sequence[Message], toolbox: Toolbox, ctx: Context) -> Understood:
    """`text` is only what the user typed or said, and `earlier` the chat before it."""
    language = language_of([*(each.typed for each in earlier if each.role == "user"), text])
    request = plain.understand(text, toolbox, [HELP], ctx.enabled, language)
    if len(text) <= plain.MOST_CHARACTERS and (card := _last_card(earlier, toolbox)):
        chats = ctx.spoken or language
        if found := _follow_up(text, card, toolbox, ctx, chats, is_request=bool(request)):
            return found
    if request and not (request.points_back and earlier):
        reading = Reading(request.language, request.clauses)
        # Help is no call, and so cannot go with one.
        return Understood(reading, len({each.tool == HELP for each in reading.clauses}) == 1)
    return Understood(_guessed(text, language, earlier, toolbox))


def with_cues(reading: Reading, text: str) -> Reading:
    """Only a model's turn needs them, and a plain request must not wait for them."""
    from tensai_tui.agent.reading.cues import cues_of

    with reading_in(reading.language):
        clauses = tuple(clause._replace(cues=cues_of(clause.text)) for clause in reading.clauses)
        return Reading(reading.language, clauses, cues_of(text))


def with_readings(history: Sequence[Message], toolbox: Toolbox) -> list[Message]:
    """`history`, where each message of the user's that was stored with no reading has one."""
    known: list[Message] = []
    for message in history:
        if message.role == "user" and not message.sent.reading:
            reading = _guessed(message.typed, message.sent.language, known, toolbox)
            sent = message.sent._replace(reading=with_cues(reading, message.typed))
            message = message._replace(data=sent)
        known.append(message)
    return known


def _guessed(text: str, language: str, earlier: Sequence[Message], toolbox: Toolbox) -> Reading:
    from tensai_tui.agent.reading.guessed import clauses_of
    from tensai_tui.agent.reading.resemblance import with_own_tools

    clauses = clauses_of(text, _going_on_with(_last_turn(earlier)))
    return Reading(language, tuple(with_own_tools(each, toolbox) for each in clauses))


def _going_on_with(last_turn: Sequence[Message]) -> str:
    """The tool that "make it 15" or "yes please" would be about. A refused call is none (R24)."""
    from tensai_tui.agent.reading.guessed import clauses_of

    if cards := [each.card for each in last_turn if each.role == "tool"]:
        return next((card.name for card in reversed(cards) if card.status != "denied"), WORDS)
    replies = [each for each in last_turn if each.role == "assistant" and not each.reply.by]
    if not replies or not (reply := replies[-1].content.rstrip()).endswith("?"):
        return WORDS if replies else ""
    return clauses_of(re.split(r"[.!] ", reply[-300:])[-1])[-1].tool  # "Shall I start a timer?"


def _last_turn(earlier: Sequence[Message]) -> list[Message]:
    return [*takewhile(lambda message: message.role != "user", reversed(earlier))][::-1]


def _last_card(earlier: Sequence[Message], toolbox: Toolbox) -> Message | None:
    """Of the last turn: the card that asks something, or else its only one."""
    cards = [each for each in _last_turn(earlier) if each.card.name in toolbox]
    asking = [each for each in cards if each.card.question]
    if asking or len(cards) != 1:
        return asking[-1] if asking else None
    return None if cards[0].card.status == "denied" else cards[0]


def _follow_up(
    text: str, last: Message, toolbox: Toolbox, ctx: Context, language: str, *, is_request: bool
) -> Understood | None:
    from tensai_tui.agent.reading.follow_ups import FollowUp

    card, tool = last.card, toolbox[last.card.name]
    follow_up = FollowUp(text, card, toolbox, ctx.now, language)

    def taken(
        act: Act, call: tuple[str, Values | None], replaces: Values | None = None
    ) -> Understood:
        clause = Clause(text, act, call[0], 1.0, arguments=call[1])
        return Understood(Reading(language, (clause,)), True, replaces)

    if card.question:
        if follow_up.declines():
            return taken("forbids", (tool.name, None))
        # Any words can be the text of a message, but a new request is more likely just that.
        parsed_only = is_request and card.question.argument not in tool.phrasing.orders
        if call := follow_up.choice() or follow_up.answer(parsed_only=parsed_only):
            return taken("answers", call, card.replaces)
    if not is_request and (call := follow_up.addition()):
        return taken("asks", call)
    if is_request or not (call := follow_up.correction(is_action=tool.action)):
        return None
    return taken("corrects", call, card.values if card.status == "ok" else card.replaces)
