"""Declaring, offering and running tools."""

import ast
import asyncio
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import pytest

from tensai_tui.errors import TensaiError
from tensai_tui.store import Reminder
from tensai_tui.text import estimate_tokens
from tensai_tui.tools import Context, Level, Plan, Slash, executor, tool
from tensai_tui.tools.declare import BUILT_IN_LEVELS
from tensai_tui.tools.toolbox import Toolbox
from tests.support.tools import TOOLBOX, FakeUser

PROMISED = {
    Level.LOCAL: """get_time(place?) calculate(expression) convert_units(value,from_unit,to_unit)
        convert_time(time,from_place,to_place) device_info(about?) search_chats(query)
        remember(fact)
        list_memory() forget(fact) ask_user(question,options?) read_clipboard() copy_text(text)
        add_to_list(items,list?) read_list(list?,item?) remove_from_list(items,list?)
        torch(state) get_date(day) tick_items(items,list?,state?) undo() find_mine(query?)""",
    Level.PHONE: """set_timer(duration,label?) set_alarm(time,days?,label?) open_app(name)
        add_event(title,when,duration?,place?) draft_email(to,body,subject?)
        draft_sms(to,body,app?,country_code?) read_calls(who?,day?) read_messages(who?,day?)
        read_notifications(app?,who?) read_missed(day?) copy_code(who?) my_day(day?)
        open_link(url) play_media(query?) find_contact(name) get_location()
        read_calendar(day?,query?) dial(to) open_map(place,mode?) manage_clock(action,which?,to?)
        set_volume(level,stream?) set_brightness(level) control_media(action)
        open_settings(page) set_reminder(text,when?) list_reminders(day?) cancel_reminder(text)
        change_reminder(text,action,to?)""",
    Level.INTERNET: """web_search(query) read_page(url) weather(place?,day?) wikipedia(query)
        convert_currency(amount,from_currency,to_currency)""",
}


@tool(Level.LOCAL, title="", help="", slash=Slash("brew", "", r"(?P<cups>\d+) (?P<leaf>\w+)"))
def brew(
    ctx,
    leaf: Annotated[str, "Which tea"],
    cups: float = 1,
    milk: Literal["on", "off"] = "off",
    guests: Sequence[str] = (),
):
    """Make
    tea."""
    return Plan({}, leaf)


@pytest.fixture
def install(run):
    return lambda function, **more: run.extra.append(tool(Level.LOCAL, "", "", **more)(function))


@pytest.mark.parametrize("level", BUILT_IN_LEVELS)
def test_the_tools_are_the_promised_ones(level):
    tools = [each for each in TOOLBOX.values() if each.level is level]
    assert {each.signature().replace(" ", "") for each in tools} == set(PROMISED[level].split())


@pytest.mark.parametrize("each", TOOLBOX.values(), ids=TOOLBOX)
def test_every_tool_has_a_title_help_and_a_slash_whose_example_works(each):
    assert each.title and each.help.endswith(".") and each.description
    assert [other.slash.name for other in TOOLBOX.values()].count(each.slash.name) == 1
    assert bool(each.bind(each.slash_arguments(each.slash.example))) == bool(each.slash.example)
    assert bool(each.care.sends) == (each.level is Level.INTERNET or each.name == "my_day")


def test_the_schema_follows_from_the_function():
    assert brew.schema()["description"] == "Make tea."
    assert brew.schema()["parameters"] == {
        "type": "object",
        "properties": {
            "leaf": {"type": "string", "description": "Which tea"},
            "cups": {"type": "number"},
            "milk": {"type": "string", "enum": ["on", "off"]},
            "guests": {"type": "array", "items": {"type": "string"}},
        },
        "required": ["leaf"],
    }


@pytest.mark.parametrize(
    ("given", "bound"),
    [
        ({"leaf": 7, "cups": "1,5"}, {"leaf": "7", "cups": 1.5}),
        ({"cups": 0, "milk": False, "other": None}, {"cups": 0, "milk": "off"}),
        ({"milk": " ON", "guests": "Ana, Bo"}, {"milk": "on", "guests": ["Ana", "Bo"]}),
        ({"leaf": ["a", "b"], "cups": " ", "guests": [1, ""]}, {"leaf": "a, b", "guests": ["1"]}),
    ],
)
def test_plain_slips_of_type_are_forgiven(given, bound):
    assert brew.bind({"leaf": "green"} | given) == {"leaf": "green"} | bound


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"leaf": " "}, r"leaf is missing. Use brew\(leaf, cups\?"),
        ({"sugar": 1}, "no argument sugar"),
        ({"leaf": {"a": 1}}, "must be text"),
        ({"guests": [{"name": "Ana"}]}, "must be text"),
        ({"milk": "soy"}, "one of on, off"),
        ({"cups": float("nan")}, "not a number"),
    ],
)
def test_other_arguments_are_explained(given, said):
    with pytest.raises(TensaiError, check=lambda e: re.search(said, f"{e.message} {e.advice}")):
        brew.bind({"leaf": "green"} | given)


def test_slash_arguments():
    assert brew.slash_arguments(" 2 green ") == {"cups": "2", "leaf": "green"}
    assert brew.slash_arguments("earl grey; ; on") == {"leaf": "earl grey", "milk": "on"}


