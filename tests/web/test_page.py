import gzip
import json

import httpx
import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensai_tui.documents.extract import extract_text
from tensai_tui.text import words
from tensai_tui.web.addresses import https_address
from tensai_tui.web.client import MAX_BYTES, WebError
from tests.support.pdf import make_pdf
from tests.support.tools import FakeUser
from tests.support.web import PUBLIC_IP, reply

SITE, URL = "example.org", "https://example.org/tea"
STORY = "Tea is made by pouring hot water over cured leaves, and waiting a while. " * 10
PAGE = f"""<title>On tea</title><nav><a href="/">Home</a></nav>
<article><p>{STORY}</p></article><footer>Cookies</footer>"""


@pytest.fixture
def read(run, internet):
    return lambda url=URL, **context: run("read_page", {"url": url}, **context)


def redirect(location):
    return lambda request: reply(status=302, location=location)


class Endless(httpx.AsyncByteStream):
    sent = 0

    async def __aiter__(self):
        while True:
            self.sent += 100_000
            yield b"a" * 100_000


async def test_a_page_gives_its_title_and_main_text(read, internet):
    internet.sites[SITE] = lambda request: reply(
        gzip.compress(PAGE.encode()), content_encoding="gzip"
    )
    result = await read()
    assert result.output == f"On tea\n{STORY.strip()}"
    assert result.sent == [(SITE, URL)]


@pytest.mark.parametrize(
    ("content_type", "body", "text"),
    [
        ("text/html; charset=koi8-r", "<p>Чай</p>".encode("koi8-r"), "Чай"),
        ("text/html; charset=nonsense", "<?xml version='1.0' encoding='utf-8'?><p>Thé", "Thé"),
        ("text/plain", "a <b> thé", "a <b> thé"),
        ("application/pdf", make_pdf("Timetable"), "Timetable"),
        ("text/html", "<script>app()</script>", f"{URL} has no text."),
        ("video/mp4", Endless(), "This address holds video/mp4, not text."),
    ],
    ids=["charset", "bad charset", "plain", "pdf", "empty", "video"],
)
async def test_other_kinds_of_page(read, internet, content_type, body, text):
    internet.sites[SITE] = lambda request: reply(body, content_type=content_type)
    assert (await read()).output == text


async def test_a_long_page_gives_its_start_and_says_so(read, internet):
    internet.sites[SITE] = f"<p>{STORY}</p>" * 50
    output = (await read()).output
    assert output.startswith("Only the start of the page was read.") and STORY[:200] in output


@pytest.mark.parametrize(
    ("said", "found", "url", "asks"),
    [
        (f"Read {URL}.", "", URL, False),
        (f"ok ([this]({URL}#top))?", "", URL, False),
        ("lis «Example.ORG/tea/»", "", URL, False),
        ("see http://example.org/Tea_(drink), thanks", "", "example.org/Tea_(drink)", False),
        ("see example.org/thé", "", "https://example.org/th%C3%A9", False),
        ("", "http://example.org/tea", URL, False),
        ("", "", URL, True),
        (f"Read {URL}pot", "", URL, True),
        (f"Read {URL}", "", f"{URL}?chat=secret", True),
        (f"Read {URL}", "", "https://example.org/TEA", True),
        (f"Read https://example.net/?from={URL}", "", URL, True),
        ("Read my-example.org or example.org.uk", "", SITE, True),
        ("Write to ana@example.org", "", SITE, True),
        ("", URL, f"{URL}/secret", True),
    ],
)
async def test_r8_an_address_from_nowhere_asks_first(read, internet, said, found, url, asks):
    user = FakeUser(allow=False)
    result = await read(url, said=[said], found=[found], user=user)
    assert (result.status == "denied") == asks
    assert bool(internet.lookups) == bool(internet.requests) == (not asks)
    assert [each.splitlines()[-1] for each in user.questions] == [https_address(url)] * asks


async def test_r8_ask_first_asks_once(read, settings):
    settings.set("tools.ask_first", ["read_page"])
    await read(user=(user := FakeUser()))
    assert len(user.questions) == 1 and URL in user.questions[0]


async def test_r14_the_connection_is_https_to_the_address_that_was_checked(read, internet):
    await read("http://example.org:80/tea#part")
    (request,) = internet.requests
    assert request.url == f"https://{PUBLIC_IP}/tea"
    assert request.headers["Host"] == request.extensions["sni_hostname"] == SITE


async def test_the_other_ip_version_is_tried_next(read, internet):
    internet.dns[SITE] = ["2606:2800::1", "2606:2800::2", "64:ff9b::5db8:d70e", PUBLIC_IP]
    result = await read()
    assert [request.url.host for request in internet.requests[:2]] == ["2606:2800::1", PUBLIC_IP]
    assert "Cannot reach example.org" in result.output and len(result.sent) == 1


