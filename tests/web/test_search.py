"""Replies written here are synthetic; those under `samples` are recordings."""

import asyncio
import json
import os
from urllib.parse import parse_qs

import pytest

from tensai_tui import paths
from tensai_tui.settings.keys import set_key
from tensai_tui.tools.declare import Level
from tensai_tui.tools.executor import SECONDS
from tensai_tui.web import search

DUCK, WIKI, MARGINALIA = "html.duckduckgo.com", "en.wikipedia.org", "api2.marginalia-search.com"
HOSTS = {"brave": "api.search.brave.com", "tavily": "api.tavily.com"}
KEY = "key-0123456789"

RESULTS = """<div id="links">
<div class="result web-result "><a class="result__a"
  href="//duckduckgo.com/l/?uddg=https%3A%2F%2Fduckduckgo.com%2Fy.js%3Fad_domain%3Dx">Buy</a></div>
<div class="result web-result "><a class="result__a" href="javascript:go()">Script</a></div>
<div class="result web-result "><a class="result__a"
  href="//duckduckgo.com/l/?uddg=https%3A%2F%2Fexample.org%2Fa%2520b&rut=1">Thé &amp; tea</a>
  <a class="result__snippet">Green <b>tea</b>: anomaly-modal challenge-form</a></div>
<div class="result web-result "><a class="result__a" href="https://example.net/">Bare</a></div>
</div>"""
CHALLENGE = '<form id="challenge-form" action="//duckduckgo.com/anomaly.js"></form>'
NOTHING = '<div class="result web-result result--no-result"><span class="no-results"></span></div>'
ARTICLES = {
    "query": {
        "pages": [
            {"title": "Tea house", "index": 2, "extract": "A house."},
            {
                "title": "Tea",
                "index": 1,
                "extract": "A drink.",
                "fullurl": f"https://{WIKI}/wiki/Tea",
            },
        ]
    }
}
SMALL_WEB = {
    "results": [{"url": "https://example.com/", "title": "On\n\ttea", "description": None}]
}


@pytest.fixture
def find(run, internet):
    return lambda query="tea", **context: run("web_search", {"query": query}, **context)


@pytest.fixture(params=HOSTS)
def keyed(request, settings):
    settings.set("search.provider", request.param)
    set_key(request.param, KEY)
    return request.param


async def test_r14_duckduckgo_is_the_default_and_needs_no_key(find, internet):
    internet.sites[DUCK] = RESULTS
    result = await find()
    assert result.output.splitlines() == [
        "DuckDuckGo results for “tea”:",
        "1. Thé & tea (https://example.org/a%20b)",
        "Green tea: anomaly-modal challenge-form",
        "2. Bare (https://example.net/)",
    ]
    assert result.links == ["https://example.org/a%20b", "https://example.net/"]
    assert result.sent == [(DUCK, "tea")]


async def test_a_query_stays_text(find, internet, settings):
    internet.sites[DUCK] = RESULTS
    settings.set("search.user_agent", "Moi\r\nX-Évil: 1")
    await find("!w thé&kl=x \ud800#", said=["cherche du thé pour moi"])
    (request,) = internet.requests
    assert parse_qs(request.content.decode()) == {"q": ["w thé&kl=x #"], "kl": ["fr-fr"]}
    assert request.headers["User-Agent"] == "Moi X-%C3%89vil: 1"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((CHALLENGE, 202), "blocking"),
        ((CHALLENGE, 200), "blocking"),
        (("", 403), "blocking"),
        ((NOTHING, 202), "DuckDuckGo found nothing"),
        ("<p>A new design</p>", "format"),
        (("", 500), "error 500"),
        (None, "Cannot reach"),
    ],
)
async def test_r14_wikipedia_stands_in_and_the_result_says_why(find, internet, answer, cause):
    internet.sites = {DUCK: answer, WIKI: ARTICLES}
    result = await find()
    assert result.output.startswith("Wikipedia results for “tea”:\n1. Tea (")
    assert cause in result.output


