"""Ollama's own API. It cuts a long prompt in silence, and only this API tells its context."""

import re
from collections.abc import Awaitable, Callable
from typing import Any

#: What it gives a model unless the machine has a large GPU, or its owner chose.
DEFAULT_CONTEXT = 4096

#: Asks for a path under /api, with a POST if there is a body. Empty if that fails.
Ask = Callable[[str, dict[str, str] | None], Awaitable[dict[str, Any]]]


async def context_of(ask: Ask, model: str) -> int | None:
    """The context that `model` runs with; 0 if it is not told, None if this is not Ollama."""
    running = (await ask("ps", None)).get("models")
    if not isinstance(running, list):
        return None
    if not _entry(running, model):
        await ask("generate", {"model": model})  # With no prompt, it only loads the model.
        running = (await ask("ps", None)).get("models")
    if isinstance(size := _entry(running, model).get("context_length"), int):
        return size
    parameters = str((await ask("show", {"model": model})).get("parameters"))
    found = re.search(r"(?m)^num_ctx\s+(\d{1,9})", parameters)
    return int(found[1]) if found else 0


def _entry(running: Any, model: str) -> dict[str, Any]:
    names = (model.lower(), f"{model.lower()}:latest")
    rows = (row for row in running or () if isinstance(row, dict))
    return next((row for row in rows if str(row.get("name")).lower() in names), {})
