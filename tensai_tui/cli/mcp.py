"""`tensai mcp`: the MCP servers that tensai uses, and tensai as one."""

import argparse

from tensai_tui.cli import mcp_serve, output
from tensai_tui.errors import ExitCode, UsageError
from tensai_tui.i18n import N_, _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    action = output.add_actions(parser, default=_usage)
    mcp_serve.add_arguments(action("serve", mcp_serve.run, N_("offer the tools to an MCP client")))


def run(args: argparse.Namespace) -> int:
    return args.action(args) or ExitCode.DONE


def _usage(_args: argparse.Namespace) -> None:
    raise UsageError(_("See: {command} --help").format(command="tensai mcp"))
