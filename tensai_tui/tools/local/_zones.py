"""The work of get_time and convert_time."""

import re
from datetime import datetime, tzinfo

from tensai_tui.i18n import _
from tensai_tui.language.display import format_day, format_moment
from tensai_tui.language.lexicon import expand
from tensai_tui.language.places import Place, find_place, zone_city
from tensai_tui.language.zones import format_offset, is_doubled
from tensai_tui.tools import Context, Plan, ToolError


def _zone_of(moment: datetime) -> str:
    name, offset = str(moment.tzinfo), format_offset(moment)
    return offset if name == offset else f"{name}, {offset}"


def _where(place: Place | None) -> str:
    return _("in {place}").format(place=place.name) if place else _("here")


def _key(place: Place | None) -> str | None:
    return str(place.zones[0]) if place else None


def tell_time(ctx: Context, name: str) -> Plan:
    place = find_place(name)
    return Plan({"zone": _key(place)}, _time_in(place, ctx))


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
        raise ToolError(_('Give one time, like "15:00" or "Friday at 3 pm".'))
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
        for start in (moment.replace(fold=fold) for fold in folds)
        for zone in zones
    ]
    if len(folds) > 1:
        lines.insert(0, _("That time comes twice, because the clocks go back."))
    return Plan(values, "\n".join(lines))
