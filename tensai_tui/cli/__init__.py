"""The command line.

A command is one entry of `COMMANDS` and the module of that name, which has

    def add_arguments(parser: argparse.ArgumentParser) -> None
    def run(args: argparse.Namespace) -> int

Only the chosen command's module is imported. Mark help texts with `N_`: they are translated when
shown. A command prints through `cli.output`, and fails by raising a `TensaiError`, which `main`
turns into a sentence (the `error` event under `--json`) and an exit code. The language is set
before `run`. SIGHUP and SIGTERM arrive as Ctrl+C does.
"""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

from tensai_tui import __version__
from tensai_tui.cli import output, signals
from tensai_tui.errors import ExitCode, TensaiError, UsageError, did_you_mean
from tensai_tui.i18n import N_, _

COMMANDS = {
    "ask": N_("Answer one message"),
    "chat": N_("Talk line by line"),
    "tools": N_("List the tools, or run one"),
    "mcp": N_("Use MCP servers, or be one"),
    "chats": N_("Read, search or delete chats"),
    "lists": N_("See your lists and notes"),
    "memory": N_("See or change saved facts"),
    "reminders": N_("See reminders, or mark one done"),
    "calendar": N_("Add a calendar by its address"),
    "backup": N_("Save all your data to one file"),
    "restore": N_("Bring a backup back"),
    "models": N_("Get and choose models"),
    "config": N_("Read or change the settings"),
    "shortcuts": N_("Home screen and share sheet"),
    "share": N_("Open a chat with a file attached"),
    "completion": N_("Print a shell's completions"),
    "engine": N_("See or stop the loaded model"),
    "doctor": N_("Check this phone's set-up"),
    "bench": N_("Measure speed"),
    "eval": N_("Measure tool accuracy"),
}
OBJECTS_BETWEEN_COLLECTIONS = 50_000


class _NoColours:
    def __getattr__(self, _part: str) -> str:
        return ""


class _Help(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # Left to find the width itself, argparse imports shutil and three compressors.
        columns = os.get_terminal_size(1).columns if os.isatty(1) else 0
        super().__init__(prog, max_help_position=22, width=(columns or 80) - 2)

    def _set_color(self, _color: bool) -> None:
        # From Python 3.14, argparse's own imports dataclasses and inspect, even with no colour.
        self._theme, self._decolor = _NoColours(), str

    def _get_help_string(self, action: argparse.Action) -> str:
        return _(action.help or "")


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break when a flag is added.
        options.update(formatter_class=_Help, allow_abbrev=False)
        super().__init__(**options)

    def error(self, message: str) -> NoReturn:
        hint = _("See: {command} --help").format(command=self.prog)
        raise UsageError(f"{message}. {hint}")


def main(argv: Sequence[str] | None = None) -> int:
    """With no `argv` it is the whole process, and its result is the exit code."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # Starting makes many objects and no garbage.
    if argv is not None:
        return _guarded(list(argv))
    code: int = ExitCode.FAILED
    # After the threads and all later exit handlers. Freeing each object would only take time.
    atexit.register(lambda: os._exit(code))
    code = _guarded(sys.argv[1:])
    return code


def _guarded(arguments: list[str]) -> int:
    flags = arguments[: arguments.index("--")] if "--" in arguments else arguments[:]
    if debug := "--debug" in flags:
        arguments.remove("--debug")
    try:
        with signals.hangups_as_interrupts():
            output.prepare()
            return _run(arguments)
    except SystemExit as leaving:  # After --help or --version.
        return int(leaving.code or 0)
    except KeyboardInterrupt:
        return ExitCode.INTERRUPTED
    except BrokenPipeError:
        return ExitCode.FAILED
    except Exception as failure:
        if debug:
            sys.excepthook(type(failure), failure, failure.__traceback__)
        error = _explained(failure)
        with suppress(OSError):
            output.report(error, as_json="--json" in flags)
        return error.exit_code
    finally:
        output.finish()


def _run(arguments: list[str]) -> int:
    _choose_language()
    if not arguments or arguments[0].startswith("-"):
        resume = top_parser().parse_args(arguments).resume
        from tensai_tui.cli import interface

        return interface.show(resume=resume)
    name, *rest = arguments
    if name not in COMMANDS:
        hint = did_you_mean(name, COMMANDS)
        hint = hint or " " + _("See: {command} --help").format(command="tensai")
        raise UsageError(_("There is no command {name}.").format(name=name) + hint)
    command = import_module(f"{__name__}.{name}")
    parser = _Parser(prog=f"tensai {name}")
    command.add_arguments(parser)
    if {"-h", "--help"}.intersection(rest):  # Only then is a catalogue worth loading.
        parser.description = parser.description or _(COMMANDS[name])
    else:  # Only the help shows it, and argparse would lay it out for every message.
        parser.usage = name
    # The words of a prompt may stand on both sides of a flag.
    parse = parser.parse_intermixed_args if name == "ask" and "--" not in rest else None
    parser.set_defaults(verbatim=rest[rest.index("--") + 1 :] if "--" in rest else [])
    code: int = command.run((parse or parser.parse_args)(rest))
    return code


def top_parser() -> _Parser:
    commands = "".join(f"\n  {name:<11}{_(text)}" for name, text in COMMANDS.items())
    parser = _Parser(
        prog="tensai",
        usage="tensai [-c] | tensai COMMAND ...",
        description=_("A private assistant. Alone, tensai opens a chat.") + "\n" + commands,
    )
    parser.add_argument(
        "-c", "--continue", dest="resume", action="store_true", help=N_("continue the last chat")
    )
    parser.add_argument("--debug", action="store_true", help=N_("show tracebacks"))
    parser.add_argument(
        "--version", action="version", version=f"tensai {__version__}", help=N_("show the version")
    )
    return parser


def _choose_language() -> None:
    from tensai_tui.settings import Settings
    from tensai_tui.termux import system

    try:
        chosen = Settings()["language"]
    except TensaiError:  # The command reports it, if it needs the settings.
        chosen = "auto"
    system.use_language(chosen)


def _explained(failure: Exception) -> TensaiError:
    if isinstance(failure, TensaiError):
        return failure
    if isinstance(failure, OSError):
        return TensaiError(_("The system refused: {reason}.").format(reason=failure))
    problem = _("This is a bug in tensai ({reason}). Add --debug to see where.")
    return TensaiError(problem.format(reason=f"{type(failure).__name__}: {failure}"), code="bug")
