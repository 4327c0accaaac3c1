"""The work of get_time and convert_time."""

import re
from datetime import datetime, tzinfo

from tensai_tui.i18n import _
from tensai_tui.language.display import format_day, format_moment
from tensai_tui.language.lexicon import expand, is_a
from tensai_tui.language.places import Place, find_place, zone_city
from tensai_tui.language.zones import format_offset, is_doubled
from tensai_tui.text import fold
from tensai_tui.tools import Context, Plan, Question


def _zone_of(moment: datetime) -> str:
    name, offset = str(moment.tzinfo), format_offset(moment)
    return offset if name == offset else f"{name}, {offset}"


def _where(place: Place | None) -> str:
    return _("in {place}").format(place=place.name) if place else _("here")


def _key(place: Place | None) -> str | None:
    return str(place.zones[0]) if place else None


def tell_time(ctx: Context, name: str) -> Plan:
    place = find_place(name)
    return Plan({"zone": _key(place)}, _time_in(place, ctx), summary=_where(place))


def _time_in(place: Place | None, ctx: Context) -> str:
    moments = [ctx.now.astimezone(zone) for zone in (place.zones if place else [ctx.now.tzinfo])]
    if place and len(moments) > 1:
        lines = [
            f"{zone_city(zone)} ({format_offset(moment)}): {format_moment(moment, ctx.now)}"
            for zone, moment in zip(place.zones, moments, strict=True)
        ]
        return "\n".join([_("{place} has several zones:").format(place=place.name), *lines])
    moment = moments[0]
    return _("It is {time} on {day} {where} ({zone}).").format(
        time=f"{moment:%H:%M}",
        day=f"{format_day(moment, moment)} {moment.year}",
        where=_where(place),
        zone=_zone_of(moment),
    )


def _moment_in(zone: tzinfo | None, text: str, now: datetime) -> datetime:
    from tensai_tui.language.moments import on_day, parse_when, resolve

    there = now.astimezone(zone)
    when = parse_when(text, there)
    if not when.clock or when.repeat or (when.days and when.days[0] != when.days[1]):
        raise Question(_('Give one time, like "15:00" or "Friday at 3 pm".'), "time")
    if when.days:
        return resolve(when, when.clock, there)
    return on_day(there.date(), when.clock, zone)


def convert(ctx: Context, time: str, from_name: str, to_name: str) -> Plan:
    origin, target = find_place(from_name), find_place(to_name)
    # "3pm EST" from EST.
    before, after = expand("(?:<in_place> )?"), expand("(?: <place_time>)?")
    time = re.sub(f"(?i) {before}{re.escape(from_name)}{after}$", "", time)
    moment = _moment_in(origin.only_zone() if origin else ctx.now.tzinfo, time, ctx.now)
    zones = target.zones if target else (ctx.now.tzinfo,)
    values = {
        "time": f"{moment:%Y-%m-%dT%H:%M}",
        "from_zone": _key(origin),
        "to_zone": _key(target),
    }

    def describe(moment: datetime, place: Place | None) -> str:
        return f"{format_moment(moment, ctx.now)} {_where(place)} ({_zone_of(moment)})"

    folds = (0, 1) if is_doubled(moment) else (0,)
    lines = [
        _("{first} is {second}.").format(
            first=describe(start, origin), second=describe(start.astimezone(zone), target)
        )
        for start in (moment.replace(fold=each) for each in folds)
        for zone in zones
    ]
    if len(folds) > 1:
        lines.insert(0, _("That time comes twice, because the clocks go back."))
    if len(zones) == 1 and is_a("now", fold(time)):
        lines.insert(0, _lead(moment, moment.astimezone(zones[0]), origin, target))
    summary = f"{moment:%H:%M} {_where(origin)} → {target.name if target else _('here')}"
    return Plan(values, "\n".join(lines), summary=summary)


def _lead(first: datetime, second: datetime, origin: Place | None, target: Place | None) -> str:
    """How far the clocks of `target` are ahead."""
    from tensai_tui.language.durations import format_duration

    seconds = round((second.replace(tzinfo=None) - first.replace(tzinfo=None)).total_seconds())
    if not seconds:
        return _("There is no time difference.")
    if not target:
        origin, target, seconds = target, origin, -seconds
    ahead, behind = _("{place} is {gap} ahead of {other}."), _("{place} is {gap} behind {other}.")
    place, other = (each.name if each else _("your time") for each in (target, origin))
    gap = format_duration(abs(seconds))
    return (ahead if seconds > 0 else behind).format(place=place, gap=gap, other=other)
