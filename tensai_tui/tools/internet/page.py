from tensai_tui.i18n import N_, _
from tensai_tui.tools import Context, Level, Slash, tool


@tool(
    Level.INTERNET,
    title=N_("Read a page"),
    help=N_("Reads a public page's main text. Asks first unless you or a search gave the address."),
    slash=Slash("read", "https://example.org"),
    sends=N_("The address, to the page's own site."),
)
async def read_page(ctx: Context, url: str) -> str:
    """Read the text of a web page."""
    from tensai_tui.web.addresses import https_address, is_among, typed_addresses
    from tensai_tui.web.client import Web
    from tensai_tui.web.page import main_text

    address = https_address(url)
    ctx.understood(url=address)
    # An address of the model's own making could carry anything from the chat to any site.
    known = is_among(address, ctx.found) or is_among(address, typed_addresses(ctx.said))
    if not known and ctx.tool not in ctx.settings["tools.ask_first"]:  # Then it has just asked.
        question = _("Read this page? Neither you nor a search gave its address.")
        await ctx.confirm(f"{question}\n{address}")
    return await main_text(Web(ctx.settings, ctx.sent), address)
