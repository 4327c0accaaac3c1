"""Days that come back each year: on a date, on a weekday of a month, or with Easter."""

from calendar import monthrange
from datetime import date, timedelta

from tensai_tui.language.lexicon import grammar, meaning_of


def nth_weekday(year: int, month: int, weekday: int, rank: int) -> date | None:
    """With rank 2, the second such weekday of the month, if there is one; with -1, the last."""
    days = (date(year, month, day + 1) for day in range(monthrange(year, month)[1]))
    same = [day for day in days if day.weekday() == weekday]
    return same[min(rank, len(same)) - (rank > 0)] if rank <= len(same) else None


def _in_year(rule: int | tuple[int, ...], year: int) -> date | None:
    if isinstance(rule, int):
        from dateutil.easter import easter

        return easter(year) + timedelta(rule)
    return date(year, *rule) if len(rule) == 2 else nth_weekday(year, *rule)


def next_holiday(phrase: str, start: date) -> date | None:
    """The first day from `start` on that the holiday `phrase` falls on."""
    if (rule := meaning_of("feast", phrase)) is None:
        return None
    days = (_in_year(rule, year) for year in (start.year, start.year + 1))
    return next(day for day in days if day and day >= start)


def moves_each_year(phrase: str) -> bool:
    """Whether `phrase` names a holiday that has no fixed date."""
    found = grammar(r"\b<feast>\b").search(phrase)
    rule = meaning_of("feast", found[0]) if found else None
    return rule is not None and (isinstance(rule, int) or len(rule) > 2)
