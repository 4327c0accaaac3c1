"""The notation of a language's `training` folder, and drawing a marked clause from a frame.

`(a|b)` is one of them, `[a]` may be left out, `<rule>` is defined elsewhere, `{name:words}` is a
span (`{name}` for `{name:<name>}`), `{name=value}` a choice, and `\\` escapes a sign.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from training.rows import ACTS, Clause, Span, keys

Node = tuple[Any, ...]
#: Adds to a clause the words of a rule that no file defines, such as a number or a whole request.
Source = Callable[[str, Clause], None]

_PIECE = re.compile(r"\{\w+=[^{}]*\}|\{\w+\}|\{\w+:|<[\w.-]+>|[()\[\]|}]|(?:\\.|[^()\[\]|{}<\\])+")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class FrameError(ValueError):
    pass


class Frame(NamedTuple):
    labels: tuple[str, ...]
    act: str
    node: Node
    is_marked: bool
    #: The length of its line: a longer one has more ways to be said, and is drawn more often.
    size: int


def parse(text: str) -> Node:
    pieces = _PIECE.findall(text)[::-1]
    if sum(map(len, pieces)) != len(text):
        raise FrameError(f"a stray sign in: {text}")

    def group(closer: str) -> Node:
        branches: list[list[Node]] = [[]]
        while (piece := pieces.pop() if pieces else "") != closer:
            if piece in ("", ")", "]", "}"):
                raise FrameError(f"the brackets do not match in: {text}")
            if piece == "|":
                branches.append([])
            else:
                branches[-1].append(single(piece))
        return ("one", branches)

    def single(piece: str) -> Node:
        if piece[0] == "<":
            return ("rule", piece[1:-1])
        if piece[0] not in _CLOSERS:
            return ("words", keys(re.sub(r"\\(.)", r"\1", piece)))
        if piece[-1] == "}":
            name, _sign, value = piece[1:-1].partition("=")
            return ("choice", name, value) if value else ("span", name, ("rule", name))
        inner = group(_CLOSERS[piece[0]])
        if piece[0] == "{":
            return ("span", piece[1:-1], inner)
        return inner if piece == "(" else ("one", [[inner], []])

    return group("")


def lines(file: Path) -> list[str]:
    """Without comments. An indented line goes on with the one above it."""
    text = re.sub(r"(?m)^#.*\n", "", file.read_text(encoding="utf-8"))
    return [line for line in re.sub(r"\n +", " ", text).splitlines() if line]


def read_rules(file: Path) -> dict[str, Node]:
    defined = (re.fullmatch(r"<(\w+)> = (.*)", line) for line in lines(file))
    return {each[1]: parse(each[2]) for each in defined if each}


def read_frames(file: Path) -> Iterator[Frame]:
    """`@label [label] [act]` heads frames. One that starts with `?` has no trusted marks."""
    labels, act = (), ""
    for line in lines(file):
        if line[0] == "@":
            head = line[1:].split()
            labels = tuple(word for word in head if word not in ACTS)
            act = next((word for word in head if word in ACTS), "" if "reply" in head else "asks")
        elif not re.match(r"<\w+> = ", line):
            yield Frame(labels, act, parse(line.removeprefix("? ")), line[:2] != "? ", len(line))


def expand(node: Node, clause: Clause, rules: dict[str, Node], other: Source, rng: Random) -> None:
    """Adds one of the things that `node` says to `clause`."""
    match node:
        case ("words", words):
            clause.words += words
        case ("one", branches):
            for part in rng.choice(branches):
                expand(part, clause, rules, other, rng)
        case ("rule", name) if name in rules:
            expand(rules[name], clause, rules, other, rng)
        case ("rule", name):
            other(name, clause)
        case ("choice", name, value):
            clause.choices[name] = value
        case ("span", name, inner):
            # Whatever is marked or chosen inside a span is only its text.
            own = Clause()
            expand(inner, own, rules, other, rng)
            if own.words:
                size = len(clause.words)
                clause.spans.append(Span(name, size, size + len(own.words)))
                clause.words += own.words
