"""The user's own things, and those that some words are about (R30).

Each source is under the switch of the tool that shows it (R2). The calendar's are its subject's.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cache
from itertools import chain
from typing import NamedTuple, TypeVar

from tensai_tui.i18n import _
from tensai_tui.language.display import format_day
from tensai_tui.language.kin import are_kin, prefixes
from tensai_tui.language.lexicon import entries, in_all_languages, listed, reading_in
from tensai_tui.store import Fact, Reminder
from tensai_tui.store.lists import NOTES, Item, title
from tensai_tui.text import fold, words
from tensai_tui.tools.plan import Context

T = TypeVar("T")

LISTS, FACTS, REMINDERS, CALENDAR = "read_list", "list_memory", "list_reminders", "read_calendar"
SHOWN = 4
_MOST_WORDS = 12


class Worded(NamedTuple):
    """A thing that is not in the store, as its source presents it."""

    text: str
    #: See `_order`.
    order: tuple[int, float]
    line: Callable[[], str]


Thing = Item | Fact | Reminder | Worded


def may_read(ctx: Context, tool: str) -> bool:
    """Not behind the back of someone who switched `tool` off, or wants to be asked first."""
    return tool in ctx.enabled and tool not in ctx.settings["tools.ask_first"]


def stored(ctx: Context) -> list[Thing]:
    lists = ctx.store.lists.all().values() if may_read(ctx, LISTS) else ()
    facts = ctx.store.facts.all() if may_read(ctx, FACTS) else ()
    reminders = ctx.store.reminders.all() if may_read(ctx, REMINDERS) else ()
    return [*chain.from_iterable(lists), *facts, *reminders]


def _text(thing: Thing) -> str:
    if isinstance(thing, Item) and thing.list != NOTES:
        return f"{thing.text} {thing.list}"
    return thing.text


def _order(thing: Thing) -> tuple[int, float]:
    """Notes and facts, coming events, reminders, other lists, what is ticked, past events."""
    match thing:
        case Item():
            return 4 if thing.done else 0 if thing.list == NOTES else 3, -thing.created
        case Fact():
            return 0, -thing.created
        case Reminder():
            return 2, -thing.id
    return thing.order


def _line(ctx: Context, thing: Thing) -> str:
    """Its stored words, with their source and date."""
    match thing:
        case Item():
            source = title(thing.list) + f", {_('ticked off')}" * thing.done
            return quoted(ctx, thing.text, source, thing.created)
        case Fact():
            return quoted(ctx, thing.text, _("Saved fact"), thing.created)
        case Reminder():
            from tensai_tui.reminders import timing

            return f"{thing.text} ({_('Reminder')}, {timing.describe(thing, ctx.now)})"
    return thing.line()


def quoted(ctx: Context, text: str, source: str, created: float) -> str:
    at = datetime.fromtimestamp(created, ctx.now.tzinfo)
    return f"{text} ({source}, {format_day(at, ctx.now.date())}, {at:%H:%M})"


def sought(text: str, language: str) -> list[str]:
    """The folded words of a question that say what it is about."""
    with reading_in(language):
        idle = {*map(fold, listed("empty_word")), *listed("seeking_word")}
    return [word for word in dict.fromkeys(words(text[:1000])) if word not in idle][:_MOST_WORDS]


@in_all_languages
def _other_words(word: str) -> set[str]:
    """Itself, and those for the same thing in any language: a note may be in another."""
    groups = [
        entry.split("|") for name in ("related", "relative") for entry in entries(name).values()
    ]
    near = (g for g in groups if any(e[:2] == word[:2] and are_kin(word, e) for e in g))
    return {word, *(each for group in near for each in group)}


@in_all_languages
def best(
    wanted: Sequence[str], among: Iterable[T], text: Callable[[T], str]
) -> tuple[list[T], bool]:
    """Those that have the most of `wanted`, in their order, and whether that is all of it."""
    if not wanted:
        return [], False
    others = {word: _other_words(word) for word in wanted}
    starts = {start for group in others.values() for word in group for start in prefixes(word)}
    candidates = re.compile(rf"\b(?:{'|'.join(sorted(map(re.escape, starts)))})[^\W_]*").findall
    details = set(listed("detail_word"))
    subject = set(wanted) - details

    @cache
    def stands_for(found: str) -> frozenset[str]:
        return frozenset(
            word for word, group in others.items()
            if any(other[:2] == found[:2] and are_kin(other, found) for other in group)
        )  # fmt: skip

    kept: list[T] = []
    most = 0
    for thing in among:
        if not (found := candidates(folded := fold(text(thing)))):
            continue
        has = stands_for(found[0]).union(*map(stands_for, found[1:]))
        if len(has) < most:
            continue
        if len(has) < len(wanted):
            # The bank's password is not the wifi's, and Tom's address is not his birthday.
            if 2 * len(has & subject) < max(len(subject), 1):
                continue
            if set(wanted) - subject - has and details.intersection(words(folded)) - {*found}:
                continue
        if len(has) > most:
            kept, most = [], len(has)
        kept.append(thing)
    return kept, most == len(wanted)


def answer(ctx: Context, query: str, things: Iterable[Thing]) -> str:
    """The things that `query` is about, as the user reads them. Empty if there is none."""
    wanted = sought(query, ctx.language)
    found, is_whole = best(wanted, things, _text)
    if not found:
        return ""
    with reading_in(ctx.language):
        if len(wanted) == 1 and wanted[0] in listed("detail_word"):
            # "My name" is not "my dog's name".
            owner = rf"\b(?:{'|'.join(listed('own_thing'))}) {wanted[0]}\b"
            found = [each for each in found if re.search(owner, fold(each.text))] or found
    found.sort(key=_order)
    lines = [f"- {_line(ctx, thing)}" for thing in found[:SHOWN]]
    if found[SHOWN:]:
        lines.append(_("and {count} more").format(count=len(found) - SHOWN))
    return "\n".join(
        [_("Here is what I have:") if is_whole else _("The closest that I have:"), *lines]
    )
