from tensai_tui.i18n import N_
from tensai_tui.tools import (
    Card,
    Context,
    Level,
    Plan,
    Scoring,
    Slash,
    Trial,
    tool,
)


@tool(
    Level.PHONE,
    title=N_("Find a contact"),
    help=N_("Looks up a phone number in your contacts, also for a text message draft."),
    slash=Slash("contact", "Ana"),
    needs=("termux-contact-list",),
    permission=N_("Contacts"),
    trial=Trial(130, {"name": ""}, N_("Looks up a contact that you name."), N_("Is that right?")),
    scoring=Scoring(names=("name",)),
)
def find_contact(ctx: Context, name: str) -> Plan:
    """Look up a contact's phone number."""
    from tensai_tui.tools.phone import _address_book

    async def look_up(card: Card) -> str:
        return _address_book.listed(_address_book.search(name, await _address_book.load()))

    return Plan({"name": name.strip()}, look_up)
