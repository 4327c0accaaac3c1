"""The settings on their way: out with no key in them, and in to a phone with its own models."""

import os
import re
import tomllib
from collections.abc import Collection, Iterator
from typing import Any

import tomlkit

from tensai_tui import paths
from tensai_tui.mcp.secrets import SECRET_NAME, is_secret
from tensai_tui.mcp.vault import Vault
from tensai_tui.models.library import absolute
from tensai_tui.settings.file import flatten
from tensai_tui.settings.schema import checked, key_path

Tables = dict[str, Any]

_COMMENTED_VALUE = re.compile(r"""[=:]\s*["'\[{]|[=:]\s*\S{8}""")


def parsed(text: str) -> Tables:
    """Raises a `ValueError` or a `SettingsError` for what tensai would not start with."""
    tables = tomllib.loads(text)
    for key, value in flatten(tables):
        checked(key, value)
    return tables


def _keyless(tables: Tables) -> Iterator[tuple[str, Any]]:
    """Each setting that holds a key, with `${NAME}` in the key's place."""
    for table in ("mcp", "scripts", "models"):
        for name, entry in tables.get(table, {}).items():
            vault = Vault()
            for field, value in entry.items():
                safe = value
                if field in ("env", "headers"):
                    safe = {n: vault.take(n, v) if is_secret(n, v) else v for n, v in value.items()}
                elif field == "command":
                    safe = list(vault.command(value))
                elif field == "url":
                    safe = vault.address(value)
                if safe != value:
                    yield f"{table}.{name}.{field}", safe


def _holder(tables: Any, key: str) -> tuple[Any, str]:
    table, name, field = key_path(key)
    return tables[table][name], field


def without_keys(text: str) -> tuple[str, list[str]]:
    """The file with no key in it, and the settings that held one."""
    document, changes = tomlkit.parse(text), dict(_keyless(parsed(text)))
    for key, value in changes.items():
        entry, field = _holder(document, key)
        if isinstance(value, dict):
            entry[field].update(value)
        else:
            entry[field] = value
    return _without_old_keys(tomlkit.dumps(document)), list(changes)


def _without_old_keys(text: str) -> str:
    """People comment an old key out. A # starts a comment if cutting there changes no value."""
    tables, lines = tomllib.loads(text), text.split("\n")
    for index, line in enumerate(lines):
        for mark in re.finditer("#", line):
            rest = line[mark.start() :]
            is_named = SECRET_NAME.search(rest) and _COMMENTED_VALUE.search(rest)
            if not is_named and Vault().address(rest) == rest:
                break
            cut = line[: mark.start()].rstrip() + "\r" * line.endswith("\r")
            try:
                if tomllib.loads("\n".join([*lines[:index], cut, *lines[index + 1 :]])) == tables:
                    lines[index] = cut
                    break
            except ValueError:
                continue
    return "\n".join(lines)


def is_here(model: Tables) -> bool:
    file = model.get("path") and absolute(model["path"], paths.config_file().parent)
    return bool(model.get("url")) or os.access(file or "", os.R_OK)


def fitted(text: str, withheld: Collection[str], present: Tables) -> tuple[str, list[str]]:
    """A backup's settings with this phone's model files and keys, and what still lacks a key."""
    document, tables = tomlkit.parse(text), parsed(text)
    values, lacking = dict(flatten(tables)), [*withheld]
    for key, safe in _keyless(present):
        if key in lacking and values.get(key) == safe:
            (entry, field), (own, _field) = _holder(document, key), _holder(present, key)
            entry[field] = own[field]
            lacking.remove(key)
    models = tables.get("models", {})
    for name, model in present.get("models", {}).items():
        if model.get("path") and is_here(model) and not is_here(models.get(name, {})):
            document.setdefault("models", tomlkit.table(is_super_table=True))[name] = model
            models[name] = model
    chosen = present.get("model", "")
    if not is_here(models.get(tables.get("model"), {})) and is_here(models.get(chosen, {})):
        document["model"] = chosen
    parsed(text := tomlkit.dumps(document))
    return text, [key for key in lacking if key in values]


def keys_that_stay(keys: Tables, present: Tables, restored: Tables) -> Tables:
    """A key never follows its name to another server."""

    def destination(tables: Tables, owner: str) -> object:
        if owner.startswith("mcp."):
            entry = tables.get("mcp", {}).get(owner.split(".")[1], {})
        else:
            entry = tables.get("models", {}).get(owner, {})
        return entry.get("url") or entry.get("command")

    return {
        owner: key
        for owner, key in keys.items()
        if destination(restored, owner) in (None, destination(present, owner))
        or not destination(present, owner)
    }
