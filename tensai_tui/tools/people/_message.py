"""A message in any app: who it is for, and how its draft opens."""

import re
from typing import NamedTuple

from tensai_tui.i18n import _
from tensai_tui.language.lexicon import grammar
from tensai_tui.termux.process import TermuxError
from tensai_tui.text import printable, shorten, words
from tensai_tui.tools import Card, Context, Question, address_book, recipient
from tensai_tui.tools.launch import launch
from tensai_tui.tools.messengers import SMS, app_before, app_called
from tensai_tui.tools.people import _apps
from tensai_tui.tools.recipient import Person


class Draft(NamedTuple):
    to: str
    body: str
    app: str
    country_code: str


def resolve(ctx: Context, asked: Draft) -> Draft:
    to, body, app = _apps.separated(ctx, asked.to.strip(), asked.body, asked.app)
    if recipient.points_back(to):
        person = _replied_to(ctx, body, app)
        to, app = str(person), app or person.app
    elif not app and grammar(r"\b<replying>\b").search(_request(ctx, body)):
        shown = (each for each in recipient.just_shown(ctx) if each.app)
        app = next((each.app for each in shown if set(words(to)) <= set(words(each.name))), "")
    app = app or app_called(ctx.settings["messages.app"])
    if app not in _apps.WRITABLE:
        raise _apps.refusal(ctx, to, body, app)
    return Draft(to, body, app, asked.country_code or ctx.settings["messages.country_code"])


def _request(ctx: Context, body: str) -> str:
    return " ".join(words("".join(ctx.said[-1:]).replace(body, " ")))


def _replied_to(ctx: Context, body: str, app: str) -> Person:
    people = recipient.just_shown(ctx)
    # Someone who both rang and wrote is answered where they wrote.
    writers = {each.name or each.number for each in people if each.app}
    people = [each for each in people if each.app or (each.name or each.number) not in writers]
    if len(people) == 1:
        return people[0]
    offers = {}
    for each in people:
        label = each.name or each.number
        label += f" ({each.app})" if each.app not in ("", SMS) else ""
        arguments = {"to": str(each), "body": body, "app": app or each.app}
        offers[str(each) if label in offers else label] = ("draft_sms", arguments)
    raise Question(_("Who is the message for?"), "to", offers=offers)


async def open_draft(ctx: Context, card: Card, draft: Draft) -> str:
    if draft.app != SMS or ctx.settings["messages.app"] != SMS:
        # An answer to a question goes on from these, and so keeps the app.
        card.given = {name: value for name, value in draft._asdict().items() if value}
    if not draft.body:
        raise Question(_("What should it say?"), "body")
    person, text, note = await _addressed(ctx, draft)
    address = address_book.dialable(person.number)
    if draft.app in (_apps.WHATSAPP, _apps.TELEGRAM):
        address = address and _apps.international(address, draft.country_code)
        person = person._replace(number=address)
    try:
        await launch(card, _apps.intent(draft.app, address or person.name, printable(text)))
    except TermuxError as error:
        if error.code != "no_app" or draft.app == SMS:
            raise
        problem = _("{app} is not on this phone.").format(app=draft.app)
        raise Question(problem, offers=_apps.instead(draft.to, draft.body)) from None
    card.people = [person._replace(app=draft.app)]
    if draft.app == SMS:
        result = _('Asked Android to open a draft to {to}: "{body}". Tap Send there to finish.')
    elif draft.app == _apps.SIGNAL:
        result = _('Asked Android to open Signal with "{body}". Pick {to} there, then tap Send.')
    else:
        result = _(
            'Asked Android to open a {app} draft to {to}: "{body}". Tap Send there to finish.'
        )
    return result.format(app=draft.app, to=person, body=shorten(text, 160)) + note


async def _addressed(ctx: Context, draft: Draft) -> tuple[Person, str, str]:
    """Who it is for, its text, and any warning about the number."""
    name, text = draft.to, draft.body
    if draft.app == _apps.TELEGRAM and re.fullmatch(r"@\w{4,32}", name, re.ASCII):
        return Person(name), text, ""
    if given := recipient.number_in(name):
        return recipient.with_number(ctx, given), text, ""
    if draft.app == _apps.SIGNAL:  # The user picks the chat there.
        return Person(shorten(name, 60)), text, ""
    book = await recipient.contacts(ctx, name)
    if not ctx.sentence and any(f"{name} {text}" in typed for typed in ctx.said[-1:]):
        name, text = address_book.with_whole_name(name, text, book)
        if name != draft.to and (app := app_before(text))[0] not in ("", draft.app):
            raise _apps.other_app(ctx, name, app[1], app[0])
    if not text:
        raise Question(_("What should it say?"), "body")
    contact = address_book.recipient(recipient.meant(ctx, name, book), book)
    return Person(*contact), text, address_book.other_numbers(name, contact)
