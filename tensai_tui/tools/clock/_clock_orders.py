"""One function for each action of `manage_clock`. What Clock refuses, the user does in its list."""

from tensai_tui.i18n import _
from tensai_tui.language.durations import format_duration
from tensai_tui.language.lexicon import in_all_languages, is_a, meaning_of
from tensai_tui.language.moments import When, next_occurrence, parse_when, resolve
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.language.times import Clock
from tensai_tui.store.timers import Timer
from tensai_tui.text import words
from tensai_tui.tools import Card, Context, Plan
from tensai_tui.tools.clock._clock_app import intent, quoted
from tensai_tui.tools.clock._clock_changes import known_alarms
from tensai_tui.tools.clock._records import leave_way_back
from tensai_tui.tools.launch import launch, opening


def show_alarms(ctx: Context, which: str) -> Plan:
    done = _("I can't read your alarms, so I asked Clock to show them.")
    return _left_to_user({}, done)


def _left_to_user(values: dict[str, str], done: str) -> Plan:
    return Plan(values, opening(intent("SHOW_ALARMS"), done), summary=_("show the alarms"))


def show_timers(ctx: Context, which: str) -> Plan:
    done = _("Asked Clock to show your timers.")
    return Plan({}, opening(intent("SHOW_TIMERS"), done), summary=_("show the timers"))


def snooze(ctx: Context, which: str) -> Plan:
    done = _("Asked Clock to snooze the alarm, if one is ringing. Clock decides for how long.")
    return Plan({}, opening(intent("SNOOZE_ALARM"), done), summary=_("snooze"))


@in_all_languages
def cancel_alarm(ctx: Context, which: str) -> Plan:
    bare = " ".join(word for word in words(which) if not is_a("around_alarm", word))
    if not bare:
        return _dismissal(ctx, {}, intent("DISMISS_ALARM"), _("your alarm, or to let you pick one"))
    if mode := meaning_of("which_alarm", bare):
        name = _("every alarm") if mode == "all" else _("the ringing or next alarm")
        arguments = intent("DISMISS_ALARM", SEARCH_MODE=f"android.{mode}")
        return _dismissal(ctx, {"which": mode}, arguments, name)
    try:
        when = parse_when(which, ctx.now)
    except NotUnderstood:
        if which[0].isdigit() and " " not in bare:
            raise
        # Clock searches inside labels and dismisses a lone match unasked: "work" hits "Homework".
        done = _(
            "Nothing was cancelled: by its label, Clock could take another alarm for it. "
            "Asked Clock to show your alarms: switch it off there, or ask again with its time."
        )
        return _left_to_user({"label": which}, done)
    if not when.clock and len(known := known_alarms(ctx, which)) == 1:  # "No alarm on Monday."
        when = when._replace(clock=Clock(known[0][0].hour, known[0][0].minute))
    return _cancel_at(ctx, when)


def _cancel_at(ctx: Context, when: When) -> Plan:
    """Clock finds an alarm by its time alone, and would skip the next one whatever day is meant."""
    clock = when.clock
    if (
        not clock
        or when.repeat
        or resolve(when, clock, ctx.now).date() != next_occurrence(clock, ctx.now)
    ):
        done = _(
            "Nothing was cancelled: I can only do that by its time, within 24 hours of it. "
            "Asked Clock to show your alarms: switch it off there."
        )
        return _left_to_user({"time": str(clock)} if clock else {}, done)
    arguments = intent(
        "DISMISS_ALARM", SEARCH_MODE="android.time", HOUR=clock.hour, MINUTES=clock.minute
    )
    name = _("the {time} alarm").format(time=clock)
    return _dismissal(ctx, {"time": str(clock)}, arguments, name, clock.caveat())


def _dismissal(
    ctx: Context, values: dict[str, str], arguments: list[str], name: str, caveat: str = ""
) -> Plan:
    done = _(
        "Asked Clock to cancel {alarm}. Check its list: it only cancels what is due within "
        "24 hours, and a repeating alarm skips just once."
    )
    shown = {"alarm": name if values else _("an alarm")}
    summary = _("cancel {alarm}").format(**shown)
    if ctx.replaces:
        caveat += " " + _(
            "An alarm that Clock already cancelled stays off: switch it back on there."
        )

    async def dismiss(card: Card) -> str:
        await launch(card, arguments)
        for at, alarm in ctx.store.alarms.coming(ctx.now):
            is_meant = values.get("which") == "all" or values.get("time") == f"{at:%H:%M}"
            if is_meant and not alarm.days:
                ctx.store.alarms.remove(alarm)
                leave_way_back(card, "set_alarm", "cancelled", alarm)
        return done.format(alarm=name) + caveat

    return Plan(values, dismiss, summary=summary, shown=shown)


def stop_timer(ctx: Context, which: str) -> Plan:
    async def stop(card: Card) -> str:
        now = ctx.now.timestamp()
        running = [timer.left(now) > 0 for timer in ctx.store.timers.current(now)]
        if not running or not all(running):
            await launch(card, intent("DISMISS_TIMER"))
        if running and not any(running):
            return _("Asked Clock to silence the timer that has ended.")
        await launch(card, intent("SHOW_TIMERS"))
        shown = _("I can't stop a running timer, so I asked Clock to show it: stop it there.")
        if running and all(running):
            return shown
        return _("Asked Clock to silence any timer that is ringing.") + " " + shown

    return Plan({}, stop, summary=_("stop the timer"))


def time_left(ctx: Context, which: str) -> Plan:
    async def tell(card: Card) -> str:
        now = ctx.now.timestamp()
        timers = ctx.store.timers.current(now)
        named = [timer for timer in timers if {*words(timer.label)} & {*words(which)}]
        running = [timer for timer in timers if timer.left(now) > 0]
        if not timers:
            await launch(card, intent("SHOW_TIMERS"))
            return _("No timer that I started is still running. Asked Clock to show its own.")
        lines = [_state(timer, now) for timer in named or running or timers]
        return "\n".join(
            [*lines, _("I count from when I started it, and can't see a pause or stop.")]
        )

    return Plan({}, tell, summary=_("time left"))


def _state(timer: Timer, now: float) -> str:
    left = timer.left(now)
    if left > 0:
        state = _("Timer for {duration}{label}: {time} left.")
    else:
        state = _("Timer for {duration}{label}: ended {time} ago.")
    time, duration = format_duration(abs(left)), format_duration(timer.seconds)
    return state.format(time=time, duration=duration, label=quoted(timer.label))
