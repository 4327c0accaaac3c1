"""What all of the user's own tools have in common."""

from collections.abc import Awaitable, Callable
from typing import Any

from tensai_tui.text import printable
from tensai_tui.tools.declare import Care, Level, Origin, Slash, Tool
from tensai_tui.tools.plan import Card, Context, Plan, run_question
from tensai_tui.tools.schema import Schema

#: Gives the result, or raises a `ToolError`. It is cancelled at Stop and at the time limit.
Run = Callable[[dict[str, Any], Card], Awaitable[str]]


def added_tool(
    entry: str, name: str, description: str, parameters: Schema, run: Run, *, asks_first: bool
) -> Tool:
    """Nothing is known of what it does, so it counts as an action that returns outside text."""
    name, description = name.lower(), " ".join(printable(description).split())

    def resolve(_ctx: Context, /, **arguments: Any) -> Plan:
        question = run_question(name, arguments) if asks_first else ""
        return Plan(arguments, lambda card: run(arguments, card), question)

    return Tool(
        Level.CUSTOM,
        title=name,
        help=description,
        slash=Slash(name, printable("; ".join(parameters.get("required", ())))),
        action=True,
        care=Care(confirms=asks_first, outside=True),
        origin=Origin(entry),
        name=name,
        description=description,
        parameters=parameters,
        resolve=resolve,
    )
