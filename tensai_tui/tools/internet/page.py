import re
from functools import partial

from tensai_tui.i18n import N_, _
from tensai_tui.text import estimate_tokens
from tensai_tui.tools import Card, Care, Context, ForModel, Level, Phrasing, Plan, Slash, tool
from tensai_tui.tools.results import RESULT_TOKENS

#: The rest of a result is for the sentence before them, and for their headings.
_PASSAGE_TOKENS = RESULT_TOKENS - 50


@tool(
    Level.INTERNET,
    title=N_("Read a page"),
    offer=N_("Read the page {url}?"),
    help=N_("Reads a public page's main text. Asks first unless you or a search gave the address."),
    slash=Slash("read", "https://example.org"),
    care=Care(sends=N_("The address, to the page's own site."), outside=True),
    phrasing=Phrasing(asks={"url": N_("Which page? Give its address.")}),
    model=ForModel(needs_reading=True),
)
def read_page(ctx: Context, url: str) -> Plan:
    """Read the text of a web page."""
    from tensai_tui.web.addresses import https_address, is_among, typed_addresses

    address = https_address(url)
    # An address of the model's own making could carry anything from the chat to any site.
    known = is_among(address, ctx.found) or is_among(address, typed_addresses(ctx.said))
    question = _("Read this page? Neither you nor a search gave its address.") + "\n" + address
    return Plan({"url": address}, partial(_read, ctx, address), "" if known else question)


async def _read(ctx: Context, address: str, card: Card) -> str:
    import asyncio

    from tensai_tui.documents.marks import cleaned, whole
    from tensai_tui.web.client import Web
    from tensai_tui.web.page import main_text

    text, left_out = await main_text(Web(ctx.settings, card.sent), address)
    text = cleaned(text)
    if estimate_tokens(short := whole(address, text)) <= RESULT_TOKENS:
        return short
    ctx.chat_store.documents.add(ctx.chat_id, address, text, is_attached=False)
    return await asyncio.to_thread(_passages, address, text, ctx.sentence, left_out)


def _passages(address: str, text: str, message: str, left_out: str) -> str:
    """Those that answer `message`, or else the first (R26)."""
    from tensai_tui.documents.index import Index
    from tensai_tui.documents.marks import unread
    from tensai_tui.documents.passages import split

    index = Index(split(address, text))
    gaps = " ".join(filter(None, [left_out, unread(address, text)]))
    tokens = _PASSAGE_TOKENS - estimate_tokens(gaps)
    # The address names the page's subject, which is everywhere in it.
    question = re.sub(r"\S*\w[./]\w\S*", "", message[:2000])
    if passages := index.best(question, tokens):
        opening = _("Only these passages of the page were read.")
    else:
        passages, opening = index.opening(tokens), _("Only the start of the page was read.")
    shown = (f"[{each.place}]\n{each.in_context}" for each in passages)
    return "\n\n".join([f"{opening} {gaps}".strip(), *shown])
