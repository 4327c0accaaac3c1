"""Parameters as JSON Schema, whether from a signature or from another program."""

from typing import Annotated, Literal

import pytest

from tensai_tui.errors import TensaiError
from tensai_tui.tools import Level, tool
from tensai_tui.tools.schema import bind, signature

EDIT = {"type": "object", "properties": {"line": {"type": "integer"}}, "required": ["line"]}
ORDER = {
    "$schema": "http://json-schema.org/draft-07/schema#",
    "$defs": {"Edit": EDIT, "Loop": {"$ref": "#/$defs/Loop"}},
    "type": "object",
    "properties": {
        "count": {"type": "integer", "minimum": 1, "maximum": 9, "default": 3},
        "dry": {"type": "boolean"},
        "note": {"anyOf": [{"type": "string"}, {"type": "null"}]},
        "size": {"type": ["null", "integer", "string"]},
        "level": {"enum": [1, 2, "Max"]},
        "edits": {"type": "array", "items": {"$ref": "#/$defs/Edit"}},
        "far": {"$ref": "https://example.org/schema"},
        "loop": {"$ref": "#/$defs/Loop"},
        "anything": True,
    },
}


def test_every_annotation_has_its_schema():
    @tool(Level.LOCAL, "", "")
    def order(
        ctx,
        count: int,
        dry: bool = False,
        note: Annotated[str | None, "Why"] = None,
        level: Literal[1, 2] = 1,
        sizes: list[float] = (),
    ):
        pass

    assert order.parameters["properties"] == {
        "count": {"type": "integer"},
        "dry": {"type": "boolean"},
        "note": {"anyOf": [{"type": "string"}, {"type": "null"}], "description": "Why"},
        "level": {"type": "integer", "enum": [1, 2]},
        "sizes": {"type": "array", "items": {"type": "number"}},
    }
    assert order.required == ["count"]


def test_an_unknown_annotation_is_refused_when_the_tool_is_declared():
    def unknown(ctx, when: bytes):
        pass

    def bare(ctx, when):
        pass

    for function in (unknown, bare):
        with pytest.raises(TypeError, match=rf"{function.__name__}\(when\)"):
            tool(Level.LOCAL, "", "")(function)


def test_a_schema_needs_neither_properties_nor_required():
    assert (signature("ping", {"type": "object"}), bind("ping", {}, {})) == ("ping()", {})
    assert signature("order", ORDER).startswith("order(count?, dry?")


@pytest.mark.parametrize(
    ("given", "bound"),
    [
        ({"count": "4", "dry": "Yes"}, {"count": 4, "dry": True}),
        ({"count": 4.0, "dry": False, "note": None}, {"count": 4, "dry": False}),
        ({"note": 7, "size": 7}, {"note": "7", "size": 7}),
        ({"size": "7", "level": "2"}, {"size": "7", "level": 2}),
        ({"level": "max"}, {"level": "Max"}),
        ({"edits": {"line": "2", "text": "a"}}, {"edits": [{"line": 2, "text": "a"}]}),
        ({"far": [1], "loop": "a", "anything": 2}, {"far": [1], "loop": "a", "anything": 2}),
    ],
)
def test_arguments_are_fitted_to_a_schema(given, bound):
    assert repr(bind("order", ORDER, given)) == repr(bound)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"count": 1.5}, "count must be a whole number"),
        ({"count": 0}, "at least 1"),
        ({"count": "ten"}, "at most 9"),
        ({"dry": "maybe"}, "true or false"),
        ({"note": {"a": 1}}, "note must be text"),
        ({"level": True}, "one of 1, 2, Max"),
        ({"edits": [{}]}, "edits.line is missing"),
        ({"edits": ["a"]}, "JSON object"),
    ],
)
def test_what_does_not_fit_is_named(given, said):
    with pytest.raises(TensaiError, match=said):
        bind("order", ORDER, given)
