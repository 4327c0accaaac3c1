"""The templates of the user's own tools, which come from the settings and name no language."""

from collections.abc import Iterable

from tensai_tui.agent.reading.phrasebook import Template, phrasebook
from tensai_tui.language.detect import languages_of
from tensai_tui.language.own_templates import answer_to, compile_own
from tensai_tui.language.templates import Node, first_words, needed_words
from tensai_tui.tools import Tool


def own_requests(tools: Iterable[Tool], words: Iterable[str]) -> list[Template]:
    """Those of the tools' `say` that a message with these `words` may match."""
    said, templates = set(words), []
    for tool in tools:
        for text in tool.origin.say:
            schemas = tool.parameters["properties"]
            if not any(map(said.isdisjoint, needed_words(compile_own(text, schemas)))):
                node = compile_own(text, schemas, _veto(text))
                templates.append(Template(tool.name, "", first_words(node), node))
    return templates


def own_answers(tool: Tool, argument: str, language: str) -> list[Template]:
    if not (tool.origin.entry and argument in tool.arguments):
        return []
    node = answer_to(argument, tool.parameters["properties"], phrasebook(language).doubt)
    return [Template(tool.name, "?", None, node)]


def _veto(text: str) -> Node:
    """The doubts of each language that the template may be in."""
    doubts = (phrasebook(language).doubt for language in languages_of(text))
    return ("one", frozenset(), tuple((None, doubt) for doubt in doubts))
