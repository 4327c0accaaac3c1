"""What a tool's JSON Schema allows, as far as writing a call needs to know.

Anyone may have written the schema. Keywords that are unknown or malformed are passed over, and
so are limits such as `minimum`: the tool checks those.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tensai_tui.engine.protocol import ToolSpec
from tensai_tui.references import referred

Schema = dict[str, Any]

#: Past this nesting a value holds only what it must, so that a recursive schema ends.
MOST_DEPTH = 6

_TYPES = {
    "string": (str,),
    "number": (int, float),
    "integer": (int,),
    "boolean": (bool,),
    "null": (type(None),),
    "array": (list,),
    "object": (dict,),
}
_MOST_EXPANSIONS = 500


class Shape(NamedTuple):
    """One form that a value may take."""

    #: One of JSON's types, or "enum".
    kind: str
    schema: Schema
    root: Schema
    depth: int

    @property
    def choices(self) -> list[Any]:
        return [self.schema["const"]] if "const" in self.schema else _get(self.schema, "enum", list)

    def holds(self, value: Any) -> bool:
        if self.kind == "enum":
            return any(value == each and type(value) is type(each) for each in self.choices)
        return type(value) in _TYPES[self.kind]

    def members(self) -> list["Member"]:
        """The properties that an object names."""
        required = [name for name in _get(self.schema, "required", list) if isinstance(name, str)]
        schemas = _get(self.schema, "properties", dict)
        return [
            Member(name, self._inner(schemas.get(name)), name in required)
            for name in dict.fromkeys([*schemas, *required])
            if self.depth < MOST_DEPTH or (name in required and self.depth < 2 * MOST_DEPTH)
        ]

    def others(self) -> list["Shape"]:
        """The shapes of an array's items, or of the values of an object that names no property."""
        schema = self.schema.get("items" if self.kind == "array" else "additionalProperties")
        return [] if schema is False or self.depth >= MOST_DEPTH else self._inner(schema)

    def _inner(self, schema: Any) -> list["Shape"]:
        return _shapes(schema, self.root, self.depth + 1)


class Member(NamedTuple):
    name: str
    shapes: list[Shape]
    required: bool


def arguments(tool: ToolSpec) -> list[Member]:
    """Where the schema offers several sets of arguments, those of all of them."""
    forms = [
        s.members() for s in _shapes(tool.parameters, tool.parameters, 0) if s.kind == "object"
    ]
    needed = [{member.name for member in form if member.required} for form in forms]
    merged: dict[str, Member] = {}
    for name, shapes, _required in (member for form in forms for member in form):
        earlier = merged[name].shapes if name in merged else []
        merged[name] = Member(name, earlier + shapes, all(name in each for each in needed))
    return list(merged.values())


def property_names(schema: Any) -> Iterator[str]:
    """Those of every object in the schema."""
    if isinstance(schema, dict):
        yield from _get(schema, "properties", dict)
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else ():
        yield from property_names(part)


def _get(schema: Schema, keyword: str, kind: type) -> Any:
    value = schema.get(keyword)
    return value if isinstance(value, kind) else kind()


def _shapes(schema: Any, root: Schema, depth: int) -> list[Shape]:
    """Never empty: what cannot be understood allows any value."""
    plain = _alternatives(schema, root) or [{}]
    shapes = [Shape(kind, each, root, depth) for each in plain for kind in _kinds(each)]
    flat = [shape for shape in shapes if shape.kind not in ("array", "object")]
    return flat if flat and depth >= MOST_DEPTH else shapes


def _kinds(schema: Schema) -> list[str]:
    if "const" in schema or _get(schema, "enum", list):
        return ["enum"]
    stated = _get(schema, "type", list) or [schema.get("type")]
    implied = ["object"] if "properties" in schema else ["array"] if "items" in schema else _TYPES
    return [kind for kind in _TYPES if kind in stated] or list(implied)


def _alternatives(schema: Any, root: Schema) -> list[Schema]:
    """The schemas, with no `$ref`, `allOf`, `anyOf` or `oneOf` at their top, that make this one."""
    found: list[Schema] = []
    # Each is what is merged so far, and the parts that are still to be merged into it.
    waiting: list[tuple[Schema, list[Any]]] = [({}, [schema])]
    for _expansion in range(_MOST_EXPANSIONS):  # References may go round in a circle.
        if not waiting:
            break
        merged, parts = waiting.pop(0)
        if not parts:
            found.append(merged)
            continue
        part = parts[0] if isinstance(parts[0], dict) else {}
        rest = [*parts[1:], *_get(part, "allOf", list)]
        if reference := _get(part, "$ref", str):
            rest.append(referred(reference, root))
        branches = _get(part, "anyOf", list) or _get(part, "oneOf", list)
        merged = _merged(merged, part)
        waiting += [(merged, [branch, *rest]) for branch in branches] or [(merged, rest)]
    return found


def _merged(first: Schema, second: Schema) -> Schema:
    merged = first | second
    for keyword, kind, join in (
        ("properties", dict, dict.__or__),
        ("required", list, list.__add__),
    ):
        if keyword in first:
            merged[keyword] = join(_get(first, keyword, kind), _get(second, keyword, kind))
    return merged
