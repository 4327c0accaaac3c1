"""The answers about calls, texts and notifications. Each says what it could not see (R30)."""

from datetime import timedelta
from itertools import chain

from tensai_tui.i18n import N_, _
from tensai_tui.language.lexicon import entries, grammar
from tensai_tui.termux import inbox
from tensai_tui.termux.inbox import Entry
from tensai_tui.text import shorten, words
from tensai_tui.tools import Card, Context, recipient
from tensai_tui.tools.inbox import _codes, _listing, _sources
from tensai_tui.tools.inbox._past import Past
from tensai_tui.tools.inbox._sources import MISSED, newest_first

_CALL_KINDS = {
    "missed": (MISSED, N_("Missed calls{scope}:"), N_("No missed call{scope}.")),
    "made": (("outgoing",), N_("Calls that you made{scope}:"), N_("No call made{scope}.")),
    "received": (
        (*MISSED, "incoming", "rejected", "blocked"),
        N_("Calls to you{scope}:"),
        N_("No call to you{scope}."),
    ),
    "": ((), N_("Calls{scope}:"), N_("No call{scope}.")),
}
_NO_RCS = N_("I can't see RCS chats, MMS or other apps.")
_ONLY_SHOWN = N_("I see only what is showing now, and no hidden preview.")
_MISSED_DAYS = 7
_CODE_AGE, _FRESH_CODE = timedelta(1), timedelta(minutes=3)


def _request(ctx: Context) -> str:
    return " ".join(words("".join(ctx.said[-1:])))


def _scope(ctx: Context, past: Past | None, *names: str) -> str:
    parts = [shorten(name, 30) for name in names if name]
    parts += [past.describe(ctx.now.date())] if past else []
    return f" ({', '.join(parts)})" if parts else ""


def _within(found: list[Entry], past: Past | None) -> list[Entry]:
    return [each for each in found if not past or past.holds(each.when)]


def _reach(read: list[Entry], past: Past | None, *, is_empty: bool = False) -> str:
    """A remark, where what was asked for may be older than all that was read."""
    if len(read) < inbox.LATEST:
        return ""
    is_short = (oldest := read[-1].when) and past.begin < oldest if past else is_empty
    return _("I read only the latest {count}.").format(count=inbox.LATEST) if is_short else ""


def _meant(ctx: Context, who: str) -> str:
    """ "She" is the one person on the last card. Failing that, nobody is left out."""
    if not recipient.points_back(who):
        return who
    names = {each.name or each.number for each in recipient.just_shown(ctx)}
    return names.pop() if len(names) == 1 else ""


async def calls(ctx: Context, card: Card, who: str, past: Past | None) -> str:
    asked = (
        k for k in entries("call_kind") if grammar(rf"\b<call_kind.{k}>\b").search(_request(ctx))
    )
    kinds, some, none = _CALL_KINDS[next(asked, "")]
    read = newest_first(await inbox.calls())
    found, remark = await _sources.from_person(ctx, read, who := _meant(ctx, who))
    found = [each for each in _within(found, past) if each.kind in kinds or not kinds]
    notes = [remark, _reach(read, past, is_empty=not found)]
    notes += [] if found else [_("I can't see calls made in other apps.")]
    heading = _(some if found else none).format(scope=_scope(ctx, past, who))
    return _listing.report(ctx, card, heading, [found], notes)


async def texts(ctx: Context, card: Card, who: str, past: Past | None) -> str:
    read = newest_first(await inbox.texts())
    found, remark = await _sources.from_person(ctx, read, who := _meant(ctx, who))
    found = _within(found, past)
    if grammar(r"\b<unread>\b").search(_request(ctx)):
        found = [each for each in found if each.is_unread]
        heading = _("Unread SMS{scope}:") if found else _("No unread SMS{scope}.")
    else:
        heading = _("SMS received{scope}:") if found else _("No SMS{scope}.")
        if grammar(r"\b<only_last>\b").search(_request(ctx)) and not past:
            found = found[:1]
            heading = _("Last SMS{scope}:") if found else heading
    notes = [remark, _reach(read, past, is_empty=not found), _(_NO_RCS)]
    return _listing.report(ctx, card, heading.format(scope=_scope(ctx, past, who)), [found], notes)


