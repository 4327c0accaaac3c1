import json

import pytest

from tensai_tui import paths
from tensai_tui.engine.protocol import BadCall
from tensai_tui.measure import accuracy, cases
from tensai_tui.settings import Settings
from tests.support.engine import call
from tests.support.tools import TOOLBOX

TIMER = {"name": "set_timer", "arguments": {"duration": "10 minutes"}}
SMS = {"name": "draft_sms", "arguments": {"to": "Ana", "body": "late"}}

# No plain request, but it has every value that the scripted calls use.
PROMPT = (
    "Hm: 10 minutes or 10 seconds, soon. Tell Ana I am late or on my way. "
    "Signal pls, Photos, Settings, torch on, 1+1. I like tea."
)


@pytest.fixture
def evaluate(tensai, engine, tmp_path):
    """Run one case against scripted steps, and give its `case` event."""

    def run(expected, *steps, **more):
        file = tmp_path / "cases.jsonl"
        file.write_text(json.dumps({"prompt": PROMPT, "calls": expected, **more}))
        engine.script("The fixed prompt is read.", *steps)
        result = tensai("eval", file, "--no-instant", "--json")
        assert result.code == 0, result.out
        return result.events[0]

    return run


def app(name):
    return {"name": "open_app", "arguments": {"name": name}}


@pytest.mark.parametrize(
    ("expected", "steps", "right", "wrong_action"),
    [
        ([TIMER], [call("set_timer", duration="600 s", label="Tea")], True, False),
        ([TIMER], [call("set_timer", duration="10 seconds")], False, True),
        (
            [TIMER],
            [call("set_timer", duration="soon"), call("set_timer", duration="10m")],
            True,
            False,
        ),
        ([TIMER], [[call("set_timer", duration="10 min"), call("torch", state="on")]], False, True),
        ([TIMER], [], False, False),
        ([], [], True, False),
        ([], [call("calculate", expression="1+1")], False, False),
        ([], [call("set_timer", duration="soon")], False, False),
        ([SMS], [call("draft_sms", to="ana", body="I am LATE.")], True, False),
        ([SMS], [call("draft_sms", to="Tell Ana", body="late")], False, True),
        ([SMS], [call("draft_sms", to="Ana", body="On my way")], False, True),
        ([app("les paramètres")], [call("open_app", name="Settings")], True, False),
        ([app("Signal")], [call("open_app", name="Signal pls")], True, False),
        ([app("appareil photo")], [call("open_app", name="Photos")], False, True),
        (
            [SMS, TIMER],
            [[call("set_timer", duration="10 min"), call("draft_sms", to="Ana", body="late")]],
            True,
            False,
        ),
    ],
)
def test_calls_are_judged_by_their_resolved_values(evaluate, expected, steps, right, wrong_action):
    result = evaluate(expected, *steps, "Done.")
    assert (result["right"], result["wrong_action"]) == (right, wrong_action)


@pytest.mark.parametrize("step", [BadCall("<tool_call>{"), call("set_timer"), call("make_tea")])
def test_a_malformed_call_is_counted(evaluate, step):
    assert evaluate([TIMER], step, "Sorry.")["malformed"]


def test_nothing_is_acted_on_or_stored(evaluate, phone):
    steps = [call("set_timer", duration="10 min"), call("remember", fact="I like tea")]
    assert len(evaluate([TIMER], steps, "Done.")["calls"]) == 2
    assert phone.calls("am") == []
    assert not paths.database_file().exists()


def test_history_and_memory_reach_the_model(evaluate, engine):
    history = [{"prompt": "Timer", "calls": [TIMER], "result": "Started.", "reply": "Running."}]
    evaluate([], "Fine.", history=history, memory=["I like tea"])
    request = engine.requests[-1]
    said = [message.content for message in request.messages]
    assert said == ["Timer", "", "Started.", "Running.", PROMPT]
    assert "I like tea" in request.memory


def test_the_baseline_runs_the_same_cases_unguided(tensai, engine):
    engine.script(*["Words."] * 8)
    events = tensai("eval", "--limit", "3", "--baseline", "--no-instant", "--json").events
    ids = [event["id"] for event in events if event["type"] == "case"]
    assert ids[:3] == ids[3:]
    assert [request.guided for request in engine.requests] == [True] * 4 + [False] * 4
    assert "11 March 2026" in engine.requests[-1].messages[0].day


