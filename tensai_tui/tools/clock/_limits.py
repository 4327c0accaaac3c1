"""What Clock lets no app do. The user's own words say it, whoever made the call (R22)."""

from contextlib import suppress

from tensai_tui.i18n import _
from tensai_tui.language.durations import parse_duration
from tensai_tui.language.lexicon import grammar
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.text import fold
from tensai_tui.tools import Context

_UNLIKELY_SECONDS = 13 * 3600


def says(ctx: Context, pattern: str) -> bool:
    return bool(ctx.said and grammar(pattern).search(fold(ctx.said[-1])))


def is_about_a_timer(ctx: Context) -> bool:
    return says(ctx, r"\b<timer_word>\b") and not says(ctx, r"\b<alarm_word>\b")


def refuse_to_steer(ctx: Context) -> None:
    """To open the list is not to pause a timer, so that is only offered."""
    if is_about_a_timer(ctx) and says(ctx, r"\b<steer_timer>\b"):
        from tensai_tui.tools.offers import yes_or_no

        problem = _("I can't pause, resume, restart or shorten a timer: only Clock can.")
        offer = f"{problem} {_('Show your timers?')}"
        raise yes_or_no(offer, "manage_clock", {"action": "show_timers"})


def refuse_to_wait(ctx: Context, length: str, arguments: dict[str, str]) -> None:
    """In "start the timer in 10 minutes", that is no length."""
    if says(ctx, r"\b<timer_later>"):
        from tensai_tui.tools.offers import yes_or_no

        offer = _("A timer can only start at once. Start one for {duration} now?")
        raise yes_or_no(offer.format(duration=length), "set_timer", arguments)


def length_of(ctx: Context, words: str) -> tuple[int, str]:
    """Its seconds. For a time of day ("5pm", "pour 17h") those until then, and a remark."""
    try:
        seconds = parse_duration(words)
    except NotUnderstood:
        if not (until := _until(ctx, words)):
            raise
        return until
    may_be_a_time = seconds >= _UNLIKELY_SECONDS and says(ctx, r"\b<timer_until> \d")
    return (may_be_a_time and _until(ctx, words)) or (seconds, "")


def _until(ctx: Context, words: str) -> tuple[int, str] | None:
    from tensai_tui.language.moments import parse_when, resolve

    with suppress(NotUnderstood):
        when = parse_when(words, ctx.now)
        # "20:00" is as likely twenty minutes.
        is_sure = when.clock and (when.clock.marked or (when.clock.hour > 12 and "h" in words))
        if is_sure and when.clock and not (when.repeat or when.exact):
            seconds = round(resolve(when, when.clock, ctx.now).timestamp() - ctx.timestamp)
            return (
                (seconds, ", " + _("until {end}").format(end=when.clock)) if seconds > 0 else None
            )
    return None
