"""The grammar of a value, in each of the notations that families write values in."""

import json
from collections.abc import Callable, Sequence
from string import ascii_letters, digits
from typing import Any, NamedTuple

from tensai_tui.engine import grammar as g
from tensai_tui.engine.shapes import Member, Shape

CONTROLS = "".join(map(chr, range(32)))
_DIGITS = g.repeated(g.one_of(digits), at_least_once=True)
_WHOLE = g.either("0", g.sequence(g.one_of("123456789"), g.optional(_DIGITS)))
_INTEGER = g.sequence(g.optional("-"), _WHOLE)
_NUMBER = g.sequence(_INTEGER, g.optional(".", _DIGITS))
_BARE_KEY = g.repeated(g.one_of(f"{ascii_letters}{digits}_-."), at_least_once=True)
_HEX = g.one_of("0123456789abcdefABCDEF")
_D = g.one_of("dD")
# Half a surrogate pair is no text: it could be neither stored nor shown.
_CODE = g.either(
    g.sequence(g.one_of("0123456789abcefABCEF"), _HEX),
    g.sequence(_D, g.one_of("01234567")),
    g.sequence(_D, g.one_of("89abAB"), _HEX, _HEX, "\\u", _D, g.one_of("cdefCDEF")),
)
JSON_ESCAPE = g.sequence("\\", g.either(g.one_of('"\\/bfnrt'), g.sequence("u", _CODE, _HEX, _HEX)))


def escaped(text: str) -> str:
    """`text` as it stands between JSON's quotes."""
    return json.dumps(text, ensure_ascii=False)[1:-1]


def single_escaped(text: str) -> str:
    return escaped(text).replace('\\"', '"').replace("'", "\\'")


class Quotes(NamedTuple):
    mark: str
    #: Any one character between them.
    letter: g.Rule
    escape: Callable[[str], str] = escaped


class Notation(NamedTuple):
    quotes: tuple[Quotes, ...]
    #: The ways to write true, false and null.
    spellings: tuple[Callable[[Any], str], ...] = (json.dumps,)
    comma: str = ", "
    colon: str = ": "
    #: An object's keys have no quotes, and come in alphabetical order.
    bare_keys: bool = False
    #: Take the place of `quotes` inside an object.
    inner_quotes: tuple[Quotes, ...] = ()

    def value(self, shapes: Sequence[Shape], *, filled: bool = False) -> g.Rule:
        """`filled` forbids an empty string."""
        return g.deferred(lambda: g.either(*(self._form(shape, filled) for shape in shapes)))

    def _form(self, shape: Shape, filled: bool) -> g.Rule:
        match shape.kind:
            case "string":
                return self._string(filled)
            case "number":
                return _NUMBER
            case "integer":
                return _INTEGER
            case "array":
                items = shape.others()
                return self._list("[]", self.value(items, filled=True) if items else None)
            case "object":
                return self._inside()._object(shape)
            case "null":
                return self.constant(None)
        choices = [True, False] if shape.kind == "boolean" else shape.choices
        return g.either(*map(self.constant, choices))

    def _inside(self) -> "Notation":
        return self._replace(quotes=self.inner_quotes or self.quotes)

    def _string(self, filled: bool) -> g.Rule:
        texts = ((each.mark, g.repeated(each.letter, at_least_once=filled)) for each in self.quotes)
        return g.either(*(g.sequence(mark, text, mark) for mark, text in texts))

    def _list(self, brackets: str, item: g.Rule | None) -> g.Rule:
        items = g.optional(g.separated(item, self.comma)) if item else ""
        return g.sequence(brackets[0], items, brackets[1])

    def _object(self, shape: Shape) -> g.Rule:
        if members := shape.members():
            pairs = [
                (self._pair(each.name, self.value(each.shapes)), each.required)
                for each in (alphabetical(members) if self.bare_keys else members)
            ]
            return g.sequence("{", g.in_order(pairs, self.comma), "}")
        key = _BARE_KEY if self.bare_keys else self._string(filled=True)
        values = shape.others()
        return self._list("{}", g.sequence(key, self.colon, self.value(values)) if values else None)

    def _pair(self, key: str, value: g.Rule) -> g.Rule:
        return g.sequence(key if self.bare_keys else self.constant(key), self.colon, value)

    def constant(self, value: Any) -> g.Rule:
        if isinstance(value, str):
            return g.either(*(each.mark + each.escape(value) + each.mark for each in self.quotes))
        if isinstance(value, list):
            items = [(self.constant(item), True) for item in value]
            return g.sequence("[", g.in_order(items, self.comma), "]")
        if isinstance(value, dict):
            inside = self._inside()
            pairs = [(inside._pair(key, inside.constant(v)), True) for key, v in value.items()]
            return g.sequence("{", g.in_order(pairs, self.comma), "}")
        return g.either(*{spell(value) for spell in self.spellings})


def alphabetical(members: Sequence[Member]) -> list[Member]:
    """As Jinja's `dictsort` orders them."""
    return sorted(members, key=lambda member: member.name.lower())


DOUBLE_QUOTES = Quotes('"', g.either(g.none_of('"\\' + CONTROLS), JSON_ESCAPE))
JSON = Notation((DOUBLE_QUOTES,))


def _tag_safe(quotes: Quotes) -> Quotes:
    return quotes._replace(escape=lambda text: quotes.escape(text).replace("<", "\\u003c"))


_DOUBLE_IN_TAGS = _tag_safe(Quotes('"', g.either(g.none_of('"\\<' + CONTROLS), JSON_ESCAPE)))
_SINGLE_IN_TAGS = _tag_safe(Quotes("'", g.none_of("'\\<" + CONTROLS), single_escaped))
# Between tags, some templates write JSON and others Python.
_IN_TAGS = Notation((_DOUBLE_IN_TAGS,)), Notation((_DOUBLE_IN_TAGS, _SINGLE_IN_TAGS), (repr,))


def is_free_text(argument: Member) -> bool:
    return any(shape.kind == "string" for shape in argument.shapes)


def raw_value(argument: Member) -> g.Rule:
    """A value between tags, where a string has no quotes. It ends at the first `</`."""
    if is_free_text(argument):
        angles = g.sequence(g.repeated("<", at_least_once=True), g.none_of("/<"))
        text = g.repeated(g.either(g.none_of("<"), angles))
        return g.sequence(g.either(g.none_of("<\n"), angles), text) if argument.required else text
    shapes = [shape for shape in argument.shapes if shape.kind != "enum"]
    choices = [each for shape in argument.shapes if shape.kind == "enum" for each in shape.choices]
    return g.either(
        *(notation.value(shapes) for notation in _IN_TAGS),
        *(
            choice if isinstance(choice, str) else notation.constant(choice)
            for choice in choices
            for notation in _IN_TAGS
        ),
    )
