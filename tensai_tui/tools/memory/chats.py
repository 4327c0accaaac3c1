from tensai_tui.i18n import N_, _
from tensai_tui.text import shorten
from tensai_tui.tools import (
    Care,
    Checks,
    Context,
    ForModel,
    Level,
    Phrasing,
    Plan,
    Scoring,
    Slash,
    tool,
)

_HITS = 5


@tool(
    Level.LOCAL,
    title=N_("Search chats"),
    offer=N_('Search your chats[ for "{query}"]?'),
    help=N_("Finds words in your other chats, whatever their accents."),
    slash=Slash("recall", "pancake recipe"),
    care=Care(private=True, outside=True),
    phrasing=Phrasing(asks={"query": N_("What should I look for?")}),
    model=ForModel(needs_reading=True),
    checks=Checks(scoring=Scoring(loose=("query",))),
)
def search_chats(ctx: Context, query: str) -> Plan:
    """Search the user's earlier chats."""
    return Plan({"query": query.strip()}, _found(ctx, query))


def _found(ctx: Context, query: str) -> str:
    from tensai_tui.store.export import iso_time
    from tensai_tui.tools.recall import key_words

    search = ctx.store.chats.search
    wanted = " ".join(key_words(query)) or query
    heading = _("Found in earlier chats:")
    if not (hits := search(wanted, _HITS, except_chat=ctx.chat_id)):
        heading = _("No earlier chat has all those words. These have some:")
        hits = search(wanted, _HITS, except_chat=ctx.chat_id, any_word=True)
    if not hits:
        return _("No earlier chat mentions {query}.").format(query=shorten(query, 80))
    lines = [heading]
    for hit in hits:
        line = _("you said: {text}") if hit.role == "user" else _("tensai said: {text}")
        said = line.format(text=shorten(hit.snippet, 200))
        title = _('"{text}"').format(text=shorten(hit.title, 40))
        lines.append(f"- {iso_time(hit.created)[:10]}, {title}, {said}")
    return "\n".join(lines)