# fmt: off
PRIVATE = [
    "127.0.0.1", "0.0.0.0", "10.0.0.8", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1",
    "224.0.0.1", "::1", "::", "fe80::1", "fd00::1", "fec0::1", "ff0e::1", "::ffff:10.0.0.8",
    "::10.0.0.8", "64:ff9b::a00:8", "2002:a00:8::",
]
# fmt: on


@pytest.mark.parametrize("ip", PRIVATE)
async def test_r14_private_addresses_are_refused_after_redirects_too(read, internet, ip):
    internet.dns["inside.example"] = [PUBLIC_IP, ip]
    for url in ("https://inside.example/", f"https://[{ip}]/" if ":" in ip else f"https://{ip}/"):
        internet.sites[SITE] = redirect(url)
        assert "private network" in (await read(url)).output
        assert "private network" in (await read()).output
    assert internet.hosts == [SITE, SITE]


async def test_r13_each_redirect_is_on_the_card(read, internet):
    internet.sites = {SITE: redirect("http://example.net/new"), "example.net": PAGE}
    result = await read()
    assert result.status == "ok"
    assert result.sent == [(SITE, URL), ("example.net", "https://example.net/new")]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (redirect("http://example.org/tea"), "over HTTPS"),
        (redirect("/tea"), "too many times"),
        (redirect("file:///notes.txt"), "not a web address"),
        (("", 403), "does not let"),
        (("", 404), "no page"),
        (("", 500), "error 500"),
        (lambda request: reply("plain", content_encoding="gzip"), "broke"),
    ],
)
async def test_failures_name_their_cause(read, internet, answer, cause):
    internet.sites[SITE] = answer
    result = await read()
    assert result.status == "error" and cause in result.output


async def test_an_unknown_name(read, internet):
    internet.dns[SITE] = []
    assert "Cannot reach example.org" in (await read()).output


@pytest.mark.parametrize(
    "url",
    [
        *("file:///notes.txt", "ftp://example.org", "intent://x#Intent;end", "javascript:go()"),
        *("https://bank.example@example.org/", "the page on tea", "https://", "example.org:99999"),
        *("https://example.org/\u202egpj", "https://example.org/" + "a" * 2000, "https://[::"),
    ],
    ids=lambda url: url[:24],
)
async def test_what_is_no_web_address_goes_nowhere(read, internet, url):
    assert "is not a web address" in (await read(url)).output
    assert not internet.lookups


@given(st.lists(st.sampled_from([*"ab.:/?#@[]%é \\-09", "http://", "xn--", "example.org"])))
def test_an_address_has_one_spelling_or_is_refused(pieces):
    try:
        address = https_address("".join(pieces))
    except WebError:
        return
    assert address.startswith("https://") and address.isascii()
    assert https_address(address) == address


async def test_the_size_limit_holds_while_streaming(read, internet):
    internet.sites[SITE] = lambda request: reply(stream)
    stream = Endless()
    assert "larger than 5 MB" in (await read()).output
    assert stream.sent == MAX_BYTES + 100_000


async def test_the_size_limit_holds_for_a_declared_or_packed_size(read, internet):
    stream, packed = Endless(), gzip.compress(bytes(4 * MAX_BYTES))
    for answer in (reply(stream, content_length="9999999"), reply(packed, content_encoding="gzip")):
        internet.sites[SITE] = lambda request, answer=answer: answer
        assert "larger than 5 MB" in (await read()).output
    assert stream.sent == 0


def _article(folder):
    return extract_text("page", (folder / "source.html").read_bytes(), "article", enough=10**6).text


@pytest.mark.parametrize(
    "name", ["wikipedia", "v8-blog", "lemonde-1", "keep-tabular-data", "google-sre-book-1"]
)
def test_recorded_articles_keep_their_words_and_little_else(samples, name):
    folder = samples / "web/articles" / name
    expected = lxml.html.fromstring((folder / "expected.html").read_text())
    wanted, kept = set(words(" ".join(expected.itertext()))), set(words(_article(folder)))
    assert len(wanted & kept) > 0.85 * max(len(wanted), len(kept))


@pytest.mark.parametrize("name", ["auto-presse-cp1252", "xinhuanet-gb-mislabelled"])
def test_recorded_articles_in_old_encodings(samples, name):
    folder = samples / "web/articles" / name
    expected, text = json.loads((folder / "expected.json").read_text()), _article(folder)
    assert all(phrase in text for phrase in expected["with"])
    assert not any(phrase in text for phrase in expected["without"])


async def test_r26_a_long_page_gives_the_passages_that_answer(read, internet):
    story = f"<p>{STORY}</p>" * 20
    internet.sites[SITE] = f"<article>{story}<h2>Storage</h2><p>Tins keep it dry.</p></article>"
    output = (await read(said=[f"What does {URL} say about tins?"])).output
    assert output == (
        "Only these passages of the page were read.\n\n[Storage]\nStorage\nTins keep it dry."
    )
