"""The tools that there are, and which of them the switches allow."""

import marshal
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import ModuleType

from tensai_tui import paths
from tensai_tui.errors import did_you_mean
from tensai_tui.i18n import _
from tensai_tui.settings import Settings
from tensai_tui.tools.declare import Care, Level, Phrasing, Tool

#: Gives the tools that the settings add, and a sentence for each that it had to leave out.
Source = Callable[[Settings], Iterable[Tool | str]]

#: A built-in tool's module and its name there, then what `Toolbox.outlines` promises.
_Entry = tuple[str, str, str, tuple[str, ...], bool, list[str]]

#: For each table of the settings, the module whose `tools` is its `Source`. It is imported only
#: if the table has an entry.
_SOURCES = {
    "scripts": "tensai_tui.tools.own.scripts",
    "mcp": "tensai_tui.tools.own.servers",
}

#: It is part of the cached prompt, and sways a small model. Any other tool comes last.
_ORDER = """
    calculate search_chats read_clipboard copy_text get_time convert_time get_date device_info
    torch add_to_list read_list remove_from_list tick_items remember list_memory forget
    ask_user convert_units undo find_mine
    read_calendar set_timer set_alarm open_app open_link play_media dial manage_clock find_contact
    set_volume set_brightness control_media draft_sms draft_email add_event open_map get_location
    set_reminder list_reminders cancel_reminder change_reminder open_settings
    read_calls read_messages read_notifications read_missed copy_code my_day
    convert_currency read_page web_search wikipedia weather
"""


class _Outline(Tool):
    """Stands for a built-in tool until it is looked up, which imports its module."""


class Toolbox(Mapping[str, Tool]):
    """The tools of some sources by name, in a fixed order: it is part of the cached prompt."""

    def __init__(self, *sources: Iterable[Tool | str]) -> None:
        self._tools: dict[str, Tool] = {}
        self._problems: list[str] = []
        for tool in (each for source in sources for each in source):
            if isinstance(tool, str):
                self._problems.append(tool)
            elif self._tools.setdefault(tool.name, tool) is not tool:
                clash = _("{key} is left out: there is already a tool called {name}.")
                self._problems.append(
                    clash.format(key=tool.origin.entry or tool.name, name=tool.name)
                )

    def __getitem__(self, name: str) -> Tool:
        if isinstance(tool := self._tools[name], _Outline):
            module, variable, *_outline = _index()[name]
            tool = self._tools[name] = getattr(import_module(module), variable)
        return tool

    def __contains__(self, name: object) -> bool:
        return name in self._tools

    def __iter__(self) -> Iterator[str]:
        return iter(self._tools)

    def __len__(self) -> int:
        return len(self._tools)

    def outlines(self) -> Iterable[Tool]:
        """Every tool, with none imported for it.

        Only these are sure to be there: `name`, `level`, `needs`, `care.interactive`, `origin`,
        and the keys of `phrasing.slots`.
        """
        return self._tools.values()

    def problems(self) -> list[str]:
        """A sentence for each tool that was left out."""
        return self._problems

    def reload(self) -> None:
        """Ask the sources again, since one of them has learnt something: a server's tools."""

    @property
    def is_complete(self) -> bool:
        """False while a server that was written into the settings has never been asked."""
        return True

    async def complete(self) -> None:
        """Start those servers, and take in their tools. Each is waited for only once."""

    def look_for(self, names: Iterable[str] | None = None) -> None:
        """`complete` for a caller with no event loop, unless all of `names` are known."""
        if not self.is_complete and (names is None or not all(name in self for name in names)):
            import asyncio

            asyncio.run(self.complete())

    def close(self) -> None:
        """End the servers that were started."""

    def enabled(self, settings: Settings, *, user_present: bool = True) -> list[Tool]:
        return [self[name] for name in self.enabled_names(settings, user_present=user_present)]

    def enabled_names(self, settings: Settings, *, user_present: bool = True) -> list[str]:
        why_missing = cache(partial(_why_missing, os.get_exec_path()))  # Most need the same one.
        return [
            tool.name
            for tool in self.outlines()
            if not _why_off(tool, settings, user_present, why_missing)
        ]

    def warnings(self, settings: Settings) -> list[str]:
        """The `problems`, and each name in the settings that is no tool: a typo, or one gone."""
        return self.problems() + [
            _("{key} names {name}, which is not a tool.").format(key=key, name=name)
            + did_you_mean(name, self)
            for key in ("tools.disabled", "tools.ask_first")
            for name in settings[key]
            if name not in self
        ]


