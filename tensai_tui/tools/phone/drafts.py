"""Messages that open ready to send. Sending is the user's tap, never tensai's."""

import re
from typing import Annotated

from tensai_tui.i18n import N_, _
from tensai_tui.text import printable, shorten
from tensai_tui.tools import Context, Level, Slash, ToolError, tool

#: Percent-encoded, this still fits the 128 KB that Linux allows one argument.
DRAFT_LENGTH = 10_000

_NUMBER = r"\+?\(?[0-9][0-9\s().\-‑–]*[0-9]"
_ADDRESS = r"\b[\w.+%'-]+@[\w-]+(?:\.[\w-]+)+"


def _check_length(*texts: str) -> None:
    if sum(map(len, texts)) > DRAFT_LENGTH:
        problem = _("This text is too long: the limit is {limit} characters.")
        raise ToolError(problem.format(limit=DRAFT_LENGTH))


def _number_in(to: str) -> str:
    """The number that `to` is, or that it holds as in "Ana (06 39 98 00 01)"; else empty."""
    from tensai_tui.tools.phone._contacts import dialable

    shortest = 3 if re.fullmatch(_NUMBER, to) else 7  # Short codes, but not "Room 101".
    numbers = [dialable(match) for match in re.findall(_NUMBER, to)]
    numbers = [number for number in numbers if len(number) >= shortest]
    if len(numbers) > 1 or any(len(number) > 17 for number in numbers):
        raise ToolError(_("Give one phone number or one name for each draft."))
    return numbers[0] if numbers else ""


@tool(
    Level.PHONE,
    title=N_("Draft a text message"),
    help=N_("Opens your messaging app with a text ready for you to send."),
    slash=Slash("sms", "Ana: on my way", r"(?P<to>[^:]+):(?P<body>.+)"),
    needs=("am",),
    permission=N_("Contacts, for a name"),
    action=True,
)
async def draft_sms(ctx: Context, to: Annotated[str, "Name or number"], body: str) -> str:
    """Write a text message to someone."""
    from urllib.parse import quote

    from tensai_tui.tools.phone import _contacts
    from tensai_tui.tools.phone._launch import launch

    _check_length(to, body)
    to = to.strip()
    shown = number = _number_in(to)
    ctx.understood(to=number or to, body=body)
    if not number:
        if "find_contact" not in ctx.enabled:
            problem = _("{name} cannot be looked up while find_contact is off. Give the number.")
            raise ToolError(problem.format(name=shorten(to, 60)))
        contact = _contacts.recipient(to, await _contacts.load())
        shown, number = str(contact), _contacts.dialable(contact.number)
    address = "smsto:" + quote(number, safe="+")
    await launch(
        ctx, ["-a", "android.intent.action.SENDTO", "-d", address, "--es", "sms_body", body]
    )
    result = _('Asked Android to open a draft to {to}: "{body}". Tap Send there to finish.')
    return result.format(to=shown, body=shorten(body, 160))


@tool(
    Level.PHONE,
    title=N_("Draft an e-mail"),
    help=N_("Opens your mail app with a message ready for you to send."),
    slash=Slash(
        "email",
        "ana@example.org about Lunch: noon suits me",
        r"(?P<to>[^:]+?)(?: (?:about|objet) (?P<subject>[^:]+))?:(?P<body>.+)",
    ),
    needs=("am",),
    action=True,
)
async def draft_email(
    ctx: Context, to: Annotated[str, "Name or address"], body: str, subject: str = ""
) -> str:
    """Write an e-mail to someone."""
    from urllib.parse import quote, urlencode

    from tensai_tui.tools.phone._launch import launch

    _check_length(to, subject, body)
    subject, body = " ".join(printable(subject).split()), printable(body)
    addresses = re.findall(_ADDRESS, to)
    if len(addresses) != to.count("@"):
        raise ToolError(_("{to} is not an e-mail address.").format(to=shorten(to, 80)))
    shown = ", ".join(addresses) or shorten(to, 60)
    ctx.understood(to=shown, subject=subject, body=body)
    fields = {"subject": subject, "body": body.replace("\n", "\r\n")}
    uri = f"mailto:{quote(','.join(addresses), safe='@,')}?{urlencode(fields, quote_via=quote)}"
    # Each version of Gmail ignores either the address's fields or the extras.
    extras = ["--es", "android.intent.extra.SUBJECT", subject]
    extras += ["--es", "android.intent.extra.TEXT", body]
    await launch(ctx, ["-a", "android.intent.action.SENDTO", "-d", uri, *extras])
    if addresses:
        result = _(
            'Asked Android to open an e-mail draft to {to}: "{body}". Tap Send there to finish.'
        )
    else:
        result = _(
            'Asked Android to open an e-mail draft: "{body}". The recipient is blank, as Termux '
            "cannot read e-mail addresses from contacts: add {to} there."
        )
    return result.format(to=shown, body=shorten(subject or body, 160))