async def notifications(ctx: Context, card: Card, app: str, who: str, past: Past | None) -> str:
    read, _notes = await _sources.read_all(ctx, "read_notifications")
    found = [e for e in read["read_notifications"] if not app or _sources.is_from_app(e, app)]
    found, remark = await _sources.from_person(ctx, _within(_dated(ctx, found), past), who)
    heading = _("Notifications{scope}:") if found else _("No notification is showing{scope}.")
    heading = heading.format(scope=_scope(ctx, past, app, who))
    return _listing.report(ctx, card, heading, [found], [remark, _(_ONLY_SHOWN)])


def _dated(ctx: Context, shown: list[Entry]) -> list[Entry]:
    """A calendar's notification bears the time of its event, which is not when it came."""
    soon = ctx.now.replace(tzinfo=None) + timedelta(minutes=5)
    return newest_first([e._replace(when=None) if e.when and e.when > soon else e for e in shown])


async def missed(ctx: Context, card: Card, past: Past | None) -> str:
    read, notes = await _sources.read_all(ctx, "read_calls", "read_messages", "read_notifications")
    log, received = read.get("read_calls", []), read.get("read_messages", [])
    if past:
        rang, wrote = [each for each in log if each.kind in MISSED], received
    else:
        rang, wrote = _sources.unreturned(log), [each for each in received if each.is_unread]
    week = Past(ctx.now.replace(tzinfo=None) - timedelta(_MISSED_DAYS))
    rang, wrote = _within(rang, past or week), _within(wrote, past)
    shown = _within(_dated(ctx, read.get("read_notifications", [])), past)
    groups = [rang, wrote, _sources.without_echoes(shown, rang + wrote)]
    scope = _scope(ctx, past)
    heading = _("What you missed{scope}:").format(scope=scope)
    if not any(groups):
        nothing = {
            "read_calls": _("No missed call{scope}.") if past else _("No recent call to return."),
            "read_messages": _("No SMS{scope}.") if past else _("No unread SMS{scope}."),
            "read_notifications": _("No notification is showing{scope}."),
        }
        first, *others = (nothing[name] for name in read)
        heading = " ".join([first.format(scope=scope), *(each.format(scope="") for each in others)])
    notes += [_reach(log, past) or _reach(received, past)]
    notes += [_("I can't see RCS chats or hidden previews.")]
    return _listing.report(ctx, card, heading, groups, notes)


async def newest_code(ctx: Context, who: str, past: Past | None) -> tuple[Entry | None, list[str]]:
    """The newest message with a code; or else none, and why."""
    now = ctx.now.replace(tzinfo=None)
    past = past or Past(now - _CODE_AGE)
    named = set(words(_sources.without_lead(who, "around_contact")))

    def with_codes(read: dict[str, list[Entry]]) -> list[Entry]:
        # A service's name is more often in its text than in its sender.
        return [
            each
            for each in _within(newest_first([*chain(*read.values())]), past)
            if named <= set(words(f"{_listing.source(each)} {each.text}")) and _codes.code_in(each)
        ]

    # With a fresh one by SMS, there is no need to wait for notifications, or to ask for them.
    read, notes = await _sources.read_all(
        ctx,
        "read_messages",
        "read_notifications",
        is_enough=lambda read: _within(with_codes(read), Past(now - _FRESH_CODE)),
    )
    if found := with_codes(read):
        return found[0], notes
    none = _("I found no code{scope}.").format(scope=_scope(ctx, past, who))
    return None, [none, *notes, _("I can't see RCS chats or hidden previews.")]


async def code(ctx: Context, card: Card, who: str, past: Past | None) -> str:
    """The only answer with a code in it, and it has only one."""
    entry, notes = await newest_code(ctx, who, past)
    if not entry:
        return "\n".join(notes)
    safe = _codes.masked(entry)
    card.people = _listing.people([safe])
    heading = _("The code is {code}.").format(code=_codes.code_in(entry))
    return "\n".join([heading, _listing.line(safe, ctx.now.date()), *notes])
