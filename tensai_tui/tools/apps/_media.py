"""Asking a music app to play. Apps differ: some play, some only search, some ignore it."""

from tensai_tui.i18n import _
from tensai_tui.language.lexicon import grammar, listed
from tensai_tui.termux import packages
from tensai_tui.termux.process import TermuxError
from tensai_tui.text import words
from tensai_tui.tools import Card, Question, ToolError
from tensai_tui.tools.apps import _app_names
from tensai_tui.tools.launch import launch

_ON_PLAYER = r"(?i)(?:(.*) )?(?:(?<![^ ])<on_player> |^)(<player>)"


def split_request(query: str, message: str = "") -> tuple[str, str]:
    """What to play and in which app, as in "jazz on Spotify". Either may be empty."""
    match = grammar(_ON_PLAYER).fullmatch(query)
    title, player = match.groups("") if match else (query, "")
    # "Tell Spotify to play jazz".
    named = grammar(r"(?i)\b<player>\b").findall(message)
    player = player or next((each for each in named if each.lower() not in title.lower()), "")
    *before, last = [word for word in words(title) if word not in listed("please")] or [""]
    vague = last in listed("any_music") and all(word in listed("before_music") for word in before)
    return "" if vague else title, player


async def play(card: Card, title: str, player: str) -> str:
    arguments = ["-a", "android.media.action.MEDIA_PLAY_FROM_SEARCH", "--es", "query", title]
    arguments += ["--es", "android.intent.extra.focus", "vnd.android.cursor.item/*"]
    if player:
        try:
            arguments += ["-p", _app_names.only_match(player, await packages.launchers())]
        except Question as question:  # Its choices are apps, and the argument here is a title.
            raise ToolError(question.message) from None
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
