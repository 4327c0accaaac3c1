"""A tool is one typed function. Its schema, slash command and docs row derive from that."""

import re
from collections.abc import Awaitable, Callable
from enum import StrEnum
from typing import Any, Literal, NamedTuple, get_args, get_origin

from tensai_tui.i18n import _
from tensai_tui.text import fold
from tensai_tui.tools.context import ToolError

Function = Callable[..., Awaitable[str]]

_JSON_TYPES = {str: "string", float: "number", list: "array"}


class Level(StrEnum):
    """Each is the switch `tools.<value>` in the settings."""

    LOCAL = "local"
    PHONE = "phone"
    INTERNET = "internet"


class Slash(NamedTuple):
    """`/name example` runs the tool with no model.

    The named groups of `pattern` are the arguments. Where there is no pattern or it does not
    match, the text is the arguments in order, separated by `;`.
    """

    name: str
    example: str = ""
    pattern: str = ""


class Parameter(NamedTuple):
    name: str
    kind: type
    description: str
    required: bool
    choices: tuple[str, ...]

    def schema(self) -> dict[str, Any]:
        schema: dict[str, Any] = {"type": _JSON_TYPES[self.kind]}
        if self.kind is list:
            schema["items"] = {"type": "string"}
        if self.choices:
            schema["enum"] = list(self.choices)
        if self.description:
            schema["description"] = self.description
        return schema

    def convert(self, value: Any) -> Any:
        """Forgive the slips of type that models and people make, where the meaning is plain."""
        nested = value if isinstance(value, list) else [value]
        if self.kind is not float and any(isinstance(item, dict | list) for item in nested):
            raise ToolError(_("{name} must be text.").format(name=self.name))
        if self.kind is list:
            items = value if isinstance(value, list) else str(value).split(",")
            return [str(item).strip() for item in items if str(item).strip()]
        if self.kind is float:
            from tensai_tui.language.numbers import parse_number

            is_number = type(value) in (int, float) and abs(value) < float("inf")
            return value if is_number else parse_number(str(value))
        if isinstance(value, list):
            value = ", ".join(map(str, value))
        if not self.choices:
            return str(value)
        choice = ("on" if value else "off") if isinstance(value, bool) else fold(str(value)).strip()
        if choice not in self.choices:
            problem = _("{name} must be one of {choices}.")
            raise ToolError(problem.format(name=self.name, choices=", ".join(self.choices)))
        return choice


class Tool(NamedTuple):
    name: str
    description: str
    parameters: tuple[Parameter, ...]
    function: Function
    level: Level
    title: str
    help: str
    slash: Slash | None
    needs: tuple[str, ...]
    permission: str
    sends: str
    pure: bool
    action: bool
    confirms: bool
    interactive: bool

    def schema(self) -> dict[str, Any]:
        """The function as OpenAI-style templates and servers expect it."""
        return {
            "name": self.name,
            "description": self.description,
            "parameters": {
                "type": "object",
                "properties": {each.name: each.schema() for each in self.parameters},
                "required": [each.name for each in self.parameters if each.required],
            },
        }

    def signature(self) -> str:
        names = (each.name + ("" if each.required else "?") for each in self.parameters)
        return f"{self.name}({', '.join(names)})"

    def bind(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """`arguments` as the function takes them, or an error that shows the signature."""
        given = {name: value for name, value in arguments.items() if not _is_blank(value)}
        known = {each.name: each for each in self.parameters}
        for name in given.keys() - known.keys():
            problem = _("There is no argument {name}. Use {signature}.")
            raise ToolError(problem.format(name=name, signature=self.signature()))
        for each in self.parameters:
            if each.required and each.name not in given:
                problem = _("{name} is missing. Use {signature}.")
                raise ToolError(problem.format(name=each.name, signature=self.signature()))
        return {name: known[name].convert(value) for name, value in given.items()}

    def slash_arguments(self, text: str) -> dict[str, Any]:
        """The arguments that someone means by typing `text` after this tool's slash command."""
        text = text.strip()
        pattern = self.slash.pattern if self.slash and ";" not in text else ""
        if pattern and (match := re.fullmatch(pattern, text, re.IGNORECASE | re.DOTALL)):
            return {name: value.strip() for name, value in match.groupdict().items() if value}
        parts = text.split(";", max(len(self.parameters) - 1, 0))
        pairs = zip(self.parameters, parts, strict=False)
        return {each.name: part.strip() for each, part in pairs if part.strip()}


def _is_blank(value: Any) -> bool:
    return value in (None, []) or (isinstance(value, str) and not value.strip())


def _parameters(function: Any) -> tuple[Parameter, ...]:
    names = function.__code__.co_varnames[1 : function.__code__.co_argcount]
    required = len(names) - len(function.__defaults__ or ())
    parameters = []
    for index, name in enumerate(names):
        hint, description = function.__annotations__[name], ""
        if hasattr(hint, "__metadata__"):
            hint, description = get_args(hint)
        choices = get_args(hint) if get_origin(hint) is Literal else ()
        kind = str if choices else hint if hint in (str, float) else list
        parameters.append(Parameter(name, kind, description, index < required, choices))
    return tuple(parameters)


def tool(
    level: Level,
    *,
    title: str,
    help: str,
    slash: Slash | None = None,
    needs: tuple[str, ...] = (),
    permission: str = "",
    sends: str = "",
    pure: bool = False,
    action: bool = False,
    confirms: bool = False,
    interactive: bool = False,
) -> Callable[[Function], Tool]:
    """Declare `async def name(ctx, ...) -> str` as a tool. The model reads its docstring.

    Arguments are `str`, `float`, `Sequence[str]` or a `Literal`; `Annotated` adds a description.

    title, help: for people, marked with `N_`.
    needs: commands that must be on PATH.
    permission, sends: the Android permission it uses and what leaves the phone, for the docs.
    pure: it only computes, so a rehearsal may run it to the end.
    action: it changes something, so one reply never runs it twice with the same values.
    confirms: it always asks first, with its own `ctx.confirm`.
    interactive: it needs someone at the keyboard.
    """

    def declare(function: Function) -> Tool:
        description = " ".join((function.__doc__ or "").split())
        return Tool(
            function.__name__, description, _parameters(function), function, level, title, help,
            slash, needs, permission, sends, pure, action, confirms, interactive,
        )  # fmt: skip

    return declare
