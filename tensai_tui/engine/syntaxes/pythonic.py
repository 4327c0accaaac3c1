"""LFM2 and LFM2.5: `<|tool_call_start|>[f(k="v", n=2), g()]<|tool_call_end|>`.

Their templates do not escape quotes (`k='l'île'`), so Python's own parser cannot read this.
A quote ends a string only where an argument or an item can end.
"""

import json
import re
from collections.abc import Sequence
from typing import Any

from tensai_tui.engine import grammar as g
from tensai_tui.engine.protocol import Call, ToolSpec
from tensai_tui.engine.shapes import Member
from tensai_tui.engine.syntaxes.base import Syntax, any_call, literal, name_pattern
from tensai_tui.engine.syntaxes.values import (
    DOUBLE_QUOTES,
    JSON_ESCAPE,
    Notation,
    Quotes,
    single_escaped,
)

_OPENER, _CLOSER = "<|tool_call_start|>", "<|tool_call_end|>"
_WORD = r"[\w.+-]+"
_APOSTROPHE = g.sequence("'", g.optional(" "), g.none_of("',)]\\ \n"))
_ESCAPE = g.either(JSON_ESCAPE, "\\'")
_LOOSE_QUOTES = Quotes("'", g.either(g.none_of("'\\"), _ESCAPE, _APOSTROPHE), single_escaped)
_STRICT_QUOTES = _LOOSE_QUOTES._replace(letter=g.either(g.none_of("'\\"), _ESCAPE))
_NOTATION = Notation(
    (DOUBLE_QUOTES, _LOOSE_QUOTES), (json.dumps, repr), inner_quotes=(DOUBLE_QUOTES, _STRICT_QUOTES)
)


def _string(ends: str) -> re.Pattern[str]:
    text = rf"(?:\\.|(?!\1[ \n]*[{re.escape(ends)}])[^\\])*+"
    return re.compile(rf"""\s*(["'])({text})\1""", re.DOTALL)


_STRING, _STRING_IN_OBJECT = _string(",)]"), _string(",]:}")


def _unescape(text: str) -> str:
    def plain(escape: re.Match[str]) -> str:
        return "'" if escape[0] == "\\'" else str(json.loads(f'"{escape[0]}"'))

    return re.sub(r"""(?:\\u[0-9a-fA-F]{4})+|\\["'\\/bfnrt]""", plain, text)


class _Reader:
    def __init__(self, text: str, tools: Sequence[ToolSpec]) -> None:
        self._text = text
        self._name = name_pattern(tools, _WORD)
        self.position = 0

    def _read(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        if found := re.compile(pattern).match(self._text, self.position):
            self.position = found.end()
        return found

    def takes(self, sign: str) -> bool:
        return bool(self._read(rf"\s*{re.escape(sign)}"))

    def name_before(self, sign: str) -> str:
        if not (found := self._read(rf"\s*{self._name}\s*{re.escape(sign)}")):
            raise ValueError(f"expected a name and {sign}")
        return found[1]

    def has_item_before(self, end: str) -> bool:
        self.takes(",")
        return not self.takes(end)

    def value(self, string: re.Pattern[str] = _STRING) -> Any:
        if self.takes("["):
            items = []
            while self.has_item_before("]"):
                items.append(self.value(string))
            return items
        if self.takes("{"):
            members = {}
            while self.has_item_before("}"):
                if not (key := self._read(_STRING_IN_OBJECT)) or not self.takes(":"):
                    raise ValueError("expected a key")
                members[_unescape(key[2])] = self.value(_STRING_IN_OBJECT)
            return members
        if quoted := self._read(string):
            return _unescape(quoted[2])
        if word := self._read(rf"\s*({_WORD})"):
            return literal(word[1])
        raise ValueError("expected a value")


def parse_list(text: str, tools: Sequence[ToolSpec]) -> list[Call]:
    """The calls of `[f(k="v"), g()]`."""
    reader, calls = _Reader(text, tools), []
    if not reader.takes("["):
        raise ValueError("not a list")
    while reader.has_item_before("]"):
        call = Call(reader.name_before("("), {})
        while reader.has_item_before(")"):
            name = reader.name_before("=")
            try:
                call.arguments[name] = reader.value()
            except RecursionError:
                raise ValueError("nested too deeply") from None
        calls.append(call)
    if text[reader.position :].strip():
        raise ValueError("text after the list")
    return calls


def list_grammar(tools: Sequence[ToolSpec], notation: Notation) -> g.Rule:
    def keyword(argument: Member) -> g.Rule:
        value = notation.value(argument.shapes, filled=argument.required)
        return g.sequence(f"{argument.name}=", value)

    call = g.sequence(any_call(tools, "{}(".format, keyword, ", "), ")")
    return g.sequence("[", g.separated(call, ", "), "]")


def write_list(calls: Sequence[Call]) -> str:
    def write(call: Call) -> str:
        pairs = (f"{k}={json.dumps(v, ensure_ascii=False)}" for k, v in call.arguments.items())
        return f"{call.name}({', '.join(pairs)})"

    return f"[{', '.join(map(write, calls))}]"


SYNTAX = Syntax(
    "pythonic",
    _OPENER,
    _CLOSER,
    parse=lambda text, tools: parse_list(text.removeprefix(_OPENER).removesuffix(_CLOSER), tools),
    grammar=lambda tools: g.sequence(_OPENER, list_grammar(tools, _NOTATION), _CLOSER),
    write=lambda calls: _OPENER + write_list(calls) + _CLOSER,
    repeats=False,
)
