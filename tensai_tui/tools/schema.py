"""A tool's parameters are JSON Schema: made from a signature, and fitted to a call's arguments."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import N_, _
from tensai_tui.language.lexicon import meaning_of
from tensai_tui.references import referred
from tensai_tui.text import fold
from tensai_tui.tools.plan import Question, ToolError

Schema = dict[str, Any]

_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_MUST_BE = {
    "string": N_("{name} must be text."),
    "integer": N_("{name} must be a whole number."),
    "boolean": N_("{name} must be true or false."),
    "object": N_("{name} must be a JSON object."),
}
_MOST_REFERENCES = 32


def parameters_of(function: Callable[..., object]) -> Schema:
    """The schema of the arguments after the first. Not by `inspect`, which is slow to import."""
    names = function.__code__.co_varnames[1 : function.__code__.co_argcount]
    properties = {}
    for name in names:
        try:
            properties[name] = _schema(function.__annotations__.get(name))
        except TypeError as error:
            raise TypeError(f"{function.__name__}({name}): {error}") from None
    required = names[: len(names) - len(function.__defaults__ or ())]
    return {"type": "object", "properties": properties, "required": list(required)}


def _schema(hint: Any) -> Schema:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _schema(parts[0]) | {"description": parts[1]}
    if origin is Literal:
        return _schema(type(parts[0])) | {"enum": list(parts)}
    if origin in (Union, UnionType):
        return {"anyOf": list(map(_schema, parts))}
    if origin in (list, Sequence):
        return {"type": "array", "items": _schema(parts[0])}
    if dict in (hint, origin):
        return {"type": "object"}
    if hint not in _TYPES:
        raise TypeError(f"{hint!r} is no annotation that JSON Schema has")
    return {"type": _TYPES[hint]}


def signature(name: str, parameters: Schema) -> str:
    required = parameters.get("required", ())
    names = (each + "?" * (each not in required) for each in parameters.get("properties", ()))
    return f"{name}({', '.join(names)})"


def bind(
    tool: str, parameters: Schema, arguments: dict[str, Any], asks: Mapping[str, str] = {}
) -> dict[str, Any]:
    """`arguments` as the schema wants them. One that is missing raises its question in `asks`."""
    known, required = parameters.get("properties", {}), parameters.get("required", ())
    given = {
        name: value
        for name, value in arguments.items()
        if not _is_blank(value)
        or (value is None and name in required and _allows_null(known.get(name), parameters))
    }

    def use() -> str:
        return _("Use {signature}.").format(signature=signature(tool, parameters))

    if not parameters.get("additionalProperties"):
        for name in given.keys() - known.keys():
            raise ToolError(_("There is no argument {name}.").format(name=name), advice=use())
    for name in required:
        if name not in given:
            missing = _("{name} is missing.").format(name=name)
            if name in asks:
                choices = _followed(known.get(name), parameters).get("enum", ())
                raise Question(_(asks[name]), name, choices, advice=missing)
            raise ToolError(missing, advice=use())
    return {name: _fit(value, known.get(name), name, parameters) for name, value in given.items()}


def tidied(items: list[Any]) -> list[Any]:
    return [
        item.strip() if isinstance(item, str) else item for item in items if not _is_blank(item)
    ]


def _is_blank(value: Any) -> bool:
    return value in (None, []) or (isinstance(value, str) and not value.strip())


def _allows_null(given: Any, root: Schema) -> bool:
    schema = _followed(given, root)
    options = [_followed(each, root) for each in schema.get("anyOf") or schema.get("oneOf") or ()]
    return any("null" in (each.get("type") or ()) for each in (schema, *options))


def _followed(schema: Any, root: Schema) -> Schema:
    """`schema`, or the part of `root` that it refers to. What cannot be found takes any value."""
    for _step in range(_MOST_REFERENCES):
        if not isinstance(schema, dict):
            break
        if not isinstance(reference := schema.get("$ref"), str):
            return schema
        schema = referred(reference, root)
    return {}


def _fit(value: Any, given: Any, name: str, root: Schema) -> Any:
    """Forgive the slips of type that models and people make, where the meaning is plain."""
    schema = _followed(given, root)
    kind = schema.get("type")
    options = schema.get("anyOf") or schema.get("oneOf")
    if isinstance(kind, list):
        options = [schema | {"type": each} for each in kind]
    if options:
        return _fit_any(value, [_followed(each, root) for each in options], name, root)
    if choices := schema.get("enum", [schema["const"]] if "const" in schema else None):
        return _choice(value, choices, name)
    if kind == "array":
        if not isinstance(value, list):
            value = tidied(value.split(",")) if isinstance(value, str) else [value]
        return [_fit(item, schema.get("items"), name, root) for item in value]
    if kind == "object" and isinstance(value, dict):
        inner = schema.get("properties", {})
        for key in set(schema.get("required", ())) - value.keys():
            raise ToolError(_("{name} is missing.").format(name=f"{name}.{key}"))
        return {
            key: _fit(each, inner.get(key), f"{name}.{key}", root) for key, each in value.items()
        }
    if kind not in (*_MUST_BE, "number"):
        return value
    if (fitted := _scalar(value, kind, schema, name)) is None:
        raise ToolError(_(_MUST_BE[kind]).format(name=name))
    return fitted


def _fit_any(value: Any, options: list[Schema], name: str, root: Schema) -> Any:
    own = _TYPES.get(type(value)) or ("array" if isinstance(value, list) else "object")
    possible = [each for each in options if value is None or each.get("type") != "null"] or options
    *firsts, last = sorted(possible, key=lambda each: each.get("type") != own)
    for option in firsts:
        with suppress(TensaiError):
            return _fit(value, option, name, root)
    return _fit(value, last, name, root)


def _choice(value: Any, choices: list[Any], name: str) -> Any:
    if any(value == each and type(value) is type(each) for each in choices):
        return value
    spellings = {fold(str(each)): each for each in choices}
    said = fold(str(value[0] if isinstance(value, list) and len(value) == 1 else value)).strip()
    for spelling in (
        said,
        {"true": "on", "false": "off"}.get(said, said),
        meaning_of("choice", said),
    ):
        if spelling in spellings:
            return spellings[spelling]
    problem = _("{name} must be one of {choices}.")
    raise ToolError(problem.format(name=name, choices=", ".join(map(str, choices))))


def _scalar(value: Any, kind: str, schema: Schema, name: str) -> Any:
    """None if `value` cannot be read as a `kind`."""
    if kind == "boolean":
        return _TRUTHS.get(str(value).strip().lower())
    if kind == "string":
        items = value if isinstance(value, list) else [value]
        is_flat = not any(isinstance(item, dict | list | None) for item in items)
        return ", ".join(map(str, items)) if is_flat else None
    if kind == "object":
        return None
    from tensai_tui.language.numbers import parse_number

    is_number = type(value) in (int, float) and abs(value) < float("inf")
    number = value if is_number else parse_number(str(value))
    if number < schema.get("minimum", number):
        raise ToolError(_("{name} must be at least {minimum}.").format_map(schema | {"name": name}))
    if number > schema.get("maximum", number):
        raise ToolError(_("{name} must be at most {maximum}.").format_map(schema | {"name": name}))
    return number if kind == "number" else int(number) if number == int(number) else None
