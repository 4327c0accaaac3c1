"""Declaring, offering and running tools."""

import asyncio
from collections.abc import Sequence
from typing import Annotated, Literal

import pytest

from tensai_tui.errors import TensaiError
from tensai_tui.text import estimate_tokens
from tensai_tui.tools import Level, Slash, runner, tool
from tensai_tui.tools.registry import all_tools, enabled_tools
from tests.support.tools import FakeUser

PROMISED = {
    Level.LOCAL: """get_time(place?) calculate(expression) convert_units(value,from_unit,to_unit)
        convert_time(time,from_place,to_place) device_info() search_chats(query) remember(fact)
        list_memory() forget(fact) ask_user(question,options?) read_clipboard() copy_text(text)
        torch(state)""",
    Level.PHONE: """set_timer(duration,label?) set_alarm(time,days?,label?) open_app(name)
        add_event(title,when,duration?,place?) draft_sms(to,body) draft_email(to,body,subject?)
        open_link(url) play_media(query?) find_contact(name) read_calendar(day?) get_location()""",
    Level.INTERNET: "web_search(query) read_page(url) weather(place?,day?) wikipedia(query)",
}


@tool(Level.LOCAL, title="", help="", slash=Slash("brew", "", r"(?P<cups>\d+) (?P<leaf>\w+)"))
async def brew(
    ctx,
    leaf: Annotated[str, "Which tea"],
    cups: float = 1,
    milk: Literal["on", "off"] = "off",
    guests: Sequence[str] = (),
):
    """Make
    tea."""
    return leaf


@pytest.fixture
def install(monkeypatch):
    def install(function):
        declared = tool(Level.LOCAL, title="", help="")(function)
        monkeypatch.setitem(all_tools(), declared.name, declared)

    return install


@pytest.mark.parametrize("level", Level)
def test_the_tools_are_the_promised_ones(level):
    tools = [each for each in all_tools().values() if each.level is level]
    assert {each.signature().replace(" ", "") for each in tools} == set(PROMISED[level].split())


@pytest.mark.parametrize("each", all_tools().values(), ids=all_tools())
def test_every_tool_has_a_title_help_and_a_slash_whose_example_works(each):
    assert each.title and each.help.endswith(".") and each.description
    assert [other.slash.name for other in all_tools().values()].count(each.slash.name) == 1
    assert bool(each.bind(each.slash_arguments(each.slash.example))) == bool(each.slash.example)
    assert bool(each.sends) == (each.level is Level.INTERNET)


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
    with pytest.raises(TensaiError, match=said):
        brew.bind({"leaf": "green"} | given)


def test_slash_arguments():
    assert brew.slash_arguments(" 2 green ") == {"cups": "2", "leaf": "green"}
    assert brew.slash_arguments("earl grey; ; on") == {"leaf": "earl grey", "milk": "on"}


@pytest.mark.parametrize("how", ["level", "switch", "command"])
async def test_r2_a_tool_that_is_off_is_neither_offered_nor_run(run, settings, phone, how):
    assert all_tools()["torch"] in enabled_tools(settings)
    if how == "command":
        phone.uninstall("termux-torch")
    else:
        settings.update({"tools.local": False} if how == "level" else {"tools.disabled": ["torch"]})
    assert all_tools()["torch"] not in enabled_tools(settings)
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
    async def hang(ctx):
        await ctx.confirm("Sure?")
        await asyncio.Event().wait()

    assert runner.SECONDS == {Level.LOCAL: 10, Level.PHONE: 30, Level.INTERNET: 30}
    monkeypatch.setitem(runner.SECONDS, Level.LOCAL, 0.01)
    install(hang)
    result = await run("hang")
    assert result.status == "error" and "no answer within" in result.output


async def test_waiting_for_the_user_is_not_timed(run, install):
    deadlines = []

    async def ask(ctx):
        user.confirm = lambda *question: note(ctx)
        await ctx.confirm("Sure?")
        return str(await note(ctx))

    async def note(ctx):
        deadlines.append(ctx.deadline.when())
        return True

    install(ask)
    await run("ask", user=(user := FakeUser()))
    assert deadlines[0] is None and deadlines[1] is not None


@pytest.mark.parametrize("piece", ["word ", "1234", "日本語"])
async def test_a_long_result_is_cut_and_marked(run, install, piece):
    async def talk(ctx):
        return piece * 100_000

    install(talk)
    output = (await run("talk")).output
    assert 400 < estimate_tokens(output) < 530 and output.endswith("[cut: too long]")


async def test_a_crash_is_a_result(run, install):
    async def crash(ctx):
        raise KeyError("odd")

    install(crash)
    result = await run("crash")
    assert (result.status, result.output) == ("error", "The tool failed (KeyError: 'odd').")
