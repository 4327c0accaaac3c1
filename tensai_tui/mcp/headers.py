"""The HTTP headers in which a modern request repeats parts of its body."""

import re
from base64 import b64encode
from collections.abc import Iterator
from typing import Any

from tensai_tui.mcp.wire import Message

NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)

_MARK = "x-mcp-header"
_PLAIN_TYPES = ("string", "integer", "boolean")


def mirrored(method: str, params: Message, schema: Message) -> dict[str, str]:
    headers = {"Mcp-Method": method}
    if method == "tools/call":
        headers["Mcp-Name"] = _encoded(params["name"])
        for path, marked in _reachable(schema):
            value = params["arguments"]
            for name in path:
                value = value.get(name) if isinstance(value, dict) else None
            if value is not None:
                headers[f"Mcp-Param-{marked[_MARK]}"] = _encoded(value)
    return headers


def is_well_marked(schema: Message) -> bool:
    """Whether each argument that asks to be a header can be one."""
    names = {
        name.lower()
        for path, marked in _reachable(schema)
        if path and marked.get("type") in _PLAIN_TYPES
        if isinstance(name := marked[_MARK], str) and NAME.fullmatch(name)
    }
    return len(names) == _count_marks(schema)


def _reachable(schema: Any, *path: str) -> Iterator[tuple[tuple[str, ...], Message]]:
    """The marked schemas that nothing but `properties` leads to."""
    if isinstance(schema, dict):
        if _MARK in schema:
            yield path, schema
        properties = schema.get("properties")
        for name, inner in properties.items() if isinstance(properties, dict) else ():
            yield from _reachable(inner, *path, name)


def _count_marks(value: Any) -> int:
    if isinstance(value, dict):
        return (_MARK in value) + _count_marks(list(value.values()))
    return sum(map(_count_marks, value)) if isinstance(value, list) else 0


def _encoded(value: Any) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    is_plain = text.isascii() and text.isprintable() and text == text.strip()
    if is_plain and not re.fullmatch(r"=\?base64\?.*\?=", text):
        return text
    return f"=?base64?{b64encode(text.encode(errors='replace')).decode()}?="
