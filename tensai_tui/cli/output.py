"""How every command prints and asks. Nothing here obeys an escape code or reads markup."""

import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, TextIO

from tensai_tui.errors import TensaiError, UsageError
from tensai_tui.i18n import N_, _
from tensai_tui.language.lexicon import listed
from tensai_tui.text import fold, printable, shorten

if TYPE_CHECKING:
    from argparse import ArgumentParser

_CLEAR_LINE = "\r\x1b[K"
_KEY_BYTES = 8192
_PLAIN_STEPS = 4
_REDRAWN = ("", -1)

#: The label of the progress being shown, and the last step of it that was printed.
_progress: tuple[str, int] | None = None


def prepare() -> None:
    """Survive a closed standard stream, and write UTF-8 whatever the locale."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        if mode == "w" and isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")


def finish() -> None:
    """Leave nothing that Python would complain about at exit, if the reader has gone."""
    with suppress(OSError):
        end_progress()
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say(text: str = "", end: str = "\n") -> None:
    """The result of the command, on stdout."""
    end_progress()
    print(printable(text), end=end, flush=True)


def note(text: str = "", end: str = "\n") -> None:
    """Anything else, on stderr."""
    end_progress()
    print(printable(text), end=end, file=sys.stderr, flush=True)


def warn(sentences: Sequence[str]) -> None:
    for sentence in sentences:
        note(f"tensai: {sentence}")


def emit(value: object) -> None:
    """One line of JSON. It is ASCII, so it loses nothing and no terminal obeys it."""
    line = json.dumps(value, default=str)
    if "NaN" in line or "Infinity" in line:  # JSON has no such numbers: they become strings.
        line = json.dumps(json.loads(line, parse_constant=str))
    say(line)


def table(rows: Sequence[Sequence[str]]) -> None:
    """Rows in columns. The last column is not padded, so it may be long."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(map(str.ljust, row, [*widths[:-1], 0])).rstrip())


def report(error: TensaiError, *, as_json: bool = False) -> None:
    if as_json:
        emit({"type": "error", "code": error.code, "message": error.message})
    else:
        note(f"tensai: {error.message}")


def can_redraw(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def progress(
    label: str, fraction: float | None = None, detail: str = "", *, plain: bool = False
) -> None:
    """One line that is redrawn on a terminal; elsewhere, a line for each quarter of `label`."""
    global _progress
    percent = "" if fraction is None else f"{fraction:.0%}"
    line = printable(" ".join(filter(None, [label, percent, detail])))
    state = (label, int((fraction or 0) * _PLAIN_STEPS))
    if not plain and can_redraw(sys.stderr):
        state = _REDRAWN
        columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
        print(_CLEAR_LINE + shorten(line, columns - 1), end="", file=sys.stderr, flush=True)
    elif state != _progress:
        print(line, file=sys.stderr, flush=True)
    _progress = state


def end_progress() -> None:
    """Wipe the progress line. Printing does it too."""
    global _progress
    shown, _progress = _progress, None
    if shown == _REDRAWN:
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)


def add_actions(
    parser: "ArgumentParser", default: Callable[..., object]
) -> Callable[[str, Callable[..., object], str], "ArgumentParser"]:
    """A function that adds a sub-command. `args.action` is the function of the chosen one."""
    parser.set_defaults(action=default, json=False)
    actions = parser.add_subparsers(metavar="ACTION")

    def add(name: str, function: Callable[..., object], help: str) -> "ArgumentParser":
        action = actions.add_parser(name, help=help)
        action.set_defaults(action=function)
        return action

    return add


def add_json_flag(parser: "ArgumentParser") -> None:
    parser.add_argument("--json", action="store_true", help=N_("print JSON, one object a line"))


def add_yes_flag(parser: "ArgumentParser") -> None:
    parser.add_argument("-y", "--yes", action="store_true", help=N_("do not ask first"))


def is_yes(answer: str) -> bool:
    return fold(answer).strip() in listed("yes")


def confirm(question: str, *, yes: bool = False) -> None:
    """Return only if the user agrees, or gave `--yes`."""
    if yes:
        return
    if not sys.stdin.isatty():
        raise UsageError(f"{question} " + _("There is no terminal to ask on: add --yes."))
    note(f"{question} " + _("[y/N]"), end=" ")
    if not is_yes(sys.stdin.buffer.readline().decode(errors="replace")):
        raise TensaiError(_("Nothing was changed."), code="declined")


def read_key(prompt: str) -> str | None:
    """A key, typed unseen or piped. None if the pipe held nothing, not even an empty line."""
    if sys.stdin.isatty():
        from getpass import getpass

        try:
            return getpass(prompt).strip()
        except EOFError:
            raise TensaiError(_("Nothing was changed."), code="declined") from None
    if len(data := sys.stdin.buffer.read(_KEY_BYTES + 1)) > _KEY_BYTES:
        raise UsageError(_("A key is one word of plain letters, digits and signs."))
    return data.decode("utf-8-sig", "replace").strip() if data else None
