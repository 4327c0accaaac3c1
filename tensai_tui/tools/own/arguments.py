"""A script's `arguments` setting as JSON Schema. A mistake names its key."""

import json
import re
from typing import Any

from tensai_tui.errors import did_you_mean
from tensai_tui.i18n import N_, _
from tensai_tui.settings import SettingsError
from tensai_tui.settings.schema import is_whole_schema
from tensai_tui.tools.schema import Schema

_TYPES = ("string", "integer", "number", "boolean", "array", "object", "null")
_TEXT, _NUMBER = N_("a text in quotes"), N_("a number")
_LIST, _TABLE = N_("a list that is not empty"), N_("a table")
_PYTHON_TYPES = {_TEXT: (str,), _NUMBER: (int, float), _LIST: (list,), _TABLE: (dict,)}
# What each keyword takes, where tensai relies on it.
_KEYWORDS = {
    keyword: kind
    for kind, keywords in {
        _TEXT: "description title format pattern $ref $schema $id $comment",
        _NUMBER: "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength "
        "minItems maxItems minProperties maxProperties",
        _LIST: "enum anyOf oneOf allOf prefixItems",
        _TABLE: "properties items $defs definitions not patternProperties propertyNames",
        "": "type default const required examples uniqueItems additionalProperties deprecated",
    }.items()
    for keyword in keywords.split()
}


def parameters_from(arguments: dict[str, Any], key: str) -> Schema:
    """An argument is required unless it has a `default` or says `required = false`."""
    try:
        json.dumps(arguments, allow_nan=False)
    except (TypeError, ValueError):
        problem = _("{key} holds a date or a number that JSON does not have.")
        raise SettingsError(problem.format(key=key)) from None
    if is_whole_schema(arguments):
        parameters = _checked(arguments, key)
    else:
        properties, required = {}, []
        for name, given in arguments.items():
            schema = {"description": given} if isinstance(given, str) else dict(given)
            has_flag = isinstance(schema.get("required"), bool)
            if schema.pop("required") if has_flag else "default" not in schema:
                required.append(name)
            if schema.keys().isdisjoint(("type", "enum", "const", "anyOf", "oneOf", "allOf")):
                schema = {"type": "string"} | schema
            properties[name] = _checked(schema, f"{key}.{name}")
        parameters = {"type": "object", "properties": properties, "required": required}
    for name in parameters["properties"]:
        if not re.fullmatch(r"[^\W\d][\w-]{0,63}", name):
            problem = _("{key}: an argument's name is one word that starts with a letter.")
            raise SettingsError(problem.format(key=f"{key}.{name}"))
    return parameters


def _checked(schema: Any, key: str) -> Schema:
    if not isinstance(schema, dict):
        raise _must_be(key, _(_TABLE))
    for keyword, value in schema.items():
        at = f"{key}.{keyword}"
        if keyword not in _KEYWORDS:
            problem = _("There is no setting {key}.").format(key=at)
            raise SettingsError(problem + did_you_mean(keyword, _KEYWORDS))
        kind = _KEYWORDS[keyword]
        if kind and (type(value) not in _PYTHON_TYPES[kind] or value == []):
            raise _must_be(at, _(kind))
        if keyword in ("properties", "$defs", "definitions"):
            for name, each in value.items():
                _checked(each, f"{at}.{name}")
        elif keyword in ("items", "anyOf", "oneOf", "allOf", "prefixItems"):
            for each in value if kind == _LIST else [value]:
                _checked(each, at)
    kinds = schema.get("type", "string")
    if not kinds or any(k not in _TYPES for k in (kinds if isinstance(kinds, list) else [kinds])):
        raise _must_be(f"{key}.type", _("one of {choices}").format(choices=", ".join(_TYPES)))
    required, names = schema.get("required", []), list(schema.get("properties", ()))
    if not isinstance(required, list) or any(name not in names for name in required):
        raise _must_be(f"{key}.required", _("a list of names from properties"))
    return schema


def _must_be(key: str, expected: str) -> SettingsError:
    return SettingsError(_("{key} must be {expected}.").format(key=key, expected=expected))
