"""API keys and tokens, in a 0600 file apart from the settings that people share."""

from tensai_tui import paths
from tensai_tui.errors import UsageError, cannot_write
from tensai_tui.i18n import _
from tensai_tui.settings.file import read_toml

#: The other owners of keys are remote models, by their names.
SERVICES = ("brave", "tavily", "huggingface")


def get_key(owner: str) -> str:
    """The key of a service or of a remote model, or ""."""
    return str(read_toml(paths.keys_file())[1].get(owner, ""))


def set_key(owner: str, key: str) -> None:
    """Store a key. An empty one removes it."""
    import tomli_w

    key = key.strip().removeprefix("\ufeff")
    # It goes into an HTTP header, and a library's complaint about a bad one would quote it.
    if not (key.isascii() and key.isprintable()) or " " in key:
        raise UsageError(_("A key is one word of plain letters, digits and signs."))
    file = paths.keys_file()
    keys = {name: value for name, value in (read_toml(file)[1] | {owner: key}).items() if value}
    try:
        paths.write_atomically(file, tomli_w.dumps(keys).encode())
    except OSError as error:
        raise cannot_write(file, error) from None
