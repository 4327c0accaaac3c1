"""`tensai tools`: what is offered and why not, and one tool run with no model."""

import argparse
import asyncio
import json
from contextlib import closing
from typing import Any

from tensai_tui.agent.session import Session
from tensai_tui.cli import output
from tensai_tui.cli.terminal import TerminalUser, add_allow_flag
from tensai_tui.cli.views import JsonView, sent_lines
from tensai_tui.errors import ExitCode, UsageError
from tensai_tui.i18n import N_, _
from tensai_tui.settings import Settings
from tensai_tui.settings.schema import OPTIONS
from tensai_tui.tools import Level
from tensai_tui.tools.toolbox import load_toolbox, why_off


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
    settings, present = Settings(), TerminalUser().present
    with closing(load_toolbox(settings)) as toolbox:
        toolbox.look_for()
    output.warn(toolbox.warnings(settings))
    for level in Level:
        if not args.json:
            output.say(f"{_(OPTIONS[f'tools.{level}'].title)} (tools.{level})")
        for tool in (tool for tool in toolbox.values() if tool.level is level):
            reason = why_off(tool, settings, user_present=present)
            asks = tool.care.confirms or tool.name in settings["tools.ask_first"]
            if args.json:
                state = {"level": level, "offered": not reason, "reason": reason, "asks": asks}
                output.emit(tool.schema() | state)
            elif reason:
                output.say(f"  ✗ {tool.name}: {reason}")
            else:
                output.say(f"  ✓ {tool.signature()}" + (", " + _("asks first") if asks else ""))


def _run(args: argparse.Namespace) -> int:
    arguments = _parse(args.arguments)
    with closing(Session.open()) as session:
        session.toolbox.look_for([args.name.lower()])
        output.warn(session.toolbox.warnings(session.settings))
        said = [value for value in arguments.values() if isinstance(value, str)]
        executor = session.executor(TerminalUser(args.allow, session.toolbox), said)
        result = asyncio.run(executor.result(args.name.lower(), arguments))
    if args.json:
        JsonView().show(result)
    else:
        for line in sent_lines(result):
            output.note(line)
        (output.say if result.status == "ok" else output.note)(result.output)
    return ExitCode.DONE if result.status == "ok" else ExitCode.FAILED


def _parse(text: str) -> dict[str, Any]:
    try:
        if isinstance(arguments := json.loads(text or "{}"), dict):
            return arguments
    except (ValueError, RecursionError):
        pass
    problem = _("The arguments must be one JSON object, such as {example}.")
    raise UsageError(problem.format(example="""'{"expression": "2^10"}'"""))
