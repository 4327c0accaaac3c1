"""Messages that open ready to send. Sending is the user's tap, never tensai's."""

import re
from typing import Annotated

from tensai_tui.i18n import N_, _
from tensai_tui.text import printable, shorten
from tensai_tui.tools import (
    Care,
    Checks,
    Context,
    Example,
    ForModel,
    Level,
    Phrasing,
    Plan,
    Question,
    Scoring,
    Slash,
    ToolError,
    Trial,
    tool,
)
from tensai_tui.tools.people._names import (
    as_address,
    is_full_name,
    is_one_name,
    is_proper_name,
    is_spoken_address,
)

#: Percent-encoded, this still fits the 128 KB that Linux allows one argument.
DRAFT_LENGTH = 10_000

_ADDRESS = r"\b[\w.+%'-]+@[\w-]+(?:\.[\w-]+)+"


def _check_length(*texts: str) -> None:
    if sum(map(len, texts)) > DRAFT_LENGTH:
        problem = _("This text is too long: the limit is {limit} characters.")
        raise ToolError(problem.format(limit=DRAFT_LENGTH))


def _is_country_code(text: str) -> bool:
    return bool(re.fullmatch(r"(?:\+|00)? ?[0-9]{1,3}", text))


def _summary(to: str, text: str) -> str:
    return _('{to}: "{text}"').format(to=shorten(to, 40), text=shorten(text, 80))


@tool(
    Level.PHONE,
    title=N_("Draft a text message"),
    offer=N_('Text {to}[ on {app}][ "{body}"]?'),
    help=N_("Opens an SMS, WhatsApp, Telegram or Signal message, ready for you to send."),
    slash=Slash("sms", "Ana: on my way", r"(?P<to>[^:]+):(?P<body>.+)"),
    needs=("am",),
    action=True,
    takes={"body": "items"},
    care=Care(permission=N_("Contacts, for a name")),
    phrasing=Phrasing(
        asks={"to": N_("Who is the message for?"), "body": N_("What should it say?")},
        slots={
            "country_code": _is_country_code,
            "proper_name": is_proper_name,
            "full_name": is_full_name,
            "one_name": is_one_name,
        },
        quotes=lambda arguments: "body",
    ),
    model=ForModel(
        composed=("body",),
        examples=(
            Example(
                30,
                "Tell Anna I'm on my way",
                "reply or draft_sms",
                {"draft_sms": {"to": "Anna", "body": "I'm on my way"}},
            ),
            Example(
                60,
                "Dis à Léo que je pars",
                "draft_sms",
                {"draft_sms": {"to": "Léo", "body": "Je pars"}},
            ),
        ),
    ),
    checks=Checks(
        trial=Trial(
            80,
            {"to": "+1 202 555 0100", "body": "tensai test", "app": "sms"},
            N_("Opens a text message to a made-up number. Do not send it."),
        ),
        scoring=Scoring(loose=("body",), names=("to",)),
    ),
)
def draft_sms(
    ctx: Context,
    to: Annotated[str, "Name or number"],
    body: str,
    app: Annotated[str, "Only if one is named"] = "",
    country_code: str = "",
) -> Plan:
    """Write a text message to someone."""
    from tensai_tui.tools import recipient
    from tensai_tui.tools.messengers import SMS
    from tensai_tui.tools.people import _message

    _check_length(to, body)
    draft = _message.resolve(ctx, _message.Draft(to, body, app, country_code))
    values = {"to": recipient.number_in(draft.to) or draft.to, "body": draft.body}
    summary = _summary(draft.to, draft.body)
    if draft.app != SMS:
        values["app"], summary = draft.app, f"{draft.app}, {summary}"
    return Plan(values, lambda card: _message.open_draft(ctx, card, draft), summary=summary)


@tool(
    Level.PHONE,
    title=N_("Draft an e-mail"),
    offer=N_('Draft an e-mail[ to {to}][ about "{subject}"][: "{body}"]?'),
    help=N_("Opens your mail app with a message ready for you to send."),
    slash=Slash(
        "email",
        "ana@example.org about Lunch: noon suits me",
        r"(?P<to>[^:]+?)(?: <subject> (?P<subject>[^:]+))?:(?P<body>.+)",
    ),
    needs=("am",),
    action=True,
    takes={"body": "items"},
    phrasing=Phrasing(
        asks={"to": N_("Who is the message for?"), "body": N_("What should it say?")},
        slots={"spoken_address": is_spoken_address},
        quotes=lambda arguments: "body",
    ),
    model=ForModel(composed=("body", "subject")),
    checks=Checks(
        trial=Trial(
            90,
            {"to": "test@example.org", "subject": "tensai test", "body": "tensai test"},
            N_("Opens an e-mail with a subject and a text. Do not send it."),
        ),
        scoring=Scoring(loose=("body", "subject"), names=("to",)),
    ),
)
def draft_email(
    ctx: Context, to: Annotated[str, "Name or address"], body: str, subject: str = ""
) -> Plan:
    """Write an e-mail to someone."""
    from urllib.parse import quote, urlencode

    from tensai_tui.tools.launch import opening

    _check_length(to, subject, body)
    subject, body = " ".join(printable(subject).split()), printable(body)
    addresses = re.findall(_ADDRESS, to := as_address(to))
    if len(addresses) != to.count("@"):
        raise Question(_("{to} is not an e-mail address.").format(to=shorten(to, 80)), "to")
    shown = ", ".join(addresses) or shorten(to, 60)
    fields = {"subject": subject, "body": body.replace("\n", "\r\n")}
    uri = f"mailto:{quote(','.join(addresses), safe='@,')}?{urlencode(fields, quote_via=quote)}"
    # Each version of Gmail ignores either the address's fields or the extras.
    extras = ["--es", "android.intent.extra.SUBJECT", subject]
    extras += ["--es", "android.intent.extra.TEXT", body]
    intent = ["-a", "android.intent.action.SENDTO", "-d", uri, *extras]
    if addresses:
        result = _(
            'Asked Android to open an e-mail draft to {to}: "{body}". Tap Send there to finish.'
        )
    else:
        result = _(
            'Asked Android to open an e-mail draft: "{body}". The recipient is blank, as Termux '
            "cannot read e-mail addresses from contacts: add {to} there."
        )
    result = result.format(to=shown, body=shorten(subject or body, 160))
    values = {"to": shown, "subject": subject, "body": body}
    return Plan(values, opening(intent, result), summary=_summary(shown, subject or body))
