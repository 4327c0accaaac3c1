"""Slash commands: the app's own, and one for each tool. Completion, menu and help list these."""

import re
from pathlib import Path
from typing import NamedTuple

from tensai_tui.errors import UsageError, did_you_mean
from tensai_tui.i18n import N_, _
from tensai_tui.settings import Settings
from tensai_tui.tools import Tool
from tensai_tui.tools.registry import all_tools, why_off

_MOST_FILES = 50


class Command(NamedTuple):
    """Without a `tool`, it runs the method `do_<name>` of `ChatActions`."""

    name: str
    title: str
    #: The letter that runs it with Ctrl.
    key: str = ""
    example: str = ""
    needs_text: bool = False
    tool: Tool | None = None


OWN = (
    Command("new", N_("New chat"), "n"),
    Command("chats", N_("Your chats"), "o"),
    Command("settings", N_("Settings"), "s"),
    Command("options", N_("Chat settings"), "t"),
    Command("model", N_("Choose a model")),
    Command("tools", N_("Tools")),
    Command("memory", N_("Memory")),
    Command("retry", N_("Answer again"), "r"),
    Command("edit", N_("Edit the last message")),
    Command("copy", N_("Copy the last reply")),
    Command("attach", N_("Attach a file"), example="~/notes.md", needs_text=True),
    Command("detach", N_("Remove the attachments")),
    Command("rename", N_("Rename this chat")),
    Command("export", N_("Export this chat")),
    Command("help", N_("Help"), "g"),
    Command("quit", N_("Quit"), "q"),
)


def _all_commands() -> list[Command]:
    return [*OWN] + [
        Command(
            tool.slash.name,
            tool.title,
            example=tool.slash.example,
            needs_text=any(parameter.required for parameter in tool.parameters),
            tool=tool,
        )
        for tool in all_tools().values()
        if tool.slash
    ]


def available(settings: Settings) -> list[Command]:
    return [each for each in _all_commands() if not (each.tool and why_off(each.tool, settings))]


def split(text: str) -> tuple[str, str] | None:
    """A command's name and the rest. "/etc/hosts" or " /new" is no command."""
    match = re.fullmatch(r"/([\w-]*)(?:\s+(.*))?", text, re.DOTALL)
    return (match[1].lower(), match[2] or "") if match else None


def find(name: str, settings: Settings) -> Command:
    for command in _all_commands():
        if command.name == name:
            if command.tool and (reason := why_off(command.tool, settings)):
                problem = _("{name} cannot run: {reason}.")
                raise UsageError(problem.format(name=f"/{name}", reason=reason))
            return command
    hint = did_you_mean(name, (command.name for command in available(settings)), prefix="/")
    hint = hint or " " + _("To send it as a message, start with a space.")
    raise UsageError(_("There is no command /{name}.").format(name=name) + hint)


class Completion(NamedTuple):
    #: What the box then holds.
    text: str
    label: str
    help: str = ""
    #: Whether nothing more has to be typed.
    complete: bool = False


def completions(text: str, settings: Settings) -> list[Completion]:
    if not (parts := split(text)):
        return []
    name, rest = parts
    if name == "attach" and len(text) > len("/attach"):
        return _files(rest)
    if len(text) > len(name) + 1:
        return []
    matches = [command for command in available(settings) if command.name.startswith(name)]
    matches.sort(key=lambda command: command.name != name)
    return [
        Completion(f"/{each.name} ", f"/{each.name}", _(each.title), not each.needs_text)
        for each in matches
    ]


def usage(text: str, settings: Settings) -> str:
    """An example of the command whose arguments are being typed."""
    name = (split(text) or [None])[0]
    commands = available(settings) if name else []
    return next((f"/{name} {e.example}" for e in commands if e.name == name and e.example), "")


def _files(typed: str) -> list[Completion]:
    folder, slash, start = typed.rpartition("/")
    try:
        files = [
            file
            for file in sorted(Path(folder + slash).expanduser().iterdir())
            if file.name.lower().startswith(start.lower()) and (start or file.name[0] != ".")
        ]
        names = [file.name + "/" * file.is_dir() for file in files[:_MOST_FILES]]
    except (OSError, RuntimeError, ValueError):  # The last two: ~nobody, a NUL.
        return []
    return [
        Completion(f"/attach {folder}{slash}{name}", name, complete=not name.endswith("/"))
        for name in names
    ]
