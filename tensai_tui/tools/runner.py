"""Running one call under the switches, the confirmations and the limits."""

from typing import Any, Literal, NamedTuple

from tensai_tui.errors import TensaiError, did_you_mean
from tensai_tui.i18n import _
from tensai_tui.text import estimate_tokens, printable
from tensai_tui.tools.context import Context, Denied, ToolError
from tensai_tui.tools.declare import Level, Tool
from tensai_tui.tools.registry import all_tools, why_off

Status = Literal["ok", "error", "denied"]

RESULT_TOKENS = 512
SECONDS = {Level.LOCAL: 10, Level.PHONE: 30, Level.INTERNET: 30}


class Outcome(NamedTuple):
    status: Status
    output: str


class Skipped(Exception):
    """Raised from `Context.understood` to end a call there, with this outcome."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


async def run_tool(ctx: Context, arguments: dict[str, Any]) -> Outcome:
    """Run `ctx.tool`. A failure is an outcome too: the model reads it and can do better."""
    status: Status
    try:
        status, output = "ok", await _run(_allowed(ctx), ctx, arguments)
    except Skipped as skipped:
        status, output = skipped.outcome
    except Denied as refusal:
        status, output = "denied", refusal.message
    except TensaiError as error:
        status, output = "error", error.message
    except Exception as error:  # A library's surprise on odd data must not end the whole turn.
        reason = f"{type(error).__name__}: {error}"
        status, output = "error", _("The tool failed ({reason}).").format(reason=reason)
    return Outcome(status, cut_to_fit(printable(output)))


def _allowed(ctx: Context) -> Tool:
    tool = all_tools().get(ctx.tool)
    if tool is None:
        problem = _("There is no tool {name}.").format(name=ctx.tool)
        raise ToolError(problem + did_you_mean(ctx.tool, ctx.enabled))
    if reason := why_off(tool, ctx.settings, user_present=ctx.user.present):
        raise Denied(_("{name} cannot run: {reason}.").format(name=tool.name, reason=reason))
    return tool


async def _run(tool: Tool, ctx: Context, arguments: dict[str, Any]) -> str:
    import asyncio

    bound = tool.bind(arguments)
    if tool.name in ctx.settings["tools.ask_first"] and not tool.confirms:
        lines = [f"{name}: {value}" for name, value in bound.items()]
        await ctx.confirm("\n".join([_("Run {name}?").format(name=tool.name), *lines]))
    seconds = SECONDS[tool.level]
    try:
        async with asyncio.timeout(seconds) as ctx.deadline:
            return await tool.function(ctx, **bound)
    except TimeoutError:
        problem = _("{name} gave no answer within {seconds} seconds.")
        raise ToolError(problem.format(name=tool.name, seconds=seconds)) from None


def cut_to_fit(text: str, tokens: int = RESULT_TOKENS) -> str:
    """`text`, or its start with a mark, within about `tokens`."""
    kept = text[: tokens * 4]
    while estimate_tokens(kept) > tokens:
        kept = kept[: len(kept) * 9 // 10]
    return text if kept == text else kept.rstrip() + " " + _("[cut: too long]")
