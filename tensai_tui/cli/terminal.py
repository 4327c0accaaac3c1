"""The person at the terminal, if there is one: confirmations and the model's questions."""

import os
import sys
import termios
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from tensai_tui.cli import output
from tensai_tui.errors import UsageError, did_you_mean
from tensai_tui.i18n import N_, _
from tensai_tui.text import printable
from tensai_tui.waiting import readable

if TYPE_CHECKING:
    from argparse import ArgumentParser

    from tensai_tui.tools.toolbox import Toolbox

_LINE_BYTES = 4096


def add_allow_flag(
    parser: "ArgumentParser", help: str = N_("let this tool run without asking")
) -> None:
    parser.add_argument("--allow", action="append", default=[], metavar="TOOL", help=help)


def has_controlling_terminal() -> bool:
    with suppress(OSError):
        os.close(os.open("/dev/tty", os.O_RDONLY))
        return True
    return False


def allowed_tools(allow: Collection[str]) -> set[str]:
    return {name.strip().lower() for names in allow for name in names.split(",")}


class TerminalUser:
    def __init__(self, allow: Collection[str] = (), tools: "Toolbox | None" = None) -> None:
        self.allowed = allowed_tools(allow)
        if tools:
            tools.look_for(self.allowed)
        for name in self.allowed - set(tools or ()):
            problem = _("There is no tool {name}.").format(name=name)
            raise UsageError(problem + did_you_mean(name, tools or ()))
        # In `cat notes | tensai ask`, the keyboard is still there behind the pipe.
        self.present = sys.stdin.isatty() or (sys.stderr.isatty() and has_controlling_terminal())

    async def confirm(self, tool: str, question: str) -> bool:
        if tool in self.allowed:
            return True
        if not self.present:
            output.note(question)
            return False
        return output.is_yes(await _answer_to(f"{question}\n{_('Allow?')} {_('[y/N]')} "))

    async def ask(self, question: str, options: Sequence[str]) -> str | None:
        numbered = {str(number): option for number, option in enumerate(options, 1)}
        # Among the options 2, 4 and 6, a typed 2 must have one meaning.
        if any(option.strip().isdigit() for option in options):
            numbered = dict(zip("abcdefghi", options, strict=False))
        lines = [question, *(f"  {key}. {option}" for key, option in numbered.items())]
        answer = (await _answer_to("\n".join([*lines, _("Your answer:") + " "]))).strip()
        return numbered.get(answer.lower(), answer) or None


async def _answer_to(question: str) -> str:
    """One typed line. Waiting for it can be cancelled, which a thread's could not."""
    keyboard = os.dup(sys.stdin.fileno()) if sys.stdin.isatty() else os.open("/dev/tty", os.O_RDWR)
    try:
        termios.tcflush(keyboard, termios.TCIFLUSH)  # What was typed ahead is not an answer.
        output.note(question, end="")
        if not sys.stderr.isatty():
            os.write(keyboard, printable(question).encode())
        await readable(keyboard)
        return os.read(keyboard, _LINE_BYTES).decode(errors="replace")
    except (OSError, termios.error):  # The terminal has gone.
        return ""
    finally:
        os.close(keyboard)