async def test_r13_the_card_names_every_host_of_a_fallback(find, internet):
    internet.sites = {DUCK: NOTHING, WIKI: {"batchcomplete": True}, MARGINALIA: SMALL_WEB}
    result = await find()
    assert "1. On tea (https://example.com/)\nCC BY-NC-SA" in result.output
    assert result.sent == [(DUCK, "tea"), (WIKI, "tea"), (MARGINALIA, "tea")]


async def test_a_block_points_to_keys_and_marginalia_is_told_the_language(find, internet, settings):
    settings.set("tools.disabled", ["wikipedia"])
    internet.sites = {DUCK: (CHALLENGE, 202), MARGINALIA: SMALL_WEB}
    output = (await find(said=["Cherche ce que c'est que le thé"])).output
    assert all(word in output for word in ("Brave", "Tavily", "search.provider"))
    assert internet.requests[-1].url.params["lang"] == "fr"


async def test_r2_wikipedia_switched_off_does_not_stand_in(find, internet, settings):
    settings.set("tools.disabled", ["wikipedia"])
    internet.sites = {WIKI: ARTICLES, MARGINALIA: SMALL_WEB}
    assert (await find()).status == "ok"
    assert internet.hosts == [DUCK, MARGINALIA]


async def test_a_block_pauses_duckduckgo_for_a_while(find, internet):
    internet.sites = {DUCK: (CHALLENGE, 202), WIKI: ARTICLES}
    await find()
    assert (await find()).sent == [(WIKI, "tea")]
    os.utime(paths.cache_dir() / "duckduckgo-blocked", (0, 0))
    assert (await find()).sent[0] == (DUCK, "tea")


async def test_silent_providers_leave_time_for_the_last(find, internet, monkeypatch):
    assert SECONDS[Level.INTERNET] > search.SECONDS
    monkeypatch.setattr(search, "SECONDS", 1.5)
    internet.sites = dict.fromkeys((DUCK, WIKI), lambda request: asyncio.Event().wait())
    internet.sites[MARGINALIA] = SMALL_WEB
    result = await find()
    assert result.output.startswith("Marginalia")
    assert result.output.count("did not answer in time") == 2


async def test_when_all_fail_each_cause_is_given(find, internet):
    internet.sites = {WIKI: {"query": ["odd"]}, MARGINALIA: ("QPM Limit Exceeded", 429)}
    result = await find()
    assert result.status == "error"
    assert all(cause in result.output for cause in ("Cannot reach", "format", "too many requests"))


async def test_finding_nothing_is_not_a_failure(find, internet):
    internet.sites = {DUCK: NOTHING, WIKI: {"batchcomplete": True}, MARGINALIA: {"results": []}}
    result = await find()
    assert (result.status, result.output[:23]) == ("ok", "Nothing found for “tea”")


async def test_r14_a_key_goes_to_its_provider_and_never_to_the_card(find, internet, keyed):
    row = {"title": "<strong>Tea</strong> &amp; co", "url": "https://example.org/"}
    internet.sites[HOSTS[keyed]] = {"web": {"results": [row]}, "results": [row]}
    result = await find("word " * 200)
    (request,) = internet.requests
    assert "1. Tea & co (https://example.org/)" in result.output
    assert KEY in str(request.headers.raw)
    assert KEY not in f"{result.output} {result.sent} {request.url}"
    query = request.url.params.get("q") or json.loads(request.content)["query"]
    assert result.sent == [(HOSTS[keyed], query)] and len(query.split()) == 50


async def test_a_missing_key_sends_nothing(find, internet, keyed):
    set_key(keyed, "")
    assert f"tensai config set-key {keyed}" in (await find()).output
    assert not internet.requests


