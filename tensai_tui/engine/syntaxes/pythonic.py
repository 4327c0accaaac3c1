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
from tensai_tui.engine.syntaxes.base import (
    JSON,
    JSON_ESCAPE,
    Argument,
    Quoting,
    Syntax,
    any_call,
    literal,
)

_OPENER, _CLOSER = "<|tool_call_start|>", "<|tool_call_end|>"
_STRING = r"""(?P<quote>["'])(?P<text>(?:\\.|(?!(?P=quote)[ \n]*[,)\]])[^\\])*+)(?P=quote)"""
_TOKEN = re.compile(rf"\s*(?:{_STRING}|(?P<word>[\w.+-]+)|(?P<sign>[][(),=]))", re.DOTALL)
_APOSTROPHE = g.sequence("'", g.optional(" "), g.none_of("',)]\\ \n"))
_IN_SINGLE_QUOTES = g.either(g.none_of("'\\"), JSON_ESCAPE, "\\'", _APOSTROPHE)
_QUOTING = Quoting((*JSON.styles, ("'", _IN_SINGLE_QUOTES)))


def _unescape(text: str) -> str:
    def plain(escape: re.Match[str]) -> str:
        return "'" if escape[0] == "\\'" else str(json.loads(f'"{escape[0]}"'))

    return re.sub(r"""(?:\\u[0-9a-fA-F]{4})+|\\["'\\/bfnrt]""", plain, text)


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self.position = 0

    def next(self) -> re.Match[str]:
        if not (token := _TOKEN.match(self._text, self.position)):
            raise ValueError("not a call")
        self.position = token.end()
        return token

    def takes(self, sign: str) -> bool:
        token = _TOKEN.match(self._text, self.position)
        return bool(token and token["sign"] == sign and self.next())

    def word_before(self, sign: str) -> str:
        if not (word := self.next()["word"]) or not self.takes(sign):
            raise ValueError(f"expected a name and {sign}")
        return word

    def has_item_before(self, end: str) -> bool:
        self.takes(",")
        return not self.takes(end)

    def scalar(self) -> Any:
        if (token := self.next())["sign"]:
            raise ValueError("expected a value")
        return literal(token["word"]) if token["word"] else _unescape(token["text"])

    def value(self) -> Any:
        if not self.takes("["):
            return self.scalar()
        items = []
        while self.has_item_before("]"):
            items.append(self.scalar())
        return items


def parse_list(text: str) -> list[Call]:
    """The calls of `[f(k="v"), g()]`."""
    reader, calls = _Reader(text), []
    if not reader.takes("["):
        raise ValueError("not a list")
    while reader.has_item_before("]"):
        call = Call(reader.word_before("("), {})
        while reader.has_item_before(")"):
            name = reader.word_before("=")
            call.arguments[name] = reader.value()
        calls.append(call)
    if text[reader.position :].strip():
        raise ValueError("text after the list")
    return calls


def list_grammar(tools: Sequence[ToolSpec], quoting: Quoting) -> g.Rule:
    def keyword(argument: Argument) -> g.Rule:
        return g.sequence(f"{argument.name}=", quoting.value(argument))

    call = g.sequence(any_call(tools, "NAME(", keyword, ", "), ")")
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
    parse=lambda text, _tools: parse_list(text.removeprefix(_OPENER).removesuffix(_CLOSER)),
    grammar=lambda tools: g.sequence(_OPENER, list_grammar(tools, _QUOTING), _CLOSER),
    write=lambda calls: _OPENER + write_list(calls) + _CLOSER,
    repeats=False,
)
