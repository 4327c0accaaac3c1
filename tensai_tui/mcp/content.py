"""A call's result as text. What is not text is named."""

import json
from contextlib import suppress
from typing import Any

from tensai_tui.i18n import N_, _
from tensai_tui.mcp.wire import Message
from tensai_tui.text import shorten, words

_KINDS = {"image": N_("Image"), "audio": N_("Sound"), "resource_link": N_("Link")}


def text_of(result: Message) -> str:
    content = result.get("content")
    blocks = [each for each in content if isinstance(each, dict)] if type(content) is list else []
    lines = list(map(_line, blocks))
    structured = result.get("structuredContent")
    if structured is not None and not _holds(lines, structured):
        lines.append(json.dumps(structured, ensure_ascii=False))
    return "\n".join(filter(None, lines)).strip()


def _holds(lines: list[str], data: Any) -> bool:
    """Whether each value of `data` is in the text, which is often that same data as JSON."""
    said = set(words("\n".join(lines)))
    for line in lines:
        with suppress(ValueError, RecursionError):
            said |= _words_in(json.loads(line))
    return any(lines) and _words_in(data) <= said


def _words_in(data: Any) -> set[str]:
    found, left = set(), [data]
    while left:
        if isinstance(value := left.pop(), dict | list):
            left += value.values() if isinstance(value, dict) else value
        elif value is not None:
            found.update(words(str(value)))
    return found


def _line(block: dict[str, Any]) -> str:
    kind = str(block.get("type"))
    if isinstance(inner := block.get("resource"), dict):
        block = inner
    if isinstance(text := block.get("text"), str):
        return text
    facts = (str(block[key]) for key in ("name", "uri", "mimeType") if block.get(key))
    # A `data:` address is the whole file.
    details = ", ".join(fact for fact in facts if not fact.startswith("data:"))
    name = _(_KINDS[kind]) if kind in _KINDS else _("File") if inner else shorten(kind, 30)
    label = _("[{kind}, not read: {details}]") if details else _("[{kind}, not read]")
    return label.format(kind=name, details=details)
