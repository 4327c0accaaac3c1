"""Web search: the providers that have an API, and the order in which all five are tried."""

import asyncio
import html
import re
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from tensai_tui.i18n import _
from tensai_tui.language.lexicon import lexicon_of
from tensai_tui.settings.keys import get_key
from tensai_tui.web import duckduckgo
from tensai_tui.web.client import Web, WebError, unknown_format
from tensai_tui.web.hits import MAX_HITS, Hit, best_hits
from tensai_tui.web.wikipedia import find_articles

#: Shared by the providers in turn, inside a tool's 30 seconds.
SECONDS = 27

Provider = Callable[[Web, str, str], Awaitable[list[Hit]]]


class Results(NamedTuple):
    provider: str
    hits: list[Hit]
    #: Why the providers before this one gave nothing.
    problems: list[str]


async def search(web: Web, query: str, language: str, *, wikipedia: bool) -> Results:
    """The first provider's hits that has any. `wikipedia` says whether it may stand in."""
    web.require_level()
    query = " ".join(query.split()[:50])[:400]  # The tightest of the providers' limits.
    chains: dict[str, dict[str, Provider]] = {
        "duckduckgo": {
            "DuckDuckGo": duckduckgo.search,
            **({"Wikipedia": find_articles} if wikipedia else {}),
            "Marginalia": _marginalia,
        },
        "brave": {"Brave": _brave},
        "tavily": {"Tavily": _tavily},
    }
    chain = chains[web.settings["search.provider"]]
    problems, answered = [], False
    for name, provider in chain.items():
        try:
            async with asyncio.timeout(SECONDS / len(chain)):
                hits = await provider(web, query, language)
        except TimeoutError:
            problems.append(_("{provider} did not answer in time.").format(provider=name))
        except WebError as error:
            problems.append(error.message)
        except (LookupError, TypeError, AttributeError):  # JSON of another shape.
            problems.append(unknown_format(name).message)
        else:
            if hits:
                return Results(name, hits, problems)
            answered = True
            problems.append(_("{provider} found nothing.").format(provider=name))
    if not answered:
        raise WebError(" ".join(problems))
    return Results("", [], problems)


def _hits(rows: Any, text_field: str) -> list[Hit]:
    def plain(text: str | None) -> str:
        return html.unescape(re.sub(r"</?(?:strong|b|em)>", "", text or ""))

    return best_hits(
        Hit(plain(row.get("title")), row["url"], plain(row.get(text_field))) for row in rows
    )


def _key(provider: str) -> str:
    if key := get_key(provider.lower()):
        return key
    problem = _("{provider} needs an API key. Add it in Settings, or: tensai config set-key {name}")
    raise WebError(problem.format(provider=provider, name=provider.lower()))


def _key_rejected(provider: str) -> WebError:
    problem = _("{provider} rejected the API key. Set another: tensai config set-key {name}")
    return WebError(problem.format(provider=provider, name=provider.lower()))


def _quota_spent(provider: str) -> WebError:
    problem = _("Your {provider} quota is spent. Raise it, or change search.provider.")
    return WebError(problem.format(provider=provider))


async def _marginalia(web: Web, query: str, language: str) -> list[Hit]:
    reply = await web.fetch(
        "GET",
        "https://api2.marginalia-search.com/search",
        what=query,
        params={"query": query, "count": MAX_HITS, "lang": language},
        headers={"API-Key": "public"},
    )
    return _hits(reply.answer()["results"], "description")


async def _brave(web: Web, query: str, language: str) -> list[Hit]:
    options = {"count": MAX_HITS, "result_filter": "web", "text_decorations": "false"}
    region = {"search_lang": language, "country": lexicon_of(language).country or "ALL"}
    reply = await web.fetch(
        "GET",
        "https://api.search.brave.com/res/v1/web/search",
        what=query,
        params={"q": query, **options, **region},
        headers={"X-Subscription-Token": _key("Brave"), "Accept": "application/json"},
    )
    # The statuses overlap: 422 is also a bad parameter, and 429 also a plain rate limit.
    code = reply.json().get("error", {}).get("code")
    if code == "SUBSCRIPTION_TOKEN_INVALID" or reply.status == 401:
        raise _key_rejected("Brave")
    if code == "QUOTA_LIMITED" or reply.status == 402:
        raise _quota_spent("Brave")
    return _hits(reply.answer().get("web", {}).get("results", []), "description")


async def _tavily(web: Web, query: str, language: str) -> list[Hit]:
    reply = await web.fetch(
        "POST",
        "https://api.tavily.com/search",
        what=query,
        json={"query": query, "search_depth": "basic", "max_results": MAX_HITS},
        headers={"Authorization": f"Bearer {_key('Tavily')}"},
    )
    if reply.status == 401:
        raise _key_rejected("Tavily")
    if reply.status in (432, 433):
        raise _quota_spent("Tavily")
    return _hits(reply.answer()["results"], "content")
