"""Keeping Clock's alarms in step with the reminders: one each, for its next time."""

from collections.abc import Awaitable, Callable
from datetime import datetime

from tensai_tui.i18n import _
from tensai_tui.reminders import alarms, shade, timing
from tensai_tui.store import Reminder
from tensai_tui.store.reminders import Reminders
from tensai_tui.termux import intents
from tensai_tui.termux.process import TermuxError

Start = Callable[[list[str]], Awaitable[None]]

#: An alarm rings at the next whole minute, so it may follow its notification by this much.
_ROUNDING_SECONDS = 60


async def from_behind(arguments: list[str]) -> None:
    """Where Termux may not be in front. Fails if Android would drop the request."""
    await intents.start(arguments, covered=True)


def _is_coming(reminder: Reminder, now: datetime, margin: int = 0) -> bool:
    """Whether Clock may hold an alarm for it that has yet to ring."""
    if reminder.rings:
        return timing.timestamp(reminder.rings, now) > now.timestamp() + margin
    return bool(reminder.alarm and reminder.due) and not timing.must_fire(reminder, now)


def _is_right(reminder: Reminder, now: datetime) -> bool:
    """Whether the alarm that it has is the one that it should have."""
    wanted = alarms.wanted(reminder, now)
    if not wanted or reminder.alarm != wanted.label:
        return False
    return reminder.rings in ("", wanted.time)


class Ringer:
    def __init__(self, rows: Reminders, start: Start) -> None:
        self._rows, self._start = rows, start

    async def follow(
        self, new: Reminder | None, old: list[Reminder], now: datetime, *, may_ring: bool
    ) -> list[str]:
        """After the user's change of `old` into `new`. Gives sentences on what Clock was asked."""
        remarks = []
        if new and not _is_right(new, now):
            self._rows.save(new := new._replace(alarm="", rings=""))
        if new and may_ring and not new.rings and (wanted := alarms.wanted(new, now)):
            try:
                await self._set(new, wanted, self._start)
                remarks.append(_("Asked Clock to ring at {time}.").format(time=wanted.time[-5:]))
            except TermuxError as error:
                if error.code == "background":  # After which Open again may yet set it.
                    self._rows.save(new._replace(alarm=wanted.label))
                remarks.append(_("Clock will not ring for it.") + " " + error.message)
        if not (labels := {each.alarm for each in old if _is_coming(each, now)} - self._kept()):
            return remarks
        try:
            await self._start(alarms.dismissal(labels))
        except TermuxError as error:
            left = _("Its old alarm is still set: switch it off in Clock.")
            return [*remarks, f"{left} {error.message}"]
        if len(labels) > 1:
            return [*remarks, _("Their alarms are still set: switch them off in Clock.")]
        return [*remarks, _("Asked Clock to switch off its old alarm.")]

    async def tend(self, now: datetime, start: Start) -> None:
        """Unasked: set those that have come within reach, and take back those now wrong."""
        for old in self._rows.all():
            if old.alarm and not _is_right(old, now):
                is_wrong = _is_coming(old, now, _ROUNDING_SECONDS)
                if is_wrong or not _is_coming(old, now) or alarms.wanted(old, now):
                    self._rows.save(old._replace(alarm="", rings=""))
                if is_wrong and old.alarm not in self._kept():
                    await self._take_back(old)
        unset = [(e, alarms.wanted(e, now)) for e in self._rows.all() if not e.rings]
        if not (any(wanted for _each, wanted in unset) and alarms.is_allowed()):
            return
        for reminder, wanted in unset:
            if wanted:
                await self._set(reminder, wanted, start)

    def forget(self) -> None:
        """Have each asked for again. Clock makes no second alarm of the same time and label."""
        for reminder in self._rows.all():
            if reminder.rings:
                self._rows.save(reminder._replace(rings=""))

    def _kept(self) -> set[str]:
        return {each.alarm for each in self._rows.all()}

    async def _set(self, reminder: Reminder, wanted: alarms.Alarm, start: Start) -> None:
        # The label first, so that a kill leaves no unknown alarm. The time only once it is set.
        self._rows.save(labelled := reminder._replace(alarm=wanted.label))
        try:
            await start(alarms.ringing(wanted))
        except TermuxError:
            self._rows.save(reminder)
            raise
        self._rows.save(labelled._replace(rings=wanted.time))

    async def _take_back(self, old: Reminder) -> None:
        try:
            await from_behind(alarms.dismissal({old.alarm}))
        except TermuxError:
            text = _("The phone's time has changed. Switch off this alarm in Clock: {label}")
            await shade.warn(old, text.format(label=old.alarm))
