"""A call's result as text. What is not text is named."""

import json
from typing import Any

from tensai_tui.i18n import N_, _
from tensai_tui.mcp.wire import Message
from tensai_tui.text import shorten

_KINDS = {"image": N_("Image"), "audio": N_("Sound"), "resource_link": N_("Link")}


def text_of(result: Message) -> str:
    content = result.get("content")
    blocks = [each for each in content if isinstance(each, dict)] if type(content) is list else []
    lines = list(map(_line, blocks))
    has_text = any(block.get("type") == "text" and block.get("text") for block in blocks)
    if not has_text and (structured := result.get("structuredContent")) is not None:
        lines.insert(0, json.dumps(structured, ensure_ascii=False))
    return "\n".join(filter(None, lines)).strip()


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
