"""DuckDuckGo has no API: this reads its plain HTML results."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs, urlsplit

import lxml.html

from tensai_tui import paths
from tensai_tui.i18n import _
from tensai_tui.language.lexicon import lexicon_of
from tensai_tui.web.client import Web, WebError
from tensai_tui.web.hits import Hit, best_hits

URL = "https://html.duckduckgo.com/html/"
#: Asking again during a block makes it last longer.
PAUSE_SECONDS = 30 * 60

_HEADERS = {
    "Referer": URL,
    "Sec-Fetch-Dest": "document",
    "Sec-Fetch-Mode": "navigate",
    "Sec-Fetch-Site": "same-origin",
    "Sec-Fetch-User": "?1",
}


def _region(language: str) -> str:
    country = lexicon_of(language).country
    return f"{country.lower()}-{language}" if country else "wt-wt"


async def search(web: Web, query: str, language: str) -> list[Hit]:
    blocked = WebError(
        _(
            "DuckDuckGo is blocking this connection for now. "
            "Brave and Tavily work with a key: choose one with the setting search.provider."
        )
    )
    pause = paths.cache_dir() / "duckduckgo-blocked"
    with suppress(OSError):
        if abs(time.time() - pause.stat().st_mtime) < PAUSE_SECONDS:
            raise blocked
    # A word such as !w would redirect to another site.
    query = re.sub(r"(?<!\S)!+", "", query)
    reply = await web.fetch(
        "POST",
        URL,
        what=query,
        data={"q": query, "b": "", "kl": _region(language)},
        headers=_HEADERS | web.browsing_headers() | {"Accept-Language": language},
    )
    page: Any = lxml.html.document_fromstring(
        reply.body + b"<p>", parser=lxml.html.HTMLParser(encoding="utf-8")
    )
    # Elements decide, never the page's words: it repeats the query.
    if hits := best_hits(_results(page)):
        return hits
    challenged = page.xpath("//form[@id='challenge-form'] | //*[contains(@class, 'anomaly-modal')]")
    if not challenged and page.find_class("result--no-result"):
        return []
    if challenged or reply.status in (202, 403, 429):
        with suppress(OSError):
            paths.write_atomically(pause, b"")
        raise blocked
    raise reply.failure()


def _results(page: Any) -> Iterator[Hit]:
    for row in page.find_class("web-result"):
        for link in row.find_class("result__a"):
            if url := _target(link.get("href", "")):
                snippet = "".join(each.text_content() for each in row.find_class("result__snippet"))
                yield Hit(link.text_content(), url, snippet)


def _target(link: str) -> str:
    """Where a link leads once unwrapped; "" for an advertisement."""
    with suppress(ValueError):
        if (parts := urlsplit(link)).hostname == "duckduckgo.com" and parts.path == "/l/":
            link = parse_qs(parts.query).get("uddg", [""])[0]
        if (parts := urlsplit(link)).hostname != "duckduckgo.com" or parts.path != "/y.js":
            return link
    return ""
