"""What tensai says about itself. Settings and tools speak through their own declarations."""

import re
from typing import NamedTuple

from tensai_tui.i18n import N_, _, language
from tensai_tui.language.job_words import has, topic_of
from tensai_tui.settings import Settings
from tensai_tui.settings.schema import OPTIONS, Option
from tensai_tui.text import fold
from tensai_tui.tools.limits import abilities
from tensai_tui.tools.toolbox import Toolbox


class Topic(NamedTuple):
    text: str
    #: The keys of the settings that it lists.
    settings: tuple[str, ...] = ()


# fmt: off
TOPICS = {
    "moving": Topic(N_(
        "On the old phone, run `tensai backup FILE`. Copy that file to the new phone, install "
        "tensai there, and run `tensai restore FILE`.")),
    "uninstalling": Topic(N_(
        "Run `tensai shortcuts remove`, then `./install.sh --uninstall` in tensai's folder. It "
        "keeps your chats, settings and models, and prints where they are.")),
    "updating": Topic(N_("Run `./install.sh --upgrade` in tensai's folder.")),
    "own_tools": Topic(N_(
        "Add an MCP server with `tensai mcp add NAME -- COMMAND`, or a script of yours with "
        "`tensai config edit` (see docs/extend/own-tools.md). `/tools` lists them."),
        ("tools.custom",)),
    "shortcuts": Topic(N_(
        "`tensai shortcuts install` adds home screen shortcuts and sharing from other apps. "
        "`/help` lists the keyboard's shortcuts.")),
    "keys": Topic(N_("`/help` lists the keys and the commands. `/quit` leaves.")),
    "models": Topic(N_(
        "`/model` downloads, chooses and removes models. In a shell, use `tensai models`.")),
    "privacy": Topic(N_(
        "Your chats are stored on this phone. There is no account and no telemetry. "
        "docs/use/privacy.md lists all that can leave it. These switches decide:"),
        ("tools.internet", "tools.custom", "voice.listen", "voice.speak")),
    "internet": Topic(N_("The Internet switch is in Settings > Tools."), ("tools.internet",)),
    "memory": Topic(N_(
        'Say "remember that" and a fact to save it. `/memory` shows the saved facts and deletes '
        "them. In a shell, use `tensai memory`.")),
    "voice": Topic(N_("`/dictate` listens, once dictation is on."),
                   ("voice.listen", "voice.speak")),
    "language": Topic(N_("Write in any language that Settings lists, and I answer in the same."),
                      ("language",)),
    "attaching": Topic(N_(
        "Type `/attach` and the file's path, then your message. `/detach` removes it.")),
    "undoing": Topic(N_("`/undo` takes back the last change, where that is possible.")),
    "lists": Topic(N_(
        'Say "add milk to the shopping list" or "remind me at 6 to call Sam". `/lists` shows your '
        "lists, notes and reminders. In a shell, use `tensai lists` and `tensai reminders`.")),
    "chats": Topic(N_(
        "`/new` starts a chat, and `/chats` finds, opens and deletes them. `/rename` and `/export` "
        "act on this one. In a shell, use `tensai chats`.")),
    "settings": Topic(N_(
        "`/settings` opens the settings, and `/options` those of this chat. In a shell, use "
        "`tensai config show` and `tensai config set KEY VALUE`.")),
}
# fmt: on
#: A setting or a tool that the question names is nearer than these.
_BROAD = ("chats", "settings")


def help_on(question: str, toolbox: Toolbox, settings: Settings) -> str:
    """In the language that is being spoken."""
    code, said = language(), fold(question).strip(" .?!")
    name = topic_of(code, said)
    option = _option_named(said)
    if name and not (option and name in (*_BROAD, "models") and option.key != "model"):
        lines = [_setting(OPTIONS[key]) for key in TOPICS[name].settings]
        return "\n".join([_(TOPICS[name].text), *lines])
    if option:
        return "\n".join([_("Change it in `/settings`, or in a shell:"), _setting(option)])
    # "What can I ask you?" is about them all, though one tool's title is in it.
    for tool in toolbox.values() if has(code, "<how_to>", said) else ():
        if tool.slash and _names(said, _(tool.title)):
            command = _(f"/{tool.slash.name} {tool.slash.example}".strip())
            how = _("Ask in your own words, or type `{command}`.").format(command=command)
            return f"{_(tool.help)} {how}"
    return f"{abilities(toolbox, settings)}\n\n{_('`/help` lists the keys and the commands.')}"


def _option_named(said: str) -> Option | None:
    named = (
        each
        for each in OPTIONS.values()
        if _names(said, _(each.title)) or any(_names(said, f"{c} mode") for c in each.choices)
    )
    return max(named, key=lambda each: len(_(each.title)), default=None)


def _names(said: str, title: str) -> bool:
    return bool(re.search(rf"\b{re.escape(fold(title))}s?\b", said))


def _setting(option: Option) -> str:
    values = "true|false" if isinstance(option.default, bool) else "|".join(option.choices)
    line = _("{heading}: {tools}").format(heading=_(option.title), tools=_(option.help))
    return f"- {line} `tensai config set {option.key} {values or '…'}`"
