"""The grammar of the JSON that fits a schema. What it cannot enforce, it refuses by name.

It may allow less than the schema does, never more: an object has only the properties that its
schema names, in their order.
"""

from typing import Any

from tensai_tui.engine import grammar as g
from tensai_tui.engine.syntaxes.values import CONTROLS, JSON, JSON_ESCAPE
from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.references import referred

Schema = dict[str, Any]

_NOTES = {"title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly"}
_NOTES |= {"$schema", "$comment", "$defs", "definitions"}
#: Each type, with Python's and with the keywords that limit it.
_TYPES: dict[str, tuple[tuple[type, ...], set[str]]] = {
    "object": ((dict,), {"properties", "required", "additionalProperties"}),
    "array": ((list,), {"items", "minItems", "maxItems"}),
    "string": ((str,), {"minLength", "maxLength"}),
    "number": ((int, float), {"minimum", "maximum"}),
    "integer": ((int,), {"minimum", "maximum"}),
    "boolean": ((bool,), set()),
    "null": ((type(None),), set()),
}
_LIMITS = {keyword for _kinds, keywords in _TYPES.values() for keyword in keywords}
# Without an end to its digits, a weak model may write one number until the reply is cut.
_MOST_DIGITS = 19
_LARGEST = 10**_MOST_DIGITS - 1

_TAIL = g.byte_range(0x80, 0xBF)
#: One whole character in UTF-8, so that lengths are counted as the schema counts them.
_CHARACTER = g.either(
    g.none_of('"\\' + CONTROLS, below=0x80),
    JSON_ESCAPE,
    g.sequence(g.byte_range(0xC2, 0xDF), _TAIL),
    g.sequence(g.byte_range(0xE0, 0xE0), g.byte_range(0xA0, 0xBF), _TAIL),
    g.sequence(g.either(g.byte_range(0xE1, 0xEC), g.byte_range(0xEE, 0xEF)), _TAIL, _TAIL),
    g.sequence(g.byte_range(0xED, 0xED), g.byte_range(0x80, 0x9F), _TAIL),
    g.sequence(g.byte_range(0xF0, 0xF0), g.byte_range(0x90, 0xBF), _TAIL, _TAIL),
)


def json_grammar(schema: Schema) -> g.Rule:
    return _Compiler(schema).rule(schema, "#")


def _refused(keyword: str, place: str) -> UsageError:
    problem = _("tensai cannot enforce {keyword} as it is used at {place} in the schema.")
    return UsageError(problem.format(keyword=keyword, place=place), code="bad_schema")


class _Compiler:
    def __init__(self, root: Schema) -> None:
        self._root = root
        self._referred: dict[str, g.Rule] = {}

    def rule(self, schema: Any, place: str) -> g.Rule:
        if schema is True:
            schema = {}
        if not isinstance(schema, dict):
            parent, _slash, keyword = place.rpartition("/")
            raise _refused(keyword, parent)
        keywords = [keyword for keyword in schema if keyword not in _NOTES]
        for main, companions in (("$ref", ()), ("anyOf", ()), ("const", ["type"])):
            if main in schema:
                _allow_only(keywords, {main, *companions}, place)
        if "$ref" in schema:
            return self._reference(schema["$ref"], place)
        if "anyOf" in schema:
            forms = enumerate(_filled_list(schema, "anyOf", place))
            return g.either(*(self.rule(form, f"{place}/anyOf/{at}") for at, form in forms))
        if "const" in schema or "enum" in schema:
            _allow_only(keywords, {"const", "enum", "type"}, place)
            return _choices(schema, place)
        _allow_only(keywords, {"type", *_LIMITS}, place)
        if not keywords:  # Any value, whose items may be any value in turn.
            return g.deferred(lambda: self.rule({"type": list(_TYPES)}, place))
        return g.either(*(self._form(kind, schema, place) for kind in _kinds(schema, place)))

    def _form(self, kind: str, schema: Schema, place: str) -> g.Rule:
        match kind:
            case "object":
                return g.sequence("{", self._members(schema, place), "}")
            case "array":
                item = self.rule(schema.get("items", True), f"{place}/items")
                counts = _range(schema, "minItems", "maxItems", 0, place)
                return g.sequence("[", g.counted(item, *counts, separator=", "), "]")
            case "string":
                counts = _range(schema, "minLength", "maxLength", 0, place)
                return g.sequence('"', g.counted(_CHARACTER, *counts), '"')
            case "number" | "integer":
                low, high = _range(schema, "minimum", "maximum", -_LARGEST, place)
                return _number(low, high, is_whole=kind == "integer")
        return "null" if kind == "null" else g.either("true", "false")

    def _members(self, schema: Schema, place: str) -> g.Rule:
        named, required = schema.get("properties", {}), schema.get("required", [])
        if not isinstance(named, dict):
            raise _refused("properties", place)
        others = schema.get("additionalProperties", True)
        other = None if others is False else self.rule(others, f"{place}/additionalProperties")
        if not isinstance(required, list) or not all(
            isinstance(name, str) and (name in named or other) for name in required
        ):
            raise _refused("required", place)
        values = {name: self.rule(named[name], f"{place}/properties/{name}") for name in named}
        values |= {name: other for name in required if name not in named and other}
        if other and not values:
            pair = g.sequence('"', g.repeated(_CHARACTER), '": ', other)
            return g.optional(g.separated(pair, ", "))
        pairs = {name: g.sequence(JSON.constant(name), ": ", values[name]) for name in values}
        return g.in_order([(pair, name in required) for name, pair in pairs.items()], ", ")

    def _reference(self, reference: Any, place: str) -> g.Rule:
        target = self._target(reference, place)
        if reference not in self._referred:
            self._refuse_circle(reference, place)
            self._referred[reference] = ""
            self._referred[reference] = self.rule(target, reference)
        return g.deferred(lambda: self._referred[reference])

    def _target(self, reference: Any, place: str) -> Any:
        if (target := referred(str(reference), self._root)) is None:
            raise _refused("$ref", place)
        return target

    def _refuse_circle(self, reference: str, place: str) -> None:
        """A reference that comes back to itself before anything is written has no grammar."""
        waiting, seen = [self._target(reference, place)], set()
        while waiting:
            if not isinstance(schema := waiting.pop(), dict) or id(schema) in seen:
                continue
            seen.add(id(schema))
            if schema.get("$ref") == reference:
                raise _refused("$ref", place)
            if "$ref" in schema:
                waiting.append(self._target(schema["$ref"], place))
            elif "anyOf" in schema:
                waiting += _filled_list(schema, "anyOf", place)


