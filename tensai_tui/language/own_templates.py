"""The ways of asking that a user writes in the settings: a small part of the notation."""

import re
from collections.abc import Mapping
from typing import Any

from tensai_tui.errors import did_you_mean
from tensai_tui.i18n import _
from tensai_tui.language.templates import Node, TemplateError, compile_template, needed_words

_MOST_CHARACTERS, _MOST_BRACKETS, _MOST_WORDS = 400, 40, 30
_SLOT = re.compile(r"\{([^{}]*)\}")


def compile_own(text: str, schemas: Mapping[str, Any], veto: Node = "") -> Node:
    """`(a|b)`, `[a]`, `{argument}` and `{argument=value}`. Punctuation counts for nothing.

    `veto` is what free text may not hold.
    """
    if len(text) > _MOST_CHARACTERS or text.count("(") + text.count("[") > _MOST_BRACKETS:
        raise TemplateError(_("it is too long."))
    pieces = _SLOT.split(text)
    if re.search("[{}]", "".join(pieces[::2])):
        raise TemplateError(_("its brackets do not match."))
    pieces[::2] = map(_literal, pieces[::2])
    pieces[1::2] = (_slot(each, schemas) for each in pieces[1::2])

    try:
        node = compile_template("".join(pieces), str, lambda name: _kind(schemas[name], veto))
    except TemplateError:
        raise TemplateError(_("its brackets do not match.")) from None
    if not needed_words(node):
        raise TemplateError(_("it needs a word of its own, or any message would run the tool."))
    return node


def answer_to(argument: str, schemas: Mapping[str, Any], veto: Node) -> Node:
    """What answers the question for `argument`: its value alone."""
    return ("slot", argument, _kind(schemas[argument], veto))


def _kind(schema: Any, veto: Node) -> Any:
    is_number = isinstance(schema, dict) and schema.get("type") in ("integer", "number")
    return "number" if is_number else (_MOST_WORDS, False, veto, "")


def _literal(text: str) -> str:
    return re.sub(r"[<>*^$\\]", r"\\\g<0>", re.sub("[,.!?;:…–—‘]", " ", text))


def _slot(inside: str, schemas: Mapping[str, Any]) -> str:
    name, equals, value = map(str.strip, inside.partition("="))
    if name not in schemas:
        problem = _("There is no argument {name}.").format(name=name)
        raise TemplateError(problem + did_you_mean(name, schemas))
    return f"{{{name}{equals}{value}}}"
