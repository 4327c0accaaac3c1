"""The notation of docs/develop/tools.md, and the matcher that lays it over a message."""

import pytest

from tensai_tui.agent.reading import plain
from tensai_tui.agent.reading.phrasebook import _File
from tensai_tui.language.matching import Sentence
from tensai_tui.language.slots import is_of_kind
from tensai_tui.language.templates import TemplateError
from tensai_tui.tools.toolbox import load_toolbox

RULES = "<colour> = red|blue\n{name} = 2 ! not\n@tool\n"


def templates(folder, line):
    file = folder / "paint.say.en.txt"
    file.write_text(f"{RULES}{line}\n")
    return list(_File(file).templates())


@pytest.mark.parametrize(
    ("line", "text", "arguments"),
    [
        ("(a | b) c", "B, ç!", {}),
        ("(a | b) c", "a b c", None),
        ("[a] b", "b", {}),
        ("(a ; b)", "b a", {}),
        ("(a ; b)", "a", None),
        ("pot[s] lanc(e|er)", "pots lancer", {}),
        ("<colour>* pot", "red blue red pot", {}),
        ("for {duration}", "for 5 min", {"duration": "5 min"}),
        ("for {duration}", "for ever", None),
        ("at {time:clock}", "at 7:30", {"time": "7:30"}),
        ("{tint:<colour>} pot", "Red pot", {"tint": "Red"}),
        ("go {state=on}", "go", {"state": "on"}),
        ("go {_:day}", "go tomorrow", {}),
        ("on {day}", "on Friday 8 January", {"day": "Friday 8 January"}),
        ("call {name}", "call Ana Li", {"name": "Ana Li"}),
        ("call {name}", "call Ana Li Wu", None),
        ("call {name}", "call not Ana", None),
        ("say {name:wording}", 'say "not Ana"', {"name": "not Ana"}),
        ("a , b", "a, b", {}),
        ("a : b", "a, b", None),
        ("a ?", "a?", {}),
        ("a ?", "a", None),
        ("^ a $", "a", {}),
        ("a ^ b", "a b", None),
        (r"a \& b", "a & b", {}),
        ("a b", "a just b", {}),
        ("a\n    b", "a b", {}),
    ],
)
def test_notation(tmp_path, line, text, arguments):
    sentence = Sentence(text, lambda kind: lambda words: is_of_kind(kind, words), {"just"})
    found = (
        plain.arguments_of(sentence, values)
        for template in templates(tmp_path, line)
        for end, values in sentence.matches(template.node, 0)
        if end == len(sentence.words) and plain.all_fit(sentence, values)
    )
    assert next(found, None) == arguments


@pytest.mark.parametrize("use", ["+", "+other", "?"])
def test_a_line_says_where_it_applies(tmp_path, use):
    assert [each[:2] for each in templates(tmp_path, f"{use} a")] == [("tool", use)]


@pytest.mark.parametrize("line", ["(a", "a]", "<unknown>", "{name}*"])
def test_an_error_names_its_file(tmp_path, line):
    with pytest.raises(TemplateError, match=r"paint\.say\.en\.txt"):
        templates(tmp_path, line)


def test_no_tool_hides_another_ones_kind_of_slot():
    judges = {}
    for tool in load_toolbox().values():
        for kind, judge in tool.phrasing.slots.items():
            assert judges.setdefault(kind, judge) is judge, kind


def test_free_text_is_never_corrected():
    request = plain.understand("set a timre for 5 minutes called minutess", load_toolbox())
    assert not request or request.calls[0].arguments["label"] == "minutess"


def test_a_slip_is_forgiven():
    assert (
        plain.understand("set a timre for 5 minutes", load_toolbox()).calls[0].name == "set_timer"
    )


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("timer 5 min " + "please " * 150_000, id="1 MB"),
        "will it snow tomorrow? then set an alarm for 5 am",
        "set an alarm for 6 pm and another an hour later",
        "get everything on my grocery list",
    ],
)
def test_r21_not_plain(text):
    assert plain.understand(text, load_toolbox()) is None
