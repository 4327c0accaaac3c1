"""Wikipedia: a search and the articles' introductions, in one request."""

from urllib.parse import quote

import httpx

from tensai_tui import __version__
from tensai_tui.i18n import _
from tensai_tui.web.client import Web, WebError, header_text
from tensai_tui.web.hits import MAX_HITS, Hit

_MAX_QUERY = 300
# fmt: off
_FIELDS = {
    "action": "query", "format": "json", "formatversion": 2, "redirects": 1,
    "generator": "search", "gsrnamespace": 0, "gsrlimit": MAX_HITS,
    "prop": "extracts|pageprops|info", "exintro": 1, "explaintext": 1, "exlimit": "max",
    "ppprop": "disambiguation", "inprop": "url",
}
# fmt: on


async def find_articles(web: Web, query: str, language: str) -> list[Hit]:
    """Best first. A page that only lists a word's meanings has no text."""
    query, site = query[:_MAX_QUERY], f"https://{language}.wikipedia.org"
    contact = header_text(web.settings["search.contact"])
    agent = (
        f"tensai/{__version__} ({contact or 'an assistant for Termux'}) httpx/{httpx.__version__}"
    )
    reply = await web.fetch(
        "GET",
        f"{site}/w/api.php",
        what=_("{query}, with your contact {contact}").format(query=query, contact=contact)
        if contact
        else query,
        params=_FIELDS | {"gsrsearch": query},
        headers={"User-Agent": agent},
    )
    if reply.status in (403, 429) and not contact:
        problem = _("Wikipedia limits unnamed clients. Wait, or put your e-mail in search.contact.")
        raise WebError(problem)
    body = reply.answer()
    if "error" in body:
        problem = _("Wikipedia refused the search: {reason}")
        raise WebError(problem.format(reason=body["error"].get("info", "")))
    pages = sorted(body.get("query", {}).get("pages", []), key=lambda page: page.get("index", 0))
    return [
        Hit(
            page["title"],
            page.get("fullurl") or f"{site}/wiki/{quote(page['title'].replace(' ', '_'))}",
            "" if "disambiguation" in page.get("pageprops", {}) else page.get("extract", ""),
        )
        for page in pages[:MAX_HITS]
    ]
