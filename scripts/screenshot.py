"""Makes the manual's pictures from the real app, on the simulated phone, with no model.

python -m scripts.screenshot
"""

import asyncio
import re
import tempfile
from pathlib import Path

import pytest
import time_machine

from tensai_tui.agent.session import Session
from tensai_tui.app import TensaiApp
from tests.support.manual import WEDNESDAY, live_in
from tests.support.phone import Phone
from tests.support.ui import PHONE, Ui

PICTURES = Path(__file__).parents[1] / "docs/pictures"
EARLIER = (
    "remind me Friday at 9am to pay the rent",
    "note that the car is on level 3",
    "add bread and coffee to the shopping list",
    "tick off bread",
    "/new",
)
SHOWN = ("timer 12 min", "add eggs and milk to my list", "where did I park?")


def save(app, name):
    picture = app.export_screenshot().replace("<svg ", '<svg xml:space="preserve" ', 1)
    # Without its web fonts the picture fetches nothing.
    picture = re.sub(r"@font-face \{.*?\}\s*", "", picture, flags=re.DOTALL)
    (PICTURES / f"{name}.svg").write_text(picture, encoding="utf-8")


async def photograph(session):
    async with TensaiApp(session).run_test(size=PHONE) as pilot:
        ui = Ui(pilot)
        await ui.settle()
        for message in (*EARLIER, *SHOWN):
            await ui.send(message)
            await pilot.pause(0.5)
        await ui.type("torch on")
        await ui.sees("↵")
        save(ui.app, "chat")
        ui.app.chat.prompt.set_text("")
        await ui.send("/lists")
        await ui.sees("pay the rent")
        save(ui.app, "lists")


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        pytest.MonkeyPatch.context() as monkeypatch,
        time_machine.travel(WEDNESDAY),
    ):
        monkeypatch.setenv("TENSAI_HOME", f"{folder}/home")
        phone = Phone(Path(folder, "phone"), monkeypatch)
        session = Session.open()
        try:
            live_in(phone, session.settings, monkeypatch)
            asyncio.run(photograph(session))
        finally:
            session.close()


if __name__ == "__main__":
    main()
