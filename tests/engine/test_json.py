"""Replies that must fit a JSON Schema."""

import json
import random
import re

import fastjsonschema
import numpy as np
import pytest

from tensai_tui.engine.grammar import Position
from tensai_tui.engine.json_grammar import json_grammar
from tensai_tui.engine.parser import THINK
from tensai_tui.engine.protocol import ModelSpec, Request, UserMessage
from tensai_tui.engine.remote import RemoteEngine
from tensai_tui.engine.worker.json_reply import JsonReply
from tensai_tui.errors import UsageError
from tests.support.fake_server import end, fake_server  # noqa: F401
from tests.support.real_templates import FAMILIES, vocabulary_of

SHORT = {"type": "string", "minLength": 1, "maxLength": 3}
RECORD = {
    "properties": {
        'é"': SHORT,
        "tags": {"items": {"enum": ["a", 1, None, {"b": []}]}, "minItems": 1, "maxItems": 2},
        "score": {"anyOf": [{"type": "number", "minimum": -1, "maximum": 0}, {"type": "null"}]},
    },
    "required": ['é"', "tags"],
    "additionalProperties": False,
}
TREE = {
    "$ref": "#/$defs/a~1b",
    "$defs": {"a/b": {"type": ["array", "boolean"], "items": {"$ref": "#"}, "maxItems": 1}},
}


@pytest.mark.parametrize(
    "schema",
    [RECORD, TREE, SHORT, {"type": "number"}, {"type": "string", "enum": ["a", 2]},
     {"required": ["n"], "additionalProperties": {"type": "integer", "minimum": 95}}],
)  # fmt: skip
def test_whatever_the_grammar_allows_fits_the_schema(schema):
    chance, validate = random.Random(0), fastjsonschema.compile(schema)
    for _walk in range(100):
        text, position = b"", Position.start(json_grammar(schema))
        while not (position.is_end and (chance.random() < 0.3 or not position.next_bytes())):
            text += bytes([chance.choice(sorted(position.next_bytes()))])
            position = position.after(text[-1:])
        validate(json.loads(text.decode()))


@pytest.mark.parametrize(("low", "high"), [(0, 0), (1, 5), (-12, 103), (-30, -9), (19, 20)])
def test_a_range_allows_exactly_its_numbers(low, high):
    start = Position.start(json_grammar({"type": "number", "minimum": low, "maximum": high}))
    for text in (f"{whole}{part}" for whole in range(-40, 120) for part in ("", ".5")):
        after = start.after(text.encode())
        assert bool(after and after.is_end) == (low <= float(text) <= high), text


@pytest.mark.parametrize(
    ("keyword", "schema"),
    [
        ("format", {"items": {"type": "string", "format": "date"}}),
        ("oneOf", {"oneOf": [{}, {}]}),
        ("minimum", {"minimum": 0.5}),
        ("maxItems", {"minItems": 2, "maxItems": 1}),
        ("maxLength", {"enum": ["abc"], "maxLength": 1}),
        ("type", {"type": "text"}),
        ("type", {"type": "string", "const": 1}),
        ("items", {"items": [{}]}),
        ("required", {"required": ["a"], "additionalProperties": False}),
        ("$ref", {"$ref": "other.json#/a"}),
        ("$ref", {"anyOf": [{"items": {"$ref": "#"}}, {"$ref": "#"}]}),
    ],
)
def test_what_cannot_be_enforced_is_refused_by_name(keyword, schema):
    with pytest.raises(UsageError, match=f"enforce {re.escape(keyword)} "):
        json_grammar(schema)


@pytest.mark.parametrize("family", ["qwen3", "gemma4"])
@pytest.mark.parametrize(("most", "reason"), [(200, "stop"), (3, "length")])
def test_a_model_that_writes_noise_still_writes_the_json(family, most, reason):
    vocabulary, events = vocabulary_of(FAMILIES[family].vocabulary), []
    request = Request("", [], schema=RECORD, max_tokens=most)
    reply = JsonReply(request, vocabulary, events.append, open_thought=THINK, room=999)
    assert b"".join(map(vocabulary.piece, reply.first_tokens())).startswith(b"</think>")
    noise = np.random.default_rng(0)
    while not reply.reason:
        reply.next_tokens(noise.random(3000, np.float32))
    assert reply.reason == reason
    if reason == "stop":
        fastjsonschema.validate(RECORD, json.loads("".join(event.text for event in events)))


async def test_a_server_is_sent_the_schema(server, settings):
    settings.set("tools.internet", True)
    server.replies.append(['"a"', end()])
    request = Request("", [UserMessage("hi")]).for_json(SHORT)
    engine = RemoteEngine(ModelSpec("far", url=server.url), settings)
    assert [event async for event in engine.generate(request)][-1].reason == "stop"
    wanted = server.bodies[0]["response_format"]
    assert (wanted["type"], wanted["json_schema"]["schema"]) == ("json_schema", SHORT)
