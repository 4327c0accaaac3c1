"""Guessing which of the user's own tools a message needs, from what they say of themselves.

The reader knows only the built-in tools.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from tensai_tui.language.kin import roots, telling_words
from tensai_tui.store.reading import SURE, SURE_OF_TOOL, Clause
from tensai_tui.text import words
from tensai_tui.tools import Tool
from tensai_tui.tools.toolbox import Toolbox

_MOST, _READ_CHARACTERS = 2, 400
# A word of a description counts 1, or less if other tools have it too.
_NAME_WEIGHT, _NAMED, _ENOUGH = 2.0, 10.0, 1.5
_BUILT_IN_HOLDER = 3
# In a description of so few words, any one after the verb is enough: "diary".
_TERSE = 6
# A runner-up needs this share of the best score.
_RUNNER_UP = 0.7


def with_own_tools(clause: Clause, toolbox: Toolbox) -> Clause:
    """The reader has never heard of these tools, so its "words" or "cannot" tells little."""
    has_own = any(tool.origin.entry for tool in toolbox.outlines())
    if not (has_own and (added := resembling(clause.text, toolbox.values()))):
        return clause
    named = [name for name in added if _is_named(clause.text, toolbox[name])]
    if clause.tool in toolbox and clause.certainty >= SURE_OF_TOOL and clause.wants and not named:
        return clause._replace(others=tuple(added))
    best, *others = named or added
    return Clause(clause.text, clause.act, best, SURE, others=tuple(others))


def resembling(message: str, tools: Iterable[Tool]) -> list[str]:
    """The names of the likeliest among those of `tools` that the user added."""
    tools = list(tools)
    if not (added := [tool for tool in tools if tool.origin.entry]):
        return []
    message = message[:_READ_CHARACTERS]
    said, named = _stems(message), re.findall(r"[\w-]+", message.lower())
    shared = {tool.name: said & _stems(f"{tool.name} {tool.description}") for tool in tools}
    holders = Counter(stem for stems in shared.values() for stem in stems)
    for tool in tools:  # A word of a built-in tool's, such as "get", tells even less.
        if not tool.origin.entry:
            holders.update([*shared[tool.name]] * _BUILT_IN_HOLDER)

    def score(tool: Tool) -> float:
        after_verb = _stems(tool.description.partition(" ")[2])
        weights = dict.fromkeys(after_verb, _ENOUGH) if len(after_verb) <= _TERSE else {}
        weights |= dict.fromkeys(_stems(tool.name), _NAME_WEIGHT)
        # To name a tool always reaches it, however many others are like it.
        return _NAMED * (tool.name.lower() in named) + sum(
            weights.get(stem, 1) / holders[stem] ** 0.25 for stem in shared[tool.name]
        )

    scores = {tool.name: score(tool) for tool in added}
    least = max(_ENOUGH, _RUNNER_UP * max(scores.values()))
    best = sorted(scores, key=lambda name: -scores[name])[:_MOST]
    return [name for name in best if scores[name] >= least]


def _is_named(message: str, tool: Tool) -> bool:
    """Whether the message has the name that the user gave to the tool's script or server."""
    name = words(tool.origin.entry.partition(".")[2].replace("_", " "))
    return bool(name) and {*name} <= {*words(message[:_READ_CHARACTERS].replace("_", " "))}


@lru_cache(maxsize=1024)
def _stems(text: str) -> frozenset[str]:
    spaced = "".join(
        f" {letter}" if letter.isupper() and before.islower() else letter  # As in "logPlant".
        for before, letter in zip(f" {text}", text[:_READ_CHARACTERS], strict=False)
    )
    return frozenset(min(roots(word), key=len) for word in telling_words(spaced) if len(word) > 2)
