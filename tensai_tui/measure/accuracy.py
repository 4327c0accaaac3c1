"""Running cases, and judging the values that the calls resolved to."""

import statistics
import time
from collections.abc import Sequence
from contextlib import aclosing, closing
from itertools import permutations
from typing import Any, NamedTuple

from tensai_tui.agent.events import Failed, Text, ToolCall, ToolResult
from tensai_tui.engine.protocol import Call
from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.measure.cases import Case
from tensai_tui.measure.rehearsal import USER, Rehearsal
from tensai_tui.settings import Settings
from tensai_tui.text import words
from tensai_tui.tools import Level
from tensai_tui.tools.registry import all_tools, enabled_tools

# A case gives only the key words of these; every other value must be equal.
_FREE_TEXT = {
    "body",
    "fact",
    "label",
    "name",
    "query",
    "question",
    "subject",
    "text",
    "title",
    "to",
}
# All that may come with the name of a person or an app.
_AROUND_NAMES = {*words("my the mr mrs dr app google mon ma le la l m mme appli application")}
# These count only where a case gives them.
_DETAILS = {("add_event", "place"), ("ask_user", "options"), ("play_media", "player")}
# A reply that has gone on this long in words is not about to call a tool.
_ENOUGH_CHARACTERS = 120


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


def is_offered(case: Case, settings: Settings) -> bool:
    offered = {tool.name for tool in enabled_tools(settings)}
    return all(call.name in offered for call in case.answers[0])


async def expected_values(case: Case, settings: Settings) -> list[list[Call]]:
    """The answers of a case, resolved by the very code that resolves the model's."""
    offered = frozenset(tool.name for tool in enabled_tools(settings))
    answers = []
    for calls in case.answers:
        if not all(call.name in offered for call in calls):
            continue
        with closing(Rehearsal(settings, memory=case.memory)) as rehearsal:
            for count, call in enumerate(calls, start=1):
                turn = rehearsal.chat().run_tool(call.name, call.arguments, USER, case.prompt)
                outputs = [event.output async for event in turn if isinstance(event, ToolResult)]
                if len(rehearsal.understood) < count:
                    problem = _("The case {id} expects a call that fails: {reason}")
                    raise UsageError(problem.format(id=case.id, reason=outputs[0]))
            answers.append(rehearsal.understood)
    return answers


def _matches(expected: Call, actual: Call) -> bool:
    def agrees(key: str) -> bool:
        wanted, given = expected.arguments.get(key), actual.arguments.get(key)
        if (expected.name, key) in _DETAILS and not wanted:
            return True
        if key in _FREE_TEXT and wanted is not None:
            said = words(given or "")
            if key in ("to", "name") and {*said} - {*words(wanted)} - _AROUND_NAMES:
                return False
            return all(
                any(word.startswith(key_word) for word in said) for key_word in words(wanted)
            )
        return bool(wanted == given)

    return expected.name == actual.name and all(map(agrees, expected.arguments | actual.arguments))


def _is_answer(expected: list[Call], actual: list[Call]) -> bool:
    return len(expected) == len(actual) and any(
        all(map(_matches, order, actual)) for order in permutations(expected)
    )


def _is_malformed(call: Call) -> bool:
    if not (tool := all_tools().get(call.name)):
        return True
    required = {each.name for each in tool.parameters if each.required}
    return not required <= call.arguments.keys() <= {each.name for each in tool.parameters}


async def run_case(case: Case, settings: Settings, model: str, *, guided: bool = True) -> Result:
    answers = await expected_values(case, settings)
    calls, reply, seconds = [], "", 0.0
    with closing(Rehearsal(settings, model, case.memory)) as rehearsal:
        chat = rehearsal.chat_after(case.history, guided=guided)
        started = time.perf_counter()
        async with aclosing(chat.send(case.prompt, USER).events()) as events:
            async for event in events:
                if isinstance(event, Failed):
                    raise event.error
                if isinstance(event, ToolCall | Text):
                    seconds = seconds or time.perf_counter() - started
                if isinstance(event, ToolCall):
                    calls.append(Call(event.name, event.arguments))
                elif (
                    isinstance(event, Text)
                    and len(reply := reply + event.text) > _ENOUGH_CHARACTERS
                ):
                    break
        done = rehearsal.understood
    # A call that failed and was then repaired is forgiven; one where no tool was wanted is not.
    right = any(_is_answer(answer, done) and bool(answer) == bool(calls) for answer in answers)
    wanted = [call for answer in answers for call in answer]
    unwanted = [all_tools()[c.name] for c in done if not any(_matches(w, c) for w in wanted)]
    on_phone = any(tool.level == Level.PHONE for tool in unwanted)
    verdicts = (
        right,
        on_phone or any(tool.action for tool in unwanted),
        on_phone,
        any(map(_is_malformed, calls)),
    )
    return Result(case.id, case.language, case.kind, *verdicts, seconds, case.prompt, calls, reply)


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
