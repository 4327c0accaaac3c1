from tensai_tui.i18n import N_
from tensai_tui.tools import Context, Level, Slash, tool


@tool(
    Level.PHONE,
    title=N_("Find a contact"),
    help=N_("Looks up a phone number in your contacts, also for a text message draft."),
    slash=Slash("contact", "Ana"),
    needs=("termux-contact-list",),
    permission=N_("Contacts"),
)
async def find_contact(ctx: Context, name: str) -> str:
    """Look up a contact's phone number."""
    from tensai_tui.tools.phone import _contacts

    ctx.understood(name=name.strip())
    return _contacts.listed(_contacts.search(name, await _contacts.load()))
