"""The simulated phone in this process, with a clock that the test turns."""

import copy
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from tensai_tui.reminders import sleeper
from tensai_tui.reminders.keeper import Keeper
from tensai_tui.reminders.planning import plan_due
from tensai_tui.store.database import StoreError
from tensai_tui.termux import api, intents, system
from tensai_tui.termux.process import Finished
from tests.support import phone_commands
from tests.support.simulated import Exit, _clock, option


class Days:
    def __init__(self, phone, store, monkeypatch, start):
        self.state = copy.deepcopy(phone.state) | {"overlay": True}
        self.time, self.zone, self.clock_error = start.timestamp(), start.tzinfo, 0
        self.is_full, self.wake, self.has_sleeper = False, None, False
        self.posted, self.rung = [], []  # What was heard, and when by a right clock.
        self.keeper, self._boot = Keeper(store, self.now), self.time - 3600
        save = store.reminders.save

        def save_if_room(reminder):
            if self.is_full:
                raise StoreError("The storage is full")
            save(reminder)

        monkeypatch.setattr(store.reminders, "save", save_if_room)
        monkeypatch.setattr(api, "run", self._run)
        monkeypatch.setattr(intents, "run", self._run)
        monkeypatch.setattr(system, "boot_time", lambda: self._boot + self.clock_error)
        monkeypatch.setattr(system, "uptime", lambda: self.time - self._boot)
        monkeypatch.setattr(sleeper, "wake_at", self._wake_at)
        monkeypatch.setattr(sleeper, "dismiss", lambda: self._wake_at(None))
        monkeypatch.setattr(sleeper, "is_running", lambda: self.has_sleeper)

    def now(self):
        return datetime.fromtimestamp(self.time + self.clock_error, self.zone)

    def _stamp(self):
        return f"{datetime.fromtimestamp(self.time, self.zone):%d %H:%M}"

    def _wake_at(self, moment):
        self.wake, self.has_sleeper = moment, moment is not None

    async def _run(self, arguments, *, timeout, stdin=None):
        heard = len(self.state["alerts"])
        try:
            name = Path(arguments[0]).name
            end = Exit(0, phone_commands.answer(self.state, name, arguments[1:], stdin) or "")
        except Exit as exit:
            end = exit
        self.posted += [(title, self._stamp()) for title in self.state["alerts"][heard:]]
        return Finished(end.code, end.stdout, end.stderr)

    async def set(self, text, words):
        return (await self.keeper.set(text, plan_due(words, self.now())[0])).reminder

    async def fire(self):
        self.state["foreground"] = False
        with suppress(StoreError):
            await self.keeper.fire()
        self.state["foreground"] = True

    async def wait(self, **length):
        """Clock and the sleeper keep time. The job runs at 20 past each hour, if online."""
        for _step in range(timedelta(**length) // timedelta(minutes=10)):
            self.time += 600
            now = self.now()
            labels = _clock.ring(self.state, now.hour, now.minute)
            self.rung += [(label.split()[1], self._stamp()) for label in labels]
            has_job = self.state["jobs"] and self.state["online"] and now.minute == 20
            if has_job or (self.has_sleeper and self.wake <= now.timestamp()):
                await self.fire()

    def reboot(self):
        self.state["notifications"], self.has_sleeper, self._boot = {}, False, self.time

    @property
    def alarms(self):
        return [each["label"] for each in self.state["alarms"] if each["state"] == "on"]

    @property
    def shown(self):
        return list(self.state["notifications"].values())

    async def press_done(self, notification):
        number, _flag, at = option(notification, "--button1-action").split()[-3:]
        await self.keeper.done(int(number), at=int(at))
