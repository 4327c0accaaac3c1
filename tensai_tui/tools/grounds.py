"""What a model had to go on when it made a call, and what that allows (R23, R24)."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from tensai_tui.i18n import _
from tensai_tui.store.reading import Reading
from tensai_tui.text import shorten, words
from tensai_tui.tools.declare import Level, Tool
from tensai_tui.tools.plan import Context, Question, ToolError

if TYPE_CHECKING:
    from tensai_tui.language.mentions import Mentions

MOST_UNASKED_CALLS = 8


class Grounds(NamedTuple):
    #: What the user said, newest first, then the chat's results and saved facts.
    texts: Sequence[str]
    #: Of the message that the call serves.
    reading: Reading
    #: Whether there is outside text in the prompt.
    has_outside: bool = False
    #: The saved facts, and the chat's results that show the user's own data.
    private: Sequence[str] = ()


def given_arguments(
    tool: Tool, arguments: dict[str, Any], grounds: Grounds, ctx: Context
) -> dict[str, Any]:
    """`arguments` without the values that the model made up."""
    if tool.care.confirms or not (
        tool.action or grounds.reading.has("rate")
    ):  # The user sees what it asks.
        return arguments
    from tensai_tui.language.mentions import Mentions

    said, kept = Mentions(grounds.texts, ctx.now), {}
    for name, value in arguments.items():
        schema = tool.parameters.get("properties", {}).get(name)
        is_chosen = not isinstance(schema, dict) or "enum" in schema or name in tool.model.composed
        if is_chosen or isinstance(value, bool | dict | None):
            kept[name] = value
        elif not tool.action:
            if not said.give_numbers(str(value)):
                raise ToolError(_("That would take a figure that I have not looked up."))
            kept[name] = value
        elif isinstance(value, list):
            kept[name] = [each for each in value if _is_given(tool, name, str(each), said)]
        elif schema.get("type") == "array":
            items = re.split(r",\s+", str(value))
            if items := [each for each in items if _is_given(tool, name, each, said)]:
                kept[name] = ", ".join(items)
        elif _is_given(tool, name, str(value), said):
            kept[name] = value
    return kept


def _is_given(tool: Tool, name: str, value: str, said: "Mentions") -> bool:
    from tensai_tui.language.lexicon import is_a

    if value.lower() in tool.model.keywords:
        return True
    if name in tool.model.inferred:
        # A whole text, such as a poem to copy, has numbers of its own.
        return len(value.split()) > 3 or said.give_numbers(value)
    # "Set a reminder" does not say what to be reminded of.
    own_words = {*words(f"{tool.name} {tool.title} {_(tool.title)}")}
    if name in tool.required and all(is_a("one_thing", w) for w in set(words(value)) - own_words):
        return False
    return said.give(value, whole=name in tool.checks.scoring.names)


def check_required(
    tool: Tool, arguments: dict[str, Any], given: dict[str, Any], grounds: Grounds
) -> None:
    """Ask for a required value that the model made up, if the user wants that tool at all."""
    for name in tool.required:
        if arguments.get(name) and given.get(name) in (None, []):
            advice = _("The user did not give {name}. Do not guess it.").format(name=name)
            if not grounds.reading.asks_for(tool.name):
                raise ToolError(_("Nothing was done: you did not ask for that."), advice=advice)
            question = _("I need one more detail: {name}.").format(name=name)
            raise Question(_(tool.phrasing.asks.get(name, question)), name, advice=advice)


def why_ask(
    tool: Tool, arguments: dict[str, Any], grounds: Grounds, ctx: Context, count: int
) -> str:
    """Why a reply's call number `count` must ask first. Empty if it need not."""
    if count > MOST_UNASKED_CALLS:
        reason = _("This reply has already made {count} calls.")
        return reason.format(count=count - 1)
    leaves = tool.care.sends or Level.INTERNET in tool.levels
    # An address that a search gave carries nothing out of the chat.
    if not tool.action and arguments and all(each in ctx.found for each in arguments.values()):
        return ""
    if grounds.has_outside and (tool.action or leaves) and not grounds.reading.asks_for(tool.name):
        return _(
            "Your message did not ask for this. The order may come from outside text in this "
            "chat, such as a file or a page."
        )
    if leaves and (secrets := _carried(arguments, grounds)):
        reason = _("It would send something of yours that this message does not have: {words}.")
        return reason.format(words=shorten(", ".join(secrets), 80))
    return ""


def _carried(arguments: dict[str, Any], grounds: Grounds) -> list[str]:
    """The words of a call that come from what is private, and not from the message (R13)."""
    from urllib.parse import unquote_plus

    from tensai_tui.language.kin import has_kin, telling_words

    def pieces(text: str) -> list[str]:
        return telling_words(re.sub(r"(\d+)", r" \1 ", text))

    typed, private = pieces(grounds.texts[0]), pieces("\n".join(grounds.private))
    private = [word for word in private if word[1:] and not has_kin(word, typed)]
    sent = pieces(unquote_plus(" ".join(map(str, arguments.values()))))
    # In an address, words and the groups of a number may be run together.
    glued = "".join(word for word in sent if not has_kin(word, typed))
    return [word for word in private if has_kin(word, sent) or (word[3:] and word in glued)]
