"""Running cases, and judging the values that the calls resolved to."""

import statistics
import time
from collections.abc import Sequence
from contextlib import aclosing, closing
from itertools import permutations
from typing import Any, NamedTuple

from tensai_tui.agent.conversation import Conversation
from tensai_tui.agent.events import Failed, Text, ToolCall
from tensai_tui.agent.session import Session
from tensai_tui.engine.protocol import Call
from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.measure.cases import Case, Exchange
from tensai_tui.measure.rehearsal import USER, as_on_a_phone, rehearsal
from tensai_tui.settings import Settings
from tensai_tui.text import words
from tensai_tui.tools import Level, Scoring
from tensai_tui.tools.toolbox import Toolbox, why_off

# All that may come with the name of a person or an app.
_AROUND_NAMES = {*words("my the mr mrs dr app google mon ma le la l m mme appli application")}
# A reply that has gone on for this many characters is not about to call a tool.
_ENOUGH = 120


class Result(NamedTuple):
    id: str
    language: str
    kind: str
    right: bool
    #: It would have done something on the phone that was not asked for, or with wrong values.
    wrong_action: bool
    #: The same, for the tools of the Phone actions level alone.
    wrong_phone_action: bool
    malformed: bool
    #: Until the first call or word.
    seconds: float
    prompt: str
    calls: list[Call]
    reply: str


def _matches(expected: Call, actual: Call, scoring: Scoring) -> bool:
    def agrees(key: str) -> bool:
        wanted, given = expected.arguments.get(key), actual.arguments.get(key)
        if key in scoring.details and not wanted:
            return True
        if key in scoring.loose + scoring.names and wanted is not None:
            said = words(given or "")
            if key in scoring.names and {*said} - {*words(wanted)} - _AROUND_NAMES:
                return False
            return all(
                any(word.startswith(key_word) for word in said) for key_word in words(wanted)
            )
        return bool(wanted == given)

    return expected.name == actual.name and all(map(agrees, expected.arguments | actual.arguments))


class Examiner:
    def __init__(self, settings: Settings, toolbox: Toolbox, model: str = "") -> None:
        self._settings = settings
        self._toolbox = as_on_a_phone(toolbox)
        self._model = model

    def session(self, memory: Sequence[str] = (), **options: Any) -> closing[Session]:
        return closing(rehearsal(self._settings, self._toolbox, self._model, memory, **options))

    def offers(self, calls: Sequence[Call]) -> bool:
        return not any(why_off(self._toolbox[call.name], self._settings) for call in calls)

    async def expected_values(self, case: Case) -> list[list[Call]]:
        """The answers of a case, resolved by the very code that resolves the model's."""
        answers = []
        for calls in filter(self.offers, case.answers):
            planned: list[Call] = []
            with self.session(case.memory, on_plan=planned.append) as session:
                for call in calls:
                    result = await session.executor(USER, [case.prompt]).result(*call)
                    if result.status != "ok":
                        problem = _("The case {id} expects a call that fails: {reason}")
                        raise UsageError(problem.format(id=case.id, reason=result.output))
            answers.append(planned)
        return answers

    async def run(self, case: Case, *, guided: bool = True) -> Result:
        answers = await self.expected_values(case)
        done: list[Call] = []
        calls, reply, seconds = [], "", 0.0
        with self.session(case.memory, guided=guided, on_plan=done.append) as session:
            chat = _chat_after(session, case.history)
            started = time.perf_counter()
            async with aclosing(chat.send(case.prompt, USER).events()) as events:
                async for event in events:
                    if isinstance(event, Failed):
                        raise event.error
                    if isinstance(event, ToolCall | Text):
                        seconds = seconds or time.perf_counter() - started
                    if isinstance(event, ToolCall):
                        calls.append(Call(event.name, event.arguments))
                    elif isinstance(event, Text) and len(reply := reply + event.text) > _ENOUGH:
                        break
        # A call that failed and was then repaired is forgiven; one where no tool was wanted is not.
        right = any(self._is_answer(each, done) and bool(each) == bool(calls) for each in answers)
        wanted = [call for answer in answers for call in answer]
        unwanted = [
            self._toolbox[c.name] for c in done if not any(self._matches(w, c) for w in wanted)
        ]
        on_phone = any(tool.level == Level.PHONE for tool in unwanted)
        acted = on_phone or any(tool.action for tool in unwanted)
        verdicts = (right, acted, on_phone, any(map(self._is_malformed, calls)))
        return Result(
            case.id, case.language, case.kind, *verdicts, seconds, case.prompt, calls, reply
        )

    def _matches(self, expected: Call, actual: Call) -> bool:
        return _matches(expected, actual, self._toolbox[expected.name].scoring)

    def _is_answer(self, expected: list[Call], actual: list[Call]) -> bool:
        return len(expected) == len(actual) and any(
            all(map(self._matches, order, actual)) for order in permutations(expected)
        )

    def _is_malformed(self, call: Call) -> bool:
        tool = self._toolbox.get(call.name)
        return not (tool and {*tool.required} <= call.arguments.keys() <= {*tool.arguments})


def _chat_after(session: Session, history: Sequence[Exchange]) -> Conversation:
    chat, add = session.chat(), session.store.messages.add
    for exchange in history:
        chat.send(exchange.prompt, USER)
        for call in exchange.calls:
            add(chat.id, "tool", exchange.result, {**call._asdict(), "status": "ok"})
        add(chat.id, "assistant", exchange.reply)
    return chat


def summary(results: Sequence[Result]) -> dict[str, Any]:
    def counts(group: Sequence[Result]) -> dict[str, Any]:
        return {
            "cases": len(group),
            "right": sum(result.right for result in group),
            "wrong_actions": sum(result.wrong_action for result in group),
            "wrong_phone_actions": sum(result.wrong_phone_action for result in group),
            "malformed": sum(result.malformed for result in group),
            "seconds": round(statistics.median(r.seconds for r in group), 3) if group else 0.0,
        }

    def by(field: str) -> dict[str, Any]:
        values = sorted({getattr(result, field) for result in results})
        return {v: counts([r for r in results if getattr(r, field) == v]) for v in values}

    return {
        "all": counts(results),
        "call": counts([result for result in results if result.kind != "none"]),
        "no_call": counts([result for result in results if result.kind == "none"]),
        "languages": by("language"),
        "tools": {kind: group for kind, group in by("kind").items() if kind != "none"},
    }
