"""Running one tool as a turn would, with a user whose answers are known."""

from types import SimpleNamespace

import pytest

from tensai_tui.tools.context import Context
from tensai_tui.tools.registry import enabled_tools
from tensai_tui.tools.runner import run_tool


class FakeUser:
    def __init__(self, allow=True, answer=None, present=True):
        self.allow, self.answer, self.present = allow, answer, present
        self.questions = []

    async def confirm(self, tool, question):
        self.questions.append(question)
        return self.allow

    async def ask(self, question, options):
        self.questions.append((question, list(options)))
        return self.answer


@pytest.fixture
def run(settings, store):
    """`await run("set_timer", {"duration": "5 min"}, now=…)` gives status, output, values, ctx."""

    async def run(name, arguments=None, *, user=None, now=None, **context):
        values = {}
        enabled = frozenset(tool.name for tool in enabled_tools(settings))
        ctx = Context(
            name,
            settings,
            store,
            user or FakeUser(),
            enabled=enabled,
            on_understood=values.update,
            **context,
        )
        if now:
            ctx.now = now
        status, output = await run_tool(ctx, arguments or {})
        return SimpleNamespace(status=status, output=output, values=values, ctx=ctx)

    return run
