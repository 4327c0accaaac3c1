"""Where tensai keeps its files. `TENSAI_HOME` moves them all under one folder."""

import os
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

#: Where termux-setup-storage puts Android's Download folder, which other apps can read.
DOWNLOADS = "~/storage/downloads"


def _folder(kind: str, under_home: str) -> Path:
    if home := os.environ.get("TENSAI_HOME"):
        return Path(home).expanduser().absolute() / under_home
    # The Unix layout by name: platformdirs picks Android's app folders when SHELL is unset.
    from platformdirs.unix import Unix

    return Path(getattr(Unix("tensai"), f"user_{kind}_dir"))


def config_file() -> Path:
    return _folder("config", "") / "config.toml"


def keys_file() -> Path:
    return _folder("config", "") / "keys.toml"


def database_file() -> Path:
    return _folder("data", "data") / "tensai.db"


def models_dir() -> Path:
    return _folder("data", "data") / "models"


def cache_dir() -> Path:
    return _folder("cache", "cache")


def run_dir() -> Path:
    """Locks, the engine's socket and its log."""
    return _folder("state", "run")


def typed(path: str) -> Path:
    """One that the user wrote. `Path.expanduser` would raise on "~nobody"."""
    return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111


def private_dir(folder: Path) -> Path:
    """Create `folder`, and any missing parent, for this user alone."""
    if not folder.is_dir():
        private_dir(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def write_atomically(file: Path, data: bytes, mode: int = 0o600) -> None:
    """Replace `file` so that a kill or a full disk leaves the old content whole."""
    file = file.resolve()  # A settings file may be a link into someone's dotfiles.
    partial = private_dir(file.parent) / f".{file.name}.{os.getpid()}.tmp"
    try:
        descriptor = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, mode)
        with os.fdopen(descriptor, "wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(descriptor)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


def derived(name: str, sources: Sequence[Path], make: Callable[[Sequence[Path]], bytes]) -> bytes:
    """What `make` gives for `sources`, kept in the cache until one of them changes."""
    stamp = repr([(str(file), file.stat().st_mtime_ns) for file in sources]).encode()
    with suppress(OSError, ValueError):
        kept_stamp, checksum, data = (cache_dir() / name).read_bytes().split(b"\n", 2)
        if (kept_stamp, checksum) == (stamp, b"%d" % zlib.crc32(data)):
            return data
    data = make(sources)
    with suppress(OSError):
        write_atomically(cache_dir() / name, b"%b\n%d\n%b" % (stamp, zlib.crc32(data), data))
    return data
