"""How something comes back, as the rules of RFC 5545. dateutil works out the dates."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tensai_tui.i18n import _, ngettext
from tensai_tui.language.display import format_day, format_moment, format_repeat, format_weekdays

_FREQUENCIES = {
    "minute": "MINUTELY", "hour": "HOURLY", "day": "DAILY",
    "week": "WEEKLY", "month": "MONTHLY", "year": "YEARLY",
}  # fmt: skip
_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_STAMP = "%Y%m%dT%H%M%S"
_IN_EVERY_MONTH = 28
LAST_DAY = 31


class Repeat(NamedTuple):
    """Its moments have no offset: they are on the clock of `zone`, or else of the phone."""

    every: int = 1
    #: "minute", "hour", "day", "week", "month" or "year". Empty if it has only `dates`.
    unit: str = ""
    #: Monday is 0.
    weekdays: tuple[int, ...] = ()
    #: Which of those weekdays in a month: 2 is the second, and -1 the last.
    ranks: tuple[int, ...] = ()
    #: A short month brings it forward.
    month_day: int = 0
    month: int = 0
    #: Only where a day has several.
    times: tuple[time, ...] = ()
    until: datetime | None = None
    dates: tuple[datetime, ...] = ()
    skipped: tuple[datetime, ...] = ()
    zone: str = ""

    def rule(self) -> str:
        """The value of its RRULE, without the times and the end."""
        days = [f"{rank}{_WEEKDAYS[day]}" for rank in self.ranks or [""] for day in self.weekdays]
        month_days = range(min(self.month_day, _IN_EVERY_MONTH) or 1, self.month_day + 1)
        parts = {
            "FREQ": _FREQUENCIES[self.unit],
            "INTERVAL": self.every if self.every > 1 else "",
            "BYDAY": ",".join(days),
            "BYMONTH": self.month,
            "BYMONTHDAY": ",".join(map(str, month_days)),
            "BYSETPOS": -1 if len(month_days) > 1 else "",
        }
        return ";".join(f"{name}={value}" for name, value in parts.items() if value)

    def __str__(self) -> str:
        end = f";UNTIL={self.until:{_STAMP}}" if self.until else ""
        times = [f";BYHOUR={each.hour};BYMINUTE={each.minute}" for each in self.times] or [""]
        lines = [f"RRULE:{self.rule()}{at}{end}" for at in times if self.unit]
        lines += [f"RDATE:{each:{_STAMP}}" for each in self.dates]
        lines += [f"EXDATE:{each:{_STAMP}}" for each in self.skipped]
        return "\n".join(lines + [f"X-TZID:{self.zone}"] * bool(self.zone))

    @classmethod
    def of(cls, written: str) -> "Repeat":
        lines = [line.partition(":")[::2] for line in written.split()]

        def values(name: str) -> list[str]:
            return [value for key, value in lines if key == name]

        rules = [dict(part.split("=") for part in rule.split(";")) for rule in values("RRULE")]
        rule = rules[0] if rules else {}
        days = rule["BYDAY"].split(",") if "BYDAY" in rule else []
        return cls(
            int(rule.get("INTERVAL", 1)),
            next((unit for unit, name in _FREQUENCIES.items() if name == rule.get("FREQ")), ""),
            tuple(sorted({_WEEKDAYS.index(day[-2:]) for day in days})),
            tuple(dict.fromkeys(int(day[:-2]) for day in days if day[:-2])),
            int(rule.get("BYMONTHDAY", "0").split(",")[-1]),
            int(rule.get("BYMONTH", 0)),
            tuple(time(int(r["BYHOUR"]), int(r["BYMINUTE"])) for r in rules if "BYHOUR" in r),
            datetime.fromisoformat(rule["UNTIL"]) if "UNTIL" in rule else None,
            tuple(map(datetime.fromisoformat, values("RDATE"))),
            tuple(map(datetime.fromisoformat, values("EXDATE"))),
            "".join(values("X-TZID")),
        )

    def following(self, due: datetime) -> datetime | None:
        """The occurrence after `due`, which is one itself. None once the schedule has ended."""
        return self.first_after(due, due)

    def first_after(self, moment: datetime, start: datetime) -> datetime | None:
        """Of the occurrences that are counted from `start`."""
        from dateutil.rrule import rrulestr

        zone = ZoneInfo(self.zone) if self.zone and start.tzinfo else start.tzinfo
        start, moment = (
            (each.astimezone(zone) if zone else each).replace(tzinfo=None)
            for each in (start, moment)
        )
        rules = rrulestr(str(self._replace(zone="")), dtstart=start, forceset=True)
        found: datetime | None = rules.after(moment)
        return found and found.replace(tzinfo=zone)

    def first_from(self, start: datetime) -> datetime | None:
        return self.first_after(start - timedelta(seconds=1), start)

    def describe(self, today: date | None = None) -> str:
        """Like "every Mon, until Fri 5 Mar"."""
        if not self.unit:
            is_one_day = self.dates[0].date() == self.dates[-1].date()
            each = [f"{at:%H:%M}" if is_one_day else format_moment(at, today) for at in self.dates]
            return _("{count} times: {moments}").format(count=len(each), moments=", ".join(each))
        parts = [self._how_often()]
        if self.times:
            parts[0] += " (" + ", ".join(f"{each:%H:%M}" for each in self.times) + ")"
        if self.until:
            last = format_moment if self.unit in ("minute", "hour") else format_day
            parts.append(_("until {end}").format(end=last(self.until, today)))
        if self.skipped:
            days = dict.fromkeys(format_day(each, today) for each in self.skipped)
            parts.append(_("except {days}").format(days=", ".join(days)))
        return ", ".join(parts)

    def _how_often(self) -> str:
        count = self.every
        if self.weekdays and (count, self.unit) == (1, "week"):
            return format_repeat(self.weekdays)
        often = {
            "minute": ngettext("every minute", "every {count} minutes", count),
            "hour": ngettext("every hour", "every {count} hours", count),
            "day": ngettext("daily", "every {count} days", count),
            "week": ngettext("every week", "every {count} weeks", count),
            "month": ngettext("every month", "every {count} months", count),
            "year": ngettext("every year", "every {count} years", count),
        }[self.unit].format(count=count)
        if not self.weekdays:
            return often
        names = {1: _("1st"), 2: _("2nd"), 3: _("3rd"), 4: _("4th"), 5: _("5th"), -1: _("last")}
        ranks = ", ".join(names[rank] for rank in self.ranks)
        return f"{often} ({f'{ranks} {format_weekdays(self.weekdays)}'.strip()})"
