"""Running one tool as a turn would, with a user whose answers are known."""

from types import SimpleNamespace

import pytest

from tensai_tui.tools.executor import Executor, resolved
from tensai_tui.tools.plan import Context
from tensai_tui.tools.toolbox import Toolbox, load_toolbox

TOOLBOX = load_toolbox()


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
    """`await run("set_timer", {"duration": "5 min"}, now=…)` gives the result's fields, and the
    `values` of its plan and the `links` that it found. `run.extra` is a list of more tools."""

    async def run(name, arguments=None, *, user=None, **context):
        values, links = {}, []

        def watched(tool):
            def resolve(ctx, **bound):
                plan = resolved(tool, ctx, bound)
                values.update(plan.values)

                async def act(card):
                    card.links = links
                    return plan.act if isinstance(plan.act, str) else await plan.act(card)

                return plan._replace(act=act)

            return tool._replace(resolve=resolve)

        toolbox = Toolbox(map(watched, [*TOOLBOX.values(), *run.extra]))
        enabled = frozenset(tool.name for tool in toolbox.enabled(settings))
        ctx = Context(settings, store, enabled, **context)
        executor = Executor(toolbox, user or FakeUser(), lambda: ctx)
        result = await executor.result(name, arguments or {})
        return SimpleNamespace(**result._asdict(), values=values, links=links)

    run.extra = []
    return run
