"""Checks on what the engine says."""

import re
from itertools import groupby

from tensai_tui.engine.protocol import Call, Text, Thinking
from tensai_tui.engine.syntaxes import NATIVE, labelled, listed
from tests.support.real_templates import TOOLS

SYNTAXES = {each.name: each for each in (*NATIVE, listed.SYNTAX, labelled.SYNTAX)}
_TYPES = {"string": str, "number": (int, float), "array": list}


def joined(events):
    """The events, with each run of text or of thinking as one."""
    merged = []
    for kind, group in groupby(events, type):
        run = list(group)
        merged += [kind("".join(each.text for each in run))] if kind in (Text, Thinking) else run
    return merged


def assert_valid(call, source=""):
    assert isinstance(call, Call), source
    (schema,) = [tool.parameters for tool in TOOLS if tool.name == call.name]
    assert set(schema["required"]) <= call.arguments.keys() <= schema["properties"].keys(), source
    for name, value in call.arguments.items():
        wanted = schema["properties"][name]
        assert isinstance(value, _TYPES[wanted["type"]]), source
        assert value in wanted.get("enum", [value]), source
        assert not re.search("[\ud800-\udfff]", f"{value}"), source


def random_walk(start, dice):
    # Free text is mostly what could be mistaken for syntax.
    tricky = set(b"\"'\\<>/|{}[](),:= \n\tud8c1\xc2\xa0")
    position, text = start, b""
    while not position.is_end:
        choices = position.next_bytes()
        if len(choices) > 100 and dice.random() < 0.9:
            choices &= tricky if len(text) < 200 else set(b"\"'</|,)]")
        step = bytes([dice.choice(sorted(choices))])
        position, text = position.after(step), text + step
    return text.decode(errors="replace")
