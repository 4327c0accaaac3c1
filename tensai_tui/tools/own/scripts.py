"""The tools of the settings' `[scripts.*]` tables."""

from collections.abc import Iterator
from os.path import expanduser
from typing import Any

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import N_, _
from tensai_tui.language.own_templates import compile_own
from tensai_tui.language.templates import TemplateError
from tensai_tui.settings import Settings, SettingsError
from tensai_tui.text import shorten
from tensai_tui.tools.declare import Checks, Phrasing, Scoring, Tool
from tensai_tui.tools.own.added import added_tool
from tensai_tui.tools.own.arguments import parameters_from
from tensai_tui.tools.plan import Card


def tools(settings: Settings) -> Iterator[Tool | str]:
    """A mistake costs only its own script, or its own way of asking."""
    for name in settings.names("scripts"):
        try:
            tool = _script(settings, name)
        except SettingsError as error:
            yield error.message + " " + _("{name} is left out.").format(name=name)
            continue
        usable = []
        for text in settings[f"{tool.origin.entry}.say"]:
            try:
                compile_own(text, tool.parameters.get("properties", {}))
                usable.append(text)
            except TemplateError as error:
                problem = _('{key} cannot use "{text}": {reason}')
                yield problem.format(
                    key=f"{tool.origin.entry}.say", text=shorten(text, 60), reason=error
                )
        yield tool._replace(origin=tool.origin._replace(say=tuple(usable)))


def _script(settings: Settings, name: str) -> Tool:
    entry = f"scripts.{name}"
    command, description = settings[f"{entry}.command"], settings[f"{entry}.description"]
    for key, text in (("command", next(iter(command), "")), ("description", description)):
        if not text.strip():
            raise SettingsError(_("{name} is missing.").format(name=f"{entry}.{key}"))
    parameters = parameters_from(settings[f"{entry}.arguments"], f"{entry}.arguments")
    schemas = parameters["properties"]
    defaults = {key: schema["default"] for key, schema in schemas.items() if "default" in schema}

    async def run(arguments: dict[str, Any], _card: Card) -> str:
        from tensai_tui.tools.own.running import run_script

        return await run_script(name, command, defaults | arguments)

    asks_first = settings[f"{entry}.ask_first"]
    tool = added_tool(entry, name, description, parameters, run, asks_first=asks_first)

    def accepts(arguments: Any) -> bool:
        try:
            tool._replace(parameters=parameters | {"required": []}).bind(arguments)
        except TensaiError:
            return False
        return True

    def is_free_text(key: str) -> bool:
        return schemas[key].get("type") == "string" and "enum" not in schemas[key]

    return tool._replace(
        needs=(expanduser(command[0]),),  # noqa: PTH111  A Path drops "./".
        phrasing=Phrasing(
            asks={
                key: _question(schema.get("description") or key) for key, schema in schemas.items()
            },
            accepts=accepts,
            leftover=N_("The first call was not undone."),
        ),
        checks=Checks(scoring=Scoring(loose=tuple(filter(is_free_text, schemas)))),
    )


def _question(description: str) -> str:
    """In the user's own words, and so in their language: "Which plant?"."""
    text = description.strip(" .?")
    return f"{text[:1].upper()}{text[1:]}?"
