"""What the Settings screen says about the Internet level. Translate each with `_`."""

from tensai_tui.i18n import N_

#: By the value of `search.provider`.
PROVIDERS = {
    "duckduckgo": N_("DuckDuckGo: no key. Falls back to Wikipedia, then Marginalia."),
    "brave": N_("Brave: API key, free monthly credit, card required. Never falls back."),
    "tavily": N_("Tavily: API key, 1,000 free searches a month, no card. Never falls back."),
}

DESTINATIONS = N_(
    "Searches go to the search provider, a page request to the page's own site, a place or your "
    "position (to about 1 km) to Open-Meteo, and a term to Wikipedia. Exchange rates come from "
    "Frankfurter. A remote model gets whole chats. Each card names the hosts contacted and what "
    "was sent."
)

QUERY_WARNING = N_(
    "The model writes the query from the whole chat, so it may hold anything in it, another "
    "tool's result included."
)
