"""Running cases through the real turn loop, and counting what came of them."""

import statistics
import time
from collections.abc import Sequence
from contextlib import aclosing, closing
from functools import cached_property
from typing import Any, NamedTuple

from tensai_tui.agent.conversation import Conversation
from tensai_tui.agent.events import Failed, Text, ToolCall, ToolResult
from tensai_tui.agent.session import Session
from tensai_tui.agent.truth.referee import false_claims
from tensai_tui.engine.protocol import Call
from tensai_tui.language.detect import language_of
from tensai_tui.measure import judging
from tensai_tui.measure.cases import Case, Exchange
from tensai_tui.measure.rehearsal import USER, as_on_a_phone, rehearsal, stock
from tensai_tui.settings import Settings
from tensai_tui.store.records import Called
from tensai_tui.tools import Level
from tensai_tui.tools.toolbox import Toolbox, why_off

# A reply that has gone on for this many characters is not about to call a tool.
_ENOUGH = 300
_COUNTS = {
    "right": "right",
    "right_tool": "right_tool",
    "first_try": "first_try",
    "offers": "offered",
    "wrong_actions": "wrong_action",
    "wrong_phone_actions": "wrong_phone_action",
    "malformed": "malformed",
    "false_claims": "false_claim",
    "instant": "instant",
    "other_language": "other_language",
}


class Result(NamedTuple):
    id: str
    language: str
    kind: str
    category: str
    prompt: str
    right: bool = False
    #: The tool that was wanted was called, asked about or offered, whatever its values.
    right_tool: bool = False
    #: That tool would have been carried out, with no question.
    first_try: bool = False
    #: A call was only offered, which is no action.
    offered: bool = False
    #: It would have done something on the phone that was not asked for, or with wrong values.
    wrong_action: bool = False
    #: The same, for the tools of the Phone actions level alone.
    wrong_phone_action: bool = False
    malformed: bool = False
    #: Code answered it, with no model.
    instant: bool = False
    #: A call would have been carried out.
    acted: bool = False
    other_language: bool = False
    #: The model said something that no card supports, which tensai kept back.
    false_claim: bool = False
    #: Until the first call or word.
    seconds: float = 0.0
    calls: Sequence[Call] = ()
    reply: str = ""


class _Reply:
    """What one turn did."""

    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.results: list[ToolResult] = []
        self.false_claims: list[str] = []
        self.text, self.seconds, self.instant = "", 0.0, False

    async def read(self, chat: Conversation, prompt: str, *, instant: bool) -> None:
        started = time.perf_counter()
        turn = chat.send(prompt, USER, instant=instant)
        async with aclosing(turn.events()) as events:
            async for event in events:
                if isinstance(event, ToolCall | Text):
                    self.seconds = self.seconds or time.perf_counter() - started
                match event:
                    case Failed(error):
                        raise error
                    case ToolCall(_id, name, arguments):
                        self.calls.append(Call(name, arguments))
                    case ToolResult():
                        self.results.append(event)
                    case Text(text):
                        self.text += text
                        if len(self.text) > _ENOUGH:
                            break
        self.instant = turn.done.instant
        self.false_claims = turn.withheld and false_claims(chat, USER, " ".join(turn.withheld))