def _allow_only(keywords: list[str], allowed: set[str], place: str) -> None:
    for keyword in keywords:
        if keyword not in allowed:
            raise _refused(keyword, place)


def _filled_list(schema: Schema, keyword: str, place: str) -> list[Any]:
    if not (isinstance(items := schema[keyword], list) and items):
        raise _refused(keyword, place)
    return items


def _kinds(schema: Schema, place: str) -> list[str]:
    implied = [kind for kind, (_types, limits) in _TYPES.items() if limits & schema.keys()]
    stated = schema.get("type", implied or list(_TYPES))
    kinds = stated if isinstance(stated, list) and stated else [stated]
    if not all(isinstance(kind, str) and kind in _TYPES for kind in kinds):
        raise _refused("type", place)
    return kinds


def _choices(schema: Schema, place: str) -> g.Rule:
    values = [schema["const"]] if "const" in schema else _filled_list(schema, "enum", place)
    types = [each for kind in _kinds(schema, place) for each in _TYPES[kind][0]]
    if not (rules := [JSON.constant(value) for value in values if type(value) in types]):
        raise _refused("type", place)
    return g.either(*rules)


def _range(schema: Schema, least: str, most: str, floor: int, place: str) -> tuple[int, int]:
    """The bounds that two keywords give. They must be whole, and leave something between them."""
    ends = [floor]
    for keyword, default in ((least, floor), (most, _LARGEST)):
        value = schema.get(keyword, default)
        if type(value) not in (int, float) or value % 1 or not ends[-1] <= value <= _LARGEST:
            raise _refused(keyword, place)
        ends.append(int(value))
    return ends[1], ends[2]


def _number(low: int, high: int, *, is_whole: bool) -> g.Rule:
    forms = [_digits(max(low, 0), high), g.sequence("-", _digits(max(-high, 1), -low))]
    if not is_whole:  # With a fraction, it lies between its whole part and the next.
        fraction = g.sequence(".", g.counted(g.one_of("0123456789"), 1, _MOST_DIGITS))
        forms.append(g.sequence(_digits(max(low, 0), high - 1), fraction))
        forms.append(g.sequence("-", _digits(max(-high, 0), -low - 1), fraction))
    # A minus sign that no digit may follow would be a dead end.
    return g.either(*(forms if low < 0 else forms[::2]))


def _digits(low: int, high: int, written: str = "") -> g.Rule:
    """What may follow the digits `written` in a whole number from `low` to `high`."""

    def leads_into_range(start: int) -> bool:
        scales = (10**more for more in range(_MOST_DIGITS if start else 1))
        return any(max(start * each, low) <= min((start + 1) * each - 1, high) for each in scales)

    def make() -> g.Rule:
        digits = "" if written == "0" else "0123456789"
        longer = (written + digit for digit in digits if leads_into_range(int(written + digit)))
        ends = [""] if written and low <= int(written) else []
        return g.either(*ends, *(g.sequence(text[-1], _digits(low, high, text)) for text in longer))

    return g.deferred(make)
