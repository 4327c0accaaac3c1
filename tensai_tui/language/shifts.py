"""A time that is given by how far it is from another: "an hour later"."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from tensai_tui.language.lexicon import grammar, in_one_language
from tensai_tui.language.phrase import NotUnderstood, tidy

_DAY_SECONDS = 86400


@in_one_language
def _shift(text: str) -> int:
    from tensai_tui.language.durations import parse_duration

    rest, earlier = grammar(r"\b<shift_earlier>\b").subn("", tidy(text))
    rest, later = grammar(r"\b<shift_later>\b").subn("", rest)
    rest, by = grammar(r"^<shift_by>").subn("", " ".join(rest.split()))
    if not (earlier or later or by):
        raise NotUnderstood(text)
    return parse_duration(rest) * (-1 if earlier else 1)


def shift_of(text: str) -> int:
    """The seconds of "an hour later" or "by 10 minutes", negative for earlier. Else 0."""
    with suppress(NotUnderstood):
        return _shift(text)
    return 0


def shifted(moment: datetime, seconds: int) -> datetime:
    """Whole days keep the time on the clock, and hours are real hours."""
    if seconds % _DAY_SECONDS == 0:
        return moment + timedelta(seconds=seconds)
    return (moment.astimezone(UTC) + timedelta(seconds=seconds)).astimezone(moment.tzinfo)
