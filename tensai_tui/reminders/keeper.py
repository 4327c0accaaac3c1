"""Every change to a reminder, with what Android must be told of it.

One process at a time does any of this. The order of the steps is what makes a kill harmless: the
job is there before its reminder, and a notification is posted before it is recorded, under a name
that makes a second posting replace the first.
"""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from tensai_tui import waiting
from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.reminders import alarms, marks, progress, shade, sleeper, timing
from tensai_tui.reminders.ringer import Ringer, Start, from_behind
from tensai_tui.reminders.shade import job as job
from tensai_tui.reminders.timing import Due
from tensai_tui.store import Reminder, Store
from tensai_tui.termux import intents, system
from tensai_tui.termux.process import TermuxError, alone
from tensai_tui.text import fold

SNOOZE_SECONDS = 3600
_LOOK_SECONDS, _RETRY_SECONDS, _SLEEPER_RETRY_SECONDS = 2, 60, 300
_JOB_MARK = "job"


class Outcome(NamedTuple):
    reminder: Reminder
    #: Why Android will not show it while tensai is closed, if it will not.
    problem: str = ""
    #: Sentences on what Clock was asked.
    remarks: tuple[str, ...] = ()


class Keeper:
    def __init__(
        self,
        store: Store,
        now: Callable[[], datetime] = timing.present,
        start: Start = intents.start,
    ) -> None:
        """`start` sends an intent to Clock. Where `may_ring` is None, the settings decide."""
        self._rows, self._now, self._start, self._job = store.reminders, now, start, job()
        self._ringer = Ringer(self._rows, start)
        self._on_phone = system.is_termux()

    async def set(
        self, text: str, due: Due, *, replacing: int = 0, may_ring: bool | None = None
    ) -> Outcome:
        """A new reminder, or another text and time for one. The same is never stored twice."""
        async with alone("reminders"):
            problem = await self._try(self._prepare())
            wanted = (fold(text), *due)
            same = (e for e in self._rows.all() if (fold(e.text), e.due, e.repeat) == wanted)
            replaced, twin = self._rows.get(replacing), next(same, None)
            new = Reminder(0, text, *due)
            if old := twin or replaced:
                self._rows.save(new := new._replace(id=old.id, alarm=old.alarm, rings=old.rings))
            else:
                new = self._rows.add(new)
            if replaced and replaced.id != new.id:
                self._rows.erase([replaced.id])
            remarks = await self._follow(new, [e for e in (twin, replaced) if e], may_ring)
            return Outcome(self.get(new.id), problem, tuple(remarks))

    async def replace(self, changed: Reminder, *, may_ring: bool | None = None) -> Outcome:
        """Store `changed` in place of the one with its id. Its `alarm` is Keeper's to fill in."""
        old = self.get(changed.id)
        if (old.due, old.repeat) != (changed.due, changed.repeat):
            changed = changed._replace(origin="", seen=None, is_rewound=False)
        return await self.put_back(changed, may_ring=may_ring)

    async def put_back(self, wanted: Reminder, *, may_ring: bool | None = None) -> Outcome:
        """Make a reminder what it once was, with its id, whether it was erased or changed since."""
        async with alone("reminders"):
            problem, old = await self._try(self._prepare()), self._rows.get(wanted.id)
            new = wanted._replace(alarm=old.alarm if old else "", rings=old.rings if old else "")
            self._rows.put(new)
            remarks = await self._follow(new, [old] if old else [], may_ring)
            if self._on_phone and new.fired:
                await self._try(shade.post(new, self._now()))
            return Outcome(self.get(new.id), problem, tuple(remarks))

    async def rename(self, reminder_id: int, text: str) -> Outcome:
        return await self.replace(self.get(reminder_id)._replace(text=text))

    async def delete(self, reminder_ids: Sequence[int]) -> list[str]:
        """For good. Gives sentences on what Clock was asked."""
        async with alone("reminders"):
            gone = [each for each in self._rows.all() if each.id in reminder_ids]
            self._rows.erase(reminder_ids)
            return await self._follow(None, gone)

    async def done(self, reminder_id: int, *, early: bool = False, at: int = 0) -> list[str]:
        """End the time that was announced, or the one `at`. With none to come, erase it.

        Only `early` skips a time that has not come, so a button that is pressed twice does not.
        """
        async with alone("reminders"):
            old, now = self.get(reminder_id), self._now()
            if at or (old.repeat and old.fired and not early):
                new = progress.ended(old, at or old.fired or 0, now)
            else:
                until = max(now, timing.due_at(old, now)) if early else now
                new = progress.passed(old, until, now)
            if (at or old.repeat) and (new.due or new.fired or new.snoozed):
                self._rows.save(new)
                return await self._follow(new, [old], also=at)
            self._rows.erase([old.id])
            return await self._follow(None, [old], also=at)

    async def snooze(self, reminder_id: int, seconds: int = SNOOZE_SECONDS, at: int = 0) -> Outcome:
        """`at` is the time of the notification that asks."""
        async with alone("reminders"):
            old, now = self.get(reminder_id), self._now()
            if not (old.snoozed or timing.is_overdue(old, now)):
                raise TensaiError(_("That reminder is not due yet."))
            problem = await self._try(self._prepare())
            new = progress.ended(old, at, now) if at else progress.passed(old, now, now)
            self._rows.save(new := new._replace(snoozed=now.timestamp() + seconds))
            remarks = await self._follow(new, [old], also=at)
            return Outcome(self.get(new.id), problem, tuple(remarks))

    async def fire(self, show: Callable[[Reminder], None] = lambda reminder: None) -> None:
        """Post what has fallen due, and set the alarms that are now within reach.

        What Android could not be given stays due for the next try.
        """
        async with alone("reminders"):
            await self._fire(show, from_behind)
            await self._try(self._cancel_idle_job())

    async def restart(self) -> str:
        """Put everything going again from the stored data alone, as after a restore.

        Gives what Android or the disk refused, if anything.
        """
        self.doubt()
        return await self.resume()

    @staticmethod
    def doubt() -> None:
        """Have the next launch take nothing that Android was told for granted."""
        marks.drop(_JOB_MARK)
        shade.doubt()

    async def release(self, before: Sequence[Reminder]) -> list[str]:
        """After a restore, take back the alarms and notifications of what is no longer stored."""
        async with alone("reminders"):
            stored = self._rows.all()
            gone = [each for each in before if each not in stored]
            return await self._follow(None, gone) if gone else []

    async def resume(self, *, quickly: bool = False) -> str:
        """At a launch, bring back what Android has dropped. Gives what went wrong, if anything.

        `quickly` leaves Termux:API alone while nothing hints at a loss.
        """
        if not self._on_phone:
            return ""
        try:
            async with alone("reminders"):
                if not self.is_awaited():
                    self._set_sleeper()
                    return ""
                if quickly and marks.has(_JOB_MARK, surely=True) and not self.lacks_sleeper():
                    await self._try(self._ringer.tend(self._now(), self._start))
                    return ""
                try:
                    problem = await self._try(self._prepare())
                finally:  # A full disk refuses the job's script, but not a notification.
                    failure = await self._try(self._fire(lambda reminder: None, self._start))
                return problem or failure
        except (TensaiError, OSError) as error:
            return str(error)

    async def _fire(self, show: Callable[[Reminder], None], start: Start) -> None:
        now, unsaved = self._now(), None
        stored = self._rows.all()
        current = [progress.by_the_clock(each, now) for each in stored]
        try:
            if self._on_phone:
                await shade.post_lost(current, now)
            for old in timing.in_order(current, now):
                new = old
                if timing.must_fire(old, now):
                    at = timing.due_at(old, now).timestamp()
                    new = progress.passed(old, now, now)._replace(fired=at)
                    if self._on_phone:
                        await shade.announce(old, new, now)
                    show(new)
                try:
                    if new not in stored:
                        self._rows.save(new)
                        shade.recorded(new)
                except TensaiError as error:  # A full disk must not hold back the others.
                    unsaved = error
            if unsaved:
                raise unsaved
        finally:
            self._set_sleeper()
            if self._on_phone and not unsaved:  # Clock can ring even if Termux:API is away.
                await self._try(self._ringer.tend(self._now(), start))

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
                    current = (progress.by_the_clock(each, now) for each in reminders)
                    is_due = any(timing.must_fire(each, now) for each in current)
                    if is_launch and self._on_phone:
                        tried = now.timestamp()
                        await self.resume()
                    elif is_due and (fresh or abs(now.timestamp() - tried) >= _RETRY_SECONDS):
                        tried = now.timestamp()
                        await self.fire()
            is_launch = False
            await waiting.sleep(_LOOK_SECONDS)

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

    def lacks_sleeper(self) -> bool:
        return self._next_wake() is not None and not sleeper.is_running()

    def _next_wake(self) -> float | None:
        now, times = self._now(), []
        for each in self._rows.all():
            if timing.must_fire(each, now):  # Android or the disk refused it.
                times.append(now.timestamp() + _SLEEPER_RETRY_SECONDS)
                each = timing.caught_up(each, now)
            times += filter(None, [timing.next_firing(each, now)])
        return min(times, default=None)

    def _set_sleeper(self) -> None:
        if self._on_phone and (moment := self._next_wake()):
            sleeper.wake_at(moment)
        else:
            sleeper.dismiss()

    async def _prepare(self) -> None:
        """Android drops the job when Termux:API is stopped by force or installed again."""
        if self._on_phone:
            if not marks.file(_JOB_MARK).exists():  # The data may come from another phone.
                self._ringer.forget()
            marks.put(_JOB_MARK)
            is_first = not self._job.script.exists()
            await self._job.schedule()
            if is_first:  # Which is when Android asks to allow notifications (R11).
                await shade.open_channel()

    async def _cancel_idle_job(self) -> None:
        if self._on_phone and not self.is_awaited():
            await self._job.cancel()

    async def _follow(
        self, new: Reminder | None, old: list[Reminder], may_ring: bool | None = None, also: int = 0
    ) -> list[str]:
        """Tell Android that `old` became `new`. `also` is the time of one more notification."""
        if not self._on_phone:
            return []
        self._set_sleeper()
        await self._try(self._cancel_idle_job())
        await self._try(self._unpost(old, new, also))
        may_ring = alarms.is_allowed() if may_ring is None else may_ring
        return await self._ringer.follow(new, old, self._now(), may_ring=may_ring)

    async def _unpost(self, old: list[Reminder], new: Reminder | None, also: int) -> None:
        now = self._now()
        for each in old:
            times = {each.fired, also}
            if timing.must_fire(each, now) and not (new and timing.must_fire(new, now)):
                times.add(timing.due_at(each, now).timestamp())  # Perhaps posted, unrecorded.
            for at in filter(None, times - {new and new.fired}):
                await shade.remove(each, at)
