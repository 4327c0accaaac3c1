"""Each screen at 50x24. tests/support/ui.py says how to update these."""

from pathlib import Path

import pytest

from tensai_tui.engine.protocol import Thinking
from tensai_tui.i18n import LANGUAGES, _
from tensai_tui.termux.system import use_language
from tests.support.engine import call
from tests.support.ui import PHONE, launch

REPLY = """Mix **flour** and `eggs`, as [here](https://example.org).

1. Whisk until it is smooth and there are no lumps
2. Rest

```python
grams = round(250 * people / 4)  # to the nearest gram
```

| Item | Note |
|---|---|
| Flour | sifted |
"""
#: The way to each screen from the chat.
SCREENS = {
    "chat": [],
    "message_menu": ["tab", "enter"],
    "completion": ["/"],
    "palette": ["ctrl+p"],
    "help": ["ctrl+g"],
    "chats": ["ctrl+o"],
    "chat_settings": ["ctrl+t"],
    "settings": ["ctrl+s"],
    "tools": ["ctrl+s", "down", "enter"],
    "internet": ["ctrl+s", *["down"] * 2, "enter"],
    "own_tools": ["ctrl+s", *["down"] * 3, "enter"],
    "memory": ["ctrl+s", *["down"] * 4, "enter"],
    "instructions": ["ctrl+s", *["down"] * 5, "enter"],
    "base_prompt": ["ctrl+s", *["down"] * 6, "enter"],
}


@pytest.fixture
def pancakes(session, stored, phone, home, monkeypatch):
    # Settings shows this path, and the length of a temporary one would move its scrollbar.
    monkeypatch.chdir(home)
    session.settings.file = Path("config.toml")
    session.store.facts.add("I am allergic to peanuts")
    return stored("Pancakes", "How do I make pancakes?", REPLY)


async def visit(ui):
    for name, keys in SCREENS.items():
        await ui.press(*keys)
        yield name
        while ui.app.screen is not ui.app.chat:
            await ui.press("escape")
        await ui.press("escape")


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_each_screen(session, pancakes, language):
    session.settings.set("language", language)
    use_language(session.settings["language"])
    async with launch(session, chat_id=pancakes) as ui:
        async for name in visit(ui):
            await ui.snapshot(f"{name}.{language}")


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_screen_fits_the_phone_in_every_language(session, pancakes, language):
    session.settings.set("language", language)
    use_language(language)
    async with launch(session, chat_id=pancakes) as ui:
        async for name in visit(ui):
            if name != "message_menu":
                await ui.sees(f"^G {_('Help')} ^Q {_('Quit')}")
            shown = ui.app.screen._compositor.visible_widgets.items()
            assert [each for each, (area, _clip) in shown if area.right > PHONE[0]] == [], name


@pytest.mark.parametrize("size", [(40, 16), (112, 6), (120, 40)])
async def test_help_and_quit_are_on_every_screen_at_every_size(session, pancakes, size):
    session.settings.set("language", "fr")
    use_language(session.settings["language"])
    async with launch(session, chat_id=pancakes, size=size) as ui:
        async for name in visit(ui):
            if name != "message_menu":
                await ui.sees("^G Aide ^Q Quitter")


async def test_a_new_chat_then_cards(session, engine, pancakes):
    engine.script([Thinking("A sum."), call("calculate", expression="2^10")], "It is 1024.")
    async with launch(session) as ui:
        await ui.snapshot("welcome")
        session.settings.set("tools.instant", False)
        await ui.send("What is 2^10?")
        await ui.type("/forget peanuts\n")
        await ui.snapshot("cards")
