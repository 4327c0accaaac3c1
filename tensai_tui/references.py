"""The `$ref` of JSON Schema."""

from typing import Any
from urllib.parse import unquote


def referred(reference: str, root: Any) -> Any:
    """What `reference` points to in the schema `root`, or None. Nothing is ever fetched."""
    start, *parts = unquote(reference).split("/")
    value = root if start == "#" else None
    for part in parts:
        if isinstance(value, list):
            value = {str(index): item for index, item in enumerate(value)}
        key = part.replace("~1", "/").replace("~0", "~")
        value = value.get(key) if isinstance(value, dict) else None
    return value