@pytest.mark.parametrize("how", ["level", "switch", "command"])
async def test_r2_a_tool_that_is_off_is_neither_offered_nor_run(run, settings, phone, how):
    assert TOOLBOX["torch"] in TOOLBOX.enabled(settings)
    if how == "command":
        phone.uninstall("termux-torch")
    else:
        settings.update({"tools.local": False} if how == "level" else {"tools.disabled": ["torch"]})
    assert TOOLBOX["torch"] not in TOOLBOX.enabled(settings)
    assert (await run("torch", {"state": "on"})).status == "denied"
    assert phone.calls() == []


async def test_an_unknown_tool_hints_only_at_one_that_is_on(run):
    assert "Did you mean calculate?" in (await run("calculator")).output
    assert "wikipedia" not in (await run("wikipedie")).output


async def test_r8_any_tool_can_be_made_to_ask(run, settings, store):
    settings.set("tools.ask_first", ["remember", "forget"])
    refusing, allowing = FakeUser(allow=False), FakeUser()
    assert (await run("remember", {"fact": "I like tea"}, user=refusing)).status == "denied"
    assert "I like tea" in refusing.questions[0] and store.facts.all() == []
    await run("remember", {"fact": "I like tea"}, user=allowing)
    await run("forget", {"fact": "tea"}, user=allowing)
    assert len(allowing.questions) == 2, "forget asks once, not twice"


async def test_a_tool_has_a_time_limit(run, install, monkeypatch):
    def hang(ctx):
        return Plan({}, lambda card: asyncio.Event().wait(), "Sure?")

    assert dict.fromkeys(Level, 30) | {Level.LOCAL: 10} == executor.SECONDS
    monkeypatch.setitem(executor.SECONDS, Level.LOCAL, 0.01)
    install(hang)
    result = await run("hang")
    assert result.status == "error" and "no answer within" in result.output


@pytest.mark.parametrize(("name", "arguments"), [("sure", {}), ("ask_user", {"question": "Tea?"})])
async def test_waiting_for_the_user_is_not_timed(run, install, monkeypatch, name, arguments):
    def sure(ctx):
        return Plan({}, "Done.", "Sure?")

    async def an_hour_later(*question):
        clock = loop.time
        monkeypatch.setattr(loop, "time", lambda: clock() + 3600)
        await asyncio.sleep(0.001)
        return "Yes"

    loop, user = asyncio.get_running_loop(), FakeUser()
    user.confirm = user.ask = an_hour_later
    install(sure)
    assert (await run(name, arguments, user=user)).status == "ok"


@pytest.mark.parametrize("piece", ["word ", "1234", "日本語"])
async def test_a_long_result_is_cut_and_marked(run, install, piece):
    def talk(ctx):
        return Plan({}, piece * 100_000)

    install(talk)
    output = (await run("talk")).output
    assert 400 < estimate_tokens(output) < 530 and output.endswith("[cut: too long]")


async def test_a_crash_is_a_result(run, install):
    def crash(ctx):
        raise KeyError("odd")

    install(crash)
    result = await run("crash")
    assert (result.status, result.output) == ("error", "The tool failed (KeyError: 'odd').")


@pytest.mark.parametrize("each", TOOLBOX.values(), ids=TOOLBOX)
def test_resolving_has_no_effect(each, settings, store, phone, monkeypatch):
    store.facts.add("I have an allergy")
    store.lists.add("shopping", ["eggs"])
    store.reminders.add(Reminder(0, "pay the rent", "2099-01-02T09:00:00"))
    monkeypatch.delattr("socket.socket")
    before = store.rows("SELECT total_changes()")
    ctx = Context(settings, store, frozenset(TOOLBOX))
    plan = each.resolve(ctx, **each.bind(each.slash_arguments(each.slash.example)))
    assert (phone.calls(), store.rows("SELECT total_changes()")) == ([], before)
    assert bool(plan.confirm) >= each.care.confirms


def test_a_toolbox_is_made_of_sources_and_the_first_keeps_a_name():
    toolbox = Toolbox(TOOLBOX.values(), [brew, brew._replace(name="torch")])
    assert list(toolbox) == [*TOOLBOX, "brew"]
    assert toolbox["torch"] is TOOLBOX["torch"]


@pytest.mark.parametrize("key", ["tools.disabled", "tools.ask_first"])
def test_a_name_that_is_no_tool_is_only_a_warning(tensai, engine, settings, key):
    engine.script("Hello.")
    for command in (["config", "set", key, "toch"], ["tools", "list"], ["ask", "hi"]):
        done = tensai(*command)
        assert done.code == 0
        assert f"{key} names toch, which is not a tool. Did you mean torch?" in done.err


def test_no_code_outside_the_tools_names_one():
    source = Path(executor.__file__).parents[1]
    # These names are also ordinary words, or the names of commands.
    names = {name for name in TOOLBOX if "_" in name}
    for file in source.rglob("*.py"):
        # A reminder's alarm obeys the switch of the tool that sets alarms (R2).
        if not file.is_relative_to(source / "tools") and file != source / "reminders/alarms.py":
            texts = (
                node for node in ast.walk(ast.parse(file.read_text())) if type(node) is ast.Constant
            )
            assert names.isdisjoint(node.value for node in texts), file
