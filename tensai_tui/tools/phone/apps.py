from typing import Annotated

from tensai_tui.i18n import N_, _
from tensai_tui.text import shorten
from tensai_tui.tools import Context, Level, Slash, tool


@tool(
    Level.PHONE,
    title=N_("Open an app"),
    help=N_("Opens an installed app by its name."),
    slash=Slash("open", "camera"),
    needs=("am",),
    action=True,
)
async def open_app(ctx: Context, name: str) -> str:
    """Open an app."""
    from tensai_tui.tools.phone import _apps

    name = shorten(name, 100)
    ctx.understood(name=_apps.usual_name(name))
    return _("Asked Android to open {name}.").format(name=await _apps.open_named(ctx, name))


@tool(
    Level.PHONE,
    title=N_("Open a link"),
    help=N_("Opens a web address in your browser, after showing it to you in full."),
    slash=Slash("link", "example.org"),
    needs=("am",),
    action=True,
    confirms=True,
)
async def open_link(ctx: Context, url: str) -> str:
    """Open a web address in the browser."""
    from tensai_tui.termux import intents
    from tensai_tui.tools.phone._launch import launch

    url = intents.web_address(url)
    ctx.understood(url=url)
    await ctx.confirm(_("Open this link?") + "\n" + url)
    await launch(ctx, intents.view(url))
    return _("Asked Android to open {name}.").format(name=shorten(url, 200))


@tool(
    Level.PHONE,
    title=N_("Play music"),
    help=N_("Asks your music app to play a song, an artist or a playlist."),
    slash=Slash("play", "Nina Simone"),
    needs=("am",),
    action=True,
)
async def play_media(ctx: Context, query: Annotated[str, "Song, artist or genre"] = "") -> str:
    """Play music."""
    from tensai_tui.language.orders import PLAYING
    from tensai_tui.tools.phone import _media
    from tensai_tui.tools.phone._launch import refuse_if_cancelling

    refuse_if_cancelling(ctx, PLAYING)
    title, player = _media.split_request(shorten(query, 300))
    ctx.understood(query=title or None, **({"player": player} if player else {}))
    return await _media.play(ctx, title, player)
