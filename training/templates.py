"""Marked clauses drawn from the tools' own templates. Only this file imports the phrasebook."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

from tensai_tui.agent.reading import phrasebook
from tensai_tui.language.templates import TemplateError, branches_of, compile_template
from training import frames
from training.rows import Clause, Span, keys

_SETTINGS = tomllib.loads(Path(__file__).with_name("slots.toml").read_text(encoding="utf-8"))
_SLOTS = {name: frames.parse(frame) for name, frame in _SETTINGS["slots"].items()}
UNLESS: dict[str, str] = _SETTINGS["unless"]


class Unusable(Exception):
    """This draw met a slot or a fixed value that the reader does not learn."""


def read(code: str) -> dict[str, list[Any]]:
    """Each tool's requests, compiled with the names of their slots' kinds left in."""
    if not (every := phrasebook.files(code)):
        return {}
    common, *files = every
    shared = _rules(frames.lines(common), None)
    found: dict[str, list[Any]] = {}
    for file in files:
        lines = frames.lines(file)
        rule = _rules(lines, shared)
        label = ""
        for line in lines:
            if line[0] == "@":
                label = line[1:].strip()
            elif label.isidentifier() and line[0] not in "+?" and " = " not in line:
                found.setdefault(label, []).append(compile_template(line, rule, str))
    return found


def _rules(lines: list[str], shared: Callable[[str], Any] | None) -> Callable[[str], Any]:
    pairs = (line.split(" = ", 1) for line in lines if line[0] == "<" and " = " in line)
    texts = {name.strip()[1:-1]: text for name, text in pairs}
    rules: dict[str, Any] = {}

    def rule(name: str) -> Any:
        if name not in texts and shared:
            return shared(name)
        if name not in texts:
            raise TemplateError(f"there is no rule <{name}>")
        if name not in rules:
            rules[name] = compile_template(texts[name], rule, str)
        return rules[name]

    return rule


def draw(
    node: Any, clause: Clause, fill: Callable[[frames.Node, Clause], None], rng: Random
) -> None:
    match node:
        case str():
            clause.words += keys(node)
        case ("all" | "shuffled" as kind, parts):
            for part in parts if kind == "all" else rng.sample(parts, len(parts)):
                draw(part, clause, fill, rng)
        case ("one", _, branches):
            may_skip = any(branch == ("all", ()) for _first, branch in branches)
            if not (may_skip and rng.random() < 0.45):
                draw(rng.choice(branches_of(node)), clause, fill, rng)
        case ("repeat", part) if rng.random() < 0.3:
            draw(part, clause, fill, rng)
        case ("slot", argument, kind):
            fill(_slot(clause.labels[0], argument, kind), clause)
        case ("quote", argument, part):
            start = len(clause.words)
            draw(part, clause, fill, rng)
            if len(clause.words) > start:
                clause.spans.append(Span(argument, start, len(clause.words)))
        case ("set", argument, value):
            if f"{argument}={value}" not in _SETTINGS["left_out"]["values"]:
                clause.choices[argument] = value


def _slot(label: str, argument: str, kind: str) -> frames.Node:
    for name in (f"{label}.{argument}:{kind}", f"{label}.{argument}", f"{argument}:{kind}"):
        if name in _SLOTS:
            return _SLOTS[name]
    raise Unusable
