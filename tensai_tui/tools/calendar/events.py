from typing import Annotated

from tensai_tui.i18n import N_, _
from tensai_tui.text import printable, shorten
from tensai_tui.tools import (
    Checks,
    Context,
    Example,
    ForModel,
    Level,
    Phrasing,
    Plan,
    Question,
    Scoring,
    Slash,
    Trial,
    tool,
)
from tensai_tui.tools.calendar._slots import is_event_hour, is_event_length, is_event_time


@tool(
    Level.PHONE,
    title=N_("Calendar event"),
    offer=N_("Add an event to your calendar[: {summary}]?"),
    help=N_("Opens a new event in the calendar app, for you to save."),
    slash=Slash(
        "event",
        "Dentist Friday at 2pm",
        # A first cut, at a word that can start a day or a time. `recut` then checks it.
        r"(?P<title>.+?),? (?P<when>(?:<before_event_day> )*"
        r"(?:\d|(?:<event_day>|<noon>|<weekday>s?)\b"
        r"|<month_before_day> \d\d?<nth_after_month>?\b(?! ?[ap]m|:)).*?)"
        r"(?: <lasting> (?P<duration>.+))?",
    ),
    needs=("am",),
    action=True,
    takes={"title": "heading", "when": "date"},
    phrasing=Phrasing(
        asks={"title": N_("What is the event?"), "when": N_("When is it?")},
        leftover=N_("If you saved the first event, delete it in the calendar."),
        slots={
            "event_time": is_event_time,
            "event_hour": is_event_hour,
            "event_length": is_event_length,
        },
    ),
    model=ForModel(
        examples=(
            Example(
                110,
                "Add dentist on Friday at 3pm",
                "add_event or set_alarm",
                {"add_event": {"title": "Dentist", "when": "Friday at 3pm"}},
            ),
        )
    ),
    checks=Checks(
        trial=Trial(
            70,
            {"title": "tensai test", "when": "tomorrow at 2pm"},
            N_("Opens a new event for tomorrow at 14:00. Do not save it."),
        ),
        scoring=Scoring(loose=("title",), details=("place",)),
    ),
)
def add_event(
    ctx: Context,
    title: str,
    when: Annotated[str, "e.g. Friday at 2pm"],
    duration: str = "",
    place: str = "",
) -> Plan:
    """Add an event to the calendar."""
    from tensai_tui.language.leftovers import sorted_out
    from tensai_tui.language.timetable import Incomplete
    from tensai_tui.settings.usual_hours import usual_hours
    from tensai_tui.tools.calendar._event_span import plan_event, recut, regroup
    from tensai_tui.tools.launch import opening, refuse_if_cancelling

    refuse_if_cancelling(ctx)
    sentence = ctx.sentence
    title, place = shorten(printable(title), 200), shorten(printable(place), 200)
    if not sentence and any(f"{title} {when}" in typed for typed in ctx.said[-1:]):
        title, when = recut(title, when, ctx.now)
    when, duration, place = regroup(title, when, duration, place, sentence)
    try:
        left, when = sorted_out(title, when, ctx.now)
        title, (place, when) = left or title, sorted_out(place, when, ctx.now)
        event = plan_event(when, duration, ctx.now, sentence, usual_hours(ctx.settings))
    except Incomplete as missing:
        raise Question(missing.message, "when", missing.choices) from None
    form = "%Y-%m-%d" if event.all_day else "%Y-%m-%dT%H:%M"
    start, end = f"{event.start:{form}}", f"{event.end:{form}}"
    weekdays = [*event.repeat.weekdays] if event.repeat else []
    values = {"title": title, "start": start, "end": end, "days": weekdays, "place": place or None}
    intent = [
        *("-a", "android.intent.action.INSERT", "-d", "content://com.android.calendar/events"),
        *("-t", "vnd.android.cursor.dir/event", "--es", "title", title),
        *("--el", "beginTime", str(int(event.start.timestamp()) * 1000)),
        *("--el", "endTime", str(int(event.end.timestamp()) * 1000)),
    ]
    if event.all_day:
        intent += ["--ez", "allDay", "true"]
    if place:
        intent += ["--es", "eventLocation", place]
    if rule := event.rule():
        intent += ["--es", "rrule", rule]
    details = event.describe(ctx.now) + (f" ({place})" if place else "")
    done = _(
        'Event "{title}", {details}: asked Android to open it in the calendar, to be saved there.'
    )
    act = opening(intent, done.format(title=title, details=details) + event.caveat)
    return Plan(values, act, summary=f"{title}, {details}")
