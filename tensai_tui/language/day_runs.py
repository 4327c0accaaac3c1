"""Weeks, weekends, months and years as runs of days, and their edges."""

import re
from calendar import monthrange
from datetime import date, timedelta

from tensai_tui.language.lexicon import grammar, is_a, meaning_of, meanings

Days = tuple[date, date]


def coming(weekday: int, start: date) -> date:
    return start + timedelta((weekday - start.weekday()) % 7)


def months_later(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def run_of_days(phrase: str, today: date) -> Days | None:
    if is_a("next_days", phrase):
        return today, today + timedelta(max(int(re.sub(r"\D", "", phrase)) - 1, 0))
    match = grammar(
        r"(?:<this_period>|(?P<next><next_before>)|(?P<last><last_before>))? ?"
        r"(?:(?P<weekend><weekend>)|(?P<week><period.week>)|<period.month>)"
        r"(?:<this_after>| (?P<later><next_after>)| (?P<earlier><last_after>))?"
    ).fullmatch(phrase)
    if not match:
        return None
    step = bool(match["next"] or match["later"]) - bool(match["last"] or match["earlier"])
    if match["weekend"] and step == 1 and today.weekday() < 4:
        step = 0
    if match["week"] or match["weekend"]:
        last = coming(6, today) + timedelta(7 * step)
        first = last - timedelta(6 if match["week"] else 1)
    else:
        first = months_later(today.replace(day=1), step)
        last = months_later(first, 1) - timedelta(1)
    return (first if step else max(first, today)), last


def read_run(phrase: str, today: date) -> Days | None:
    """A month or a year by itself, from today on: "in October", "next year"."""
    if grammar("(?:<before_day> )?(?:<next_before> <year>|<year> <next_after>)").fullmatch(phrase):
        return date(today.year + 1, 1, 1), date(today.year + 1, 12, 31)
    if grammar("<this_period> <year>").fullmatch(phrase):
        return today, date(today.year, 12, 31)
    match = grammar(r"(?:<in_month> ?|<before_day> )?(<month>)(?: (?:<of> )?(2\d{3}))?").fullmatch(
        phrase
    )
    if not match:
        return None
    month = meanings("month")[match[1]]
    first = date(int(match[2] or today.year + (month < today.month)), month, 1)
    last = months_later(first, 1) - timedelta(1)
    return (max(first, today) if today <= last else first), last


def edge_of_run(phrase: str, today: date) -> date | None:
    """ "The end of the month", "mid-March", "début de la semaine prochaine"."""
    if not grammar("<period.week>|<month>|<period.month>|<year>").search(phrase):
        return None
    match = grammar(
        "(?:<at> )?(?:<the_period> )?(<edge>)[ -](?:<of_run> ?)?(?:<the_period> ?)?(.+)"
    ).fullmatch(phrase)
    if not match or is_a("which_weekday.last", match[1]):
        return None
    edge, run = meaning_of("edge", match[1]), match[2]
    if grammar("(?:<this_period> )?<year>").fullmatch(run):
        return date(today.year, 12, 31) if edge == "end" else None
    if not (days := run_of_days(run, today) or read_run(run, today)) or is_a("weekend", run):
        return None
    last = days[1]
    if grammar("<period.week>").search(run):  # That of those who work.
        day = last - timedelta({"start": 6, "middle": 4, "end": 2}[edge])
        return day if day >= today else last if edge == "end" else day + timedelta(7)
    if edge == "end":
        return last
    day = days[0].replace(day=1 if edge == "start" else 15)
    return day if day >= today else months_later(day, 12 if is_a("month", run) else 1)
