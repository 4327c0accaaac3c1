"""`tensai mcp add`, `import`, `list` and `remove`: the servers whose tools tensai uses."""

import argparse
import os
import re
import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tensai_tui import paths
from tensai_tui.cli import output
from tensai_tui.errors import ExitCode, UsageError, cannot_read, did_you_mean
from tensai_tui.i18n import N_, _
from tensai_tui.mcp import pasted, record, servers
from tensai_tui.mcp.entry import Entry, host_of
from tensai_tui.mcp.servers import Server
from tensai_tui.settings import Settings, keys
from tensai_tui.settings.schema import ENTRY_NAME, checked
from tensai_tui.text import decoded, shorten
from tensai_tui.tools.own.servers import tools_of, warnings

_FILE_BYTES = 1_000_000
_LOG_LINES = 5


def add_actions(
    action: Callable[[str, Callable[..., object], str], argparse.ArgumentParser],
) -> None:
    add = action("add", _add, N_("use a server's tools"))
    add.usage = "tensai mcp add NAME [OPTIONS] -- COMMAND... | NAME URL"
    add.add_argument("name", metavar="NAME")
    add.add_argument("target", nargs="+", metavar="COMMAND", help=N_("its command, or its address"))
    for flags, form, help in (
        (("-e", "--env"), "NAME=VALUE", N_("a variable for the command")),
        (("-H", "--header"), "'NAME: VALUE'", N_("a header for the address")),
        (("--tools",), "A,B", N_("offer only these of its tools")),
    ):
        add.add_argument(*flags, action="append", default=[], metavar=form, help=help)
    paste = action("import", _import, N_("add the servers of an mcpServers file"))
    paste.add_argument("file", nargs="?", default="-", metavar="FILE", help=N_("- reads stdin"))
    output.add_json_flag(action("list", list_servers, N_("try each server, and show its tools")))
    remove = action("remove", _remove, N_("forget a server and its keys"))
    remove.add_argument("name", metavar="NAME")


def _add(args: argparse.Namespace) -> None:
    from tensai_tui.cli.values import valid_text

    settings, name = Settings(), valid_text(args.name)
    # argparse drops a `--` of the command's own.
    words = list(map(valid_text, args.verbatim if "--" in args.verbatim else args.target))
    env, headers = _pairs(args.env, "=", "--env"), _pairs(args.header, ":", "--header")
    is_address = len(words) == 1 and "://" in words[0] and " " not in words[0]
    if env if is_address else headers:
        raise UsageError(_("--env goes with a command, and --header with an address."))
    if is_address:
        entry = Entry(url=words[0], headers=headers)
    else:
        entry = Entry(_runnable(words, env), env=env)
    chosen = [each.strip() for names in args.tools for each in names.split(",") if each.strip()]
    _save(settings, name, pasted.without_secrets(entry), {"tools": chosen} if chosen else {})
    _announce(settings, [name])


def _pairs(texts: Sequence[str], separator: str, flag: str) -> dict[str, str]:
    pairs = [text.partition(separator) for text in texts]
    if not all(name.strip() and found for name, found, _value in pairs):
        problem = _("{flag} takes NAME{separator}VALUE.")  # The text may be a key: not repeated.
        raise UsageError(problem.format(flag=flag, separator=separator))
    return {name.strip(): value.strip() for name, _found, value in pairs}


def _runnable(words: list[str], env: dict[str, str]) -> list[str]:
    """A server runs from the home folder, so a relative path would lose its meaning."""
    if len(words) == 1 and not os.path.exists(words[0]):  # noqa: PTH110  It may be too long for one.
        words = pasted.split_line(words[0]) or words
    if not shutil.which(os.path.expanduser(words[0]), path=env.get("PATH")):  # noqa: PTH111
        problem = _("{program} is not a program that can be run. Nothing was added.")
        raise UsageError(problem.format(program=shorten(words[0].partition("=")[0], 100)))

    def anchored(word: str) -> str:
        is_path = ("/" in word or "." in word) and os.path.exists(word)  # noqa: PTH110
        return str(Path(word).absolute()) if is_path and word[0] != "/" else word

    return list(map(anchored, words))


def _import(args: argparse.Namespace) -> int:
    settings, added, has_failed = Settings(), [], False
    servers.move_keys(settings)
    unnamed = "server" if args.file == "-" else Path(args.file).stem
    for written, server in pasted.servers_in(_read(args.file), unnamed).items():
        name = pasted.plain_name(written)
        try:
            found = pasted.from_json(server)
            if not _is_known(settings, name, found):
                _save(settings, name, found, {} if found.enabled else {"enabled": False})
            added.append(name)
        except UsageError as error:
            problem = _("{name} is left out. {reason}")
            output.warn([problem.format(name=shorten(written, 100), reason=error.message)])
            has_failed = True
    if added:
        _announce(settings, added)
    return ExitCode.USAGE if has_failed else ExitCode.DONE


