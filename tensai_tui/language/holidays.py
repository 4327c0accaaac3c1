"""Days that come back each year: on a date, on a weekday of a month, or with Easter."""

from calendar import monthrange
from datetime import date, datetime, timedelta

from tensai_tui.language.lexicon import grammar, meaning_of, to_try

Rule = int | tuple[int, ...]
#: By language and country. Whoever speaks another language there may mean the day back home.
_LOCAL: dict[str, dict[Rule, str]] = {
    "mothers": {
        (5, 6, 2): "en-US en-CA en-AU en-NZ en-IN en-ZA fr-CA fr-CH es-CO es-CL es-PE es-VE",
        -21: "en-GB en-IE",
        (5, 6, -1): "fr-FR",
        (5, 6, 1): "es-ES",
        (5, 10): "es-MX",
        (10, 6, 3): "es-AR",
    },
    "fathers": {
        (6, 6, 3): """en-US en-CA en-GB en-IE en-IN en-ZA en-FR fr-FR fr-CA
            es-MX es-AR es-CO es-CL es-PE es-VE""",
        (9, 6, 1): "en-AU en-NZ",
        (3, 19): "es-ES",
    },
}
_PENTECOST = 49


def nth_weekday(year: int, month: int, weekday: int, rank: int) -> date | None:
    """With rank 2, the second such weekday of the month, if there is one; with -1, the last."""
    days = (date(year, month, day + 1) for day in range(monthrange(year, month)[1]))
    same = [day for day in days if day.weekday() == weekday]
    return same[min(rank, len(same)) - (rank > 0)] if rank <= len(same) else None


def _in_year(rule: Rule, year: int) -> date | None:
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


def next_local_holiday(phrase: str, now: datetime) -> date | None:
    """Mother's or Father's Day, where the language and the phone's zone leave no doubt."""
    from tensai_tui.language.places import country_of

    rules = _LOCAL.get(meaning_of("local_feast", phrase), {})
    here = f"{to_try()[0]}-{country_of(now.tzinfo)}"
    for rule in (rule for rule, places in rules.items() if here in places.split()):
        for year in (now.year, now.year + 1):
            day = _in_year(rule, year)
            if day and here == "fr-FR" and day == _in_year(_PENTECOST, year):
                day += timedelta(7)
            if day and day >= now.date():
                return day
    return None


def moves_each_year(phrase: str) -> bool:
    """Whether `phrase` names a holiday that has no fixed date."""
    if grammar(r"\b<local_feast>\b").search(phrase):
        return True
    found = grammar(r"\b<feast>\b").search(phrase)
    rule = meaning_of("feast", found[0]) if found else None
    return rule is not None and (isinstance(rule, int) or len(rule) > 2)
