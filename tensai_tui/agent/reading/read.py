"""The one place where the user's words become a `Reading`."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from tensai_tui.agent.reading import plain
from tensai_tui.language.detect import language_of
from tensai_tui.language.lexicon import reading_in
from tensai_tui.store import Message
from tensai_tui.store.messages import last_turn
from tensai_tui.store.reading import HELP, SURE, WORDS, Act, Clause, Reading
from tensai_tui.store.records import Values
from tensai_tui.text import words
from tensai_tui.tools import Context
from tensai_tui.tools.toolbox import Toolbox

if TYPE_CHECKING:
    from tensai_tui.agent.reading.tagged import Guess

#: A call that was refused or stopped is nothing to go on with (R24).
_HEEDED = ("ok", "error")


class Understood(NamedTuple):
    reading: Reading
    #: Every word is accounted for, so that code can answer with no model (R21).
    is_plain: bool = False
    #: The values of the action that it corrects.
    replaces: Values | None = None
    #: The clause whose call is only offered.
    offered: Clause | None = None
    #: It answers an offer, which only code can follow up.
    answers_offer: bool = False


def read(text: str, earlier: Sequence[Message], toolbox: Toolbox, ctx: Context) -> Understood:
    """`text` is only what the user typed or said, and `earlier` the chat before it."""
    last = _last_card(earlier, toolbox) if len(text) <= plain.MOST_CHARACTERS else None
    understood = _read(text, earlier, last, toolbox, ctx)
    language, (clause, *others), _cues = understood.reading
    is_undo = clause.tool == "undo" and not others
    if is_undo and last and last.card.question and last.card.status != "ok":
        # "Undo that" drops the question. It must not reach the action before it.
        dropped = Clause(text, "forbids", last.card.name, clause.certainty)
        return Understood(Reading(language, (dropped,)), is_plain=True)
    return understood


def _read(
    text: str, earlier: Sequence[Message], card: Message | None, toolbox: Toolbox, ctx: Context
) -> Understood:
    language = language_of([*(each.typed for each in earlier if each.role == "user"), text])
    request = plain.understand(text, toolbox, [HELP], ctx.enabled, language)
    chats = ctx.spoken or language
    if card and (found := _follow_up(text, card, toolbox, ctx, chats, is_request=bool(request))):
        return found
    if earlier and (not request or request.points_back):
        from tensai_tui.agent.reading.quoting import with_reply

        if reading := with_reply(text, request, earlier, language, toolbox, ctx):
            clause = reading.clauses[0]
            return Understood(reading, True, offered=clause if clause.certainty < SURE else None)
    if request:
        reading = Reading(request.language, request.clauses)
        if request.points_back and earlier:  # Only a model can tell what "that" is.
            return Understood(
                reading._replace(clauses=tuple(c._replace(arguments=None) for c in request.clauses))
            )
        # Help is no call, and so cannot go with one.
        return Understood(reading, len({each.tool == HELP for each in reading.clauses}) == 1)
    if card and (found := _loose_follow_up(text, card, toolbox, ctx, chats)):
        return found
    return _learnt(text, language, earlier, toolbox, ctx)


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


def _learnt(
    text: str, language: str, earlier: Sequence[Message], toolbox: Toolbox, ctx: Context
) -> Understood:
    from tensai_tui.agent.reading.help import as_help
    from tensai_tui.agent.reading.ruling import for_code, rule
    from tensai_tui.agent.reading.tagged import language_told

    if on_itself := as_help(text):
        return Understood(on_itself, is_plain=True)
    ctx.language = language = language_told(text, language) or language
    with reading_in(language):
        found = _guesses(text, earlier)
        has_earlier = bool(earlier or ctx.store.facts.newest())
        rulings = [rule(each, toolbox, ctx, has_earlier=has_earlier) for each in found]
    unread = text[found[-1].start + len(found[-1].clause.text) :]
    is_short = len(text) <= plain.MOST_CHARACTERS and "\n" not in text.strip() and not words(unread)
    if not (served := for_code(rulings) if is_short else []):
        return Understood(Reading(language, tuple(each.clause for each in rulings)))
    offered = next((each.clause for each in served if each.verdict == "offer"), None)
    return Understood(Reading(language, tuple(e.clause for e in served)), True, offered=offered)


def _guessed(text: str, language: str, earlier: Sequence[Message], toolbox: Toolbox) -> Reading:
    from tensai_tui.agent.reading.resemblance import with_own_tools

    clauses = (with_own_tools(each.clause, toolbox) for each in _guesses(text, earlier))
    return Reading(language, tuple(clauses))


def _guesses(text: str, earlier: Sequence[Message]) -> "list[Guess]":
    """Where "make it 15" and "yes please" have the tool that they go on with."""
    from tensai_tui.agent.reading.tagged import AGAIN, guesses

    found = guesses(text)
    for at, guess in enumerate(found):
        clause = guess.clause
        if clause.tool == AGAIN:
            act: Act = "forbids" if guess.choices.get("answer") == "no" else clause.act
            tool = found[at - 1].clause.tool if at else _going_on_with(last_turn(earlier))
            act = "corrects" if act in ("asks", "tells") else act
            found[at] = guess._replace(clause=Clause(clause.text, act, tool, clause.certainty))
    return found


def _going_on_with(turn: Sequence[Message]) -> str:
    """The tool of its last card, or the one that the model asked about."""
    from tensai_tui.agent.reading.tagged import AGAIN, tool_of

    if cards := [each.card for each in turn if each.role == "tool"]:
        return next((card.name for card in reversed(cards) if card.status in _HEEDED), WORDS)
    replies = [each for each in turn if each.is_by_model]
    if not replies or not (reply := replies[-1].content.rstrip()).endswith("?"):
        return WORDS
    tool = tool_of(re.split(r"[.!] ", reply[-300:])[-1])  # "Shall I start a timer?"
    return WORDS if tool == AGAIN else tool


def _loose_follow_up(
    text: str, last: Message, toolbox: Toolbox, ctx: Context, language: str
) -> Understood | None:
    """The reader finds the value in "hmm no, 5 is enough", and the templates read that."""
    from tensai_tui.agent.reading import learnt
    from tensai_tui.agent.reading.checking import left_over
    from tensai_tui.agent.reading.tagged import AGAIN, guesses

    guess, *others = guesses(text)
    spans, tool = guess.clause.spans, toolbox[last.card.name]
    is_clear = guess.clause.tool == AGAIN and guess.whole >= learnt.FAIRLY_SURE
    is_done = last.card.status == "ok" and not last.card.question
    is_bare_yes = guess.choices.get("answer") == "yes" and len(words(text)) == 1
    if is_clear and is_done and is_bare_yes:  # "Yep" asks for nothing twice.
        return Understood(Reading(language, (Clause(text, "answers", WORDS, 1.0),)), True)
    # "Another at 8" takes no action's place.
    is_addition = tool.action and guess.clause.act == "asks" and not last.card.question
    if others or not (is_clear and spans) or guess.qualifiers or is_addition:
        return None
    with reading_in(language):
        if left_over(guess, spans, tool, language):
            return None
    value = " ".join(map(guess.said, spans))
    found = _follow_up(value, last, toolbox, ctx, language, is_request=False, is_bare=True)
    if not found:
        return None
    clause = found.reading.clauses[0]._replace(text=text, certainty=guess.clause.certainty)
    offered = clause if guess.whole < learnt.SURE and tool.action else None
    return found._replace(reading=Reading(language, (clause,)), offered=offered)


def _last_card(earlier: Sequence[Message], toolbox: Toolbox) -> Message | None:
    """Of the last turn: the card that asks something, or else its only one."""
    cards = [each for each in last_turn(earlier) if each.card.name in toolbox]
    asking = [each for each in cards if each.card.question]
    if asking or len(cards) != 1:
        return asking[-1] if asking else None
    return cards[0] if cards[0].card.status in _HEEDED else None


def _follow_up(
    text: str,
    last: Message,
    toolbox: Toolbox,
    ctx: Context,
    language: str,
    *,
    is_request: bool,
    is_bare: bool = False,
) -> Understood | None:
    from tensai_tui.agent.reading.follow_ups import FollowUp

    card, tool = last.card, toolbox[last.card.name]
    follow_up = FollowUp(text, card, toolbox, ctx.now, language)

    def taken(
        act: Act, call: tuple[str, Values | None], replaces: Values | None = None
    ) -> Understood:
        clause = Clause(text, act, call[0], 1.0, arguments=call[1])
        return Understood(Reading(language, (clause,)), True, replaces, answers_offer=card.is_offer)

    if card.question:
        if follow_up.declines():
            return taken("forbids", (tool.name, None))
        # Any words can be the text of a message, but a new request is more likely just that.
        parsed_only = is_request and card.question.argument not in tool.phrasing.orders
        if call := follow_up.choice() or follow_up.answer(parsed_only=parsed_only):
            return taken("answers", call, card.replaces)
    if not is_request and (call := follow_up.addition()):
        return taken("asks", call)
    if is_request or not (call := follow_up.correction(is_action=tool.action, is_bare=is_bare)):
        return None
    return taken("corrects", call, card.values if card.status == "ok" else card.replaces)
