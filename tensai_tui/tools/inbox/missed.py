"""Calls, texts and notifications: read only when asked for, and worded by code (R30)."""

import re
from typing import TYPE_CHECKING, Annotated

from tensai_tui.i18n import N_, _
from tensai_tui.text import shorten
from tensai_tui.tools import (
    Card,
    Care,
    Checks,
    Context,
    Level,
    Phrasing,
    Plan,
    Scoring,
    Slash,
    ToolError,
    Trial,
    tool,
)
from tensai_tui.tools.plan import Denied, run_question

if TYPE_CHECKING:
    from tensai_tui.tools.inbox._past import Past

_SCORING = Scoring(names=("who",), loose=("app",))


def _is_past(text: str) -> bool:
    from datetime import UTC, datetime

    from tensai_tui.language.phrase import NotUnderstood
    from tensai_tui.tools.inbox._past import parse_past

    try:
        return parse_past(text, datetime(2026, 3, 11, 23, tzinfo=UTC)) is not None
    except NotUnderstood as error:
        return error.is_of_its_kind


def _care(permission: str) -> Care:
    return Care(private=True, outside=True, permission=permission)


def _asked(ctx: Context, who: str, day: str) -> tuple[str, str, "Past | None"]:
    """The person, any app that is named with them, and the time."""
    from tensai_tui.tools.inbox._past import parse_past
    from tensai_tui.tools.inbox._sources import sender
    from tensai_tui.tools.messengers import SMS, app_after, app_called

    app, who = app_after(who) if not app_called(who) else (app_called(who), "")
    return sender(ctx, who), "" if app == SMS else app, parse_past(day, ctx.now)


def _values(past: "Past | None", **named: str) -> dict[str, str]:
    bounds = {"from": past.begin, "until": past.end} if past else {}
    times = {name: f"{moment:%Y-%m-%d %H:%M}" for name, moment in bounds.items() if moment}
    return {name: value for name, value in named.items() if value} | times


def _consent(ctx: Context, *tools: str) -> str:
    """The question to ask before doing the work of `tools`, if any of them asks first."""
    asking = ctx.enabled.intersection(ctx.settings["tools.ask_first"])
    return "\n".join(run_question(name, {}) for name in tools if name in asking)


def _reading(ctx: Context, who: str, app: str, past: "Past | None", *, is_sms: bool) -> Plan:
    from tensai_tui.tools.inbox import _codes, _reports, _sources

    wants_code = _codes.is_asked_for("".join(ctx.said[-1:]))

    async def read(card: Card) -> str:
        if wants_code:
            name = _sources.without_lead(who or app, "around_code")
            return await _reports.code(ctx, card, name, past)
        if is_sms and not app:
            return await _reports.texts(ctx, card, who, past)
        return await _reports.notifications(ctx, card, app, who, past)

    other = "read_notifications" if is_sms else "read_messages"
    consent = _consent(ctx, other) if wants_code or (is_sms and app) else ""
    return Plan(_values(past, who=who, app=app), read, consent)


@tool(
    Level.PHONE,
    title=N_("Read calls"),
    offer=N_("Show your calls[ with {who}][ ({day})]?"),
    help=N_("Shows who called, and whom you called."),
    slash=Slash("calls", "Ana; yesterday"),
    needs=("termux-call-log",),
    care=_care(N_("Call logs")),
    phrasing=Phrasing(slots={"past": _is_past}),
    checks=Checks(Trial(122, {}, N_("Shows your latest calls."), N_("Is that right?")), _SCORING),
)
def read_calls(ctx: Context, who: str = "", day: str = "") -> Plan:
    """List recent and missed calls."""
    from tensai_tui.tools.inbox import _reports

    who, app, past = _asked(ctx, who, day)
    if app:
        raise ToolError(_("I can't see calls made in {app}.").format(app=app))
    return Plan(_values(past, who=who), lambda card: _reports.calls(ctx, card, who, past))


@tool(
    Level.PHONE,
    title=N_("Read texts"),
    offer=N_("Show your texts[ from {who}][ ({day})]?"),
    help=N_("Shows the SMS that you received, with one-time codes masked. Not RCS or MMS."),
    slash=Slash("texts", "Ana; yesterday"),
    needs=("termux-sms-list",),
    care=_care(N_("SMS and Contacts")),
    checks=Checks(Trial(124, {}, N_("Shows your latest SMS."), N_("Is that right?")), _SCORING),
)
def read_messages(ctx: Context, who: str = "", day: str = "") -> Plan:
    """Read the texts the user received."""
    return _reading(ctx, *_asked(ctx, who, day), is_sms=True)


