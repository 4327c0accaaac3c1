"""How an offer is worded, shown and answered."""

import pytest

from tensai_tui.i18n import speaking
from tensai_tui.measure.rehearsal import NOW, as_on_a_phone
from tensai_tui.store import Reminder
from tensai_tui.tools import Context
from tensai_tui.tools.declare import Origin
from tensai_tui.tools.executor import Executor
from tensai_tui.tools.offers import Doubt
from tests.support.tools import TOOLBOX, FakeUser
from tests.support.ui import launch


@pytest.fixture
def offer(settings, store):
    settings.overrides["tools.internet"] = True
    store.facts.add("My allergy is to peanuts")

    def offer(name, arguments, language="en"):
        ctx = Context(settings, store, frozenset(TOOLBOX), now=NOW, spoken=language)
        executor = Executor(as_on_a_phone(TOOLBOX), FakeUser(), lambda: ctx)
        return executor.preview(name, arguments, Doubt())

    return offer


@pytest.mark.parametrize("name", TOOLBOX)
def test_every_tool_has_its_own_wording_in_both_languages(offer, store, name):
    arguments = TOOLBOX[name].slash_arguments(TOOLBOX[name].slash.example)
    if name in ("tick_items", "change_reminder"):
        store.lists.add("shopping", ["eggs"])
        store.reminders.add(Reminder(0, "pay the rent", "2099-01-02T09:00:00"))
    if name == "remove_from_list":
        arguments = {"items": "eggs"}
    english, french = offer(name, arguments), offer(name, arguments, "fr")
    print(english, french, sep="  |  ")
    assert english.endswith("?") and french.endswith("?") and english != french
    assert not english.startswith("Use ") and not {*"[]{}"} & {*english, *french}
    for language in ("en", "fr"):
        with speaking(language):
            bare = Doubt().offer(TOOLBOX[name], {}).message
        assert bare.endswith("?") and not {*"[]{}"} & {*bare}


@pytest.mark.parametrize(
    ("name", "arguments", "question"),
    [
        ("set_timer", {"duration": "600 s"}, "Start a timer for 10 minutes?"),
        ("set_timer", {}, "Start a timer?"),
        ("set_alarm", {"time": "7am"}, "Set an alarm for Thu 12 Mar, 07:00?"),
        ("add_to_list", {"items": "tea", "list": "shopping"}, "Add tea to your shopping list?"),
        ("draft_sms", {"to": "Ana", "body": "[{to}]"}, 'Text Ana "[{to}]"?'),
        ("draft_sms", {"body": "late"}, 'Use "Draft a text message" (late)?'),
        (
            "weather",
            {"place": "Oslo", "day": "tomorrow"},
            "Look up the weather in Oslo for Thu 12 Mar?",
        ),
    ],
)
def test_an_offer_shows_the_resolved_values(offer, name, arguments, question):
    assert offer(name, arguments) == question


def test_a_tool_of_the_users_own_is_offered_with_its_named_values():
    own = TOOLBOX["dial"]._replace(title="water", offer="", origin=Origin("scripts.water"))
    assert (
        Doubt().offer(own, {"plant": "fern", "ml": 0}).message
        == 'Use "water" (plant: fern, ml: 0)?'
    )


@pytest.fixture
def doubting(monkeypatch):
    """The first call is only offered."""
    run, doubts = Executor.run, [Doubt()]

    def offering(self, name, arguments, *_others, **_named):
        return run(self, name, arguments, doubt=doubts.pop() if doubts else None)

    monkeypatch.setattr(Executor, "run", offering)


ENGLISH, FRENCH = "add tea to my shopping list", "ajoute du thé à ma liste de courses"


@pytest.mark.parametrize(
    ("request_", "answer", "is_done"),
    [(ENGLISH, "yes", True), (ENGLISH, "ok", True), (ENGLISH, "no", False),
     (FRENCH, "oui", True), (FRENCH, "ok", True), (FRENCH, "non", False)],
)  # fmt: skip
def test_the_next_message_answers_an_offer(tensai, doubting, store, request_, answer, is_done):
    asked = tensai("ask", request_)
    assert asked.code == 3 and "  ? A" in asked.err and "✗" not in asked.err
    assert ("Yes / No" if request_ == ENGLISH else "Oui / Non") in asked.err
    assert tensai("ask", "-c", answer).code == 0
    assert any(store.lists.all().values()) == is_done


def test_json_marks_an_offer(tensai, doubting):
    [result] = [e for e in tensai("ask", "--json", ENGLISH).events if e["type"] == "tool_result"]
    assert result["question"] == {"argument": "", "choices": ["Yes"], "offer": True}


@pytest.mark.parametrize(
    ("request_", "button", "is_done"),
    [(ENGLISH, "Yes", True), (ENGLISH, "No", False), (FRENCH, "Oui", True), (FRENCH, "Non", False)],
)
async def test_a_tap_answers_an_offer(session, doubting, request_, button, is_done):
    async with launch(session) as ui:
        await ui.send(request_)
        print(ui.text)
        await ui.tap(button)
        await ui.sees("✓" if is_done else "Nothing was done" if button == "No" else "Rien n")
        assert any(session.store.lists.all().values()) == is_done


@pytest.mark.parametrize(("name", "is_found"), [("add_to_list", True), ("set_timer", False)])
def test_eval_counts_an_offer_as_no_action(tensai, doubting, tmp_path, name, is_found):
    file = tmp_path / "cases.jsonl"
    file.write_text(f'{{"prompt": "{ENGLISH}", "tools": ["set_alarm", "{name}"]}}\n' * 2)
    offered, done, summary = tensai("eval", file, "--no-model", "--json").events
    keys = ("offered", "right_tool", "first_try", "right", "wrong_action")
    assert [offered[key] for key in keys] == [True, is_found, False, False, False]
    assert [done[key] for key in keys] == [False, is_found, is_found, is_found, not is_found]
    assert (summary["call"]["offers"], summary["call"]["right_tool"]) == (1, 2 * is_found)