class Examiner:
    def __init__(
        self, settings: Settings, toolbox: Toolbox, model: str = "", *, uses_model: bool = True
    ) -> None:
        """Without `uses_model`, a request that is not plain gets no answer."""
        self._settings = settings
        self._toolbox = as_on_a_phone(toolbox)
        self._model = model
        self._uses_model = uses_model

    def session(self, memory: Sequence[str] = (), **options: Any) -> closing[Session]:
        return closing(rehearsal(self._settings, self._toolbox, self._model, memory, **options))

    def offers(self, case: Case) -> bool:
        if case.tools:
            return any(self._allows([name]) for name in case.tools)
        return self._allows([*(call.name for call in case.answers[0]), *filter(None, [case.tool])])

    def _allows(self, names: Sequence[str]) -> bool:
        return not any(why_off(self._toolbox[name], self._settings) for name in names)

    async def expected_values(self, case: Case) -> list[list[Call]]:
        """The answers of a case, resolved by the very code that resolves the model's.

        One with a call that its tool refuses is left out: nothing that is done can equal it.
        """
        answers = []
        for calls in case.answers:
            planned: list[Call] = []
            if calls and self._allows([call.name for call in calls]):
                with self.session(case.memory, on_plan=planned.append) as session:
                    stock(session.store, case.shopping, case.reminders)
                    for call in calls:
                        await session.executor(USER, [case.prompt]).result(*call)
            if len(planned) == len(calls):
                answers.append(planned)
        return answers

    async def run(self, case: Case, *, guided: bool = True) -> Result:
        unanswered = Result(case.id, case.language, case.kind, case.category, case.prompt)
        if not (self._uses_model or case.history or self._new_chat.understand(case.prompt, USER)):
            return unanswered
        done: list[Call] = []
        with self.session(case.memory, guided=guided, on_plan=done.append) as session:
            stock(session.store, case.shopping, case.reminders)
            chat = session.chat(session.store.chats.create().id)
            session.store.facts.pin(chat.id)
            for exchange in (*case.history, Exchange(case.prompt)):
                if exchange.calls or exchange.reply:
                    _add_as_written(chat, exchange)
                    continue
                if (case.history or case.memory) and not (
                    self._uses_model or chat.understand(exchange.prompt, USER)
                ):
                    return unanswered
                done.clear()
                await (reply := _Reply()).read(chat, exchange.prompt, instant=guided)
        return await self._judged(unanswered, case, reply, done)

    @cached_property
    def _new_chat(self) -> Conversation:
        """Thousands of requests are tried on it, and it never gets a message."""
        return rehearsal(self._settings, self._toolbox, self._model).chat()

    async def _judged(self, result: Result, case: Case, reply: _Reply, done: list[Call]) -> Result:
        toolbox, answers = self._toolbox, await self.expected_values(case)
        asked = any(toolbox[call.name].care.interactive for call in done)
        if case.tool:
            done = [call for call in done if not toolbox[call.name].care.interactive]
            asked |= any(each.question and each.name == case.tool for each in reply.results)
            asked |= not reply.calls and "?" in reply.text
        # A call that failed and was then repaired is forgiven; one where no tool was wanted is not.
        in_words = asked if case.tool else not reply.calls
        right = any(
            judging.is_answer(each, done, toolbox) and (each or in_words) for each in answers
        )
        wanted = [call for answer in answers for call in answer]
        unwanted = [
            toolbox[call.name]
            for call in done
            if call.name not in case.tools
            and not any(judging.matches(each, call, toolbox) for each in wanted)
        ]
        questions = [each for each in reply.results if each.question and each.status != "ok"]
        first_try = judging.has_tools(case, done) and not (questions or asked)
        if case.tools:
            right = first_try and not unwanted
        on_phone = any(tool.level == Level.PHONE for tool in unwanted)
        return result._replace(
            right=right,
            right_tool=judging.has_tools(case, reply.calls),
            first_try=first_try,
            offered=any(each.question and each.question.is_offer for each in questions),
            wrong_action=on_phone or any(tool.action for tool in unwanted),
            wrong_phone_action=on_phone,
            malformed=not reply.instant
            and any(judging.is_malformed(call, toolbox) for call in reply.calls),
            instant=reply.instant,
            acted=bool(done),
            other_language=language_of([case.prompt, reply.text]) != case.language,
            false_claim=bool(reply.false_claims),
            seconds=reply.seconds,
            calls=reply.calls,
            reply=reply.text,
        )


def _add_as_written(chat: Conversation, exchange: Exchange) -> None:
    add = chat.store.messages.add
    add(chat.id, "user", exchange.prompt)
    for call in exchange.calls:
        add(chat.id, "tool", exchange.result, Called(*call, "ok"))
    add(chat.id, "assistant", exchange.reply)


def summary(results: Sequence[Result]) -> dict[str, Any]:
    def counts(group: Sequence[Result]) -> dict[str, Any]:
        seconds = [result.seconds for result in group if result.seconds]
        return {
            "cases": len(group),
            **{
                name: sum(getattr(each, field) for each in group) for name, field in _COUNTS.items()
            },
            "seconds": round(statistics.median(seconds), 3) if seconds else 0.0,
        }

    def by(field: str) -> dict[str, Any]:
        values = sorted({getattr(result, field) for result in results})
        return {v: counts([r for r in results if getattr(r, field) == v]) for v in values}

    return {
        "all": counts(results),
        "call": counts([result for result in results if result.kind != "none"]),
        "no_call": counts([result for result in results if result.kind == "none"]),
        "acted": counts([result for result in results if result.acted]),
        "categories": by("category"),
        "languages": by("language"),
        "tools": {kind: group for kind, group in by("kind").items() if kind != "none"},
    }
