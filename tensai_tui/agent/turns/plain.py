"""The reply to a plain request: its calls run at once, and no model is started (R21)."""

from collections.abc import Sequence
from contextlib import aclosing
from typing import NamedTuple

from tensai_tui.agent.events import ToolResult
from tensai_tui.agent.reading.read import Understood
from tensai_tui.agent.stored_chat import RECENT, StoredChat
from tensai_tui.agent.turns.turn import Events, Turn
from tensai_tui.engine.protocol import Call
from tensai_tui.i18n import _, speaking
from tensai_tui.store.reading import CANNOT, HELP, WORDS
from tensai_tui.store.records import Values
from tensai_tui.tools.offers import Doubt


class Answer(NamedTuple):
    """What code does about a message."""

    calls: list[Call]
    language: str
    #: Where there is no call.
    reply: str = ""
    #: The values of the action that this corrects.
    replaces: Values | None = None
    #: The call that is only offered.
    offered: Call | None = None
    unheeded: Sequence[str] = ()

    def doubt(self, call: Call) -> Doubt | None:
        return Doubt(self.unheeded) if call == self.offered else None

    async def give(self, turn: Turn) -> Events:
        session, results = turn.chat.session, []
        offered = session.toolbox.enabled_names(session.settings, user_present=turn.user.present)
        turn.done = turn.done._replace(tools_offered=len(offered))
        executor = turn.chat.executor(turn.user, is_plain=True, replaces=self.replaces)
        for call in self.calls:
            async with aclosing(executor.run(*call, doubt=self.doubt(call))) as events:
                async for event in events:
                    if isinstance(event, ToolResult):
                        results.append(event)
                        if event.status != "ok":
                            turn.done = turn.done._replace(tool_failed=True)
                    yield event
        yield turn.say_results(results) if results else turn.say(self.reply)


def answer_to(understood: Understood, chat: StoredChat) -> Answer:
    (language, clauses, _cues), session = understood.reading, chat.session
    with speaking(language):
        if clauses[0].tool == HELP:
            from tensai_tui.agent.help_topics import help_on

            question = " ".join(clause.text for clause in clauses)
            return Answer([], language, help_on(question, session.toolbox, session.settings))
        if clauses[0].tool == CANNOT:
            from tensai_tui.tools.limits import cannot

            enabled = session.toolbox.enabled_names(session.settings)
            return Answer([], language, cannot(clauses[0].text, enabled))
        if clauses[0].tool == WORDS and clauses[0].act == "answers":
            return Answer([], language, _("All right."))
        if clauses[0].act == "forbids":
            cards = [each.card for each in chat.history(RECENT) if each.card.question]
            was_done = cards and cards[-1].status == "ok"
            reply = _("All right.") if was_done else _("All right. Nothing was done.")
            return Answer([], language, reply)
    calls = [Call(clause.tool, clause.arguments or {}) for clause in clauses]
    answer = Answer(calls, language, replaces=understood.replaces)
    if doubted := understood.offered:
        return answer._replace(offered=calls[clauses.index(doubted)], unheeded=doubted.unheeded)
    return answer
