"""Calls that open ready in the dialler. Placing one is the user's tap, never tensai's."""

from typing import Annotated

from tensai_tui.i18n import N_, _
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
    Trial,
    tool,
)


@tool(
    Level.PHONE,
    title=N_("Call"),
    offer=N_("Call {to}?"),
    help=N_("Opens the dialler with a number, for you to call. Termux gives one number a contact."),
    slash=Slash("call", "Ana"),
    needs=("am",),
    action=True,
    care=Care(permission=N_("Contacts, for a name")),
    phrasing=Phrasing(asks={"to": N_("Who do you want to call?")}),
    checks=Checks(
        trial=Trial(
            85,
            {"to": "+1 202 555 0100"},
            N_("Opens the dialler with a made-up number. Do not call it."),
        ),
        scoring=Scoring(names=("to",)),
    ),
)
def dial(ctx: Context, to: Annotated[str, "Name or number"]) -> Plan:
    """Phone someone."""
    from urllib.parse import quote

    from tensai_tui.tools import address_book, recipient
    from tensai_tui.tools.launch import launch

    to = to.strip()
    given = recipient.number_in(to, shortest=2)  # 15, 17 and 18 are emergency numbers.

    async def open_dialler(card: Card) -> str:
        shown, number, note = given, given, ""
        if not given:
            contacts = await recipient.contacts(ctx, to)
            contact = address_book.recipient(recipient.meant(ctx, to, contacts), contacts)
            shown, number = str(contact), address_book.dialable(contact.number)
            note = address_book.other_numbers(to, contact)
        address = "tel:" + quote(number, safe="+*")
        await launch(card, ["-a", "android.intent.action.DIAL", "-d", address])
        result = _("Asked Android to open the dialler with {to}. Tap Call there.")
        return result.format(to=shown) + note

    return Plan({"to": given or to}, open_dialler)
