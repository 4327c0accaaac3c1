"""Settings > Your tools."""

import json

from tensai_tui.screens.own_tools import OwnToolsScreen
from tests.support.ui import launch

TOOLS = [{"name": name, "description": f"[b]{name}\x1b[2J", "inputSchema": {}} for name in "abc"]
TALL = (50, 40)


def asking(session):
    """For each tool of the user's that is on, whether it asks first."""
    listed, tools = session.settings["tools.ask_first"], session.toolbox.enabled(session.settings)
    return {
        tool.name: tool.care.confirms or tool.name in listed for tool in tools if tool.origin.entry
    }


async def test_r25_each_tool_of_a_server_has_its_own_switch(add, session):
    add(tools=TOOLS)
    session.settings.set("mcp.fake.tools", ["a", "b"])
    await session.toolbox.complete()
    async with launch(session, size=TALL, screen=OwnToolsScreen()) as ui:
        await ui.sees("fake 2/3 ›")
        await ui.tap("fake")
        await ui.sees("tokens for the names")
        assert "\x1b" not in ui.text
        await ui.tap("[b]c")
        await ui.tap("[b]a")
        assert asking(session) == {"fake_b": True, "fake_c": True}
        await ui.press("down", "tab", "up", "enter")
        await ui.until(lambda: asking(session) == {"fake_b": False, "fake_c": True})
        await ui.tap("Use this server")
        await ui.loses("[b]c")
    assert asking(session) == {}


async def test_a_broken_server_shows_its_stderr_and_can_be_tried_again(add, session):
    server = add(fault="crash")
    await session.toolbox.complete()
    async with launch(session, size=TALL, screen=OwnToolsScreen()) as ui:
        await ui.press("down", "enter")
        await ui.sees("Its last lines of stderr bad key None")
        server.behave()
        await ui.tap("Start it and list its tools")
        await ui.sees("Running, with 1 tool.")
        await ui.sees("echo asks first")


async def test_a_script_has_a_switch_and_a_remote_model_pays_for_its_schema(session):
    session.settings.update(
        {
            "scripts.up.command": ["true"],
            "scripts.up.description": "Say how long the phone has been on",
            "scripts.half.command": ["true"],
            "models.far.url": "http://127.0.0.1/v1",
            "model": "far",
        }
    )
    tokens = (len(json.dumps(session.toolbox["up"].schema())) + 3) // 4
    async with launch(session, size=TALL, screen=OwnToolsScreen()) as ui:
        await ui.sees(f"about {tokens} tokens in every request")
        await ui.sees("scripts.half.description is missing")
        await ui.press("down", "tab", "up", "enter")
        await ui.until(lambda: asking(session) == {"up": False})
        await ui.press("space")
        await ui.sees("up off")
    assert session.settings["tools.disabled"] == ["up"]
