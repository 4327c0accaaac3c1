import pytest

from tensai_tui.tools import ToolError
from tensai_tui.tools.apps._app_names import label, only_match
from tensai_tui.tools.apps._media import split_request
from tests.support.phone import DEFAULTS
from tests.support.tools import FakeUser

INSTALLED = [app.partition("/")[0] for app in DEFAULTS["apps"]] + [
    "com.facebook.orca",
    "com.netflix.mediaclient",
    "com.ubercab.eats",
    "com.whatsapp.w4b",
    "fr.creditagricole.androidapp",
    "com.microsoft.teams",
    "com.microsoft.office.word",
]


@pytest.mark.parametrize(
    ("name", "package"),
    [
        ("whats app", "com.whatsapp"),
        ("the Spotify app", "com.spotify.music"),
        ("YouTube", "com.google.android.youtube"),
        ("youtube music", "com.google.android.apps.youtube.music"),
        ("Google Maps", "com.google.android.apps.maps"),
        ("Google Photos", "com.google.android.apps.photos"),
        ("Google Chrome", "com.android.chrome"),
        ("gmail", "com.google.android.gm"),
        ("Signal", "org.thoughtcrime.securesms"),
        ("l'appareil photo", "com.google.android.GoogleCamera"),
        ("les Paramètres", "com.android.settings"),
        ("calculatrice", "com.google.android.calculator"),
        ("f-droid", "org.fdroid.fdroid"),
        ("Crédit Agricole", "fr.creditagricole.androidapp"),
        ("Netflix", "com.netflix.mediaclient"),
        ("Teams", "com.microsoft.teams"),
        ("org.mozilla.firefox", "org.mozilla.firefox"),
    ],
)
def test_names(name, package):
    assert only_match(name, INSTALLED) == package


def test_every_label_finds_its_app():
    assert [only_match(label(package), INSTALLED) for package in INSTALLED] == INSTALLED


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Microsoft", "Microsoft Office Word, Microsoft Teams. Which one"),
        ("Facebook", "Found no app"),
        ("Uber", "Did you mean Uber Eats"),
        ("instagarm", "Did you mean Instagram"),
        ("the app", "Found no app"),
        ("intent:#Intent;end", "Found no app"),
    ],
)
def test_an_app_is_never_a_guess(name, message):
    with pytest.raises(ToolError, match=message):
        only_match(name, INSTALLED)


async def test_an_app_opens_by_its_component(phone, run):
    assert (await run("open_app", {"name": "youtube"})).output == "Asked Android to open YouTube."
    assert phone.opened[0]["component"].endswith("/.app.honeycomb.Shell$HomeActivity")
    assert (await run("open_app", {"name": "clock"})).output == "Asked Android to open clock."


async def test_a_phone_that_refuses_the_query_opens_by_package(phone, run):
    phone.set(query_activities=False)
    await run("open_app", {"name": "Firefox"})
    assert phone.opened[0]["package"] == "org.mozilla.firefox"


async def test_a_kind_with_several_apps_opens_the_default_or_asks(phone, run):
    await run("open_app", {"name": "navigateur"})
    assert phone.opened[0]["category"] == "android.intent.category.APP_BROWSER"
    phone.set(unhandled=["android.intent.category.APP_BROWSER"])
    result = await run("open_app", {"name": "browser"})
    assert "Chrome, Mozilla Firefox" in result.output
    assert result.intent == []


async def test_the_play_build_sees_no_apps_but_opens_kinds(phone, run):
    phone.play_build()
    assert "Google Play build" in (await run("open_app", {"name": "Signal"})).output
    assert (await run("open_app", {"name": "camera"})).status == "ok"


async def test_r8_open_link_shows_the_full_url_first(phone, run):
    url = "https://example.org/?q=" + "a" * 900
    refuser = FakeUser(allow=False)
    result = await run("open_link", {"url": url}, user=refuser)
    assert (result.status, phone.calls(), result.intent) == ("denied", [], [])
    assert refuser.questions == [f"Open this link?\n{url}"]
    assert (await run("open_link", {"url": url})).status == "ok"
    assert phone.opened[0]["data"] == url


async def test_r8_another_scheme_is_not_even_offered(phone, run):
    user = FakeUser()
    result = await run("open_link", {"url": "tel:112"}, user=user)
    assert (result.status, user.questions, phone.calls()) == ("error", [], [])


@pytest.mark.parametrize(
    ("query", "parts"),
    [
        ("jazz sur Deezer", ("jazz", "Deezer")),
        ("Smoke on the Water", ("Smoke on the Water", "")),
        ("some music on youtube music", ("", "youtube music")),
        ("Spotify", ("", "Spotify")),
        ("de la musique", ("", "")),
        ("swing on iHeartRadio", ("swing", "iHeartRadio")),
        ("the current playlist", ("", "")),
        ("piano music", ("piano music", "")),
        ("!!!", ("!!!", "")),
    ],
)
def test_what_to_play(query, parts):
    assert split_request(query) == parts


async def test_play_media(phone, run):
    await run("play_media", {"query": "-M- on Spotify"})
    assert (await run("play_media")).values == {"query": None}
    named, anything = phone.opened
    assert (named["extras"]["query"], named["package"]) == ("-M-", "com.spotify.music")
    assert anything["extras"]["query"] == ""


@pytest.mark.parametrize(
    ("said", "query", "package"),
    [
        ("get Spotify to play swing", "swing", "com.spotify.music"),
        ("play Tidal Wave", "Tidal Wave", None),
    ],
)
async def test_r28_a_player_named_anywhere_is_the_one_asked(phone, run, said, query, package):
    await run("play_media", {"query": query}, said=[said])
    assert phone.opened[0].get("package") == package


async def test_a_player_that_takes_no_search_is_opened(phone, run):
    phone.set(unhandled=["android.media.action.MEDIA_PLAY_FROM_SEARCH"])
    assert "choose there" in (await run("play_media", {"query": "jazz"})).output
    assert phone.opened[0]["category"] == "android.intent.category.APP_MUSIC"
    phone.set(
        apps=["com.termux/.Main"],
        unhandled=[*phone.state["unhandled"], "android.intent.action.MAIN"],
    )
    result = await run("play_media", {"query": "jazz"})
    assert result.status == "error"
    assert "No app on this phone" in result.output
