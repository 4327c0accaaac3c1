"""The one table of slash commands, for the chat screen, its menu and help, and `tensai chat`."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tensai_tui.errors import UsageError, did_you_mean
from tensai_tui.i18n import N_, _
from tensai_tui.settings import Settings
from tensai_tui.tools import Tool
from tensai_tui.tools.toolbox import why_off

_MOST_FILES = 50


class Command(NamedTuple):
    """One of `OWN`, which each front end runs in its own way, or else a `tool`'s."""

    name: str
    title: str
    #: The letter that runs it with Ctrl.
    key: str = ""
    example: str = ""
    needs_text: bool = False
    #: Whether `tensai chat` has it too.
    headless: bool = False
    #: Other names that run it. Lists show only `name`.
    aliases: tuple[str, ...] = ()
    tool: Tool | None = None

    @property
    def typed(self) -> str:
        return f"/{self.name} {self.example}".strip()


OWN = (
    Command("new", N_("New chat"), "n", headless=True),
    Command("chats", N_("Your chats"), "o"),
    Command("settings", N_("Settings"), "s"),
    Command("options", N_("Chat settings"), "t"),
    Command("model", N_("Choose a model")),
    Command("tools", N_("Tools")),
    Command("memory", N_("Memory")),
    Command("retry", N_("Answer again"), "r", headless=True),
    Command("edit", N_("Edit the last message")),
    Command("copy", N_("Copy the last reply")),
    Command("attach", N_("Attach a file"), example="~/notes.md", needs_text=True, headless=True),
    Command("detach", N_("Remove the attachments")),
    Command("rename", N_("Rename this chat")),
    Command("export", N_("Export this chat")),
    Command("help", N_("Help"), "g", headless=True),
    Command("quit", N_("Quit"), "q", headless=True, aliases=("exit",)),
)


class Completion(NamedTuple):
    #: What the box then holds.
    text: str
    label: str
    help: str = ""
    #: Whether nothing more has to be typed.
    complete: bool = False


def split(text: str) -> tuple[str, str] | None:
    """A command's name and the rest. "/etc/hosts" or " /new" is no command."""
    match = re.fullmatch(r"/([\w-]*)(?:\s+(.*))?", text, re.DOTALL)
    return (match[1].lower(), match[2] or "") if match else None


class Commands:
    def __init__(
        self, toolbox: Mapping[str, Tool], settings: Settings, *, headless: bool = False
    ) -> None:
        self._settings = settings
        self.all = [command for command in OWN if command.headless or not headless] + [
            Command(
                tool.slash.name,
                tool.title,
                example=tool.slash.example,
                needs_text=bool(tool.required),
                tool=tool,
            )
            for tool in toolbox.values()
            if tool.slash
        ]

    def get(self, name: str) -> Command | None:
        return next((each for each in self.all if name in (each.name, *each.aliases)), None)

    def available(self, *, user_present: bool = True) -> list[Command]:
        return [
            each
            for each in self.all
            if not (each.tool and why_off(each.tool, self._settings, user_present=user_present))
        ]

    def runnable(self, name: str) -> Command:
        """The command, or an error that says why it cannot run or what was perhaps meant."""
        if not (command := self.get(name)):
            hint = did_you_mean(name, (each.name for each in self.available()), prefix="/")
            hint = hint or " " + _("To send it as a message, start with a space.")
            raise UsageError(_("There is no command /{name}.").format(name=name) + hint)
        if command.tool and (reason := why_off(command.tool, self._settings)):
            problem = _("{name} cannot run: {reason}.")
            raise UsageError(problem.format(name=f"/{name}", reason=reason))
        return command

    def completions(self, text: str) -> list[Completion]:
        if not (parts := split(text)):
            return []
        name, rest = parts
        if len(text) > len(name) + 1:
            return _files(rest) if name == "attach" else []
        matches = [command for command in self.available() if command.name.startswith(name)]
        matches.sort(key=lambda command: command.name != name)
        return [
            Completion(f"/{each.name} ", f"/{each.name}", _(each.title), not each.needs_text)
            for each in matches
        ]

    def usage(self, text: str) -> str:
        """An example of the command whose arguments are being typed."""
        command = self.get(parts[0]) if (parts := split(text)) else None
        return command.typed if command and command.example and command in self.available() else ""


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
