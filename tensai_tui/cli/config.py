"""`tensai config`: the settings, by dotted key."""

import argparse
import os
import shlex
import shutil
import subprocess
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from tensai_tui import paths
from tensai_tui.cli import output
from tensai_tui.errors import ExitCode, TensaiError, UsageError, cannot_write
from tensai_tui.i18n import N_, _
from tensai_tui.mcp.entry import Entry
from tensai_tui.settings import Settings, SettingsError, keys
from tensai_tui.settings.example import as_toml, example_file
from tensai_tui.settings.schema import (
    NAMED_TABLES,
    OPTIONS,
    TOOL_TABLES,
    find_option,
    from_text,
    key_path,
)
from tensai_tui.tools.toolbox import load_toolbox

_CHANGE_THE_PROMPT = (
    "model", "instructions", "tools.local", "tools.phone", "tools.internet", "tools.custom",
    "tools.disabled",
)  # fmt: skip


def add_arguments(parser: argparse.ArgumentParser) -> None:
    action = output.add_actions(parser, default=_show)
    action("path", _path, N_("where the settings file is"))
    output.add_json_flag(action("show", _show, N_("every setting and its value")))
    get = action("get", _get, N_("one setting's value"))
    get.add_argument("key", metavar="KEY")
    output.add_json_flag(get)
    change = action("set", _set, N_("change one setting"))
    change.add_argument("key", metavar="KEY")
    change.add_argument("value", metavar="VALUE", help=N_("for a list: a,b,c"))
    secret = action("set-key", _set_key, N_("store a key, read from stdin"))
    secret.add_argument(
        "provider", metavar="PROVIDER", help=N_("brave, tavily, huggingface or a remote model")
    )
    action("edit", _edit, N_("open the settings file in your editor"))


def run(args: argparse.Namespace) -> int:
    args.action(args)
    return ExitCode.DONE


def _path(_args: argparse.Namespace) -> None:
    output.say(str(paths.config_file()))


def _show(args: argparse.Namespace) -> None:
    from tensai_tui.mcp.servers import move_keys

    move_keys(settings := Settings())
    named = [
        f"{table}.{name}.{key}"
        for table in ("models", *TOOL_TABLES)
        for name in settings.names(table)
        for key in NAMED_TABLES[table]
    ]
    prompts = [f"prompts.{name}.prompt" for name in settings.prompts()]
    values = {key: settings[key] for key in [*OPTIONS, *named, *prompts]}
    values |= {key: dict.fromkeys(values[key], "…") for key in named if find_option(key).is_secret}
    if args.json:
        output.emit(values)
    else:
        output.say("\n".join(f"{key} = {as_toml(value)}" for key, value in values.items()))


def _get(args: argparse.Namespace) -> None:
    settings = Settings()
    _check_model(settings, args.key)
    value = settings[args.key]
    if args.json:
        output.emit(value)
    else:
        output.say(value if isinstance(value, str) else as_toml(value))


def _set(args: argparse.Namespace) -> None:
    from tensai_tui.cli.values import valid_text

    settings, key = Settings(), args.key
    value = from_text(key, valid_text(args.value))
    if key_path(key)[-1] not in ("path", "url"):  # These two make a model.
        _check_model(settings, key)
    if key == "calendar.paths":
        value = list(map(_anchored, value))
    elif key_path(key)[-1] in ("path", "template"):
        value = _anchored(value)
    before = settings[key]
    settings.set(key, value)
    output.warn(load_toolbox(settings).warnings(settings))
    if settings[key] == before:
        return
    if key == "tools.internet" and settings[key]:
        from tensai_tui.web import notices

        output.note(_(notices.DESTINATIONS) + "\n" + _(notices.QUERY_WARNING))
    if key.startswith("voice.") and settings[key]:
        output.note(_(OPTIONS[key].help))
    if key in _CHANGE_THE_PROMPT or key.startswith((f"models.{settings['model']}.", *TOOL_TABLES)):
        warm_running_engine()


def _anchored(path: Any) -> Any:
    """In the file, a relative path would lose the folder it was typed in."""
    is_relative = isinstance(path, str) and path[:1] not in ("", "/", "~")
    return str(Path(path).absolute()) if is_relative else path


def _check_model(settings: Settings, key: str) -> None:
    find_option(key)
    if key.startswith("models.") and (name := key_path(key)[1]) not in settings.model_names():
        problem = _("There is no model called {name}.").format(name=name)
        raise SettingsError(problem + " " + _("Add it first: tensai models add FILE"))


def warm_running_engine() -> None:
    from tensai_tui.agent.session import Session
    from tensai_tui.engine.local import worker_status

    if worker_status():
        with suppress(TensaiError), closing(Session.open()) as session:
            session.warm_in_background()


def _set_key(args: argparse.Namespace) -> None:
    settings = Settings()
    remote = [name for name in settings.model_names() if settings[f"models.{name}.url"]]
    owners = {name.lower(): name for name in (*remote, *keys.SERVICES)}
    for server in settings.names("mcp"):
        places = (f"mcp.{server}.{name}" for name in Entry.of(settings, server).places)
        owners |= {name.lower(): name for name in places}
    if not (owner := owners.get(args.provider.lower())):
        # The word is not repeated: it may be the key itself.
        raise UsageError(_("Name one of these: {names}.").format(names=", ".join(owners.values())))
    key = output.read_key(_("Key for {name} (empty removes it):").format(name=owner) + " ")
    if key is None:
        raise UsageError(_("stdin held no key. An empty line removes the stored one."))
    if owner in (*remote, *keys.SERVICES):
        keys.set_key(owner, key)
    else:  # A server's may hold spaces, as after "Bearer".
        keys.store({owner: key})
    done = _("The key for {name} is saved.") if key else _("The key for {name} is removed.")
    output.note(done.format(name=owner))


def _edit(_args: argparse.Namespace) -> None:
    file = paths.config_file()
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ""
    command = shlex.split(editor) or [name for name in ("nano", "vi") if shutil.which(name)][:1]
    if not command or not shutil.which(command[0]):
        raise UsageError(_("No editor was found. Set EDITOR, or open {file}.").format(file=file))
    try:
        if not file.exists():
            paths.write_atomically(file, example_file().encode())
    except OSError as error:
        raise cannot_write(file, error) from None
    if code := subprocess.call([*command, file]):
        raise TensaiError(_("The editor ended with exit code {code}.").format(code=code))
    settings = Settings()  # Or it fails, with what is wrong.
    output.warn(load_toolbox(settings).warnings(settings))
    warm_running_engine()
