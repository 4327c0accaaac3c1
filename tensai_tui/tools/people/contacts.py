from tensai_tui.i18n import N_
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
    title=N_("Find a contact"),
    offer=N_("Look up {name} in your contacts?"),
    help=N_("Looks up a phone number in your contacts, also for a call or a text message."),
    slash=Slash("contact", "Ana"),
    needs=("termux-contact-list",),
    care=Care(private=True, permission=N_("Contacts")),
    phrasing=Phrasing(asks={"name": N_("Whose number do you want?")}),
    checks=Checks(
        trial=Trial(
            130, {"name": ""}, N_("Looks up a contact that you name."), N_("Is that right?")
        ),
        scoring=Scoring(names=("name",)),
    ),
)
def find_contact(ctx: Context, name: str) -> Plan:
    """Look up a contact's phone number."""
    from tensai_tui.tools import address_book, recipient

    async def look_up(card: Card) -> str:
        contacts = await address_book.load()
        found = address_book.search(recipient.meant(ctx, name, contacts), contacts)
        card.people = [recipient.Person(*each) for each in found[: address_book.SHOWN]]
        return address_book.listed(found) + address_book.other_numbers(name, found[0])

    return Plan({"name": name.strip()}, look_up)
