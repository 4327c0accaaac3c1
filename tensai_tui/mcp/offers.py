"""A server's list of tools, made safe to keep: anyone may have written it."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from tensai_tui.mcp import headers
from tensai_tui.mcp.record import Offer
from tensai_tui.text import printable

MOST_SCHEMA_CHARACTERS = 50_000
_MOST_NAME_CHARACTERS = 128
_MOST_DEPTH = 40


def checked(
    listed: Iterable[Any], hide: Callable[[str], str], *, is_http: bool
) -> tuple[dict[str, Offer], list[str]]:
    """The tools that can be used, by name, and the names of those that cannot."""
    offers, unusable = {}, []
    for tool in (each for each in listed if isinstance(each, dict)):
        name = tool.get("name")
        try:
            if not isinstance(name, str) or not 0 < len(name) <= _MOST_NAME_CHARACTERS:
                raise ValueError(name)
            schema = _schema(_plain(tool.get("inputSchema") or {}, hide))
            if is_http and not headers.is_well_marked(schema):
                raise ValueError(name)
        except ValueError:
            unusable.append(printable(hide(str(name)))[:_MOST_NAME_CHARACTERS])
            continue
        description = printable(hide(str(tool.get("description") or tool.get("title") or "")))
        offers[name] = Offer(description[:MOST_SCHEMA_CHARACTERS], schema)
    return offers, unusable


def _schema(schema: Any) -> dict[str, Any]:
    """With the two keywords that all of tensai reads in their proper form."""
    if not isinstance(schema, dict):
        raise ValueError(schema)
    properties, required = schema.get("properties") or {}, schema.get("required") or []
    if not (
        isinstance(properties, dict)
        and isinstance(required, list)
        and all(isinstance(name, str) for name in required)
        and len(json.dumps(schema, allow_nan=False)) <= MOST_SCHEMA_CHARACTERS
    ):
        raise ValueError(schema)
    properties |= {name: {} for name in required if name not in properties}
    if schema.keys() & {"$ref", "allOf", "anyOf", "oneOf", "patternProperties"}:
        schema["additionalProperties"] = True  # Its arguments are named deeper: the server checks.
    return schema | {"type": "object", "properties": properties, "required": required}


def _plain(value: Any, hide: Callable[[str], str], depth: int = 0) -> Any:
    if depth > _MOST_DEPTH:
        raise ValueError(depth)
    if isinstance(value, dict):
        return {printable(key): _plain(each, hide, depth + 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_plain(each, hide, depth + 1) for each in value]
    return printable(hide(value)) if isinstance(value, str) else value
