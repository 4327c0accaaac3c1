import stat

from tensai_tui import paths
from tensai_tui.agent.prompt.request import BASE_PROMPT, TOOL_RULES
from tensai_tui.screens.memory import MemoryScreen
from tensai_tui.screens.settings import SettingsScreen
from tensai_tui.screens.tools import InternetScreen, ToolsScreen
from tensai_tui.settings.keys import get_key
from tensai_tui.settings.schema import OPTIONS
from tensai_tui.web import notices
from tests.support.tools import TOOLBOX
from tests.support.ui import launch

TALL = (50, 110)


def write_settings(text):
    paths.private_dir(paths.config_file().parent)
    paths.config_file().write_text(text)


def offered(request):
    return {tool.name for tool in request.tools}


async def test_every_setting_and_every_tool_has_a_row(session):
    text = ""
    async with launch(session, size=(80, 120)) as ui:
        for screen in (SettingsScreen(session.chat()), ToolsScreen(), InternetScreen()):
            await ui.app.push_screen(screen)
            await ui.sees(f"‹ {screen.heading()}")
            text += ui.text
    titles = [each.title for each in [*OPTIONS.values(), *TOOLBOX.values()]]
    # Each tool's own row holds these two.
    assert {t for t in titles if t not in text} == {"Tools switched off", "Tools that ask first"}


async def test_r2_levels_and_tools_switch_off_and_comments_survive(session, engine, phone):
    write_settings("# Mine\n[tools]\nphone = true # for now\n")
    engine.script("Hello.")
    async with launch(session, size=TALL, screen=ToolsScreen()) as ui:
        await ui.press("down", "space")
        await ui.sees("Phone actions off")
        await ui.tap("Calculator")
        await ui.sees("Calculator off")
        await ui.press("down", "tab")
        await ui.tap("On, and asks first")
        await ui.press("escape")
        await ui.sees("scripted · local ^P")
        await ui.send("Hi")
    assert "get_time" in offered(engine.requests[0])
    assert not {"calculate", "set_timer"} & offered(engine.requests[0])
    assert len(session.settings["tools.ask_first"]) == 1
    assert paths.config_file().read_text().startswith("# Mine\n[tools]\nphone = false # for now\n")


async def test_r13_tools_and_internet_say_where_requests_go_and_warn(session):
    for screen in (ToolsScreen, InternetScreen):
        async with launch(session, size=TALL, screen=screen()) as ui:
            await ui.sees("Internet off")
            assert ui.shows(notices.QUERY_WARNING) and ui.shows(notices.DESTINATIONS)


async def test_r14_providers_are_described_and_a_key_is_never_shown(session):
    async with launch(session, size=TALL, screen=InternetScreen()) as ui:
        await ui.sees("Brave ○ API key, free monthly credit, card required.")
        assert ui.shows("Tavily ○ API key, 1,000 free searches a month, no card.")
        await ui.tap("Brave")
        await ui.tap("Brave key")
        await ui.sees("Enter OK")
        await ui.paste("s3cret\r")
        await ui.sees("••••••")
        assert not ui.shows("s3cret")
        await ui.press("enter")
        await ui.sees("Brave key ••••••••")
        assert not ui.shows("s3cret")
    assert get_key("brave") == "s3cret" and "s3cret" not in paths.config_file().read_text()
    assert stat.S_IMODE(paths.keys_file().stat().st_mode) == 0o600


async def test_r10_memory_lists_facts_deletes_one_and_forgets_everything(session):
    for fact in ("I like tea", "I live in Lyon"):
        session.store.facts.add(fact)
    async with launch(session, screen=MemoryScreen()) as ui:
        await ui.tap("Add a fact")
        await ui.sees("Enter OK")
        await ui.type("I cycle\n")
        await ui.sees("I cycle ✗")
        await ui.tap("I like tea")
        await ui.sees("Forget this fact?")
        await ui.press("down", "enter")
        await ui.loses("I like tea")
        await ui.tap("Forget everything")
        await ui.sees("cannot be undone")
        await ui.press("enter")
        assert [fact.text for fact in session.store.facts.all()] == ["I live in Lyon", "I cycle"]
        await ui.tap("Forget everything")
        await ui.sees("cannot be undone")
        await ui.press("down", "enter")
        await ui.sees("Nothing is remembered yet.")


