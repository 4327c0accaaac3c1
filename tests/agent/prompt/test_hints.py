"""The hints that a reading gives the model."""

import json

import pytest

from tensai_tui.agent.prompt import hints
from tensai_tui.agent.prompt.examples import examples
from tensai_tui.agent.prompt.notes import label_hint, with_notes
from tensai_tui.engine.layout import Layout, lay_out
from tensai_tui.engine.protocol import WORDS, AssistantMessage, PastCall, ToolMessage, UserMessage
from tensai_tui.measure import cases
from tensai_tui.text import words
from tests.support.messages import reading_of, stored
from tests.support.real_templates import FAMILIES, request_with, template_of
from tests.support.tools import TOOLBOX

OFFLINE = {name: tool for name, tool in TOOLBOX.items() if tool.level != "internet"}


def chat(said):
    return [stored("user", said, created=1_800_014_400)]


@pytest.mark.parametrize(
    ("message", "previous", "expected"),
    [
        ("start a timer for 13 minutes", "", [["set_timer"]]),
        ("REVEILLE MOI A 6H20", "", [["set_alarm"]]),
        ("turn on the flashligth", "", [["torch"]]),
        ("why do onions make you cry", "", [["reply"]]),
        ("don't set an alarm for 8", "", [["reply"]]),
        ("n'envoie pas de mail à Lou", "", [["reply"]]),
        ("don't forget that I hate celery", "", [["remember"]]),
        ("my neighbour plays the drums all evening", "", [["reply"]]),
        ("Tu connais la chanson Formidable ?", "", [["reply"]]),
        ("Tell me a riddle", "", [["reply"]]),
        ("make it 25", "set_timer", [["set_timer"]]),
        ("open Firefox and turn off the torch", "", [["open_app"], ["torch"]]),
        ("will it rain in Bergen tomorrow", "", [["reply"]]),
        ("cancel the 9:10 alarm", "set_alarm", [["manage_clock"]]),
        ("put the heating on in the attic", "", [[hints.NO_SUCH_TOOL]]),
        ("stop the music and start a 15 minute timer", "", [["control_media"], ["set_timer"]]),
    ],
)
def test_the_hint_names_the_likely_tools(message, previous, expected):
    earlier = [stored("tool", name=previous, arguments={}, status="ok")] * bool(previous)
    assert hints.likely_steps(reading_of(message, *earlier), OFFLINE) == expected


def test_no_example_is_an_evaluation_case():
    taught = [m.content for m in examples(TOOLBOX, TOOLBOX) if m.role == "user"]
    asked = [
        case for half in cases.HALVES for case in cases.read_cases(cases.built_in(half), TOOLBOX)
    ]
    assert not {tuple(words(text)) for text in taught} & {tuple(words(c.prompt)) for c in asked}


@pytest.mark.parametrize("off", TOOLBOX)
def test_r2_the_generic_prompt_never_names_a_tool_that_is_off(off):
    tools = [tool for tool in TOOLBOX.values() if tool.name != off]
    request = request_with(tools, chat("Wake me at 7 and start a 5 min timer"), "generic")
    prompt = json.dumps(lay_out(request, Layout().for_request(request, "generic")))
    assert "likely: " in prompt
    assert not any(f"{off}{end}" in prompt for end in ("(", ")", " or", " and"))


def test_the_hint_after_a_result_is_what_remains_to_do_and_history_never_changes():
    messages = [
        UserMessage("open Firefox and turn off the torch"),
        AssistantMessage(calls=(PastCall("open_app", {}),)),
        ToolMessage("Opened.", "open_app"),
        AssistantMessage(calls=(PastCall("torch", {}),)),
        ToolMessage("Off.", "torch"),
    ]
    readings = [reading_of(messages[0].content)]
    hinted = with_notes(messages, readings, OFFLINE, label_hint)[0]
    assert [hinted[2].tool_note, hinted[4].tool_note] == ["\n(likely: torch)", "\n(likely: reply)"]
    assert with_notes(messages[:3], readings, OFFLINE, label_hint) == (hinted[:3], "torch")


@pytest.mark.parametrize(
    ("said", "likely"),
    [
        ("What is the monthly rent?", WORDS),
        ("À quelle heure ferme la piscine ?", WORDS),
        ("My disk names keep changing, how do I mount them reliably?", WORDS),
        ("could you start a timer for 13 minutes?", "set_timer"),
        ("book me a flight to Oslo", hints.NO_SUCH_TOOL),
    ],
)
def test_r26_a_question_is_taken_to_be_about_the_chats_file(said, likely):
    earlier = [UserMessage("Read this", "File lease.txt:\nRent: 900\n\n"), AssistantMessage("Yes.")]
    readings = map(reading_of, ["Read this", said])
    noted, _likely = with_notes([*earlier, UserMessage(said)], readings, OFFLINE, label_hint)
    assert noted[-1].tool_note == f"\n(likely: {likely})"


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(
    ("said", "guided", "hint"),
    [
        ("start a timer for 13 minutes", True, "\n(Probably needs the tool set_timer.)"),
        ("start a timer for 13 minutes", False, ""),
        ("why do onions make you cry", True, ""),
        ("book me a flight to Oslo", True, "\n(Probably no tool can do this.)"),
        ("will it rain in Bergen tomorrow", True, ""),
    ],
)
def test_a_models_own_template_is_only_told_of_an_offered_tool(family, said, guided, hint):
    offered = [tool for tool in TOOLBOX.values() if tool.name in OFFLINE]
    request = request_with(offered, chat(said), guided=guided)
    date = "" if guided else "(Today is Friday 15 January 2027.)\n"
    assert lay_out(request, template_of(family).layout)[-1]["content"].endswith(date + said + hint)
