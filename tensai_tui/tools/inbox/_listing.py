"""Entries as lines that fit a phone's screen, with their codes masked."""

from collections.abc import Sequence
from datetime import date
from itertools import zip_longest
from textwrap import wrap

from tensai_tui.i18n import N_, _
from tensai_tui.language.display import format_day
from tensai_tui.termux.inbox import Entry
from tensai_tui.text import estimate_tokens, shorten
from tensai_tui.tools import Card, Context
from tensai_tui.tools.inbox._codes import masked
from tensai_tui.tools.inbox._sources import messenger_of, newest_first
from tensai_tui.tools.known_apps import label
from tensai_tui.tools.recipient import Person
from tensai_tui.tools.results import RESULT_TOKENS

#: What a card has of a screen of 50 by 24.
_COLUMNS, _ROWS = 44, 15
_LINE_CHARACTERS, _LONE_CHARACTERS = 80, 320
_FEWEST = 3

_CALLS = {
    "missed": N_("missed call"),
    "incoming": N_("answered call"),
    "outgoing": N_("you called"),
    "rejected": N_("declined call"),
    "blocked": N_("blocked call"),
    "voicemail": N_("voicemail"),
}


def moment(entry: Entry, today: date) -> str:
    if not entry.when:
        return ""
    day, age = format_day(entry.when, today), (today - entry.when.date()).days
    if not 0 <= age < 7:
        return day
    return f"{day.split()[0]} {entry.when:%H:%M}" if age else f"{entry.when:%H:%M}"


def source(entry: Entry) -> str:
    """Who it is from, and in which app."""
    name = shorten(entry.name or entry.number, 24)
    if not entry.package:
        return name or _("Hidden number")
    app = shorten(label(entry.package), 16)
    return f"{name} ({app})" if name and name != app else app


def line(entry: Entry, today: date, length: int = _LONE_CHARACTERS, times: int = 1) -> str:
    what = entry.text
    if entry.kind not in ("sms", "notification"):
        what = _(_CALLS.get(entry.kind, N_("call"))) + f" ×{times}" * (times > 1)
    text = _("{heading}: {tools}").format(heading=source(entry), tools=what)
    return "- " + shorten(f"{moment(entry, today)} {text if what else source(entry)}", length)


def people(entries: Sequence[Entry]) -> list[Person]:
    """Those who can be called or answered: no hidden number, no "BANK", no app's own news."""
    found: dict[tuple[str, str], Person] = {}
    for entry in entries:
        app = messenger_of(entry)
        if entry.package and app and entry.name not in ("", label(entry.package)):
            found.setdefault((entry.name, app), Person(shorten(entry.name, 60), "", app))
        elif any(map(str.isdigit, entry.number)) and not any(map(str.isalpha, entry.number)):
            person = Person(shorten(entry.name, 60), entry.number, app)
            found.setdefault((entry.name or entry.number, app), person)
    return list(found.values())


def _repeats(entries: Sequence[Entry]) -> dict[Entry, int]:
    """Someone's calls of one kind on one day are one line."""
    same: dict[object, list[Entry]] = {}
    for entry in entries:
        is_call = entry.kind in _CALLS
        key = (entry.kind, entry.number, entry.when and entry.when.date()) if is_call else entry
        same.setdefault(key, []).append(entry)
    return {group[0]: len(group) for group in same.values()}


def report(
    ctx: Context, card: Card, heading: str, groups: Sequence[Sequence[Entry]], notes: Sequence[str]
) -> str:
    """Each of `groups` takes its turn for room, so that one busy app hides no missed call."""
    today, notes = ctx.now.date(), [note for note in notes if note]
    counts = [_repeats(group) for group in groups]
    turns = [each for row in zip_longest(*(c.items() for c in counts)) for each in row if each]
    length = _LINE_CHARACTERS if len(turns) > 2 else _LONE_CHARACTERS // max(len(turns), 1)
    shown: dict[Entry, str] = {}
    for entry, times in turns:
        safe = masked(entry)
        new = line(safe, today, length, times)
        all_lines = [heading, *shown.values(), new, "…", *notes]
        is_tall = sum(len(wrap(each, _COLUMNS)) for each in all_lines) > _ROWS
        is_long = estimate_tokens("\n".join(all_lines)) > RESULT_TOKENS - 10
        if is_long or (is_tall and len(shown) >= _FEWEST):
            break
        shown[safe] = new
    ordered = newest_first(list(shown))
    card.people = people(ordered)
    left = len(turns) - len(shown)
    more = [_("and {count} more").format(count=left)] * bool(left)
    return "\n".join([heading, *map(shown.__getitem__, ordered), *more, *notes])
