"""`tensai completion`: a shell's completion script, made from the commands' own parsers."""

import argparse
from importlib import import_module

import shtab

from tensai_tui.cli import COMMANDS, output, top_parser
from tensai_tui.errors import ExitCode
from tensai_tui.i18n import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"))


def run(args: argparse.Namespace) -> int:
    parser = top_parser()
    commands = parser.add_subparsers(prog="tensai")
    for name, title in COMMANDS.items():
        command = commands.add_parser(name, help=_(title), description=_(title))
        import_module(f"{__package__}.{name}").add_arguments(command)
        _mark_files(command)
    output.say(shtab.complete(parser, args.shell))
    return ExitCode.DONE


def _mark_files(parser: argparse.ArgumentParser) -> None:
    for action in parser._actions:  # argparse has no public list of them.
        if isinstance(action, argparse._SubParsersAction):
            for below in action.choices.values():
                _mark_files(below)
        elif str(action.metavar or action.dest).upper() == "FILE":
            vars(action)["complete"] = shtab.FILE
