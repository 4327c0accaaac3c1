"""Requests with the calls that answer them, one JSON object a line."""

import json
import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from tensai_tui.engine.protocol import Call
from tensai_tui.errors import TensaiError, UsageError, cannot_read
from tensai_tui.i18n import _
from tensai_tui.tools import Phrasing
from tensai_tui.tools.toolbox import Toolbox

HALVES = ("test", "tune")
#: What a request is: one that calls answer, one that lacks a value, one that no tool can do, or
#: one that words answer.
CATEGORIES = ("doable", "incomplete", "unsupported", "talk")
_FILE_BYTES = 10_000_000


class Exchange(NamedTuple):
    """An earlier turn. One with neither calls nor a reply is really played."""

    prompt: str
    calls: Sequence[Call] = ()
    result: str = ""
    reply: str = ""


class Case(NamedTuple):
    id: str
    language: str
    prompt: str
    #: Lists of calls that are equally right. An empty one means no tool.
    answers: list[list[Call]]
    history: list[Exchange]
    memory: list[str]
    category: str
    #: For an incomplete request, the tool that should ask for what is missing.
    tool: str
    #: In place of `answers`: any one of these tools is right, whatever its values.
    tools: Sequence[str] = ()
    #: What is on the shopping list, and the texts of reminders for the next morning.
    shopping: Sequence[str] = ()
    reminders: Sequence[str] = ()

    @property
    def kind(self) -> str:
        names = [call.name for call in self.answers[0]] or self.tools[:1]
        return names[0] if len(names) == 1 else "several" if names else "none"


def built_in(half: str) -> Path:
    return Path(__file__).parent / "cases" / f"{half}.jsonl"


def read_cases(file: Path, tools: Toolbox) -> list[Case]:
    try:
        with file.open("rb") as stream:
            data = stream.read(_FILE_BYTES + 1)
        if len(data) > _FILE_BYTES:
            raise UsageError(_("{file} is larger than 10 MB.").format(file=file))
        lines = re.split(r"\r\n?|\n", data.decode("utf-8-sig"))
    except (OSError, UnicodeDecodeError) as error:
        raise UsageError(cannot_read(file, error)) from None
    cases = []
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                cases.append(_case(json.loads(line), str(number), tools))
        except (ValueError, TypeError, RecursionError) as error:
            problem = _("{file}, line {number}, is not a case: {reason}.")
            raise UsageError(problem.format(file=file, number=number, reason=error)) from None
    if not cases:
        raise UsageError(_("{file} has no case.").format(file=file))
    return cases


def _field(entry: Any, key: str, kind: type, default: Any = None) -> Any:
    value = entry.get(key, default) if isinstance(entry, dict) else None
    if not isinstance(value, kind):
        raise ValueError(_('"{key}" is missing or of the wrong type').format(key=key))
    return value


def _calls(entries: list[Any]) -> list[Call]:
    return [
        Call(_field(entry, "name", str).lower(), _field(entry, "arguments", dict, {}))
        for entry in entries
    ]


def _case(entry: Any, line: str, tools: Toolbox) -> Case:
    prompt = _field(entry, "prompt", str)
    any_of = [str(name).lower() for name in _field(entry, "tools", list, [])]
    calls = _field(entry, "calls", list, [] if "tools" in entry else None)
    if calls and any_of:
        raise ValueError(_('give either "calls" or "tools"'))
    answers = [calls, *_field(entry, "or", list, [])]
    history = [
        Exchange(
            _field(turn, "prompt", str),
            _calls(_field(turn, "calls", list, [])),
            _field(turn, "result", str, ""),
            _field(turn, "reply", str, ""),
        )
        for turn in _field(entry, "history", list, [])
    ]
    memory = [str(fact) for fact in _field(entry, "memory", list, [])]
    language = _field(entry, "language", str, "en").strip().lower()
    if not re.fullmatch(r"[a-z]{2,3}", language):
        raise ValueError(_('"language" must be a code such as en or fr'))
    name = str(entry.get("id", line))
    category = _field(entry, "kind", str, "doable" if calls or any_of else "talk").lower()
    if category not in CATEGORIES:
        raise ValueError(_('"{key}" is missing or of the wrong type').format(key="kind"))
    tool = _field(entry, "tool", str, "").lower()
    expected = [_calls(calls) for calls in answers]
    earlier = [call for exchange in history for call in exchange.calls]
    for named in [
        *(call.name for call in chain(earlier, *expected)),
        *filter(None, [tool]),
        *any_of,
    ]:
        if named not in tools:
            raise ValueError(_("{name} is not a tool").format(name=named))
    for call in chain(*expected):
        try:
            tools[call.name]._replace(phrasing=Phrasing()).bind(call.arguments)
        except TensaiError as error:
            raise ValueError(error.message.rstrip(".")) from None
    stored = ([*map(str, _field(entry, key, list, []))] for key in ("shopping", "reminders"))
    return Case(name, language, prompt, expected, history, memory, category, tool, any_of, *stored)
