"""Settings > Your tools: the scripts, the MCP servers, and a page for each server."""

from collections.abc import Iterator, Sequence
from functools import partial

from tensai_tui.agent.prompt.costs import hint_cost, names_cost, schema_cost
from tensai_tui.i18n import _
from tensai_tui.mcp.servers import Server, all_servers, server
from tensai_tui.screens.tool_switches import SwitchesPage
from tensai_tui.settings.schema import SERVER_OPTIONS
from tensai_tui.text import printable, shorten
from tensai_tui.tools import Tool
from tensai_tui.tools.own.servers import not_chosen, warnings
from tensai_tui.tools.toolbox import why_off
from tensai_tui.widgets.entries import Entry
from tensai_tui.widgets.lines import styled
from tensai_tui.widgets.rows import Heading, Note, Row, switch

_LOG_LINES, _LOG_WIDTH = 8, 200


class _OwnPage(SwitchesPage):
    def tools_of(self, table: str) -> list[Tool]:
        """Those of "scripts", or of "mcp.clock"."""
        tools = self.app.session.toolbox.values()
        return [tool for tool in tools if f"{tool.origin.entry}.".startswith(f"{table}.")]

    def offered(self, tools: Sequence[Tool]) -> list[Tool]:
        return [tool for tool in tools if not why_off(tool, self.app.session.settings)]

    def about(self, tool: Tool) -> str:
        tokens = schema_cost(tool) if self._is_remote() else hint_cost(tool)
        return _("{count} tokens").format(count=tokens) + f" · {tool.help}"

    def cost(self, tools: Sequence[Tool]) -> Iterator[Entry]:
        if not (tools := self.offered(tools)):
            return
        if self._is_remote():
            text = _("Prompt: about {count} tokens in every request to the remote model.")
            yield Note(text.format(count=sum(map(schema_cost, tools))))
        else:
            text = _(
                "Prompt: about {count} tokens for the names, read once. A tool's own tokens are "
                "read only after a message that may need it."
            )
            yield Note(text.format(count=names_cost(tools)))

    def _is_remote(self) -> bool:
        session = self.app.session
        name = session.model or session.settings["model"]
        return (
            name in session.settings.model_names() and session.settings[f"models.{name}.url"] != ""
        )


class OwnToolsScreen(_OwnPage):
    def heading(self) -> str:
        return _("Your tools")

    def rows(self) -> Iterator[Entry]:
        session = self.app.session
        yield self.setting("tools.custom", explained=True)
        servers, scripts = all_servers(session.settings), self.tools_of("scripts")
        if servers:
            yield Heading(_("MCP servers"))
            yield from map(self._server_row, servers)
        if scripts:
            yield Heading(_("Scripts"))
            yield from self.switches(scripts)
        yield from self.cost([*scripts, *self.tools_of("mcp")])
        of_servers = tuple(f"mcp.{each.name}: " for each in servers)  # Their pages have those.
        for problem in session.toolbox.problems():
            if not problem.startswith(of_servers):
                yield Note(problem, "warning")
        text = _("To add a server, run tensai mcp add. To add a script, run tensai config edit.")
        yield Note(text)

    def _server_row(self, each: Server) -> Row:
        count = len(self.offered(self.tools_of(f"mcp.{each.name}")))
        value = styled(f"{count}/{len(each.tools)} ›" if each.tools else "›", "muted")
        if each.problem and not each.obstacle:
            value = styled("✗ ", "error") + value
        page = partial(ServerScreen, each.name)
        return Row(
            each.name, lambda: self.app.push_screen(page()), value, each.state, one_line=True
        )


class ServerScreen(_OwnPage):
    def __init__(self, server_name: str) -> None:
        super().__init__()
        self._server_name, self._entry = server_name, f"mcp.{server_name}"
        self._is_asking = False

    @property
    def _server(self) -> Server:
        return server(self.app.session.settings, self._server_name)

    def heading(self) -> str:
        return self._server_name

    def rows(self) -> Iterator[Entry]:
        settings, source = self.app.session.settings, self._server
        for key in ("enabled", "ask_first"):
            value = settings[f"{self._entry}.{key}"]
            yield self.option(
                SERVER_OPTIONS[key], value, partial(self.save, f"{self._entry}.{key}")
            )
        yield Row(_("Start it and list its tools"), self._ask_for_tools, "›")
        state = _("Waiting for the server…") if self._is_asking else source.state
        yield Note(state, "warning" if source.problem else "success", below=0)
        for warning in warnings(source):
            if not (source.problem and warning.startswith(source.problem)):
                yield Note(warning, "warning", above=0, below=0)
        if lines := source.log()[-_LOG_LINES:]:
            yield Heading(_("Its last lines of stderr"))
            for line in lines:
                yield Note(shorten(printable(line), _LOG_WIDTH), above=0, below=0)
        if source.tools and settings[f"{self._entry}.enabled"]:
            tools = self.tools_of(self._entry)
            yield from self.cost(tools)
            yield Heading(_("Tools"))
            yield from self._tool_rows(tools)

    def _tool_rows(self, tools: list[Tool]) -> list[Row]:
        """In one order whether chosen or not, so that a row stays under the finger."""
        rows = list(self.switches(tools))
        for own, tool in not_chosen(self.app.session.settings, self._server_name).items():
            choose = partial(self._choose, own)
            rows.append(
                Row(self.title_of(tool), choose, switch(False), self.about(tool), one_line=True)
            )
        return sorted(rows, key=lambda row: row.title)

    def title_of(self, tool: Tool) -> str:
        """The page's heading already has the server's name."""
        return tool.name[len(self._server_name) + 1 :] or tool.name

    def _choose(self, tool: str) -> None:
        key = f"{self._entry}.tools"
        self.save(key, [*self.app.session.settings[key], tool])

    async def _ask_for_tools(self) -> None:
        if self._is_asking:
            return
        self._is_asking = True
        self.reload()
        try:
            await self._server.refresh()
        finally:
            self._is_asking = False
        self.app.session.toolbox.reload()
        if self.is_attached:
            self.reload()
