"""The file: a zip whose first member is a manifest.

Nothing in it is compressed, so it never unpacks to more than its own size. Its names are checked
against a short list, and never used as paths.
"""

import json
import os
import re
import shutil
import struct
import time
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from tensai_tui import __version__, paths
from tensai_tui.errors import TensaiError, cannot_read, cannot_write
from tensai_tui.i18n import _
from tensai_tui.settings.schema import ENTRY_NAME
from tensai_tui.store.owners import is_running, this_process

FORMAT = 1
MANIFEST, DATABASE, CONFIG, KEYS = "tensai-backup.json", "tensai.db", "config.toml", "keys.toml"
_NAMES = re.compile(
    "|".join([*map(re.escape, (MANIFEST, DATABASE, CONFIG, KEYS)), rf"mcp/{ENTRY_NAME}\.json"])
)
_TEXT_BYTES, _INDEX_BYTES = 20_000_000, 100_000
#: Where a zip has the name of its first member.
_FIRST_NAME = 30


class Contents(NamedTuple):
    made: float
    #: The settings that a key was taken out of.
    withheld: list[str]
    #: Every member but the manifest and the database.
    texts: dict[str, str]


def damaged(file: Path) -> TensaiError:
    problem = _("{file} is damaged or incomplete. Copy it again, or use another backup.")
    return TensaiError(problem.format(file=file), code="backup_damaged")


def too_new(file: Path) -> TensaiError:
    problem = _("{file} comes from a newer tensai. Upgrade tensai; the file is untouched.")
    return TensaiError(problem.format(file=file), code="backup_too_new")


def is_backup(file: Path) -> bool:
    if not file.is_file():  # Reading a pipe would wait forever.
        return False
    with file.open("rb") as stream:
        start = stream.read(_FIRST_NAME + len(MANIFEST))
    return start.startswith(b"PK\3\4") and start[_FIRST_NAME:] == MANIFEST.encode()


@contextmanager
def scratch() -> Iterator[Path]:
    """A private folder beside the database. Those that a kill left behind go first."""
    root = paths.private_dir(paths.database_file().with_name("scratch"))
    for left in root.glob("[0-9]*:*"):
        if not is_running(left.name.partition("-")[0]):
            shutil.rmtree(left, ignore_errors=True)
    folder = paths.private_dir(root / f"{this_process()}-{time.monotonic_ns()}")
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def write(
    file: Path, database: Path, texts: Mapping[str, bytes], withheld: Sequence[str] = ()
) -> None:
    """`file` appears whole or not at all."""
    manifest = {"format": FORMAT, "tensai": __version__, "made": time.time(), "withheld": withheld}
    partial = file.with_name(f".{file.name}.part")
    try:
        with os.fdopen(os.open(partial, os.O_RDWR | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as out:
            with zipfile.ZipFile(out, "w", allowZip64=False, strict_timestamps=False) as archive:
                for name, data in {MANIFEST: json.dumps(manifest).encode(), **texts}.items():
                    archive.writestr(zipfile.ZipInfo(name), data)
                archive.write(database, DATABASE)
            out.flush()
            os.fsync(out.fileno())
        partial.replace(file)
    except zipfile.LargeZipFile:
        raise TensaiError(_("A backup holds 2 GB at most. Delete some chats first.")) from None
    except OSError as error:
        raise cannot_write(file, error) from None
    finally:
        if os.path.lexists(partial):
            partial.unlink()


def read(file: Path, database: Path) -> Contents:
    """Check all of `file`, and unpack its database to `database`."""
    try:
        file.stat()
        if not is_backup(file):
            problem = _("{file} is not a backup made by tensai.").format(file=file)
            raise TensaiError(problem, code="backup_foreign")
        stream = file.open("rb")
    except OSError as error:
        raise TensaiError(cannot_read(file, error), code="backup_unreadable") from None
    try:
        with stream:
            return _unpack(file, stream, database)
    except (zipfile.BadZipFile, ValueError, LookupError, TypeError, EOFError, RuntimeError):
        raise damaged(file) from None


def _unpack(file: Path, stream: BinaryIO, database: Path) -> Contents:
    size = stream.seek(0, os.SEEK_END)
    stream.seek(max(0, size - 42))
    # zipfile would read an index of a million names before any could be refused.
    end = stream.read().rjust(42)
    zip64, mark, index_bytes, index_start = struct.unpack("<4s16x4s8xII2x", end)
    if zip64 == b"PK\6\7" or mark != b"PK\5\6" or index_bytes > _INDEX_BYTES:
        raise damaged(file)
    if index_start + index_bytes + 22 != size:
        raise damaged(file)
    with zipfile.ZipFile(stream) as archive:

        def text_of(name: str) -> str:
            member = archive.getinfo(name)
            if member.compress_type or member.compress_size > _TEXT_BYTES:
                raise damaged(file)
            return archive.read(member).decode("utf-8-sig")

        manifest, members = json.loads(text_of(MANIFEST)), archive.infolist()
        if manifest["format"] > FORMAT:
            raise too_new(file)
        if sum(each.compress_size for each in members) > size or not all(
            _NAMES.fullmatch(each.filename) and not each.compress_type for each in members
        ):
            raise damaged(file)
        texts = {n: text_of(n) for n in {CONFIG, *archive.namelist()} - {MANIFEST, DATABASE}}
        with archive.open(DATABASE) as packed, database.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
    if not 0 <= (made := float(manifest["made"])) < 2**35:
        raise damaged(file)
    return Contents(made, list(map(str, manifest["withheld"])), texts)
