"""Asking a music app to play. Apps differ: some play, some only search, some ignore it."""

import re

from tensai_tui.i18n import _
from tensai_tui.termux import packages
from tensai_tui.termux.process import TermuxError
from tensai_tui.text import words
from tensai_tui.tools import Card, ToolError
from tensai_tui.tools.phone import _app_names
from tensai_tui.tools.phone._launch import launch

_ON_PLAYER = re.compile(
    r"(?:(.*) )?(?:(?<![^ ])(?:on|in|with|sur|dans|avec) |^)"
    r"(spotify|deezer|youtube(?: music)?|apple music|amazon music|soundcloud|tidal|qobuz|vlc)",
    re.IGNORECASE,
)
_ANYTHING = words("music musique song songs chanson chansons anything")
_POLITE = words("please pls stp svp")
_ARTICLES = words("some any my a de la ma une des un peu play put on mets joue lance balance")


def split_request(query: str) -> tuple[str, str]:
    """What to play and in which app, as in "jazz on Spotify". Either may be empty."""
    match = _ON_PLAYER.fullmatch(query)
    title, player = match.groups("") if match else (query, "")
    *before, last = [word for word in words(title) if word not in _POLITE] or [""]
    vague = last in _ANYTHING and all(word in _ARTICLES for word in before)
    return "" if vague else title, player


async def play(card: Card, title: str, player: str) -> str:
    arguments = ["-a", "android.media.action.MEDIA_PLAY_FROM_SEARCH", "--es", "query", title]
    arguments += ["--es", "android.intent.extra.focus", "vnd.android.cursor.item/*"]
    if player:
        arguments += ["-p", _app_names.only_match(player, await packages.launchers())]
    try:
        await launch(card, arguments)
    except TermuxError as error:
        if error.code != "no_app":
            raise
        try:
            opened = await _app_names.open_named(card, player or _("Music"))
        except ToolError:
            raise error from None
        result = _("Asked Android to open {name}. It cannot be told what to play: choose there.")
        return result.format(name=opened)
    result = _("Asked {player} to play {title}. If nothing plays, tap Play there.")
    return result.format(player=player or _("the music app"), title=title or _("some music"))
