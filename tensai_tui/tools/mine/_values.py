"""One of the user's things in place of a value: a meeting for its place, a list for its items."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from tensai_tui.i18n import N_, _
from tensai_tui.language.durations import parse_duration
from tensai_tui.language.lexicon import grammar, is_a, lexicon_of, listed
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.language.shifts import shifted
from tensai_tui.store.lists import NOTES, title
from tensai_tui.text import fold, printable, words
from tensai_tui.tools import Context, Question, Tool, things
from tensai_tui.tools.things import CALENDAR, FACTS, LISTS, may_read

_MOST_CHOICES = 4
_LONGEST_NAME = 120


class Value(NamedTuple):
    text: str
    #: The thing that it comes from, as the user knows it.
    source: str


class Found(NamedTuple):
    values: list[Value]
    #: They have every word that the user said. If not, even a single one is only offered.
    is_whole: bool = True


class Lead(NamedTuple):
    """ "2 hours before my flight"."""

    #: Negative for before.
    seconds: int
    rest: str


class _Missing(Exception):
    """The words can only mean a thing of the user's, and there is none to give the value."""


def with_values(
    tool: Tool, ctx: Context, bound: dict[str, Any]
) -> tuple[dict[str, Any], list[str]]:
    """`bound` with the value of each thing that it names, and those things."""
    sources = []
    for name, sort in tool.takes.items():
        said = bound.get(name)
        if sort not in _FINDERS or not isinstance(said, str) or len(said) > _LONGEST_NAME:
            continue
        others = [str(value) for key, value in bound.items() if key != name]
        try:
            values, is_whole = _FINDERS[sort](ctx, said, others)
        except _Missing as missing:
            ask = _(tool.phrasing.asks.get(name, N_("When?")))
            raise Question(f"{missing} {ask}", name) from None
        if values[1:] or (values and not is_whole):
            offers = {v.source: (tool.name, bound | {name: v.text}) for v in values[:_MOST_CHOICES]}
            question = _("Which one do you mean?") if values[1:] else _("Do you mean this one?")
            raise Question(question, name, offers=offers)
        if values:
            bound = bound | {name: values[0].text}
            sources.append(values[0].source)
    return bound, sources


def _is_own(text: str) -> bool:
    return bool(
        grammar(r"(?:<own_thing>|(?:<the_thing> )?<next_thing>) ").match(" ".join(words(text)))
    )


def _names_an_event(text: str) -> bool:
    """ "My meeting", "the next appointment". "The meeting point" is a place of its own."""
    ends_so = grammar("<the_thing> (?:.+ )?<any_event>").fullmatch(" ".join(words(text)))
    return bool(ends_so) or (_is_own(text) and any(is_a("any_event", w) for w in words(text)))


def _nothing(ctx: Context, said: str, tool: str, source: str) -> _Missing:
    from tensai_tui.tools.mine._finding import not_read

    if not may_read(ctx, tool):
        return _Missing(not_read([source]))
    return _Missing(_('I have nothing about "{words}".').format(words=said))


def _place(ctx: Context, said: str, _others: list[str]) -> Found:
    is_event = _names_an_event(said)
    if not is_event and (addresses := _addresses(ctx, said)):
        return Found(addresses)
    if not (is_event or _is_own(said)):
        return Found([])
    from tensai_tui.tools.mine._events import label, meant

    events, is_whole = meant(ctx, said)
    placed = [each for each in events if each.place.strip() and "://" not in each.place]
    if not is_event and not (placed and is_whole):
        return Found([])
    if not events:
        raise _nothing(ctx, said, CALENDAR, _("the calendar"))
    if not placed:
        raise _Missing(
            _('"{event}" has no address in the calendar.').format(event=label(ctx, events[0]))
        )
    values = [Value(printable(each.place), label(ctx, each)) for each in placed]
    return Found(values, is_whole and placed == events)