@tool(
    Level.PHONE,
    title=N_("Read notifications"),
    offer=N_("Show your notifications[ from {app}]?"),
    help=N_("Shows the notifications that are on the phone now, with one-time codes masked."),
    slash=Slash("notifications", "WhatsApp"),
    needs=("termux-notification-list",),
    care=_care(N_("Notification access")),
    checks=Checks(Trial(126, {}, N_("Shows your notifications."), N_("Is that right?")), _SCORING),
)
def read_notifications(ctx: Context, app: str = "", who: str = "") -> Plan:
    """Read notifications."""
    from tensai_tui.tools.inbox._sources import without_lead
    from tensai_tui.tools.messengers import SMS, app_called

    who, beside, _past = _asked(ctx, who, "")
    app = without_lead(app, "around_notifier")
    app = app if (known := app_called(app)) in ("", SMS, "e-mail") else known
    return _reading(ctx, who, app or beside, None, is_sms=False)


@tool(
    Level.PHONE,
    title=N_("What you missed"),
    offer=N_("Show what you missed[ ({day})]?"),
    help=N_("Shows missed calls, unread SMS and notifications together, each under its switch."),
    slash=Slash("missed", "yesterday"),
    needs=("termux-call-log",),
    care=_care(N_("Those of the three that it reads")),
    checks=Checks(Trial(127, {}, N_("Shows what you missed."), N_("Is that right?"))),
)
def read_missed(ctx: Context, day: str = "") -> Plan:
    """List missed calls, texts and notifications."""
    from tensai_tui.tools.inbox import _reports
    from tensai_tui.tools.inbox._past import parse_past

    past = parse_past(day, ctx.now)
    consent = _consent(ctx, "read_calls", "read_messages", "read_notifications")
    return Plan(_values(past), lambda card: _reports.missed(ctx, card, past), consent)


@tool(
    Level.PHONE,
    title=N_("Copy a code"),
    offer=N_("Copy the newest one-time code[ from {who}]?"),
    help=N_("Copies the newest one-time code that you received, without showing it."),
    slash=Slash("code"),
    needs=("termux-sms-list", "termux-clipboard-set"),
    action=True,
    care=_care(N_("SMS and Contacts, or Notification access")),
    checks=Checks(
        Trial(
            128,
            {},
            N_("Copies a one-time code, if you got one in the past day."),
            N_("Long-press and Paste to see. Is it there?"),
        )
    ),
)
def copy_code(ctx: Context, who: Annotated[str, "Sender"] = "") -> Plan:
    """Copy the newest one-time code."""
    from tensai_tui.termux import api
    from tensai_tui.tools.inbox import _codes, _listing, _reports, _sources

    if "copy_text" not in ctx.enabled:
        raise Denied(_("Nothing was copied: copy_text is off."))
    who = _sources.without_lead(who, "around_code")

    async def copy(card: Card) -> str:
        if program := "" if who else _program_just_written(ctx):
            await api.call("termux-clipboard-set", stdin=program)
            return _("Copied to the clipboard: {text}").format(text=shorten(program, 120))
        entry, notes = await _reports.newest_code(ctx, who, None)
        if not entry:
            raise ToolError("\n".join(notes), code="no_code")
        await api.call("termux-clipboard-set", stdin=_codes.code_in(entry))
        shown = _listing.line(_codes.masked(entry), ctx.now.date())
        return "\n".join([_("Copied the code of this message:"), shown, *notes])

    asks_first = _consent(ctx, "copy_text", "read_messages", "read_notifications")
    return Plan({"who": who}, copy, _("Copy the newest one-time code?") if asks_first else "")


def _program_just_written(ctx: Context) -> str:
    """After a model's reply with a block of code, that is "the code"."""
    recent = ctx.chat_store.messages.page(ctx.chat_id, last=6)
    replies = [each for each in recent if each.role == "assistant" and each.ended and each.content]
    text = replies[-1].content if replies and not replies[-1].reply.by else ""
    return "".join(re.findall(r"(?ms)^```[^\n]*\n(.*?)\n```", text)[-1:])