async def test_r15_instructions_are_counted_saved_and_follow_the_base_prompt(session):
    async with launch(session, command="settings") as ui:
        await ui.tap("Your instructions")
        await ui.sees("0/300 tokens")
        await ui.type("Call me Sam.")
        await ui.sees("Saved 3/300 tokens")
        await ui.press("escape")
        await ui.tap("Base prompt")
        await ui.sees(f"{BASE_PROMPT} Call me Sam. {TOOL_RULES}")
        assert ui.shows("calculate(expression)")


async def test_r15_over_the_limit_nothing_is_saved_and_the_count_says_why(session, engine):
    async def generous(text):
        return len(text) // 8

    engine.count_tokens = generous
    async with launch(session, command="settings") as ui:
        await ui.tap("Your instructions")
        await ui.sees("0/300")
        await ui.paste("word " * 80)
        await ui.sees("Saved 50/300")
        await ui.paste("word " * 200)
        await ui.sees("Too long to save 350/300")
        await ui.press("escape")
        await ui.tap("Leave")
        await ui.sees("‹ Settings")
    assert session.settings["instructions"] == "word " * 80


async def test_r3_a_chat_has_its_own_tools_switch(session, engine):
    engine.script("One.", "Two.")
    async with launch(session) as ui:
        await ui.press("ctrl+t")
        await ui.tap("Let the model use tools in this chat")
        await ui.press("escape")
        await ui.sees("no tools")
        await ui.send("Hi")
        await ui.press("ctrl+n")
        await ui.send("Hi")
    assert [bool(request.tools) for request in engine.requests] == [False, True]


async def test_r16_chat_settings_reach_the_model_and_are_stored(session, engine, stored):
    chat_id = stored("T", "Hi", "Hello.")
    async with launch(session, chat_id=chat_id) as ui:
        await ui.press("ctrl+t")
        await ui.tap("Instructions")
        await ui.sees("0/300")
        await ui.type("Rhyme.")
        await ui.press("escape")
        await ui.tap("Thinking")
        await ui.tap("Response style")
        await ui.tap("Creative")
        for row, wrong, right in [("Maximum", "0", "99"), ("Temperature", "nan", "1,5")]:
            await ui.tap(row)
            await ui.sees("Enter OK")
            await ui.type(wrong + "\n")
            await ui.until(lambda: ui.shows("must be") or ui.shows("not allowed"))
            await ui.press("ctrl+u")
            await ui.type(right + "\n")
            await ui.loses("Enter OK")
    engine.script("Ok.")
    async with launch(session, chat_id=chat_id) as ui:
        await ui.send("Again")
    request = engine.requests[0]
    assert "Rhyme." in request.preface and request.thinking and request.max_tokens == 99
    assert (request.sampling.temperature, request.sampling.repeat_penalty) == (1.5, 1.1)
    assert not session.settings["chat.thinking"]


async def test_the_empty_chat_takes_a_new_default_and_keeps_its_own_choices(session, engine):
    engine.script("Ok.")
    async with launch(session) as ui:
        await ui.press("ctrl+t", "down", "enter", "escape", "ctrl+s")
        await ui.tap("Thinking")
        await ui.press("escape")
        await ui.send("Hi")
    assert engine.requests[0].thinking and not engine.requests[0].tools


async def test_language_and_theme_apply_at_once(session):
    async with launch(session, command="settings") as ui:
        await ui.tap("Theme")
        await ui.tap("Light")
        await ui.tap("Language")
        await ui.tap("Français")
        await ui.sees("‹ Paramètres")
        await ui.press("escape")
        await ui.sees("Quelle heure est-il à Tokyo")

        def backgrounds():
            return [
                part.style.bgcolor for line in ui.strips() for part in line if len(part.text) > 1
            ]

        await ui.until(lambda: all(min(colour.get_truecolor()) > 200 for colour in backgrounds()))


async def test_an_outside_edit_is_picked_up_and_a_broken_file_is_left_alone(session):
    async with launch(session) as ui:
        write_settings("[tools]\ninternet = true\n")
        await ui.press("ctrl+s")
        await ui.sees("Internet on")
        write_settings("[tools]\ninternt = true\n")
        await ui.tap("Taps and swipes")
        await ui.sees("Did you mean tools.internet?")
        await ui.press("escape", "escape")
        await ui.type("Hi\n")
        await ui.sees("Did you mean tools.internet?")
        assert ui.app.chat.prompt.text == "Hi"
    assert paths.config_file().read_text() == "[tools]\ninternt = true\n"
