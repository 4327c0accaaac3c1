"""Resolving a call whose arguments may name the user's things (see `Tool.takes`)."""

from copy import copy
from typing import Any

from tensai_tui.i18n import _
from tensai_tui.tools import Card, Context, Plan, Tool
from tensai_tui.tools.mine._values import with_values


def resolved_with_things(tool: Tool, ctx: Context, arguments: dict[str, Any]) -> Plan:
    """The result says which thing gave a value."""
    if "heading" in tool.takes.values() and ctx.chat_id:
        from tensai_tui.tools.mine._letter import offer_from_document

        offer_from_document(tool, ctx, arguments)
    bound, sources = with_values(tool, ctx, tool.bind(arguments))
    if not sources:
        return tool.resolve(ctx, **bound)
    ctx = copy(ctx)
    ctx.sentence = ""  # The value is code's, so the message cannot be expected to hold it.
    plan = tool.resolve(ctx, **bound)

    async def act(card: Card) -> str:
        result = await plan.result(card)
        return "\n".join([result, *(_("From: {source}").format(source=each) for each in sources)])

    return plan._replace(act=act)
