"""Slash commands, their completion, the palette and the help."""

import pytest

from tensai_tui import commands
from tensai_tui.app import TensaiApp
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import LANGUAGES, speaking
from tensai_tui.tools import groups
from tensai_tui.tools.plan import Nobody
from tests.support.headers import grow, write_gguf
from tests.support.pdf import make_pdf
from tests.support.tools import TOOLBOX
from tests.support.ui import launch


def test_every_command_has_its_own_name_and_something_to_run(session):
    table = commands.Commands(TOOLBOX, session.settings)
    for command in table.all:
        for name in (*command.aliases, *(command.label_in(each)[1:] for each in LANGUAGES)):
            assert table.get(commands.split(f"/{name.upper()}")[0]) == command
    own = [command.name for command in commands.OWN]
    assert set(own) == set(TensaiApp(session).chat.handlers)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_whole_name_in_any_language_is_the_first_completion(session, phone, language):
    session.settings.set("tools.internet", True)
    table = commands.Commands(TOOLBOX, session.settings)
    with speaking(language):
        for command in table.available():
            for label in map(command.label_in, LANGUAGES):
                assert table.get(commands.split(table.completions(label)[0].text)[0]) == command
            assert command.typed.split()[0] == command.label


@pytest.mark.parametrize("name", TOOLBOX)
def test_a_translated_example_is_understood_as_the_english_one_is(session, phone, name):
    session.settings.set("tools.internet", True)
    table, tool = commands.Commands(TOOLBOX, session.settings), TOOLBOX[name]
    outcomes = set()
    for language in LANGUAGES:
        with speaking(language):
            arguments = table.arguments(tool, table.get(tool.slash.name).typed)
        try:
            tool.resolve(session.context(Nobody(), is_plain=True), **tool.bind(arguments))
            outcomes.add("resolved")
        except TensaiError as error:
            outcomes.add(error.code)
    assert len(outcomes) == 1


def test_every_tool_has_a_group():
    assert [name for name, tool in TOOLBOX.items() if groups.group_of(tool) == groups.OTHERS] == []


async def test_tools_run_with_no_model_and_leave_their_card(session, engine, phone):
    async with launch(session, size=(50, 40)) as ui:
        for typed in ("/timer 10 min", "/calc 2^10", "/LAMPE allume", "/time Tokyo"):
            await ui.send(typed)
        assert ui.text.count("✓") == 4 and ui.shows("1024") and ui.shows("Asia/Tokyo")
        assert phone.state["torch"] and len(phone.opened) == 1 and engine.requests == []


async def test_completion_by_tab_enter_and_tap(session):
    async with launch(session) as ui:
        await ui.type("/cal")
        await ui.sees("/calc Calculator")
        await ui.press("tab")
        await ui.sees("e.g. /calc 15% of 80")
        await ui.send("6*7")
        await ui.sees("42")
        await ui.type("/sett\n")
        await ui.sees("‹ Settings")
        await ui.press("escape")
        await ui.type("/")
        await ui.tap("/chats")
        await ui.sees("‹ Your chats")


async def test_a_wrong_command_is_explained_and_a_path_is_a_message(session, engine):
    engine.script("A file.")
    async with launch(session) as ui:
        await ui.type("/clac 1\n")
        await ui.sees("Did you mean /calc?")
        assert ui.app.chat.prompt.text == "/clac 1"
        await ui.press("ctrl+u")
        await ui.send("/etc/hosts is what?")
        await ui.sees("A file.")


async def test_r2_a_tool_that_is_off_is_neither_completed_nor_run(session):
    session.settings.set("tools.disabled", ["calculate"])
    async with launch(session) as ui:
        await ui.type("/calc")
        assert not ui.shows("Calculator")
        await ui.type(" 1+1\n")
        await ui.sees("/calc cannot run")
        assert session.store.chats.recent() == []


async def test_attach_completes_a_path_and_sends_the_file(session, engine, tmp_path):
    (tmp_path / "my notes.md").write_bytes(b"\xef\xbb\xbfBuy milk\r\n")
    engine.script("Milk.")
    async with launch(session) as ui:
        await ui.type(f"/attach {tmp_path}/none\n")
        await ui.sees("Cannot read")
        await ui.type(f"/attach {tmp_path}/MY\n")
        await ui.sees("+ my notes.md ✗")
        await ui.send("What?")
        assert engine.requests[0].messages[0].before.endswith("File my notes.md:\nBuy milk\n\n")
        assert ui.text.count("my notes.md") == 1
        (tmp_path / "deed.pdf").write_bytes(make_pdf("Terms", ""))
        await ui.type(f"/attach {tmp_path}/deed.pdf\n")
        await ui.sees("Page 2 of deed.pdf has no text")


async def test_model_with_a_name_switches_to_it(session, tmp_path):
    session.settings.set("models.Small.path", str(write_gguf(tmp_path / "small.gguf")))
    async with launch(session) as ui:
        await ui.type("/model smal\n")
        await ui.sees("Did you mean Small?")
        await ui.type("/model small\n")
        await ui.until(lambda: session.settings["model"] == "Small")


async def test_r13_model_with_a_name_warns_as_the_models_page_does(session, tmp_path):
    settings, huge = session.settings, grow(write_gguf(tmp_path / "huge.gguf"), 1 << 40)
    settings.update({"models.box.url": "http://127.0.0.1/v1", "models.huge.path": str(huge)})
    async with launch(session) as ui:
        await ui.type("/model box\n")
        await ui.sees("whole chats go to 127.0.0.1")
        await ui.press("escape")
        await ui.loses("whole chats")
        await ui.type("/model huge\n")
        await ui.sees("huge will not fit")
        assert not settings["model"]
        await ui.tap("Load anyway")
        await ui.until(lambda: settings["model"] == "huge" and settings["models.huge.load_anyway"])


async def test_the_palette_runs_a_command_from_any_page_and_keeps_the_draft(session):
    async with launch(session) as ui:
        await ui.type("draft")
        await ui.press("ctrl+s", "ctrl+p")
        await ui.sees("New chat ^N /new")
        await ui.type("calcul")
        await ui.loses("New chat")
        await ui.tap("Calculator")
        await ui.sees("e.g. /calc")
        await ui.send("1+2")
        await ui.sees("= 3")
        assert ui.app.chat.prompt.text == "draft"


async def test_the_palette_has_groups_and_runs_what_was_typed_in_one_go(session):
    async with launch(session, size=(50, 60)) as ui:
        await ui.press("ctrl+p")
        await ui.sees("Sums and dates Calculator /calc")
        await ui.type("your cha\n")
        await ui.sees("‹ Your chats")


async def test_the_palette_says_when_nothing_matches(session):
    async with launch(session) as ui:
        await ui.tap("≡")
        await ui.sees("New chat")
        await ui.type("zzzz")
        await ui.sees("No such command")


async def test_help_and_quit_are_a_tap_away(session):
    async with launch(session) as ui:
        await ui.tap("^G Help")
        await ui.sees("^J New line")
        await ui.press("pagedown")
        await ui.sees("/attach Attach a file")
        await ui.tap("^Q Quit")
        assert ui.app.return_code == 0


async def test_an_alias_runs_its_command(session):
    async with launch(session) as ui:
        await ui.type("/exit\n")
        assert ui.app.return_code == 0
