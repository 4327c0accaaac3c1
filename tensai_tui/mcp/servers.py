"""The servers that the settings name. Nothing starts, and little is imported, until one is used."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _, ngettext
from tensai_tui.mcp import record
from tensai_tui.mcp.entry import Entry
from tensai_tui.mcp.record import Offer, Record
from tensai_tui.mcp.transport import ServerError
from tensai_tui.mcp.wire import Message
from tensai_tui.settings import Settings, keys

if TYPE_CHECKING:
    from tensai_tui.mcp.connection import Connection

#: A process has one of each, however many toolboxes it builds.
_servers: dict[str, "Server"] = {}


class Server:
    def __init__(self, settings: Settings, name: str) -> None:
        self.settings, self.name = settings, name
        self.entry = Entry.of(settings, name)
        self.record = record.read(name) or Record()
        self._connection: Connection | None = None

    @property
    def tools(self) -> dict[str, Offer]:
        """As it last listed them."""
        return self.record.tools

    @property
    def is_untried(self) -> bool:
        """It has not been asked for its tools since its settings were written."""
        return self.record.tried_with != self.entry.checksum

    @property
    def obstacle(self) -> str:
        """Why the settings do not let it start. Empty if they do."""
        switches = [f"mcp.{self.name}.enabled", "tools.custom"]
        switches += ["tools.internet"] if self.entry.url else []
        off = (key for key in switches if not self.settings[key])
        fix = _("{key} is off. Turn it on with: tensai config set {key} true")
        return self.entry.mistake or next((fix.format(key=key) for key in off), "")

    @property
    def problem(self) -> str:
        return self.obstacle or ("" if self.is_untried else self.record.problem)

    @property
    def state(self) -> str:
        if self.problem or self.is_untried:
            return self.problem or _("Not started yet.")
        count = len(self.tools)
        if self._connection and self._connection.is_open:
            state = ngettext("Running, with {count} tool.", "Running, with {count} tools.", count)
        else:
            state = ngettext("Ready, with {count} tool.", "Ready, with {count} tools.", count)
        return state.format(count=count)

    def log(self) -> list[str]:
        """Its last lines of stderr. Only a failed start's are stored: others may quote a chat."""
        return self._connection.log() if self._connection else self.record.log

    async def refresh(self) -> None:
        """Start it if need be, and ask for its tools. A failure becomes its `problem`."""
        with suppress(ServerError):
            await self.list_tools()

    async def list_tools(self) -> None:
        connection = self._connect()
        was_open = connection.is_open
        try:
            tools, unusable = await connection.tools()
        except TensaiError as error:
            log = [] if was_open else connection.log()
            self._keep(self._latest()._replace(problem=error.message, log=log))
            raise self._failure(error) from None
        self._keep(
            self._latest().listing(tools)._replace(version=connection.version, unusable=unusable)
        )

    async def call(self, tool: str, arguments: Message) -> tuple[str, bool]:
        """The result's text, and whether it is a failure."""
        connection = self._connect()
        try:
            return await connection.call(tool, arguments, self.tools[tool].schema)
        except TensaiError as error:
            advice = _("The call may or may not have been carried out.")
            raise self._failure(error, advice) from None

    def accept(self, tool: str) -> None:
        """The user has allowed `tool` as it is now."""
        if tool in self.record.changed:
            self._keep(self.record._replace(changed=[t for t in self.record.changed if t != tool]))

    def stop(self, *, wait: bool = False) -> None:
        if self._connection:
            self._connection.close(wait=wait)

    def _connect(self) -> "Connection":
        from tensai_tui.mcp.connection import Connection

        if self.obstacle:
            raise self._failure(ServerError(self.obstacle))
        if not self._connection:
            self._connection = Connection(self.settings, self.name, self.entry, self.record.version)
        return self._connection

    def _failure(self, error: TensaiError, more: str = "") -> ServerError:
        problem = _("The server {name} failed. {reason}").format(
            name=self.name, reason=error.message
        )
        last = [_("Its last words: {line}").format(line=line) for line in self.log()[-1:]]
        return ServerError(" ".join(filter(None, [problem, more, *last])), code=error.code)

    def _latest(self) -> Record:
        """Another tensai may have written it since."""
        return record.read(self.name) or self.record

    def _keep(self, new: Record) -> None:
        self.record = new._replace(tried_with=self.entry.checksum)
        if self.record != record.read(self.name):
            record.write(self.name, self.record)


def server(settings: Settings, name: str) -> Server:
    known = _servers.get(name)
    if known and (known.entry, known.settings.file) == (Entry.of(settings, name), settings.file):
        known.settings, known.record = settings, known._latest()
        return known
    if known:
        known.stop()
    _servers[name] = Server(settings, name)
    return _servers[name]


def all_servers(settings: Settings) -> list[Server]:
    """Any that the settings no longer name or allow is stopped."""
    for name in _servers.keys() - settings.names("mcp"):
        _servers.pop(name).stop()
    move_keys(settings)
    servers = [server(settings, name) for name in settings.names("mcp")]
    for each in servers:
        if each.obstacle:
            each.stop()
    return servers


def move_keys(settings: Settings) -> None:
    """A key in a command goes to the keys file, whoever wrote it into the settings."""
    from tensai_tui.mcp.vault import Vault

    for name in settings.names("mcp"):
        entry = Entry.of(settings, name)
        if list(Vault().command(entry.command)) == entry.command:
            continue
        with suppress(TensaiError):  # Where nothing can be written, the server still runs.
            stored = keys.of_server(name)
            vault = Vault([*entry.places, *stored])
            moved = entry._replace(command=list(vault.command(entry.command)))
            keys.set_server(name, stored | vault.values)  # First, so that a kill loses no key.
            try:
                settings.set(f"mcp.{name}.command", moved.command)
            except TensaiError:
                keys.set_server(name, stored)
                raise
            if (known := record.read(name)) and known.tried_with == entry.checksum:
                record.write(name, known._replace(tried_with=moved.checksum))


def untried(settings: Settings) -> list[Server]:
    return [each for each in all_servers(settings) if each.is_untried and not each.obstacle]


async def refresh(servers: Iterable[Server]) -> None:
    """All at once, so that a slow one does not add its wait to the others'."""
    import asyncio

    await asyncio.gather(*(each.refresh() for each in servers))


def stop_all() -> None:
    for wait in (False, True):
        for each in _servers.values():
            each.stop(wait=wait)
    _servers.clear()
