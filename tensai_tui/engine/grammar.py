"""Regular grammars over bytes, which say what may come next in a call.

llama.cpp's own grammars abort the process on a mistake and cannot tell when only one continuation
is left. A call's nesting is bounded, so a small automaton does both.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple


class _Node:
    """Takes one of `allowed` or, where that is None, nothing. Then any of `following`."""

    __slots__ = ("allowed", "following", "unbuilt")

    def __init__(self, allowed: bytes | None, following: list["_Node"]) -> None:
        self.allowed = allowed
        self.following = following
        #: Makes the node that follows, when this one is first reached.
        self.unbuilt: Callable[[], _Node] | None = None


#: Literal text, or a function from what follows the rule to where the rule starts.
Rule = str | Callable[[_Node], _Node]

_END = _Node(b"", [])


def _link(rule: Rule, then: _Node) -> _Node:
    if callable(rule):
        return rule(then)
    for byte in reversed(rule.encode()):
        then = _Node(bytes([byte]), [then])
    return then


def sequence(*rules: Rule) -> Rule:
    def link(then: _Node) -> _Node:
        for rule in reversed(rules):
            then = _link(rule, then)
        return then

    return link


def either(*rules: Rule) -> Rule:
    return lambda then: _Node(None, [_link(rule, then) for rule in rules])


def deferred(make: Callable[[], Rule]) -> Rule:
    """Built only if a text gets that far: all the nested values of a schema can be millions."""

    def link(then: _Node) -> _Node:
        node = _Node(None, [])
        node.unbuilt = lambda: _link(make(), then)
        return node

    return link


def optional(*rules: Rule) -> Rule:
    return either(sequence(*rules), "")


def repeated(rule: Rule, *, at_least_once: bool = False) -> Rule:
    def link(then: _Node) -> _Node:
        loop = _Node(None, [then])
        start = _link(rule, loop)
        loop.following.append(start)
        return start if at_least_once else loop

    return link


def separated(rule: Rule, separator: str) -> Rule:
    """`rule` once or more."""

    def link(then: _Node) -> _Node:
        after = _Node(None, [then])
        start = _link(rule, after)
        after.following.append(_link(separator, start))
        return start

    return link


def one_of(characters: str) -> Rule:
    return lambda then: _Node(characters.encode(), [then])


def none_of(characters: str, *, below: int = 256) -> Rule:
    allowed = bytes(range(below)).translate(None, characters.encode())
    return lambda then: _Node(allowed, [then])


def byte_range(first: int, last: int) -> Rule:
    return lambda then: _Node(bytes(range(first, last + 1)), [then])


def counted(rule: Rule, least: int, most: int, *, separator: str = "") -> Rule:
    """`rule` from `least` to `most` times."""

    def after(count: int) -> Rule:
        if count >= most:
            return ""
        more = deferred(lambda: sequence(separator if count else "", rule, after(count + 1)))
        return more if count < least else optional(more)

    return after(0)


def in_order(items: Sequence[tuple[Rule, bool]], separator: str) -> Rule:
    """The (rule, required) items in their order; those not required may be left out."""

    def link(then: _Node) -> _Node:
        # Where the remaining items start: with none written yet, and after one.
        first = later = then
        for rule, required in reversed(items):
            item = _link(rule, later)
            first = _Node(None, [item] if required else [item, first])
            later = _Node(None, [_link(separator, item), *([] if required else [later])])
        return first

    return link


def _reachable(nodes: Iterable[_Node]) -> frozenset[_Node]:
    seen: set[_Node] = set()
    waiting = list(nodes)
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen.add(node)
            if node.unbuilt:
                node.following, node.unbuilt = [node.unbuilt()], None
            if node.allowed is None:
                waiting += node.following
    return frozenset(node for node in seen if node.allowed is not None)


class Position(NamedTuple):
    """A place in a grammar, after some text."""

    nodes: frozenset[_Node]

    @classmethod
    def start(cls, rule: Rule) -> "Position":
        return cls(_reachable([_link(rule, _END)]))

    @property
    def is_end(self) -> bool:
        return _END in self.nodes

    @property
    def is_free(self) -> bool:
        """Whether it is in free text, where most bytes may come next."""
        return any(len(node.allowed or b"") > 128 for node in self.nodes)

    def after(self, text: bytes) -> "Position | None":
        """None if the grammar does not allow `text` here."""
        nodes = self.nodes
        for byte in text:
            taken = [node for node in nodes if node.allowed and byte in node.allowed]
            if not taken:
                return None
            nodes = _reachable(following for node in taken for following in node.following)
        return Position(nodes)

    def next_bytes(self) -> set[int]:
        return {byte for node in self.nodes for byte in node.allowed or b""}

    def certain(self) -> bytes:
        """The text that must come next, up to the first choice."""
        text = b""
        position: Position | None = self
        while position and not position.is_end and len(choices := position.next_bytes()) == 1:
            text += bytes(choices)
            position = position.after(text[-1:])
        return text
