"""`tensai tools`: what is offered and why not, and one tool run with no model."""

import argparse
import asyncio
import json
from contextlib import closing
from typing import Any

from tensai_tui.agent.events import ToolResult
from tensai_tui.agent.session import Session
from tensai_tui.cli import output
from tensai_tui.cli.terminal import TerminalUser, add_allow_flag
from tensai_tui.cli.views import JsonView, sent_lines
from tensai_tui.errors import ExitCode, UsageError
from tensai_tui.i18n import N_, _
from tensai_tui.settings.schema import OPTIONS
from tensai_tui.tools import Level
from tensai_tui.tools.registry import all_tools, enabled_tools, load_settings, why_off
from tensai_tui.tools.runner import run_tool


def add_arguments(parser: argparse.ArgumentParser) -> None:
    action = output.add_actions(parser, default=_list)
    output.add_json_flag(action("list", _list, N_("what is offered, and why not")))
    one = action("run", _run, N_("run one tool with no model"))
    one.add_argument("name", metavar="NAME")
    one.add_argument("arguments", nargs="?", default="{}", metavar="JSON")
    add_allow_flag(one)
    output.add_json_flag(one)


def run(args: argparse.Namespace) -> int:
    return args.action(args) or ExitCode.DONE


def _list(args: argparse.Namespace) -> None:
    settings, present = load_settings(), TerminalUser().present
    for level in Level:
        if not args.json:
            output.say(f"{_(OPTIONS[f'tools.{level}'].title)} (tools.{level})")
        for tool in (tool for tool in all_tools().values() if tool.level is level):
            reason = why_off(tool, settings, user_present=present)
            asks = tool.confirms or tool.name in settings["tools.ask_first"]
            if args.json:
                state = {"level": level, "offered": not reason, "reason": reason, "asks": asks}
                output.emit(tool.schema() | state)
            elif reason:
                output.say(f"  ✗ {tool.name}: {reason}")
            else:
                output.say(f"  ✓ {tool.signature()}" + (", " + _("asks first") if asks else ""))


def _run(args: argparse.Namespace) -> int:
    user, arguments = TerminalUser(args.allow), _parse(args.arguments)
    with closing(Session.open()) as session:
        tools = enabled_tools(session.settings, user_present=user.present)
        ctx = session.tool_context(
            args.name.lower(),
            user,
            enabled=frozenset(tool.name for tool in tools),
            said=[value for value in arguments.values() if isinstance(value, str)],
        )
        status, text = asyncio.run(run_tool(ctx, arguments))
    result = ToolResult("1", ctx.tool, status, text, ctx.sent, ctx.intent)
    if args.json:
        JsonView().show(result)
    else:
        for line in sent_lines(result):
            output.note(line)
        (output.say if status == "ok" else output.note)(text)
    return ExitCode.DONE if status == "ok" else ExitCode.FAILED


def _parse(text: str) -> dict[str, Any]:
    try:
        if isinstance(arguments := json.loads(text or "{}"), dict):
            return arguments
    except (ValueError, RecursionError):
        pass
    problem = _("The arguments must be one JSON object, such as {example}.")
    raise UsageError(problem.format(example="""'{"expression": "2^10"}'"""))
