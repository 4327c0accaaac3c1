"""Storage, settings and the database. A check creates none of them."""

import os
import shutil
from pathlib import Path

from tensai_tui import paths
from tensai_tui.cli.checks.finding import Finding, Findings
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.models.describe import size_text
from tensai_tui.settings import Settings, SettingsError
from tensai_tui.settings.file import read_toml
from tensai_tui.store import Store
from tensai_tui.store.database import StoreError
from tensai_tui.text import shorten
from tensai_tui.tools.toolbox import load_toolbox, why_off

_FULL = 50_000_000
_LOW = 1_500_000_000  # A small model, or the cached state.


def _existing(folder: Path) -> Path:
    return next(each for each in (folder, *folder.parents) if os.path.exists(each))  # noqa: PTH110


def storage() -> Findings:
    free = shutil.disk_usage(_existing(paths.models_dir())).free
    text = _("{size} free.").format(size=size_text(free))
    if free >= _LOW:
        yield Finding("ok", text)
    else:
        fix = _("Free some space: tensai models remove NAME deletes a model.")
        yield Finding("problem" if free < _FULL else "warning", f"{text} {fix}")
    files = (paths.config_file(), paths.database_file())
    folders = (*(file.parent for file in files), paths.cache_dir(), paths.run_dir())
    for folder in sorted(set(map(_existing, folders))):
        if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
            problem = _("Cannot write in {folder}. Make it a folder of yours, or set TENSAI_HOME.")
            yield Finding("problem", problem.format(folder=folder))


def settings() -> Findings:
    try:
        loaded = Settings()
    except SettingsError as error:
        raise TensaiError(f"{error.message} {_('Run: tensai config edit')}") from None
    yield Finding("ok", str(loaded.file) if loaded.file.exists() else _("All at their defaults."))
    toolbox = load_toolbox(loaded)
    yield from (Finding("warning", text) for text in toolbox.warnings(loaded))
    for tool in toolbox.values():
        is_wanted = (
            tool.origin.entry
            and loaded["tools.custom"]
            and tool.name not in loaded["tools.disabled"]
        )
        if is_wanted and (reason := why_off(tool, loaded)):
            problem = _("{name} cannot run: {reason}.")
            yield Finding("warning", problem.format(name=tool.name, reason=reason))
    keys = paths.keys_file()
    if read_toml(keys)[1] and keys.stat().st_mode & 0o077:
        warning = _("Others can read your keys. Run: chmod 600 {file}")
        yield Finding("warning", warning.format(file=keys))


def database() -> Findings:
    file = paths.database_file()
    if not file.exists():
        yield Finding("ok", _("Nothing is stored yet."))
        return
    try:
        with Store() as opened:
            if opened.mend_index():
                yield Finding("warning", _("The search index was damaged, and has been rebuilt."))
            if not (damage := opened.problems()) and (ids := opened.damaged_chats()):
                problem = _("These chats have a damaged row: {ids}. Export or delete them.")
                yield Finding("warning", problem.format(ids=shorten(", ".join(ids), 200)))
    except StoreError as error:
        if error.code == "store_too_new":
            raise
        problem = error.message
    else:
        if not damage:
            yield Finding("ok", str(file))
            return
        problem = _("{file} is damaged ({reason}).")
        problem = problem.format(file=file, reason=shorten(damage[0], 100))
    fix = _(
        "If it stays so with tensai closed, move {name} and the files named like it to another "
        "folder. tensai then starts with no chats."
    )
    yield Finding("problem", f"{problem} {fix.format(name=file.name)}")


def reader() -> Findings:
    from tensai_tui.agent.reading import learnt

    learnt.check()
    yield Finding("ok", _("Its files are whole."))
