"""What tensai can and cannot do, in code's words (R22)."""

from collections.abc import Collection

from tensai_tui.i18n import N_, _
from tensai_tui.language.lexicon import grammar
from tensai_tui.language.phrase import MAX_LENGTH
from tensai_tui.settings import Settings
from tensai_tui.settings.schema import OPTIONS
from tensai_tui.text import fold
from tensai_tui.tools.declare import Level, Tool
from tensai_tui.tools.groups import grouped, things_to_try
from tensai_tui.tools.toolbox import Toolbox, level_off, why_off

# By the lexicons' "out_of_reach": what cannot be done, and the tools that come nearest.
_LIMITS = {
    "home": (N_("I can't control lights, heating or other devices."), ["open_app"]),
    "calendar": (N_("I can't change or delete events."), ["open_app"]),
    "inbox": (N_("I can't read your mail or play your voicemail."), ["open_app"]),
    "messages": (
        N_("I can't do that with your calls, texts or notifications."),
        ["read_missed", "open_app"],
    ),
    "money": (N_("I can't reach your bank or other accounts."), ["open_app", "dial"]),
    "booking": (N_("I can't book, order or track anything."), ["open_app", "dial"]),
    "nearby": (N_("I can't see traffic or what is near you."), ["open_map", "web_search"]),
    "phone": (N_("I can't change that on the phone."), ["open_settings", "open_app"]),
}
_OFFERS = {
    "open_app": N_('I can open the app for it: say "open" and its name.'),
    "read_missed": N_('I can show the latest: say "what did I miss?"'),
    "dial": N_('I can put a number in the dialler: say "call" and who.'),
    "open_map": N_('I can open the map: say "directions to" and a place.'),
    "open_settings": N_('I can open Android\'s settings: say "open settings".'),
    "web_search": N_('I can search the web: say "search for" and what.'),
}


def cannot(request: str, enabled: Collection[str]) -> str:
    """For a request that no tool serves: that, and the nearest thing that works."""
    said = fold(request[:MAX_LENGTH])
    topics = (t for t in _LIMITS if grammar(rf"\b<out_of_reach.{t}>s?\b").search(said))
    limit, nearest = _LIMITS.get(next(topics, ""), (N_("I can't do that."), ["open_app"]))
    offers = [_(_OFFERS[name]) for name in nearest if name in enabled]
    return " ".join([_(limit), *(offers or [_('Ask "what can you do?" to see what works.')])])


def switched_off(tool: Tool, settings: Settings) -> str:
    """Which switch keeps `tool` from running."""
    if level := level_off(tool, settings):
        text = _(
            'I can\'t: "{level}" is off. Turn it on in Settings > Tools, or run: '
            "tensai config set tools.{key} true"
        )
        return text.format(level=_level(level), key=level)
    if tool.name in settings["tools.disabled"]:
        text = _('I can\'t: "{title}" is off (tools.disabled). Turn it on in Settings > Tools.')
        return text.format(title=_(tool.title))
    return _("I can't: {reason}.").format(reason=why_off(tool, settings, user_present=False))


def not_done(tool: Tool) -> str:
    """For a request that `tool` serves, where the model did not call it."""
    text = _("Nothing was changed.") if tool.action else _("I have not checked that.")
    if not tool.slash:
        return text
    command = f"/{tool.slash.name} {tool.slash.example}".strip()
    return text + " " + _("Say it more simply, or try: {command}").format(command=command)


def abilities(toolbox: Toolbox, settings: Settings) -> str:
    """The tools that work now under their headings, the levels that are off, and what to try."""
    enabled = toolbox.enabled(settings, user_present=False)
    rows = {
        name: ", ".join(_(tool.title) for tool in tools) for name, tools in grouped(enabled).items()
    }
    off = (level for level in Level if not settings[f"tools.{level}"])
    rows |= {_level(level): _("off (Settings > Tools)") for level in off}
    lines = ["- " + _("{heading}: {tools}").format(heading=k, tools=v) for k, v in rows.items()]
    first = things_to_try([tool.name for tool in enabled])[:3]
    if tries := [_('"{text}"').format(text=sentence) for sentence in first]:
        lines += ["", _("For example: {examples}").format(examples=", ".join(tries))]
    return "\n".join([_("Here is what I can do now:"), *lines])


def _level(level: Level) -> str:
    return _(OPTIONS[f"tools.{level}"].title)
