"""An action that tensai is not sure was asked for. It is offered, and "yes" does it (R21)."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tensai_tui.i18n import _
from tensai_tui.tools.declare import Tool
from tensai_tui.tools.plan import Plan, Question


class Doubt(NamedTuple):
    """Why a call is only offered."""

    #: Words of the request that the call would not honour (R28).
    unheeded: Sequence[str] = ()

    def offer(self, tool: Tool, arguments: dict[str, Any], plan: Plan | None = None) -> Question:
        """There is no `plan` where the tool has a question of its own, which then follows a yes."""
        what = (plan and plan.summary) or ", ".join(map(str, arguments.values()))
        text = _("{action}?").format(action=", ".join(filter(None, [_(tool.title), what])))
        if self.unheeded:
            caveat = _('That leaves out "{words}".').format(words=" … ".join(self.unheeded))
            text += " " + caveat
        question = Question(text, offers={_("Yes"): (tool.name, arguments)})
        question.details = question.details._replace(is_offer=True)
        return question
