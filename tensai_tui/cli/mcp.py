"""`tensai mcp`: the MCP servers that tensai uses, and tensai as one."""

import argparse

from tensai_tui.cli import mcp_serve, mcp_servers, output
from tensai_tui.errors import ExitCode
from tensai_tui.i18n import N_


def add_arguments(parser: argparse.ArgumentParser) -> None:
    action = output.add_actions(parser, default=mcp_servers.list_servers)
    mcp_servers.add_actions(action)
    mcp_serve.add_arguments(action("serve", mcp_serve.run, N_("offer the tools to an MCP client")))


def run(args: argparse.Namespace) -> int:
    return args.action(args) or ExitCode.DONE
