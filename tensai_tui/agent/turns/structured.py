"""A reply that is one JSON value. It is shown whole once it fits its schema, or not at all."""

import json
from contextlib import aclosing
from pathlib import Path

import fastjsonschema

from tensai_tui.agent.events import Said, Text
from tensai_tui.agent.turns.steps import in_steps
from tensai_tui.agent.turns.turn import Events, Turn
from tensai_tui.engine.json_grammar import Schema, json_grammar
from tensai_tui.errors import TensaiError, UsageError, cannot_read
from tensai_tui.i18n import _
from tensai_tui.text import printable

_SCHEMA_BYTES = 100_000


def read_schema(path: Path) -> Schema:
    """The schema in a file, if all of it can be enforced."""
    try:
        with path.open("rb") as file:
            data = file.read(_SCHEMA_BYTES + 1)
        if len(data) > _SCHEMA_BYTES:
            raise ValueError(_("a schema can have at most 100 kB"))
        schema = json.loads(data)
        json.dumps(schema, allow_nan=False, ensure_ascii=False).encode()
        if not isinstance(schema, dict):
            raise ValueError(_("a schema is a JSON object"))
        # They limit nothing, and would have the validator resolve addresses.
        schema = {key: value for key, value in schema.items() if key not in ("$id", "$schema")}
        json_grammar(schema)
    except (OSError, ValueError, RecursionError) as error:
        raise UsageError(cannot_read(path, error), code="bad_schema") from None
    return schema


def as_json(turn: Turn) -> Events:
    return _whole(turn, in_steps(turn))


async def _whole(turn: Turn, steps: Events) -> Events:
    written = ""
    async with aclosing(steps) as events:
        async for event in events:
            if isinstance(event, Text):
                written += event.text
            else:
                yield event
    if turn.reason == "length":
        problem = _("The JSON was cut short. Raise --max-tokens, or limit the schema.")
        raise TensaiError(problem, code="cut_short")
    yield Said(_checked(written, turn.chat.schema or {}))


def _checked(written: str, schema: Schema) -> str:
    """On one line. A server may take `response_format` and not heed it."""
    try:
        value = json.loads(written)
        line = json.dumps(value, ensure_ascii=False, allow_nan=False)
        fastjsonschema.validate(schema, value, use_default=False)
    except (ValueError, RecursionError) as error:
        problem = _("The reply does not fit the schema: {reason}.").format(reason=error)
        raise TensaiError(problem, code="schema_mismatch") from None
    return line if line == printable(line) else json.dumps(value)
