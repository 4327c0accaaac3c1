"""The one table of slash commands, for the chat screen, its menu and help, and `tensai chat`."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from tensai_tui import i18n
from tensai_tui.agent.reading.plain import understand
from tensai_tui.errors import UsageError, did_you_mean
from tensai_tui.i18n import LANGUAGES, N_, _, speaking
from tensai_tui.settings import Settings
from tensai_tui.settings.schema import INPUT
from tensai_tui.store.records import Asked, Called
from tensai_tui.text import fold, shorten
from tensai_tui.tools import Tool, ToolError
from tensai_tui.tools.groups import grouped
from tensai_tui.tools.toolbox import Toolbox, why_off

_MOST_FILES = 50
_TITLE_LENGTH = 30


class Command(NamedTuple):
    """One of `OWN`, which each front end runs in its own way, a `tool`'s, or a saved `prompt`.

    A catalogue gives it a name in its own language as the translation of "/name", and an example
    as that of "/name example".
    """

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
    prompt: str = ""

    @property
    def label(self) -> str:
        """Its name in the interface's language, with the slash."""
        return _(self.messages[0])

    @property
    def typed(self) -> str:
        return _(self.messages[1])

    @property
    def messages(self) -> tuple[str, str]:
        return f"/{self.name}", f"/{self.name} {self.example}".strip()

    def label_in(self, language: str) -> str:
        with speaking(language):
            return self.label


OWN = (
    Command("new", N_("New chat"), "n", headless=True),
    Command("chats", N_("Your chats"), "o"),
    Command("lists", N_("Lists and reminders")),
    Command("settings", N_("Settings"), "s"),
    Command("options", N_("Chat settings"), "t"),
    Command("model", N_("Choose a model")),
    Command("tools", N_("Tools")),
    Command("memory", N_("Memory")),
    Command("retry", N_("Answer again"), "r", headless=True),
    Command("edit", N_("Edit the last message")),
    Command("copy", N_("Copy the last reply")),
    Command("attach", N_("Attach a file"), example="~/notes.md", headless=True),
    Command("photo", N_("Attach the newest photo"), headless=True),
    Command("screenshot", N_("Attach the newest screenshot"), headless=True),
    Command("detach", N_("Remove the attachments")),
    Command("dictate", N_("Dictate"), "l"),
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
    return (fold(match[1]), match[2] or "") if match else None


class Commands:
    def __init__(self, toolbox: Toolbox, settings: Settings, *, headless: bool = False) -> None:
        self._toolbox, self._settings = toolbox, settings
        self._own = [command for command in OWN if command.headless or not headless]

    @property
    def all(self) -> list[Command]:
        """Neither one of the user's tools nor a saved prompt can take another command's name."""
        commands, taken = (
            [*self._own],
            {n for each in self._own for n in (each.name, *each.aliases)},
        )
        for tool in self._toolbox.values():
            if tool.slash and tool.slash.name not in taken:
                name, example, _pattern = tool.slash
                needs_text = bool(tool.required)
                commands.append(Command(name, tool.title, "", example, needs_text, tool=tool))
                taken.add(name)
        return commands + [
            Command(name, shorten(prompt, _TITLE_LENGTH), needs_text=INPUT in prompt, prompt=prompt)
            for name, prompt in self._settings.prompts().items()
            if fold(name) not in taken
        ]

    def get(self, name: str, languages: Iterable[str] = LANGUAGES) -> Command | None:
        """By its name in any language. An English one loads no catalogue."""
        for language in languages:
            for each in self.all:
                if name in (fold(each.label_in(language)[1:]), *each.aliases):
                    return each
        return None

    def available(self, *, user_present: bool = True) -> list[Command]:
        return [
            each
            for each in self.all
            if not (each.tool and why_off(each.tool, self._settings, user_present=user_present))
        ]

    def by_group(self, *, user_present: bool = True) -> dict[str, list[Command]]:
        """Those that are available, under translated headings."""
        available = self.available(user_present=user_present)
        of_tool = {each.tool.name: each for each in available if each.tool}
        groups = grouped(each.tool for each in available if each.tool)
        listed = {
            "tensai": [each for each in available if not (each.tool or each.prompt)],
            _("Saved prompts"): [each for each in available if each.prompt],
            **{heading: [of_tool[each.name] for each in of] for heading, of in groups.items()},
        }
        return {heading: commands for heading, commands in listed.items() if commands}

    def runnable(self, name: str) -> Command:
        """The command, or an error that says why it cannot run or what was perhaps meant."""
        if not (command := self.get(name)):
            hint = did_you_mean(name, (each.label[1:] for each in self.available()), prefix="/")
            hint = hint or " " + _("To send it as a message, start with a space.")
            raise UsageError(_("There is no command /{name}.").format(name=name) + hint)
        if command.tool and (reason := why_off(command.tool, self._settings)):
            problem = _("{name} cannot run: {reason}.")
            raise UsageError(problem.format(name=f"/{name}", reason=reason))
        return command

    def arguments(self, tool: Tool, typed: str) -> dict[str, Any]:
        """What a tool's command says. A choice may be in everyday words: "/lampe allume"."""
        _name, text = split(typed) or ("", "")
        arguments = tool.slash_arguments(text)
        try:
            tool.bind(arguments)
        except ToolError:
            return self._everyday_arguments(tool, text) or arguments
        return arguments

    def _everyday_arguments(self, tool: Tool, text: str) -> dict[str, Any]:
        """`text` as a plain request to `tool`, or as the answer to its first question."""
        from datetime import datetime

        from tensai_tui.agent.reading.follow_ups import FollowUp

        plain = understand(text, self._toolbox)
        if plain and [call.name for call in plain.calls] == [tool.name]:
            return plain.calls[0].arguments
        card = Called(tool.name, {}, question=Asked(next(iter(tool.required), "")))
        call = FollowUp(text, card, self._toolbox, datetime.now().astimezone()).answer()
        return call.arguments if call else {}

    def completions(self, text: str) -> list[Completion]:
        if not (parts := split(text)):
            return []
        name, rest = parts
        if len(text) > len(name) + 1:
            command = self.get(name)
            return _files(name, rest) if command and command.name == "attach" else []
        return [
            Completion(f"{label} ", label, _(each.title), not each.needs_text)
            for label, each in self._starting_with(name)
        ]

    def _starting_with(self, start: str) -> list[tuple[str, Command]]:
        """A whole name comes first. Other languages are looked at only if ours has no such name."""
        available, languages = self.available(), ["en"]
        for language in dict.fromkeys([i18n.language(), *LANGUAGES]):
            languages.append(language)
            labels = ((each.label_in(language), each) for each in available)
            if found := [pair for pair in labels if fold(pair[0][1:]).startswith(start)]:
                break
        whole = self.get(start, languages)
        if whole and whole in available:
            first = next((label for label, each in found if each is whole), f"/{start}")
            return [(first, whole), *(pair for pair in found if pair[1] is not whole)]
        return found

    def usage(self, text: str) -> str:
        """An example of the command whose arguments are being typed."""
        command = self.get(parts[0]) if " " in text and (parts := split(text)) else None
        return command.typed if command and command.example and command in self.available() else ""


def _files(command: str, typed: str) -> list[Completion]:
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
        Completion(f"/{command} {folder}{slash}{name}", name, complete=not name.endswith("/"))
        for name in names
    ]
