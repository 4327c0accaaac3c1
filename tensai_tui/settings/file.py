"""The settings file: read with tomllib, edited with tomlkit so that comments and order stay."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from tensai_tui import paths
from tensai_tui.errors import UsageError, cannot_read, cannot_write, did_you_mean
from tensai_tui.i18n import _
from tensai_tui.settings import pending
from tensai_tui.settings.schema import SettingsError, checked, find_option, holds_table, key_path
from tensai_tui.text import fold

# What lies deeper is no setting, and is reported by the start of its key.
_DEEPEST_TABLE = 10


def read_toml(file: Path) -> tuple[str, dict[str, Any]]:
    """The text of a TOML file and its tables. A file that does not exist is empty."""
    pending.settle()
    text = ""
    try:
        text = file.read_bytes().decode("utf-8-sig")
        return text, tomllib.loads(text)
    except FileNotFoundError:
        return "", {}
    except UnicodeDecodeError:
        problem = _("{file} is not UTF-8 text, which TOML requires. Save it again as UTF-8.")
        problem = problem.format(file=file)
    except OSError as error:
        problem = cannot_read(file, error)
    except (ValueError, RecursionError) as error:
        problem = _("{file} is not valid TOML: {reason}.").format(file=file, reason=error)
        problem += _look_alike(text, str(error))
    raise SettingsError(problem)


def _look_alike(text: str, reason: str) -> str:
    """A phone's keyboard types quotes and spaces that the eye cannot tell from the plain ones."""
    if not (place := re.search(r"line (\d+), column (\d+)", reason)):
        return ""
    character = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
    if character.isascii():
        return ""
    name = unicodedata.name(character, ascii(character)).lower()
    return " " + _("TOML does not allow the character there: {name}.").format(name=name)


def flatten(table: dict[str, Any], prefix: str = "", depth: int = 0) -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict) and depth < _DEEPEST_TABLE and not holds_table(prefix + name):
            yield from flatten(value, f"{prefix}{name}.", depth + 1)
        else:
            yield prefix + name, value


def _assign(table: Any, path: list[str], value: Any) -> None:
    name, *rest = path
    if rest and name in table:
        _assign(table[name], rest, value)
        return
    # A new table goes in whole: tomlkit drops later changes to it if its parent is scattered.
    for part in reversed(rest):
        value = {part: value}
    table[name] = value


class Settings:
    """Checked values by dotted key: `settings["tools.internet"]`."""

    def __init__(self, overrides: dict[str, Any] | None = None) -> None:
        self.file = paths.config_file()
        #: Values that take the place of the file's, in memory only.
        self.overrides = overrides or {}
        #: Goes up at each edit that is picked up.
        self.revision = 0
        self._text = ""
        self._values: dict[str, Any] = {}
        self.refresh()

    def __getitem__(self, key: str) -> Any:
        values = self.overrides if key in self.overrides else self._values
        return values[key] if key in values else find_option(key).default

    def model_names(self) -> list[str]:
        return self.names("models")

    def names(self, table: str) -> list[str]:
        """The entries of "models", "scripts" or "mcp", in the file's order."""
        names = (key_path(key)[1] for key in self._values if key.startswith(f"{table}."))
        return list(dict.fromkeys(names))

    def prompts(self) -> dict[str, str]:
        """The saved prompts, by name. An empty one is none."""
        saved = ((key, text) for key, text in self._values.items() if key.startswith("prompts."))
        return {key_path(key)[1]: text for key, text in saved if text.strip()}

    def prompt(self, name: str) -> str:
        prompts = {fold(each): text for each, text in self.prompts().items()}
        if fold(name) not in prompts:
            problem = _("There is no saved prompt {name}.").format(name=name)
            raise UsageError(problem + did_you_mean(name, prompts))
        return prompts[fold(name)]

    def refresh(self) -> bool:
        """Pick up an edit, and say if there was one. A broken file changes no value."""
        text, tables = read_toml(self.file)
        if text == self._text:
            return False
        try:
            self._values = {key: checked(key, value) for key, value in flatten(tables)}
        except SettingsError as error:
            raise SettingsError(f"{self.file}: {error.message}") from None
        self._text = text
        self.revision += 1
        return True

    def set(self, key: str, value: Any) -> None:
        self.update({key: value})

    def update(self, values: dict[str, Any]) -> None:
        """Write several settings at once: all of them, or none."""
        values = {key: checked(key, value) for key, value in values.items()}

        def assign(document: Any) -> None:
            for key, value in values.items():
                _assign(document, key_path(key), value)

        self._edit(assign, values)

    def remove_model(self, name: str) -> None:
        def remove(document: Any) -> None:
            document.get("models", {}).pop(name, None)
            if document.get("model") == name:
                document["model"] = ""

        self._edit(remove, {})

    def remove(self, table: str, name: str) -> None:
        """Take a script or a server out of the file."""
        self._edit(lambda document: document.get(table, {}).pop(name, None), {})

    def _check_edit(self, text: str, expected: dict[str, Any]) -> None:
        """An unusual layout must end in a refusal, never in a broken file or a lost change."""
        with suppress(ValueError):
            written = dict(flatten(tomllib.loads(text)))
            if written | expected == written:
                return
        problem = _("tensai cannot make that change in {file}. Run: tensai config edit")
        raise SettingsError(problem.format(file=self.file))

    def _edit(self, change: Callable[[Any], None], expected: dict[str, Any]) -> None:
        import tomlkit

        try:
            with pending.locked("settings"):
                self.refresh()  # Raises on a broken file, which is then left alone.
                document = tomlkit.parse(self._text.replace("\r\n", "\n"))
                change(document)
                text = tomlkit.dumps(document)
                self._check_edit(text, expected)
                if "\r\n" in self._text:
                    text = text.replace("\n", "\r\n")
                paths.write_atomically(self.file, text.encode(errors="replace"))
        except OSError as error:
            raise cannot_write(self.file, error) from None
        self.refresh()
