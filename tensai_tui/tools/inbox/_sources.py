"""Reading calls, texts and notifications, and keeping those of one person or one app."""

from collections.abc import Awaitable, Callable
from datetime import datetime

from tensai_tui.i18n import _
from tensai_tui.language.lexicon import grammar, in_all_languages, meaning_of
from tensai_tui.termux import inbox
from tensai_tui.termux.inbox import Entry
from tensai_tui.termux.process import TermuxError
from tensai_tui.text import words
from tensai_tui.tools import Context, Question, address_book, recipient
from tensai_tui.tools.address_book import Contact, dialable
from tensai_tui.tools.known_apps import KINDS, KNOWN, label
from tensai_tui.tools.messengers import SMS, app_called

#: By the tool whose switch each obeys (R2). The one that may never answer is last.
_SOURCES: dict[str, Callable[[], Awaitable[list[Entry]]]] = {
    "read_calls": inbox.calls,
    "read_messages": inbox.texts,
    "read_notifications": inbox.notifications,
}
MISSED = ("missed", "voicemail")


def newest_first(entries: list[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: entry.when or datetime.min, reverse=True)  # noqa: DTZ901


async def read_all(
    ctx: Context,
    *names: str,
    is_enough: Callable[[dict[str, list[Entry]]], object] = lambda found: False,
) -> tuple[dict[str, list[Entry]], list[str]]:
    """What those sources hold, and a sentence for each that is off or fails while another works."""
    found: dict[str, list[Entry]] = {}
    errors, notes = [], []
    for name in names:
        if is_enough(found):
            break
        if name not in ctx.enabled:
            notes.append(_("Not read: {name} is off.").format(name=name))
            continue
        try:
            found[name] = newest_first(await _SOURCES[name]())
        except TermuxError as error:
            errors.append(error)
    notes = [*dict.fromkeys(error.message for error in errors), *notes]
    if not found:
        raise TermuxError("\n".join(notes), code=errors[0].code if errors else "denied")
    return found, notes


@in_all_languages
def without_lead(text: str, slot: str) -> str:
    """ "my mum" for "from my mum". Empty for "anyone"."""
    parts = text.split()
    while parts and grammar(f"<{slot}>(?: <{slot}>)*").fullmatch(" ".join(words(parts[0]))):
        del parts[0]
    return " ".join(parts).strip("?!,")


def sender(ctx: Context, who: str) -> str:
    if not recipient.points_back(who := without_lead(who, "around_sender")):
        return who
    people = dict.fromkeys(each.name or each.number for each in recipient.just_shown(ctx))
    if len(people) != 1:
        raise Question(_("Who do you mean?"), "who", list(people))
    return next(iter(people))


def _tail(number: str) -> str:
    """The same with and without a country code."""
    return dialable(number)[-9:]


async def from_person(ctx: Context, entries: list[Entry], who: str) -> tuple[list[Entry], str]:
    """Those of everyone whom `who` may mean, and a remark if that is nobody."""
    if not who:
        return entries, ""
    if number := recipient.number_in(who):
        return [each for each in entries if _tail(each.number or each.name) == _tail(number)], ""
    senders = list({Contact(each.name or each.number, "") for each in entries})
    name = recipient.meant(ctx, who, senders)
    if names := {each.name for each in senders if address_book.named(name, [each])}:
        return [each for each in entries if (each.name or each.number) in names], ""
    # The log has the name that a number had at the time of the call, or none.
    try:
        book = await address_book.load() if "find_contact" in ctx.enabled else []
    except TermuxError as error:
        return [], error.message
    name = recipient.meant(ctx, who, book)
    if known := {_tail(each.number) for each in address_book.named(name, book)}:
        return [each for each in entries if _tail(each.number) in known], ""
    unknown = address_book.unknown(name, book, "who")
    if isinstance(unknown, Question) and unknown.details.choices:
        raise unknown
    return [], unknown.message if book else ""


@in_all_languages
def is_from_app(entry: Entry, app: str) -> bool:
    said = [word for word in words(app) if not grammar("<around_notifier>").fullmatch(word)]
    name, parts = "".join(said or words(app)), words(entry.package)
    if kind := meaning_of("app_kind", name):
        return not set(KINDS[kind][0].split()).isdisjoint(parts)
    names = [label(entry.package), *KNOWN.get(entry.package, "").split(","), *parts]
    return name in ("".join(words(each)) for each in names)


def messenger_of(entry: Entry) -> str:
    """The app in which it can be answered, if it is someone's message."""
    if not entry.package:
        return SMS if entry.kind == "sms" else ""
    if is_from_app(entry, "messages"):
        return SMS
    return next(filter(None, map(app_called, (label(entry.package), *words(entry.package)))), "")


def without_echoes(notifications: list[Entry], others: list[Entry]) -> list[Entry]:
    """A missed call or an SMS has a notification too."""
    texts = [each.text for each in others if each.text]
    has_calls = any(each.kind in MISSED for each in others)

    def is_echo(entry: Entry) -> bool:
        if is_from_app(entry, "messages"):
            return any(text.startswith(entry.text.rstrip("…")) for text in texts)
        return has_calls and (is_from_app(entry, "phone") or "telecom" in words(entry.package))

    return [each for each in notifications if not is_echo(each)]


def unreturned(calls: list[Entry]) -> list[Entry]:
    """The missed calls of those with whom there has been no call since."""
    reached, missed = set(), []
    for call in calls:
        if call.kind in ("incoming", "outgoing") and call.number:
            reached.add(_tail(call.number))
        elif call.kind in MISSED and _tail(call.number) not in reached:
            missed.append(call)
    return missed