def _read(file: str) -> str:
    source = sys.stdin.fileno() if file == "-" else paths.typed(file)
    try:
        if file == "-" and sys.stdin.isatty():
            output.note(_("Paste the JSON, then press Enter and Ctrl+D."))
        with open(source, "rb", closefd=file != "-") as stream:
            data = stream.read(_FILE_BYTES + 1)
    except OSError as error:
        raise UsageError(cannot_read(file, error)) from None
    if len(data) > _FILE_BYTES or (text := decoded(data)) is None:
        raise UsageError(_("{file} is not JSON text of at most 1 MB.").format(file=file))
    return text


def _is_known(settings: Settings, name: str, server: pasted.Pasted) -> bool:
    """Importing a file again adds only what is new."""
    stored = keys.of_server(name).items()
    return Entry.of(settings, name) == server.entry and server.secrets.items() <= stored


def _save(settings: Settings, name: str, server: pasted.Pasted, more: dict[str, Any]) -> None:
    if not re.fullmatch(ENTRY_NAME, name):
        problem = _(
            "A server's name is a letter, then plain letters, digits, _ or -, as in {name}."
        )
        raise UsageError(problem.format(name=pasted.plain_name(name)))
    if known := _find(settings, name):
        problem = _(
            "There is already a server {name}. To replace it, first: tensai mcp remove {name}"
        )
        raise UsageError(problem.format(name=known))
    values = server.entry.as_settings(name) | {f"mcp.{name}.{key}": more[key] for key in more}
    values = {key: checked(key, value) for key, value in values.items()}
    _forget(name, server.secrets)
    settings.update(values)


def _forget(name: str, secrets: dict[str, str]) -> None:
    """Nothing of an earlier server of that name passes to a later one."""
    keys.set_server(name, secrets)
    record.file_of(name).unlink(missing_ok=True)


def _find(settings: Settings, name: str) -> str:
    spelled = name.lower().replace("-", "_")
    return next((n for n in settings.names("mcp") if n.lower().replace("-", "_") == spelled), "")


def _announce(settings: Settings, names: Sequence[str]) -> None:
    from tensai_tui.cli.config import warm_running_engine

    output.note(_("Added: {names}.").format(names=", ".join(names)))
    for each in _tried([servers.server(settings, name) for name in names]):
        _show(each)
    output.note(_("Its tools ask first. tensai cannot see what a server sends."))
    warm_running_engine()


def list_servers(args: argparse.Namespace) -> None:
    found = _tried(servers.all_servers(Settings()))
    if not found and not args.json:
        output.note(_("No server yet. Add one with: tensai mcp add NAME -- COMMAND"))
    for each in found:
        if args.json:
            tools = [tool.name for tool in tools_of(each.settings, each.name)]
            output.emit(
                {"name": each.name, "command": each.entry.command, "host": host_of(each.entry.url)}
                | {"ok": not each.problem, "state": each.state, "protocol": each.record.version}
                | {"tools": tools, "log": each.log()}
            )
        else:
            _show(each)


def _tried(chosen: list[Server]) -> list[Server]:
    import asyncio

    try:
        if waiting := [each.name for each in chosen if not each.obstacle]:
            output.progress(_("Starting {names}…").format(names=", ".join(waiting)))
            asyncio.run(servers.refresh(chosen))
    finally:
        servers.stop_all()
    return chosen


def _show(server: Server) -> None:
    where = host_of(server.entry.url) or "".join(server.entry.command[:1]).rpartition("/")[2]
    output.say(f"{'✗' if server.problem else '✓'} {server.name} ({where})\n  {server.state}")
    if server.problem:
        lines = [f"| {line}" for line in server.log()[-_LOG_LINES:]]
    else:
        lines = [tool.signature() for tool in tools_of(server.settings, server.name)]
        lines += warnings(server)
        if unusable := ", ".join(server.record.unusable):
            lines.append(_("Left out, as malformed or too large: {names}").format(names=unusable))
    for line in lines:
        output.say(f"  {line}")


def _remove(args: argparse.Namespace) -> None:
    settings = Settings()
    if not (name := _find(settings, args.name)):
        problem = _("There is no server {name}.").format(name=args.name)
        raise UsageError(problem + did_you_mean(args.name, settings.names("mcp")))
    gone = {tool.name for tool in tools_of(settings, name)}
    settings.remove("mcp", name)
    _forget(name, {})
    for key in ("tools.disabled", "tools.ask_first"):
        if gone.intersection(settings[key]):
            settings.set(key, [tool for tool in settings[key] if tool not in gone])
    output.note(_("{name} is removed, with its keys.").format(name=name))
