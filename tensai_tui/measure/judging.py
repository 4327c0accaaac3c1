"""Whether the calls of a reply are the expected ones, going by the values that they resolved to."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

from tensai_tui.engine.protocol import Call
from tensai_tui.measure.cases import Case
from tensai_tui.text import words
from tensai_tui.tools import Tool
from tensai_tui.tools.toolbox import Toolbox

# All that may come with the name of a person or an app.
_AROUND_NAMES = {*words("my the mr mrs dr app google mon ma le la l m mme appli application")}


def is_answer(expected: Sequence[Call], actual: Sequence[Call], toolbox: Toolbox) -> bool:
    return len(expected) == len(actual) and any(
        all(matches(one, other, toolbox) for one, other in zip(order, actual, strict=True))
        for order in permutations(expected)
    )


def has_tools(case: Case, calls: Sequence[Call]) -> bool:
    """Whether `calls` name the tools of one of the answers. Never, where no tool is wanted."""
    wanted = [{call.name for call in answer} for answer in case.answers]
    wanted += [{name} for name in (*case.tools, case.tool) if name]
    return any(names and names <= {call.name for call in calls} for names in wanted)


def matches(expected: Call, actual: Call, toolbox: Toolbox) -> bool:
    return expected.name == actual.name and all(
        _agrees(toolbox[actual.name], key, expected.arguments.get(key), actual.arguments.get(key))
        for key in expected.arguments | actual.arguments
    )


def _agrees(tool: Tool, key: str, wanted: Any, given: Any) -> bool:
    scoring = tool.checks.scoring
    if key in scoring.details and not wanted:
        return True
    if key not in scoring.loose + scoring.names or wanted is None:
        return bool(wanted == given)
    if isinstance(wanted, list):
        return len(wanted) == len(given or ()) and all(
            any(_agrees(tool, key, one, other) for other in given) for one in wanted
        )
    said, key_words = words(str(given or "")), words(str(wanted))
    if key in scoring.names and {*said} - {*key_words} - _AROUND_NAMES:
        return False
    return all(any(word.startswith(key_word) for word in said) for key_word in key_words)


def is_malformed(call: Call, toolbox: Toolbox) -> bool:
    tool = toolbox.get(call.name)
    return not (tool and {*tool.required} <= call.arguments.keys() <= {*tool.arguments})
