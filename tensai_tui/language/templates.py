"""The notation for ways of asking, as in `set [a] (timer|countdown) for {duration}`.

docs/develop/tools.md describes it. A template is compiled to nested tuples, which `marshal` can
keep on disk, since compiling them all takes longer than the rest of a plain request.

The idea is that of Home Assistant's hassil, whose slots cannot ask a parser whether some words
are a date, and whose import alone takes longer than a plain request.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from tensai_tui.text import fold

#: A word, or a tuple that starts with its type:
#: ("all", parts), ("one", words, [(first words, branch)]), ("shuffled", parts), ("repeat", part),
#: ("slot", argument, kind), ("quote", argument, part), ("set", argument, value), ("mark", mark).
#: A slot's kind is the name of a parser, or for free text (most words, is speech, veto, sign),
#: and then whether it keeps its last mark.
Node = Any

NOTHING: Node = ("all", ())
_PIECE = r"\{[^{}]*\}|<\w+>|\\.|\w+|[^\s'’-]"
_ENDINGS = r"(\w+)([\[(])([\w|]+)[\])]"


class TemplateError(ValueError):
    pass


def compile_template(text: str, rule: Callable[[str], Node], kind: Callable[[str], Any]) -> Node:
    """`rule` gives what a `<name>` stands for, and `kind` the kind of a slot."""
    pieces = re.findall(_PIECE, re.sub(_ENDINGS, _spelled_out, text))[::-1]

    def group(closer: str) -> Node:
        branches: list[list[Node]] = [[]]
        separator = "|"
        while (piece := pieces.pop() if pieces else "") != closer:
            if piece in ("", ")", "]"):
                raise TemplateError("the brackets do not match")
            if piece in "|;":
                separator = piece
                branches.append([])
            elif piece == "*" and branches[-1]:
                branches[-1][-1] = _repeated(branches[-1][-1])
            else:
                branches[-1].append(single(piece))
        parts = [each[0] if len(each) == 1 else ("all", tuple(each)) for each in branches]
        return ("shuffled", tuple(parts)) if separator == ";" else _one_of(parts)

    def single(piece: str) -> Node:
        match piece[0]:
            case "(":
                return group(")")
            case "[":
                return _one_of([group("]"), NOTHING])
            case "<":
                return rule(piece[1:-1])
            case "{":
                return _slot(piece[1:-1], rule, kind)
            case "," | ":" | "?" | "^" | "$":
                return ("mark", piece)
        return fold(piece.removeprefix("\\"))

    return group("")


def _spelled_out(match: re.Match[str]) -> str:
    """`alarm[s]` as `(alarm|alarms)`."""
    endings = match[3].split("|") + [""] * (match[2] == "[")
    return f"({'|'.join(match[1] + ending for ending in endings)})"


def _slot(text: str, rule: Callable[[str], Node], kind: Callable[[str], Any]) -> Node:
    if "=" in text:
        return ("set", *text.split("=", 1))
    argument, _colon, name = text.partition(":")
    if name.startswith("<"):
        return ("quote", argument, rule(name[1:-1]))
    return ("slot", argument, kind(name or argument))


def _repeated(node: Node) -> Node:
    if _has_value(node):
        raise TemplateError("a slot cannot be repeated")
    return ("repeat", node)


def _has_value(node: Node) -> bool:
    match node:
        case ("all" | "shuffled", parts):
            return any(map(_has_value, parts))
        case ("one", _, branches):
            return any(_has_value(branch) for _first, branch in branches)
    return node[0] in ("slot", "quote", "set")


def _one_of(branches: list[Node]) -> Node:
    if len(branches) == 1:
        return branches[0]
    words = _shared(frozenset(each for each in branches if isinstance(each, str)))
    return ("one", words, tuple((first_words(b), b) for b in branches if not isinstance(b, str)))


def branches_of(node: Node) -> list[Node]:
    if isinstance(node, str) or node[0] != "one":
        return [node]
    return [*sorted(node[1]), *(each for _first, branch in node[2] for each in branches_of(branch))]


def first_words(node: Node) -> frozenset[str] | None:
    """Whatever matches `node` starts with one of these. None if any will do, or none at all."""
    words, may_be_empty = _opening(node)
    return None if may_be_empty else words


@cache
def _opening(node: Node) -> tuple[frozenset[str] | None, bool]:
    """The words that it may start with, or None for any; and whether it may be empty."""
    if isinstance(node, str):
        return frozenset([node]), False
    match node:
        case ("slot", *_):
            return None, False
        case ("quote", _, part):
            return _opening(part)
        case ("repeat", part):
            return _opening(part)[0], True
        case ("one", words, branches):
            found = [(words, False), *(_opening(branch) for _first, branch in branches)]
            may_be_empty = any(is_empty for _words, is_empty in found)
        case ("all" | "shuffled" as kind, parts):
            found = list(map(_opening, parts))
            sure = [at for at, (_words, is_empty) in enumerate(found) if not is_empty]
            found, may_be_empty = (
                found[: sure[0] + 1] if sure and kind == "all" else found,
                not sure,
            )
        case _:
            return frozenset(), True
    known = [words for words, _is_empty in found if words is not None]
    return _shared(frozenset().union(*known)) if len(known) == len(found) else None, may_be_empty


@cache
def _shared(words: frozenset[str]) -> frozenset[str]:
    """One object for equal sets, which `marshal` then writes once."""
    return words


@cache
def needed_words(node: Node) -> list[frozenset[str]]:
    """Sets of words, such that whatever matches `node` has a word of each."""
    if isinstance(node, str):
        return [frozenset([node])]
    if node[0] in ("all", "shuffled"):
        return [words for part in node[1] for words in needed_words(part)]
    if node[0] == "quote":
        return needed_words(node[2])
    if node[0] == "one" and all(others := [needed_words(each) for _first, each in node[2]]):
        # Long words are the rarer ones.
        return [node[1].union(*(max(each, key=_shortest) for each in others))]
    return []


@cache
def every_word(node: Node) -> frozenset[str]:
    """All that `node` may match outside its slots."""
    match node:
        case str():
            return frozenset([node])
        case ("all" | "shuffled", parts):
            return frozenset().union(*map(every_word, parts))
        case ("one", words, branches):
            return frozenset(words).union(*(every_word(each) for _first, each in branches))
        case ("repeat", part) | ("quote", _, part):
            return every_word(part)
    return frozenset()


def _shortest(words: frozenset[str]) -> int:
    return min(map(len, words))
