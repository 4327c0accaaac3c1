"""Driving the app as a user would, and snapshots of its screen as plain text.

After a change to the look, `UPDATE_SNAPSHOTS=1 pytest tests/ui` rewrites tests/ui/snapshots/:
review them in the diff.
"""

import asyncio
import os
import time
from contextlib import asynccontextmanager
from pathlib import Path

from rich.cells import cell_len
from textual import events

from tensai_tui.app import TensaiApp

SNAPSHOTS = Path(__file__).parents[1] / "ui" / "snapshots"
PHONE = (50, 24)
_PATIENCE = 30


class Ui:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text.rstrip() for strip in self.strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    def shows(self, text):
        """Whether `text` is on the screen, however it is wrapped."""
        bare = str.maketrans("", "", " \n│▌▐┃")
        return text.translate(bare) in self.text.translate(bare)

    async def settle(self):
        await self.pilot.pause(0)
        await self.pilot.pause(0)

    async def until(self, condition, what="the condition"):
        give_up = time.monotonic() + _PATIENCE
        await self.settle()
        while not condition():
            assert time.monotonic() < give_up, f"Waited in vain for {what}:\n{self.text}"
            await asyncio.sleep(0.02)
        await self.settle()

    async def sees(self, text):
        await self.until(lambda: self.shows(text), repr(text))

    async def loses(self, text):
        await self.until(lambda: not self.shows(text), f"{text!r} to go")

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, " " if key == "space" else None))
            await self.settle()

    async def type(self, text):
        """All at once, as a fast typist or a slow link delivers it. A newline is Enter."""
        for character in text:
            key = {"\n": "enter", " ": "space"}.get(character, character)
            self.app.post_message(events.Key(key, "\r" if key == "enter" else character))
        await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def send(self, text):
        """Type a message, and wait for the end of the reply."""
        await self.type(text + "\n")
        await self.until(lambda: not self.app.chat.busy, "the reply")

    async def tap(self, text, which=-1):
        """Tap a place where `text` is shown, by default the lowest."""
        await self.until(lambda: text in self.text, repr(text))
        y, line = [(y, line) for y, line in enumerate(self.lines) if text in line][which]
        await self._mouse(cell_len(line[: line.rindex(text)]), y, events.MouseDown, events.MouseUp)

    async def swipe(self, rows):
        """Towards the end, or with negative `rows` towards the start."""
        wheel = events.MouseScrollDown if rows > 0 else events.MouseScrollUp
        await self._mouse(5, 5, *[wheel] * abs(rows))

    async def _mouse(self, x, y, *kinds):
        for kind in kinds:
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await self.settle()

    async def snapshot(self, name):
        file = SNAPSHOTS / f"{name}.txt"
        await self.settle()
        if os.environ.get("UPDATE_SNAPSHOTS"):
            await self.pilot.pause(0.3)
            SNAPSHOTS.mkdir(exist_ok=True)
            file.write_text(self.text + "\n", encoding="utf-8")
        expected = file.read_text(encoding="utf-8")
        await self.until(lambda: self.text + "\n" == expected, f"\n{expected}\nbut the screen is")


@asynccontextmanager
async def launch(session, *, size=PHONE, chat_id="", screen=None, command=""):
    """`async with launch(session) as ui`, on the chat, a `screen`, or a `command`'s page."""
    async with TensaiApp(session, chat_id=chat_id).run_test(size=size) as pilot:
        ui = Ui(pilot)
        await ui.settle()
        if screen:
            await ui.app.push_screen(screen)
            await ui.settle()
        if command:
            ui.app.chat.action_command(command)
            await ui.until(lambda: ui.app.screen is not ui.app.chat and ui.shows("‹"))
        yield ui
