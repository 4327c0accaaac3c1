"""Every change to a reminder, with what Android must be told of it.

One process at a time does any of this. The order of the steps is what makes a kill harmless: the
job is there before its reminder, and a notification is posted before it is recorded, under a name
that makes a second posting replace the first.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.reminders import alarms, shade, timing
from tensai_tui.reminders.timing import Due
from tensai_tui.store import Reminder, Store
from tensai_tui.termux import intents, notifications, system
from tensai_tui.termux.background import Job, own_command
from tensai_tui.termux.process import TermuxError, alone
from tensai_tui.text import fold

SNOOZE_SECONDS = 3600
_LOOK_SECONDS, _RETRY_SECONDS = 2, 60


class Outcome(NamedTuple):
    reminder: Reminder
    #: Why Android will not show it while tensai is closed, if it will not.
    problem: str = ""
    #: Sentences on what Clock was asked.
    remarks: tuple[str, ...] = ()


def job() -> Job:
    return Job("reminders", "fire")


class Keeper:
    def __init__(
        self,
        store: Store,
        now: Callable[[], datetime] = timing.present,
        start: Callable[[list[str]], Awaitable[None]] = intents.start,
    ) -> None:
        """`start` sends an intent to Clock."""
        self._rows, self._now, self._start, self._job = store.reminders, now, start, job()
        self._on_phone = system.is_termux()

    async def set(
        self, text: str, due: Due, *, replacing: int = 0, may_ring: bool = False
    ) -> Outcome:
        """A new reminder, or another text and time for one. The same is never stored twice."""
        async with alone("reminders"):
            problem = await self._try(self._prepare())
            wanted = (fold(text), *due)
            same = (e for e in self._rows.all() if (fold(e.text), e.due, e.repeat) == wanted)
            replaced, twin = self._rows.get(replacing), next(same, None)
            new = Reminder(0, text, *due, alarm=twin.alarm if twin else "")
            moment = alarms.ring_time(due, self._now()) if may_ring and self._on_phone else None
            if moment and not new.alarm:  # Stored first, so that a kill leaves no unknown alarm.
                new = new._replace(alarm=alarms.label_for(text, moment))
            if old := twin or replaced:
                self._rows.save(new := new._replace(id=old.id))
            else:
                new = self._rows.add(new)
            remarks = [await self._ring(new, moment)] if moment else []
            if replaced:
                if replaced.id != new.id:
                    self._rows.erase([replaced.id])
                remarks += await self._withdraw([replaced])
            return Outcome(new, problem, tuple(remarks))

    async def replace(self, changed: Reminder, *, may_ring: bool = False) -> Outcome:
        """Store `changed` in place of the one with its id. Its `alarm` is Keeper's to fill in."""
        self.get(changed.id)
        return await self.put_back(changed, may_ring=may_ring)

    async def put_back(self, wanted: Reminder, *, may_ring: bool = False) -> Outcome:
        """Make a reminder what it once was, with its id, whether it was erased or changed since."""
        async with alone("reminders"):
            problem, old = await self._try(self._prepare()), self._rows.get(wanted.id)
            may_ring = may_ring and self._on_phone and bool(wanted.due)
            moment = may_ring and alarms.ring_time(Due(wanted.due, wanted.repeat), self._now())
            new = wanted._replace(alarm=alarms.label_for(wanted.text, moment) if moment else "")
            self._rows.put(new)
            remarks = [await self._ring(new, moment)] if moment else []
            remarks += await self._withdraw([old] if old else [])
            return Outcome(new, problem, tuple(remarks))

    async def rename(self, reminder_id: int, text: str) -> None:
        async with alone("reminders"):
            self._rows.save(self.get(reminder_id)._replace(text=text))

    async def delete(self, reminder_ids: Sequence[int]) -> list[str]:
        """For good. Gives sentences on what Clock was asked."""
        async with alone("reminders"):
            gone = [each for each in self._rows.all() if each.id in reminder_ids]
            self._rows.erase(reminder_ids)
            await self._try(self._cancel_idle_job())
            return await self._withdraw(gone)

    async def done(self, reminder_id: int, *, early: bool = False) -> list[str]:
        """Erase it, or move one that repeats to its next time.

        Only `early` skips a time that has not come, so a button that is pressed twice does not.
        """
        async with alone("reminders"):
            old, now = self.get(reminder_id), self._now()
            if not old.repeat:
                self._rows.erase([old.id])
            else:
                until = max(now, timing.due_at(old, now)) if early else now
                self._rows.save(timing.caught_up(old, until))
            await self._try(self._cancel_idle_job())
            return await self._withdraw([old])

    async def snooze(self, reminder_id: int, seconds: int = SNOOZE_SECONDS) -> Outcome:
        async with alone("reminders"):
            old, now = self.get(reminder_id), self._now()
            if not (old.snoozed or timing.is_overdue(old, now)):
                raise TensaiError(_("That reminder is not due yet."))
            problem = await self._try(self._prepare())
            new = timing.caught_up(old, now)._replace(snoozed=now.timestamp() + seconds, alarm="")
            self._rows.save(new)
            await self._try(self._unpost(old))
            return Outcome(new, problem)

    async def fire(self, show: Callable[[Reminder], None] = lambda reminder: None) -> None:
        """Post what has fallen due. What Android could not be given stays due for the next try."""
        async with alone("reminders"):
            now = self._now()
            due = [each for each in self._rows.all() if timing.must_fire(each, now)]
            if self._on_phone:
                await self._post_lost(now)
                if due:
                    await shade.open_channel()
            for old in timing.in_order(due, now):
                at = timing.due_at(old, now).timestamp()
                new = timing.caught_up(old, now)._replace(fired=at)
                if self._on_phone:
                    await self._post(new, now)
                    if old.fired:
                        await notifications.remove(self._name(old))
                show(new)
                self._rows.save(new)
            await self._try(self._cancel_idle_job())

    async def _post_lost(self, now: datetime) -> None:
        """Post again the overdue ones whose notifications Android has cleared."""
        if shade.is_intact():
            return
        await self._try(shade.drop_old_channel())
        lost = [e for e in self._rows.all() if e.fired and not timing.must_fire(e, now)]
        if lost:
            await shade.open_channel()
        for reminder in timing.in_order(lost, now):
            await self._post(reminder, now)
        shade.record_intact()

    async def watch(self, show: Callable[[str], None]) -> None:
        """While tensai is open: show what is overdue, and from then on each one as it falls due."""
        shown: set[tuple[int, float]] = set()
        is_launch, tried = True, 0.0
        while True:
            with suppress(TensaiError, OSError):  # What the user does next reports a full disk.
                if reminders := self._rows.all():
                    now = self._now()
                    overdue = {
                        (each.id, timing.due_at(each, now).timestamp()): each
                        for each in timing.in_order(reminders, now)
                        if timing.is_overdue(each, now)
                    }
                    if fresh := [each for key, each in overdue.items() if key not in shown]:
                        shown.update(overdue)
                        show(timing.notice(fresh, now))
                    is_due = any(timing.must_fire(each, now) for each in reminders)
                    if is_due and (fresh or now.timestamp() - tried >= _RETRY_SECONDS):
                        tried = now.timestamp()
                        await self.fire()
                    if is_launch:
                        await self._restore_job()
            is_launch = False
            await asyncio.sleep(_LOOK_SECONDS)

    async def _restore_job(self) -> None:
        """Android drops it when Termux:API is stopped by force or installed again."""
        async with alone("reminders"):
            if self._on_phone and self.is_awaited():
                await self._job.schedule()

    def get(self, reminder_id: int) -> Reminder:
        if not (reminder := self._rows.get(reminder_id)):
            problem = _("There is no reminder number {id}. tensai reminders lists them.")
            raise TensaiError(problem.format(id=reminder_id))
        return reminder

    async def _try(self, step: Awaitable[None]) -> str:
        """Why `step` failed, if it did. The reminder is stored whatever Android says."""
        try:
            await step
        except TermuxError as error:
            return error.message
        return ""

    def is_awaited(self) -> bool:
        """Whether the job has work to come. An overdue one has: a reboot would hide it."""
        return bool(self._rows.all())

    async def _prepare(self) -> None:
        if self._on_phone:
            is_first = not self._job.script.exists()
            await self._job.schedule()
            if is_first:  # Which is when Android asks to allow notifications (R11).
                await shade.open_channel()

    async def _cancel_idle_job(self) -> None:
        if self._on_phone and not self.is_awaited():
            await self._job.cancel()

    def _name(self, reminder: Reminder) -> str:
        return f"tensai-{self._job.id}-{reminder.id}-{reminder.fired:.0f}"

    async def _post(self, reminder: Reminder, now: datetime) -> None:
        # A shell runs these, so they hold the number and never the text.
        buttons = {
            _("Done"): own_command("reminders", "done", str(reminder.id)),
            _("Snooze 1 h"): own_command("reminders", "snooze", str(reminder.id)),
        }
        text = _("Reminder for {moment}").format(moment=timing.moment_of(reminder, now))
        await notifications.post(self._name(reminder), shade.CHANNEL, reminder.text, text, buttons)

    async def _unpost(self, reminder: Reminder) -> None:
        now = self._now()
        # A firing that was killed may have posted one that it did not record.
        unrecorded = timing.must_fire(reminder, now) and timing.due_at(reminder, now).timestamp()
        for fired in filter(None, (reminder.fired, unrecorded) if self._on_phone else ()):
            await notifications.remove(self._name(reminder._replace(fired=fired)))

    async def _ring(self, reminder: Reminder, moment: datetime) -> str:
        try:
            await self._start(alarms.ringing(reminder.alarm, moment))
        except TermuxError as error:
            if error.code != "background":  # After which Open again may yet set it.
                self._rows.save(reminder._replace(alarm=""))
            return _("Clock will not ring for it.") + " " + error.message
        return _("Asked Clock to ring at {time}.").format(time=f"{moment:%H:%M}")

    async def _withdraw(self, reminders: list[Reminder]) -> list[str]:
        """Take back their notifications, and the alarms that have yet to ring."""
        for reminder in reminders:
            if await self._try(self._unpost(reminder)):
                break  # Each further call would hang as long.
        coming = (e for e in reminders if e.due and not timing.is_overdue(e, self._now()))
        kept = {each.alarm for each in self._rows.all()}
        if not (labels := {each.alarm for each in coming if each.alarm} - kept):
            return []
        if problem := await self._try(self._start(alarms.dismissal(labels))):
            return [_("Its old alarm is still set: switch it off in Clock.") + " " + problem]
        if len(labels) > 1:
            return [_("Their alarms are still set: switch them off in Clock.")]
        return [_("Asked Clock to switch off its old alarm.")]
