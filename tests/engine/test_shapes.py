"""Every call syntax, with the schemas that other people's tools have."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensai_tui.engine import generic
from tensai_tui.engine import grammar as g
from tensai_tui.engine.parser import ReplyParser
from tensai_tui.engine.protocol import Call, Request, ToolSpec
from tensai_tui.engine.shapes import MOST_DEPTH
from tensai_tui.engine.syntaxes import labelled, listed
from tests.support.calls import SYNTAXES, random_walk
from tests.support.real_templates import FAMILIES, template_of, written

TEXT, WHOLE, FLAG, NULL = ({"type": kind} for kind in ("string", "integer", "boolean", "null"))
DEFINITIONS = {
    "Stop": {"type": "object", "properties": {"at": TEXT, "wait": WHOLE}, "required": ["at"]},
    "Link": {
        "properties": {"n": WHOLE, "next": {"anyOf": [{"$ref": "#/$defs/Link"}, NULL]}},
        "required": ["n", "next"],
    },
    "a/b": FLAG,
}


def is_stop(value):
    return type(value["at"]) is str and type(value.get("wait", 0)) is int


def is_link(value):
    return type(value["n"]) is int and (value["next"] is None or is_link(value["next"]))


def of_type(*kinds):
    return lambda value: type(value) in kinds


def among(*choices):
    return lambda value: repr(value) in map(repr, choices)


def list_of(check):
    return lambda value: type(value) is list and all(map(check, value))


CHOICES = [3, 1.5, True, None, "it's", 'a "b"', "é"]
#: A schema, values that it allows, values that it does not, and a test for any that it allows.
CASES = {
    "integer": (WHOLE | {"minimum": 1, "x-new": []}, [0, -12], [1.5, "a"], of_type(int)),
    "boolean": (FLAG, [True, False], [1, "yes"], of_type(bool)),
    "null": (NULL, [None], [0], among(None)),
    "optional": ({"anyOf": [WHOLE, NULL]}, [4, None], [True], of_type(int, type(None))),
    "types": ({"type": ["string", "null"]}, ["12", None], [], of_type(str, type(None))),
    "enum": ({"enum": CHOICES}, [3, 1.5, True, None, "é"], [4, False, "x"], among(*CHOICES)),
    "digits": ({"enum": ["1", "true"]}, ["1", "true"], ["2"], among("1", "true")),
    "const": ({"const": {"k": [1, "a"]}}, [{"k": [1, "a"]}], [{}], among({"k": [1, "a"]})),
    "grid": (
        {"type": "array", "items": {"type": "array", "items": FLAG}},
        [[], [[True], [], [False, True]]],
        [[True]],
        list_of(list_of(of_type(bool))),
    ),
    "objects": (
        {"type": "array", "items": {"$ref": "#/$defs/Stop"}},
        [[{"at": "l'île: {b}, c", "wait": 2}, {"at": ""}]],
        [[{"wait": 2}], [{"at": "a", "by": 1}]],
        list_of(is_stop),
    ),
    "allOf": ({"allOf": [{"$ref": "#/$defs/a~1b"}]}, [True], [2], of_type(bool)),
    "recursive": (
        {"$ref": "#/$defs/Link"},
        [{"n": 1, "next": {"n": 2, "next": None}}],
        [{"n": 1, "next": 2}],
        is_link,
    ),
    "free": ({"type": "object"}, [{}, {"a-b": [1, {"c": None}], "d": "e"}], [[]], of_type(dict)),
    "map": (
        {"type": "object", "additionalProperties": WHOLE},
        [{"a": 1, "b": 2}],
        [{"a": "b"}],
        lambda value: all(type(each) is int for each in value.values()),
    ),
    "remote": ({"$ref": "other.json#/$defs/Stop"}, ["a", 2, [False]], [], lambda value: True),
}
ODD_NAMES = ["files/read-all.v2", "$filter", "a b", "é:è", "x[0]", "k=v,w", 'q">', "f(NAME){}"]
every_case = pytest.mark.parametrize("case", CASES)
every_syntax = pytest.mark.parametrize("syntax", SYNTAXES.values(), ids=SYNTAXES)


def tool_for(schema):
    parameters = {"properties": {"v": schema}, "required": ["v"], "$defs": DEFINITIONS}
    return ToolSpec("f", "Do.", parameters)


def accepts(syntax, tool, text):
    position = g.Position.start(syntax.grammar([tool])).after(text.encode())
    return bool(position and position.is_end)


def parsed(syntax, tool, text):
    parser = ReplyParser(syntax, [tool], None)
    return parser.feed(text) + parser.finish()


def writings(call):
    for family in FAMILIES:
        yield template_of(family).syntax, written(family, call)
    for syntax in (labelled.SYNTAX, listed.SYNTAX):
        yield syntax, syntax.write([call])


def walks(syntax, tool, count):
    start, dice = g.Position.start(syntax.grammar([tool])), random.Random(0)
    for _walk in range(count):
        text = random_walk(start, dice)
        for call in parsed(syntax, tool, text):
            assert isinstance(call, Call) and call.name == tool.name, text
            yield call.arguments


@every_case
def test_what_a_template_writes_is_allowed_and_read_back_only_if_the_schema_allows_it(case):
    schema, right, wrong, _check = CASES[case]
    tool = tool_for(schema)
    for call in (Call("f", {"v": value}) for value in right):
        for syntax, text in writings(call):
            assert accepts(syntax, tool, text), text
            assert repr(parsed(syntax, tool, text)) == repr([call]), text
    for value in wrong:
        for syntax, text in writings(Call("f", {"v": value})):
            assert not accepts(syntax, tool, text), text


@every_syntax
def test_any_walk_of_the_grammar_gives_a_value_of_the_schema(syntax):
    for name, (schema, _right, _wrong, check) in CASES.items():
        for given_arguments in walks(syntax, tool_for(schema), 10):
            assert check(given_arguments["v"]), (name, given_arguments)


@every_syntax
@pytest.mark.parametrize("parameters", [{}, {"type": "object"}, {"properties": {}}])
def test_a_tool_may_have_no_arguments(syntax, parameters):
    found = list(walks(syntax, ToolSpec("f", "Do.", parameters), 6))
    assert found and not any(found)


@every_syntax
def test_names_may_have_any_character(syntax):
    for name in ODD_NAMES:
        inner = {"properties": {name: {"const": 1}}, "required": [name]}
        tool = ToolSpec(name, "Do.", {"properties": {name: inner}, "required": [name]})
        found = list(walks(syntax, tool, 6))
        assert found and all(each == {name: {name: 1}} for each in found)


def test_recursion_is_bounded():
    def chain(length):
        return {"n": 1, "next": chain(length - 1)} if length else None

    tool = tool_for({"$ref": "#/$defs/Link"})
    for length, allowed in [(MOST_DEPTH - 1, True), (MOST_DEPTH, False)]:
        text = labelled.SYNTAX.write([Call("f", {"v": chain(length)})])
        assert accepts(labelled.SYNTAX, tool, text) == allowed


def test_the_generic_prompt_lists_a_tool_whose_schema_requires_nothing():
    tools = [ToolSpec("f", "Do.", {"properties": {"a": TEXT}}), ToolSpec("h", "Go.", {})]
    assert generic.tool_text(Request("", [], tools)).endswith("f(a?), h()")


KEYWORDS = "type properties required items enum const anyOf allOf $ref additionalProperties v"
ANY_SCHEMA = st.recursive(
    st.sampled_from(["object", "array", "v", "#", "#/properties/v", 1, None, False]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(KEYWORDS.split()), inner, max_size=3)
    ),
    max_leaves=8,
)


@given(st.sampled_from(sorted(SYNTAXES)), ANY_SCHEMA)
def test_a_malformed_or_circular_schema_still_gives_calls_that_end(name, schema):
    assert all("v" in each for each in walks(SYNTAXES[name], tool_for(schema), 1))


@every_syntax
@pytest.mark.parametrize("reference", ["#", "#/properties/v"])
def test_a_schema_that_requires_itself_ends(syntax, reference):
    assert list(walks(syntax, tool_for({"$ref": reference}), 6))
