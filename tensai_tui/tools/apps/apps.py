import re
from typing import Annotated

from tensai_tui.i18n import N_, _
from tensai_tui.text import fold, shorten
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
    Trial,
    tool,
)

# "St.Louis" and "report.pdf" only look like web addresses.
_NO_ADDRESS = r"[\w.-]+\.(?:[A-Z][a-z]+|pdf|txt|md|csv|docx?|xlsx?|jpe?g|png|mp\d|py|json|toml|zip)"


def _is_full_artist_name(text: str) -> bool:
    """Not "Coca Cola"."""
    from tensai_tui.language.items import is_grocery

    return text.istitle() and 2 <= len(text.split()) <= 3 and not is_grocery(text)


def _names_a_time(query: str) -> bool:
    from tensai_tui.language.lexicon import grammar

    return bool(grammar(r"\b(?:<at>|<in>) \d").search(fold(query)))


def _is_app(name: str) -> bool:
    from tensai_tui.tools.apps._app_names import is_known

    return is_known(name)


@tool(
    Level.PHONE,
    title=N_("Open an app"),
    offer=N_("Open {name}?"),
    help=N_("Opens an installed app by its name."),
    slash=Slash("open", "camera"),
    needs=("am",),
    action=True,
    phrasing=Phrasing(asks={"name": N_("Which app?")}, slots={"app": _is_app}),
    model=ForModel(inferred=("name",)),
    checks=Checks(
        trial=Trial(100, {"name": "settings"}, N_("Opens Android's Settings.")),
        scoring=Scoring(names=("name",)),
        timed=N_("Open the camera"),
    ),
)
def open_app(ctx: Context, name: str) -> Plan:
    """Open an app."""
    from tensai_tui.tools.apps import _app_names

    name = shorten(name, 100)

    async def start(card: Card) -> str:
        opened = await _app_names.open_named(card, name)
        return _("Asked Android to open {name}.").format(name=opened)

    return Plan({"name": _app_names.usual_name(name)}, start)


@tool(
    Level.PHONE,
    title=N_("Open a link"),
    offer=N_("Open {url}?"),
    help=N_("Opens a web address in your browser, after showing it to you in full."),
    slash=Slash("link", "example.org"),
    needs=("am",),
    action=True,
    care=Care(confirms=True),
    phrasing=Phrasing(
        asks={"url": N_("Which address?")},
        accepts=lambda arguments: not re.fullmatch(_NO_ADDRESS, arguments.get("url", "")),
    ),
    checks=Checks(
        trial=Trial(
            110, {"url": "https://example.org/"}, N_("Opens https://example.org/ in your browser.")
        )
    ),
)
def open_link(ctx: Context, url: str) -> Plan:
    """Open a web address in the browser."""
    from tensai_tui.termux import intents
    from tensai_tui.tools.launch import opening

    url = intents.web_address(url)
    done = _("Asked Android to open {name}.").format(name=shorten(url, 200))
    confirm = _("Open this link?") + "\n" + url
    return Plan({"url": url}, opening(intents.view(url), done), confirm, summary=url)


@tool(
    Level.PHONE,
    title=N_("Play music"),
    offer=N_('Play music[: "{query}"][ on {player}]?'),
    help=N_("Asks your music app to play a song, an artist or a playlist."),
    slash=Slash("play", "Nina Simone"),
    needs=("am",),
    action=True,
    phrasing=Phrasing(
        accepts=lambda arguments: not _names_a_time(arguments.get("query", "")),
        heeds="(?:<on_player> )?<player>",
        slots={
            "artist_name": lambda text: text.istitle() and len(text.split()) <= 3,
            "full_artist_name": _is_full_artist_name,
            "frequency": lambda text: re.fullmatch(r"(?:8[7-9]|9\d|10[0-8])(?:[.,]\d)?", text),
        },
    ),
    model=ForModel(inferred=("query",)),
    checks=Checks(
        trial=Trial(120, {"query": "Mozart"}, N_("Asks your music app to play Mozart.")),
        scoring=Scoring(loose=("query",), details=("player",)),
    ),
)
def play_media(ctx: Context, query: Annotated[str, "Song, artist or genre"] = "") -> Plan:
    """Play music."""
    from tensai_tui.language.orders import PLAYING
    from tensai_tui.tools.apps import _media
    from tensai_tui.tools.launch import refuse_if_cancelling

    refuse_if_cancelling(ctx, PLAYING)
    title, player = _media.split_request(shorten(query, 300), "".join(ctx.said[-1:])[:300])
    values = {"query": title or None} | ({"player": player} if player else {})
    return Plan(values, lambda card: _media.play(card, title, player))