def _addresses(ctx: Context, said: str) -> list[Value]:
    """From a note or a fact that gives just that: "my dentist is at 4 Mill Lane"."""
    if not (_is_own(said) or is_a("at_home", " ".join(words(said)))):
        return []
    wanted = things.sought(said, ctx.language) if _is_own(said) else list(listed("at_home")[:1])
    texts = [(FACTS, each.text) for each in ctx.store.facts.all()] if may_read(ctx, FACTS) else []
    if may_read(ctx, LISTS):
        texts += [(LISTS, each.text) for each in ctx.store.lists.all()[NOTES] if not each.done]
    shape, found = grammar(r"(?i)(.+?) <before_address> (\d+\w?,? [^\W\d]{2,} \w.*)"), {}
    for tool, text in things.best(wanted, texts, lambda each: each[1])[0]:
        if match := shape.fullmatch(text):
            about = things.sought(match[1], ctx.language)
            # "Mum lives at…" is not home.
            if (
                things.best(wanted, [match[1]], str)[1]
                and things.best(about, [" ".join(wanted)], str)[1]
            ):
                ctx.drew_on.add(tool)
                found[fold(match[2])] = Value(match[2].rstrip("."), text)
    return [*found.values()]


def lead_of(text: str) -> Lead | None:
    folded = " ".join(fold(text).split())
    rest = r"(?: (?P<rest>.+))?"
    if match := grammar(f"<whole_day_before>{rest}").fullmatch(folded):
        seconds = -86400
    elif match := grammar(f"(?P<length>.+?) (?:(?P<early><earlier>)|<later>){rest}").fullmatch(
        folded
    ):
        try:
            seconds = parse_duration(match["length"]) * (-1 if match["early"] else 1)
        except NotUnderstood:
            return None
    else:
        return None
    count = len((match["rest"] or "").split())
    return Lead(seconds, " ".join(text.split()[-count:]) if count else "")


def _time(ctx: Context, said: str, others: list[str]) -> Found:
    if not (lead := lead_of(said)):
        return Found([])
    # "Remind me of my flight two hours before".
    name = lead.rest or next(iter(others), "")
    if not (_is_own(name) or is_a("the_thing", "".join(words(name)[:1]))):
        return Found([])
    from tensai_tui.language.schedules import parse_schedule
    from tensai_tui.tools.mine._events import label, meant

    if lead.rest:
        with suppress(NotUnderstood):  # "The day before the 5th" needs no calendar.
            parse_schedule(said, ctx.now)
            return Found([])
    events, is_whole = meant(ctx, name)
    if not events:
        raise _nothing(ctx, name, CALENDAR, _("the calendar"))
    is_in_days = lead.seconds % 86400 == 0
    if not (timed := [each for each in events if each.timed or is_in_days]):
        raise _Missing(
            _('"{event}" has no time in the calendar.').format(event=label(ctx, events[0]))
        )
    values = []
    for event in timed:
        edge = event.start if lead.seconds < 0 or not event.timed else event.end
        at = shifted(edge.replace(tzinfo=ctx.now.tzinfo), lead.seconds)
        values.append(Value(_spelled(at) if event.timed else f"{at:%Y-%m-%d}", label(ctx, event)))
    return Found(values, is_whole)


def _spelled(at: datetime) -> str:
    """In words that have one reading."""
    half = "am" if at.hour < 12 else "pm"
    parts = {"hour": at.hour, "hour12": at.hour % 12 or 12, "minute": at.minute, "half": half}
    return f"{at:%Y-%m-%d} {lexicon_of().clock.format(**parts)}"


def _items(ctx: Context, said: str, _others: list[str]) -> Found:
    if not is_a("a_list", fold(said).strip(" .!")):
        return Found([])
    from tensai_tui.tools.lists._lists import like, named

    if not may_read(ctx, LISTS):
        raise _nothing(ctx, said, LISTS, _("notes and lists"))
    lists = ctx.store.lists.all()
    name = named(lists, said)
    if not name:
        names = [each for each in lists if each != NOTES]
    elif name in lists:
        names = [name]
    else:  # "My packing list" for "packing for Berlin".
        names = [each for each in lists if set(words(name)) <= set(words(each))] or like(
            lists, name
        )
    ctx.drew_on.add(LISTS)
    left = {each: [item.text for item in lists[each] if not item.done] for each in names}
    values = [
        Value(f"{title(n)}: {', '.join(texts)}", title(n)) for n, texts in left.items() if texts
    ]
    if values:
        return Found(values, not name or set(words(name)) <= set(words(names[0])) or name in lists)
    if names:
        raise _Missing(_("Nothing is left on that list."))
    raise _nothing(ctx, said, LISTS, "")


_FINDERS: dict[str, Callable[[Context, str, list[str]], Found]] = {
    "place": _place,
    "time": _time,
    "items": _items,
}