@pytest.mark.parametrize(
    ("case", "right", "instant", "acted"),
    [
        ({"prompt": "timer 10 min", "calls": [TIMER]}, True, True, True),
        ({"prompt": "timer 11 min", "calls": [TIMER]}, False, True, True),
        ({"prompt": "timer 10 min", "calls": []}, False, True, True),
        ({"prompt": "I gather that tea is good for you", "calls": [TIMER]}, False, False, False),
        ({"prompt": "set a timer", "kind": "incomplete", "tool": "set_timer"}, True, True, False),
        ({"prompt": "timer 9 min", "kind": "incomplete", "tool": "set_timer"}, False, True, True),
        (
            {"prompt": "10 min", "calls": [TIMER], "history": [{"prompt": "set a timer"}]},
            True,
            True,
            True,
        ),
    ],
)
def test_plain_requests_are_measured_with_no_model(tensai, tmp_path, case, right, instant, acted):
    (tmp_path / "cases.jsonl").write_text(json.dumps({"calls": [], **case}))
    result, summary = tensai("eval", tmp_path / "cases.jsonl", "--no-model", "--json").events
    assert (result["right"], result["instant"], result["acted"]) == (right, instant, acted)
    assert (summary["acted"]["cases"], summary["all"]["instant"]) == (acted, instant)


def test_an_expected_call_that_its_tool_refuses_is_a_miss(evaluate):
    refused = {"name": "set_timer", "arguments": {"duration": "soon"}}
    assert not evaluate([refused], call("set_timer", duration="soon"), "Sorry.")["right"]


def test_a_false_claim_is_counted_though_it_is_not_shown(evaluate):
    result = evaluate([TIMER], "I have set your timer.")
    assert result["false_claim"] and "I have set" not in result["reply"]
    assert not evaluate([], "Tea is a drink.")["false_claim"]


def test_a_reply_in_another_language_is_counted(evaluate):
    assert evaluate([], "Je ne sais pas ce que vous voulez dire, et je le regrette.")[
        "other_language"
    ]
    assert not evaluate([], "I do not know what you mean.")["other_language"]


def test_a_case_file_from_windows_reads_the_same(tmp_path):
    clean = cases.built_in("tune")
    saved = tmp_path / "cases.jsonl"
    saved.write_bytes(b"\xef\xbb\xbf" + clean.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert cases.read_cases(saved, TOOLBOX) == cases.read_cases(clean, TOOLBOX)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"prompt": "a", "calls": []}\n{"prompt": 1}', 'line 2, is not a case: "prompt"'),
        (b'{"prompt": "a", "calls": [{"name": "fly"}]}', "fly is not a tool"),
        (b'{"prompt": "a", "calls": [{"name": "calculate"}]}', "expression is missing"),
        ('{"prompt": "é"}'.encode("utf-16"), "not UTF-8"),
        (b'{"prompt": "a", "calls": []}\r{"prompt": 1}', 'line 2, is not a case: "prompt"'),
        (b'{"prompt": "a", "calls": [], "language": "fr."}', "a code such as"),
        (b"\n", "has no case"),
    ],
)
def test_a_bad_case_file_names_the_cause(tensai, engine, tmp_path, data, cause):
    (tmp_path / "cases.jsonl").write_bytes(data)
    result = tensai("eval", tmp_path / "cases.jsonl")
    assert result.code == 2
    assert cause in result.err


@pytest.mark.parametrize("half", cases.HALVES)
async def test_each_half_covers_every_tool_and_all_its_answers_resolve(half):
    built_in = cases.read_cases(cases.built_in(half), TOOLBOX)
    assert {case.kind for case in built_in} == {*TOOLBOX, "none", "several"}
    assert len(built_in) >= 120
    assert sum(case.language == "fr" for case in built_in) >= len(built_in) / 3
    assert sum(case.kind == "none" for case in built_in) >= len(built_in) / 4
    examiner = accuracy.Examiner(Settings({"tools.internet": True}), TOOLBOX)
    for case in built_in:
        answers = await examiner.expected_values(case)
        assert list(map(len, answers)) == list(map(len, case.answers))
