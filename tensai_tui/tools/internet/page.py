from tensai_tui.i18n import N_, _
from tensai_tui.tools import (
    Context,
    Level,
    Plan,
    Slash,
    tool,
)


@tool(
    Level.INTERNET,
    title=N_("Read a page"),
    help=N_("Reads a public page's main text. Asks first unless you or a search gave the address."),
    slash=Slash("read", "https://example.org"),
    sends=N_("The address, to the page's own site."),
    needs_reading=True,
    outside=True,
    asks={"url": N_("Which page? Give its address.")},
)
def read_page(ctx: Context, url: str) -> Plan:
    """Read the text of a web page."""
    from tensai_tui.web.addresses import https_address, is_among, typed_addresses
    from tensai_tui.web.client import Web
    from tensai_tui.web.page import main_text

    address = https_address(url)
    # An address of the model's own making could carry anything from the chat to any site.
    known = is_among(address, ctx.found) or is_among(address, typed_addresses(ctx.said))
    question = _("Read this page? Neither you nor a search gave its address.") + "\n" + address
    return Plan(
        {"url": address},
        lambda card: main_text(Web(ctx.settings, card.sent), address),
        "" if known else question,
    )
