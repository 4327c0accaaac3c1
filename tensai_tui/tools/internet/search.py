from typing import TYPE_CHECKING

from tensai_tui.i18n import N_, _
from tensai_tui.text import estimate_tokens, printable, shorten
from tensai_tui.tools import (
    Card,
    Care,
    Checks,
    Context,
    ForModel,
    Level,
    Phrasing,
    Plan,
    Scoring,
    Slash,
    ToolError,
    tool,
)
from tensai_tui.tools.results import cut_to_fit

if TYPE_CHECKING:
    from tensai_tui.web.hits import Hit

_LIST_TOKENS = 420


@tool(
    Level.INTERNET,
    title=N_("Web search"),
    offer=N_('Search the web[ for "{query}"]?'),
    help=N_("Searches the web with the provider that you chose."),
    slash=Slash("web", "train strike France"),
    care=Care(sends=N_("The query and the chat's language, to the search provider."), outside=True),
    phrasing=Phrasing(asks={"query": N_("What should I look for?")}),
    model=ForModel(needs_reading=True, in_words=True),
    checks=Checks(scoring=Scoring(loose=("query",))),
)
def web_search(ctx: Context, query: str) -> Plan:
    """Search the web for news and current facts."""
    query = _one_line(query)
    return Plan({"query": query}, lambda card: _search(ctx, card, query))


async def _search(ctx: Context, card: Card, query: str) -> str:
    from tensai_tui.web.client import Web
    from tensai_tui.web.search import search

    web = Web(ctx.settings, card.sent)
    provider, hits, problems = await search(
        web, query, ctx.language, wikipedia="wikipedia" in ctx.enabled
    )
    if not hits:
        return " ".join([_nothing_found(query), *problems])
    card.links += [hit.url for hit in hits]
    heading = _("{provider} results for “{query}”:")
    heading = heading.format(provider=provider, query=shorten(query, 60))
    licence = ["CC BY-NC-SA 4.0"] if provider == "Marginalia" else []
    return "\n".join([heading, _listed(hits), *licence, *problems])


def _listed(hits: "list[Hit]") -> str:
    """As many hits as fit, with whole addresses: a cut one could not be opened."""
    for count, length in ((5, 240), (4, 240), (4, 180), (3, 180), (2, 180), (1, 180)):
        text = "\n".join(
            f"{rank}. {shorten(hit.title, 80)} ({hit.url})\n{shorten(hit.text, length)}".strip()
            for rank, hit in enumerate(hits[:count], 1)
        )
        if estimate_tokens(text) <= _LIST_TOKENS:
            break
    return text


@tool(
    Level.INTERNET,
    title=N_("Wikipedia"),
    offer=N_('Look up "{query}" on Wikipedia?'),
    help=N_("Reads the start of an article, in the language of the chat."),
    slash=Slash("wiki", "Marie Curie"),
    care=Care(sends=N_("The term, to Wikipedia."), outside=True),
    phrasing=Phrasing(asks={"query": N_("What should I look for?")}),
    model=ForModel(needs_reading=True, in_words=True),
    checks=Checks(scoring=Scoring(loose=("query",))),
)
def wikipedia(ctx: Context, query: str) -> Plan:
    """Look up a person, place or topic on Wikipedia."""
    query = _one_line(query)
    return Plan({"query": query}, lambda card: _look_up(ctx, card, query))


async def _look_up(ctx: Context, card: Card, query: str) -> str:
    from tensai_tui.web.client import Web
    from tensai_tui.web.wikipedia import find_articles

    articles = await find_articles(Web(ctx.settings, card.sent), query, ctx.language)
    if not articles:
        return _nothing_found(query)
    card.links += [article.url for article in articles]
    best, *others = articles
    lines = [_("Wikipedia: {title} ({url})").format(title=best.title, url=best.url)]
    if best.text:
        lines.append(cut_to_fit(best.text.strip(), _LIST_TOKENS - 60))
    else:
        lines.append(_("This title has several meanings. Which one is meant?"))
    if others:
        titles = "; ".join(article.title for article in others)
        lines.append(_("Other articles: {titles}.").format(titles=titles))
    return "\n".join(lines)


def _one_line(query: str) -> str:
    if line := " ".join(printable(query).split()):
        return line
    raise ToolError(_("Say what to look for."))


def _nothing_found(query: str) -> str:
    return _("Nothing found for “{query}”. Try other words.").format(query=shorten(query, 60))
