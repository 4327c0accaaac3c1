"""API keys and tokens, in a 0600 file apart from the settings that people share."""

from typing import Any

from tensai_tui import paths
from tensai_tui.errors import UsageError, cannot_write
from tensai_tui.i18n import _
from tensai_tui.settings.file import flatten, read_toml

#: The other owners of keys are remote models, by their names.
SERVICES = ("brave", "tavily", "huggingface")


def get_key(owner: str) -> str:
    """The key of a service or of a remote model, or ""."""
    file = paths.keys_file()
    key = _stored().get(owner, "")
    if not isinstance(key, str) or not _is_key(key := key.strip()):
        problem = _(
            "What {file} holds for {name} is not a key. Set it again: tensai config set-key {name}"
        )
        raise UsageError(problem.format(file=file, name=owner))
    return key


def set_key(owner: str, key: str) -> None:
    """Store a key. An empty one removes it."""
    if not _is_key(key := key.strip().removeprefix("\ufeff")):
        raise UsageError(_("A key is one word of plain letters, digits and signs."))
    store({owner: key})


def of_server(server: str) -> dict[str, str]:
    """An MCP server's values by name. Each may be any text: most go into its environment."""
    return starting_with(f"mcp.{server}.")


def starting_with(start: str) -> dict[str, str]:
    """By the rest of their names."""
    return {k.removeprefix(start): str(v) for k, v in _stored().items() if k.startswith(start)}


def set_server(server: str, values: dict[str, str]) -> None:
    """`values` take the place of all that the server had."""
    if values := dict.fromkeys(of_server(server), "") | values:
        store({f"mcp.{server}.{name}": value for name, value in values.items()})


def store(changes: dict[str, str]) -> None:
    import tomli_w

    file = paths.keys_file()
    keys = {name: value for name, value in (_stored() | changes).items() if value}
    try:
        paths.write_atomically(file, tomli_w.dumps(keys).encode())
    except OSError as error:
        raise cannot_write(file, error) from None


def _stored() -> dict[str, Any]:
    """Written by hand, a service's name may have capitals, and a model's dots may make tables."""
    keys = flatten(read_toml(paths.keys_file())[1])
    return {name.lower() if name.lower() in SERVICES else name: key for name, key in keys}


def _is_key(text: str) -> bool:
    """It goes into an HTTP header, and a library's complaint about a bad one would quote it."""
    return text.isascii() and text.isprintable() and " " not in text
