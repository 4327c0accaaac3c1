"""An action that tensai is not sure was asked for. It is offered, and "yes" does it (R21)."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from tensai_tui.i18n import _
from tensai_tui.text import shorten
from tensai_tui.tools.declare import Tool
from tensai_tui.tools.plan import Plan, Question

_VALUE_CHARACTERS = 300


class Doubt(NamedTuple):
    """Why a call is only offered."""

    #: Words of the request that the call would not honour (R28).
    unheeded: Sequence[str] = ()

    def offer(self, tool: Tool, arguments: dict[str, Any], plan: Plan | None = None) -> Question:
        """There is no `plan` where the tool has a question of its own, which then follows a yes."""
        text = _wording(tool, arguments, plan or Plan({}, ""))
        if self.unheeded:
            caveat = _('That leaves out "{words}".').format(words=" … ".join(self.unheeded))
            text += " " + caveat
        return yes_or_no(text, tool.name, arguments)


def yes_or_no(text: str, tool: str, arguments: dict[str, Any]) -> Question:
    question = Question(text, offers={_("Yes"): (tool, arguments)})
    question.details = question.details._replace(is_offer=True, no=_("No"))
    return question


def _wording(tool: Tool, arguments: dict[str, Any], plan: Plan) -> str:
    """A tool's wording may name its arguments, its plan's values and the plan's `summary`.

    A part in square brackets is left out where it lacks a value.
    """
    given = {name: text for name, value in arguments.items() if (text := _as_text(value))}
    summary = plan.summary or ", ".join(given.values())
    known = {**given, "summary": summary, **plan.values, **plan.shown}
    fields = {name: _as_text(value) for name, value in known.items()}

    def is_filled(part: str) -> bool:
        return all(fields.get(name) for name in re.findall(r"\{(\w+)\}", part))

    wording = tool.offer
    if not isinstance(wording, str):
        wording = wording.get(fields.get(tool.arguments[0], ""), "")
    wording = re.sub(
        r"\[(.*?)\]", lambda part: part[1] * is_filled(part[1]), wording and _(wording)
    )
    if wording and is_filled(wording):
        return wording.format_map(fields)
    title = _(tool.title) or tool.name
    if tool.origin.entry:  # Only their names say what the values of the user's own tools mean.
        values = [f"{name}: {text}" for name, text in given.items()]
    else:
        labels = tool.phrasing.labels
        values = [_(labels[text]) if text in labels else text for text in given.values()]
    wording = _('Use "{tool}" ({values})?') if values else _('Use "{tool}"?')
    return wording.format(tool=title, values=", ".join(values))


def _as_text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_as_text, value))
    return "" if value is None else shorten(str(value), _VALUE_CHARACTERS)