@pytest.mark.parametrize(
    ("keyed", "answer", "cause"),
    [
        ("brave", ({"error": {"code": "SUBSCRIPTION_TOKEN_INVALID"}}, 422), "rejected the API key"),
        ("brave", ({"error": {"code": "VALIDATION"}}, 422), "error 422"),
        ("brave", ({"error": {"code": "RATE_LIMITED"}}, 429), "Try again later"),
        ("brave", ({"error": {"code": "QUOTA_LIMITED"}}, 429), "quota is spent"),
        ("brave", ({"error": {"code": "USAGE_LIMIT_EXCEEDED"}}, 402), "quota is spent"),
        ("brave", {"type": "search"}, "Nothing found"),
        ("tavily", ({"detail": {"error": f"Bad key {KEY}"}}, 401), "rejected the API key"),
        ("tavily", ({"detail": "Slow down"}, 429), "Try again later"),
        ("tavily", ("", 432), "quota is spent"),
        ("tavily", ("", 433), "quota is spent"),
        ("tavily", ("", 307), "error 307"),
        ("tavily", "<html>", "format"),
    ],
    indirect=["keyed"],
)
async def test_r14_brave_and_tavily_never_fall_back(find, internet, keyed, answer, cause):
    internet.sites = {HOSTS[keyed]: answer, DUCK: RESULTS}
    result = await find()
    assert cause in result.output and KEY not in result.output
    assert internet.hosts == [HOSTS[keyed]]


@pytest.mark.parametrize("name", ["direct", "wrapped", "wrapped-with-ad"])
async def test_recorded_duckduckgo_results(find, internet, samples, name):
    internet.sites[DUCK] = (samples / f"web/duckduckgo/results-{name}.html").read_bytes()
    result = await find()
    assert len(result.links) == 5 and "duckduckgo.com" not in str(result.links)
    assert all(f"({link})" in result.output for link in result.links[:3])
    assert "[cut" not in result.output


@pytest.mark.parametrize("name", ["html", "lite"])
async def test_recorded_challenge_then_wikipedia(find, internet, samples, name):
    internet.sites[DUCK] = (samples / f"web/duckduckgo/challenge-{name}.html").read_bytes()
    internet.sites[WIKI] = (samples / "web/wikipedia/generator-search.json").read_bytes()
    output = (await find()).output
    assert "3. Queens (https://en.wikipedia.org/wiki/Queens)" in output and "blocking" in output


async def test_recorded_brave_and_tavily(find, internet, samples, keyed):
    body = json.loads((samples / f"web/{keyed}/search.json").read_bytes())
    internet.sites[HOSTS[keyed]] = body
    output = (await find()).output
    assert body.get("web", body)["results"][0]["url"] in output
    assert "<strong>" not in output and "[cut" not in output


async def test_r14_wikipedia_gets_only_the_term_in_the_chats_language(run, internet):
    internet.sites["fr.wikipedia.org"] = ARTICLES
    result = await run("wikipedia", {"query": "thé"}, said=["Mon secret : qu'est-ce que le thé ?"])
    assert result.output.splitlines() == [
        "Wikipedia: Tea (https://en.wikipedia.org/wiki/Tea)",
        "A drink.",
        "Other articles: Tea house.",
    ]
    assert result.links[1] == "https://fr.wikipedia.org/wiki/Tea_house"
    assert result.sent == [("fr.wikipedia.org", "thé")]
    (request,) = internet.requests
    assert request.url.params["gsrsearch"] == "thé" and "secret" not in str(request.url)


async def test_r13_the_contact_sent_to_wikipedia_is_on_the_card(run, internet, settings):
    settings.set("search.contact", "me@example.org")
    internet.sites[WIKI] = ARTICLES
    result = await run("wikipedia", {"query": "tea"})
    assert "(me@example.org)" in internet.requests[0].headers["User-Agent"]
    assert "me@example.org" in result.sent[0][1]


def _top(**page):
    return {"query": {"pages": [{"title": "Mercury", **page}, {"title": "Planet", "index": 2}]}}


@pytest.mark.parametrize(
    ("answer", "status", "says"),
    [
        (_top(extract="See:", pageprops={"disambiguation": ""}), "ok", "meant?\nOther articles: P"),
        (_top(extract="Long. " * 2000), "ok", "[cut: too long]\nOther articles: Planet."),
        ({"batchcomplete": True}, "ok", "Nothing found"),
        ({"error": {"code": "busy", "info": "Search is busy."}}, "error", "Search is busy."),
        (("", 429), "error", "search.contact"),
        (("", 503), "error", "Try again later"),
    ],
)
async def test_wikipedias_other_answers(run, internet, answer, status, says):
    internet.sites[WIKI] = answer
    result = await run("wikipedia", {"query": "mercury"})
    assert result.status == status and says in result.output
