"""Each family's calls, as its real template writes them: parsed, and held to a grammar."""

import json
import random
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensai_tui.engine import grammar as g
from tensai_tui.engine.parser import THINK, ReplyParser
from tensai_tui.engine.protocol import BadCall, Call, Text, Thinking
from tensai_tui.engine.syntaxes import hermes, pythonic
from tests.support.calls import SYNTAXES, assert_valid, joined, random_walk
from tests.support.real_templates import FAMILIES, TOOLS, template_of, written

CALLS = [
    Call("set_timer", {"duration": "10 minutes", "label": "pâtes 🍝"}),
    Call("set_timer", {"duration": "10"}),
    Call("convert_units", {"value": -2.5, "from_unit": "°F", "to_unit": "°C"}),
    Call("ask_user", {"question": "Which one?", "options": ["l'île", "b, c"]}),
    Call("torch", {"state": "on"}),
    Call("device_info", {}),
    Call("copy_text", {"text": "l'île, the dogs' bowls & \"x\" {a: [1]} (2 < 3)\nend"}),
]
every_family = pytest.mark.parametrize("family", FAMILIES)
every_syntax = pytest.mark.parametrize("syntax", SYNTAXES.values(), ids=SYNTAXES)


def parsed(syntax, pieces, thought=None, **options):
    parser = ReplyParser(syntax, TOOLS, thought, **options)
    return joined([event for piece in pieces for event in parser.feed(piece)] + parser.finish())


@cache
def grammar_of(syntax):
    return g.Position.start(syntax.grammar(TOOLS))


def accepts(syntax, text):
    position = grammar_of(syntax).after(text.encode())
    return bool(position and position.is_end)


def splits(text):
    return [list(text), *([text[:at], text[at:]] for at in range(len(text) + 1))]


@every_family
def test_a_call_parses_the_same_wherever_it_is_split(family):
    template = template_of(family)
    for call in CALLS:
        text, expected = written(family, call), [call]
        if not template.syntax.bare:
            text, expected = f"On it.\n\n{text}", [Text("On it."), call]
        if template.thinks:
            text = f"{template.thought.opener}\nHm < 3.\n{template.thought.closer}\n\n{text}"
            expected.insert(0, Thinking("Hm < 3."))
        for pieces in splits(text):
            assert parsed(template.syntax, pieces, template.thought) == expected, pieces


@pytest.mark.parametrize("family", [f for f in FAMILIES if f != "llama3.2"])
def test_several_calls_come_out_in_order(family):
    for pieces in splits(written(family, *CALLS[:2])):
        assert parsed(template_of(family).syntax, pieces) == CALLS[:2]


@every_family
def test_the_grammar_accepts_what_the_template_writes(family):
    for call in CALLS:
        assert accepts(template_of(family).syntax, written(family, call)), written(family, call)


@every_family
def test_the_grammar_refuses_wrong_calls(family):
    syntax = template_of(family).syntax
    for wrong in [
        Call("set_clock", {"duration": "1 minute"}),
        Call("set_timer", {"label": "tea"}),
        Call("set_timer", {"duration": ""}),
        Call("set_timer", {"duration": "1 minute", "colour": "red"}),
        Call("torch", {"state": "bright"}),
        Call("convert_units", {"value": "many", "from_unit": "m", "to_unit": "ft"}),
    ]:
        assert not accepts(syntax, written(family, wrong)), wrong
    right = written(family, CALLS[4])
    for at in range(len(right)):
        assert not accepts(syntax, right[:at] + right[at + 1 :])


@every_syntax
def test_any_walk_of_the_grammar_is_a_valid_call(syntax):
    start, dice, names = grammar_of(syntax), random.Random(0), set()
    for _walk in range(80):
        text = random_walk(start, dice)
        events = parsed(syntax, [text])
        assert events or text == syntax.words
        for call in events:
            assert_valid(call, text)
            names.add(call.name)
    assert len(names) > len(TOOLS) / 2


@pytest.mark.parametrize(
    ("escape", "allowed"), [(r"\u00e9", True), (r"\ud83c\udf5d", True), (r"\ud83c", False)]
)
def test_half_a_surrogate_pair_cannot_be_written(escape, allowed):
    call = f'{{"name": "copy_text", "arguments": {{"text": "{escape}"}}}}'
    assert accepts(hermes.SYNTAX, f"<tool_call>\n{call}\n</tool_call>") == allowed


def test_a_quote_before_an_odd_space_does_not_end_a_string():
    text = "<|tool_call_start|>[copy_text(text='a'\xa0, b')]<|tool_call_end|>"
    assert accepts(pythonic.SYNTAX, text)
    assert parsed(pythonic.SYNTAX, [text]) == [Call("copy_text", {"text": "a'\xa0, b"})]


def test_a_closer_inside_a_string_does_not_end_the_call():
    call = Call("copy_text", {"text": "</tool_call>"})
    for pieces in splits(f"<tool_call>{json.dumps(call._asdict())}</tool_call>"):
        assert parsed(hermes.SYNTAX, pieces) == [call]


@pytest.mark.parametrize(
    ("text", "thinking", "expected"),
    [
        ("a <tool b <", False, [Text("a <tool b <")]),
        ("Use <think> tags", False, [Text("Use <think> tags")]),
        ("Hm.</think>\n\nYes.\n", True, [Thinking("Hm."), Text("Yes.")]),
        ('Hm.<tool_call>{"name": "f"}</tool_call>', True, [Thinking("Hm."), Call("f", {})]),
        ("<tool_call>{oops</tool_call>", False, [BadCall("<tool_call>{oops</tool_call>")]),
    ],
)
def test_what_only_looks_like_a_marker_is_text(text, thinking, expected):
    for pieces in splits(text):
        assert parsed(hermes.SYNTAX, pieces, THINK, thinking=thinking) == expected


def test_bare_json_is_a_call_only_at_the_start_of_a_reply():
    text = 'Like {"name": "f", "parameters": {}}'
    assert parsed(SYNTAXES["llama"], text) == [Text(text)]


FRAGMENTS = [
    *(mark for each in SYNTAXES.values() for mark in (each.opener, each.closer, *each.markers)),
    *THINK,
    *"{}[]()<>,:='\"\\ \né1",
    *['{"name": "f"', '"arguments": ', "call:f{", "f(k=", "torch", 'name="k">', "\\ud800"],
]


@given(st.sampled_from(sorted(SYNTAXES)), st.lists(st.sampled_from(FRAGMENTS), max_size=25))
def test_any_output_parses_the_same_however_it_is_cut(name, pieces):
    syntax = SYNTAXES[name]
    for text in ("".join(pieces), syntax.opener + "".join(pieces) + syntax.closer):
        assert parsed(syntax, text, THINK) == parsed(syntax, [text], THINK)


@every_syntax
@pytest.mark.parametrize("filler", ["[", '{"a":', "f(k='", "<parameter=k>", "9", "\\"])
def test_a_runaway_call_ends_as_a_bad_one(syntax, filler):
    text = syntax.opener + filler * 3000 + syntax.closer
    assert parsed(syntax, [text]) == [BadCall(text)]


def test_a_grammar_knows_what_must_come_next():
    items = g.in_order([("a", False), ("bb", True), ("c", False)], ",")
    start = g.Position.start(g.sequence("f(", items, ")"))
    assert start.certain() == b"f("
    assert start.after(b"f(a").certain() == b",bb"
    assert start.after(b"f(bb,").certain() == b"c)"
    assert start.after(b"f(bb)").is_end and start.after(b"f(a)") is None