class _Following(Toolbox):
    """The built-in tools, then the user's own as the settings have them now."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._built_in = settings, _outlines()
        self._revision = -1
        self._box = Toolbox()
        self._gone: dict[str, Tool] = {}
        self._has_had_servers = False

    def __getitem__(self, name: str) -> Tool:
        """A turn that is under way may still look up a tool that has just been removed."""
        return self._now().get(name) or self._gone[name]

    def __contains__(self, name: object) -> bool:
        return name in self._now() or name in self._gone

    def outlines(self) -> Iterable[Tool]:
        return self._now().outlines()

    def __iter__(self) -> Iterator[str]:
        return iter(self._now())

    def __len__(self) -> int:
        return len(self._now())

    def problems(self) -> list[str]:
        return self._now().problems()

    @property
    def is_complete(self) -> bool:
        return not (servers := self._servers()) or not servers.untried(self._settings)

    async def complete(self) -> None:
        if (servers := self._servers()) and (untried := servers.untried(self._settings)):
            await servers.refresh(untried)
            self.reload()

    def close(self) -> None:
        if servers := self._servers():
            servers.stop_all()

    def _servers(self) -> ModuleType | None:
        """Only those who have a server pay for the import."""
        self._has_had_servers |= bool(self._settings.names("mcp"))
        return import_module("tensai_tui.mcp.servers") if self._has_had_servers else None

    def reload(self) -> None:
        settings = self._settings
        if servers := self._servers():
            servers.all_servers(settings)  # It stops those that are gone.
        revision, used = settings.revision, [table for table in _SOURCES if settings.names(table)]
        sources: list[Source] = [import_module(_SOURCES[table]).tools for table in used]
        box = Toolbox(self._built_in, *(source(settings) for source in sources))
        for name in self._box.keys() - box.keys():
            origin = self._box[name].origin._replace(fault=_("it is no longer in the settings"))
            self._gone[name] = self._box[name]._replace(origin=origin)
        self._box, self._revision = box, revision

    def _now(self) -> Toolbox:
        if self._revision != self._settings.revision:
            self.reload()
        return self._box


def built_in() -> list[Tool]:
    return list(Toolbox(_outlines()).values())


def _outlines() -> list[Tool]:
    return [
        _Outline(
            Level(level), "", "", name=name, needs=needs, care=Care(interactive=interactive),
            phrasing=Phrasing(slots=dict.fromkeys(slots, bool)),
        )
        for name, (_module, _variable, level, needs, interactive, slots) in _index().items()
    ]  # fmt: skip


def subject_files(ending: str) -> list[Path]:
    """The public files in the folders of the built-in tools. A glob takes three times as long."""
    return [Path(file) for file in _subject_files() if file.endswith(ending)]


@cache
def _subject_files() -> list[str]:
    folders = (each for each in os.scandir(Path(__file__).parent) if each.is_dir())
    subjects = (each for each in folders if each.name not in ("own", "__pycache__"))
    return sorted(
        file.path for each in subjects for file in os.scandir(each) if file.name[0] != "_"
    )


@cache
def _index() -> dict[str, _Entry]:
    sources = [Path(__file__), *subject_files(".py")]
    return dict(marshal.loads(paths.derived("tools", sources, _make_index)))


def _make_index(sources: Sequence[Path]) -> bytes:
    found: dict[str, _Entry] = {}
    for file in sources[1:]:
        module = f"tensai_tui.tools.{file.parent.name}.{file.stem}"
        for variable, tool in vars(import_module(module)).items():
            if isinstance(tool, Tool):
                switches = tool.level.value, tool.needs, tool.care.interactive
                found[tool.name] = (module, variable, *switches, [*tool.phrasing.slots])
    return marshal.dumps({name: found[name] for name in _ORDER.split()} | found)


def load_toolbox(settings: Settings | None = None) -> Toolbox:
    """The built-in tools and, given `settings`, the user's own, which follow any edit."""
    return _Following(settings) if settings else Toolbox(built_in())


def level_off(tool: Tool, settings: Settings) -> Level | None:
    return next((level for level in tool.levels if not settings[f"tools.{level}"]), None)


def _why_missing(folders: list[str], command: str) -> str:
    """A path, which only a script has, starts from the home folder."""
    if "/" in command:
        file = Path.home() / command
        if os.path.isfile(file):  # noqa: PTH113  It takes any name, however odd.
            if os.access(file, os.X_OK):
                return ""
            return _("{file} is not executable (chmod +x)").format(file=file)
    elif any(os.access(f"{folder}/{command}", os.X_OK) for folder in folders):
        return ""
    return _("the command {command} is not installed").format(command=command)


def why_off(tool: Tool, settings: Settings, *, user_present: bool = True) -> str:
    """Why `tool` is neither offered nor run; empty if it is."""
    return _why_off(tool, settings, user_present, partial(_why_missing, os.get_exec_path()))


def _why_off(
    tool: Tool, settings: Settings, user_present: bool, why_missing: Callable[[str], str]
) -> str:
    if level := level_off(tool, settings):
        return _("tools.{level} is off").format(level=level)
    if tool.name in settings["tools.disabled"]:
        return _("it is in tools.disabled")
    for command in tool.needs:
        if reason := why_missing(command):
            return reason
    if tool.care.interactive and not user_present:
        return _("there is no terminal to ask on")
    return tool.origin.fault
