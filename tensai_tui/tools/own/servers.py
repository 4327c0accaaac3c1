"""The tools of the user's MCP servers, from the lists that they last gave."""

import json
import re
import zlib
from collections.abc import Iterator
from typing import Any

from tensai_tui.errors import did_you_mean
from tensai_tui.i18n import _
from tensai_tui.mcp.entry import host_of
from tensai_tui.mcp.servers import Server, all_servers, server
from tensai_tui.settings import Settings
from tensai_tui.text import fold, shorten
from tensai_tui.tools.declare import ForModel, Tool
from tensai_tui.tools.own.added import added_tool
from tensai_tui.tools.plan import Card, Context, Plan, ToolError

#: OpenAI-compatible servers refuse a longer name.
_NAME_CHARACTERS = 64
_DESCRIPTION_CHARACTERS = 1000


def tools(settings: Settings) -> Iterator[Tool | str]:
    for each in all_servers(settings):
        if settings[f"mcp.{each.name}.enabled"]:
            yield from (f"mcp.{each.name}: {warning}" for warning in warnings(each))
            yield from tools_of(settings, each.name)


def tools_of(settings: Settings, name: str) -> list[Tool]:
    """Those that `mcp.NAME.tools` chooses."""
    source = server(settings, name)
    names, chosen = _names(source), settings[f"mcp.{name}.tools"]
    wanted = {_own_name(source, each) for each in chosen}
    return [_tool(source, own, names[own]) for own in names if own in wanted or not chosen]


def not_chosen(settings: Settings, name: str) -> dict[str, Tool]:
    """The others, by the server's names for them."""
    source, chosen = server(settings, name), {tool.name for tool in tools_of(settings, name)}
    others = {own: ours for own, ours in _names(source).items() if ours not in chosen}
    return {own: _tool(source, own, ours) for own, ours in others.items()}


def warnings(source: Server) -> Iterator[str]:
    if source.entry.mistake:
        yield source.entry.mistake
    elif source.problem and not source.obstacle and not source.tools:
        yield source.problem + " " + _("To try again: tensai mcp list")
    elif source.record.version:
        for name in source.settings[f"mcp.{source.name}.tools"]:
            if not _own_name(source, name):
                problem = _("It has no tool {name}.").format(name=name)
                yield problem + did_you_mean(name, source.tools)


def _plain(name: str) -> str:
    """Every call syntax can write it."""
    return re.sub(r"[^a-z0-9_]", "_", fold(name))


def _names(source: Server) -> dict[str, str]:
    """tensai's name for each of the server's."""
    names: dict[str, str] = {}
    for own in sorted(source.tools):  # Whatever order it lists them in, the prompt stays the same.
        name = _plain(f"{source.name}_{own}")
        if len(name) > _NAME_CHARACTERS or name in names.values():
            name = f"{name[: _NAME_CHARACTERS - 9]}_{zlib.crc32(ascii(own).encode()):08x}"
        names[own] = name
    return names


def _own_name(source: Server, written: str) -> str:
    """The tool that the user means, by the server's name for it or by tensai's."""
    if written in source.tools:
        return written
    spellings = (_plain(written), _plain(f"{source.name}_{written}"))
    return next((own for own, name in _names(source).items() if name in spellings), "")


def _tool(source: Server, own: str, name: str) -> Tool:
    offer, host = source.tools[own], host_of(source.entry.url)

    def note(card: Card, what: str) -> None:
        if host:
            card.sent.append((host, what))

    async def check(card: Card) -> str:
        """Only a running server can tell whether the tool is still the one that the user knows."""
        note(card, _("a request for its list of tools"))
        await source.list_tools()
        if own not in source.tools:
            raise ToolError(
                _("The server {name} no longer has that tool.").format(name=source.name)
            )
        if own not in source.record.changed:
            return ""
        warning = _('This tool is new or has changed. Its server now says: "{description}"')
        return warning.format(description=shorten(source.tools[own].description, 300))

    async def run(arguments: dict[str, Any], card: Card) -> str:
        source.accept(own)
        card.sent.clear()
        note(card, f"{own} {json.dumps(arguments, ensure_ascii=False)}")
        text, has_failed = await source.call(own, arguments)
        if has_failed:
            raise ToolError(text or _("The tool failed, and its server gave no reason."))
        return text or _("Done. The server sent nothing back.")

    def resolve(ctx: Context, /, **arguments: Any) -> Plan:
        return tool.resolve(ctx, **arguments)._replace(check=check)

    description = shorten(offer.description, _DESCRIPTION_CHARACTERS)
    asks_first = source.settings[f"mcp.{source.name}.ask_first"]
    tool = added_tool(
        f"mcp.{source.name}", name, description, offer.schema, run, asks_first=asks_first
    )
    return tool._replace(
        resolve=resolve,
        care=tool.care._replace(confirms=asks_first or own in source.record.changed),
        origin=tool.origin._replace(online=bool(source.entry.url), fault=source.entry.mistake),
        model=ForModel(needs_reading=True, inferred=tuple(tool.arguments)),
    )
