"""The real turn loop with nothing at stake: each call stops at its plan, and nothing is stored."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from tensai_tui.agent.session import Session
from tensai_tui.engine.protocol import Call
from tensai_tui.settings import Settings
from tensai_tui.store import Reminder, Store
from tensai_tui.store.lists import SHOPPING
from tensai_tui.tools import Context, Plan, Tool
from tensai_tui.tools.executor import resolved
from tensai_tui.tools.plan import Nobody
from tensai_tui.tools.toolbox import Toolbox

#: "Tomorrow" and "Friday" must mean the same in every run.
NOW = datetime(2026, 3, 11, 14, tzinfo=ZoneInfo("Europe/Paris"))
USER = Nobody(present=True)


def as_on_a_phone(toolbox: Toolbox) -> Toolbox:
    """Since nothing acts, a desktop can offer the tools whose commands it lacks."""
    return Toolbox(tool._replace(needs=()) for tool in toolbox.values())


def stock(store: Store, shopping: Sequence[str], reminders: Sequence[str]) -> None:
    """Give a case the things that it changes."""
    store.lists.add(SHOPPING, shopping)
    due = NOW.replace(hour=9, tzinfo=None) + timedelta(days=1)
    for text in reminders:
        store.reminders.add(Reminder(0, text, due.isoformat()))


def rehearsal(
    settings: Settings,
    toolbox: Toolbox,
    model: str = "",
    memory: Sequence[str] = (),
    *,
    guided: bool = True,
    on_plan: Callable[[Call], None] = lambda call: None,
) -> Session:
    """`on_plan` is told of each call that would be carried out, with the values of its plan."""

    def rehearsed(tool: Tool) -> Tool:
        def resolve(ctx: Context, **arguments: Any) -> Plan:
            plan = resolved(tool, ctx, arguments)

            async def act(_card: object) -> str:
                on_plan(Call(tool.name, plan.values))
                return plan.act if isinstance(plan.act, str) else "Done."

            return plan._replace(act=act, confirm="", check=None)

        return tool._replace(resolve=resolve)

    settings.overrides["tools.ask_first"] = []
    tools, store = Toolbox(map(rehearsed, toolbox.values())), Store(saved=False)
    for fact in memory:
        store.facts.add(fact)
    return Session(settings, store, tools, model, now=NOW, guided=guided)
