"""Every message in the source is in every catalogue, and every entry has a message."""

import ast
from functools import cache
from pathlib import Path
from string import Formatter

import polib
import pytest

import tensai_tui
from tensai_tui import i18n
from tensai_tui.commands import Commands
from tensai_tui.settings import Settings
from tests.support.tools import TOOLBOX

SOURCE = Path(tensai_tui.__file__).parent


@pytest.fixture(params=[code for code in i18n.LANGUAGES if code != i18n.SOURCE])
def code(request):
    return request.param


@cache
def calls():
    """Each call of `_`, `N_` or `ngettext`, with where it is."""
    return [
        (f"{file.relative_to(SOURCE)}:{node.lineno}", node)
        for file in sorted(SOURCE.rglob("*.py"))
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_", "ngettext")
    ]


@cache
def messages():
    """Where each (message, plural) is used."""
    commands = Commands(TOOLBOX, Settings()).all
    return {(text, ""): "a slash command" for each in commands for text in each.messages} | {
        (node.args[0].value, node.args[1].value if node.func.id == "ngettext" else ""): place
        for place, node in calls()
        if isinstance(node.args[0], ast.Constant)
    }


@cache
def entries(code):
    return polib.pofile(i18n.LOCALES / code / "messages.po", encoding="utf-8")


def translations(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def placeholders(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def test_every_message_is_translated(code):
    known = {
        (entry.msgid, entry.msgid_plural) for entry in entries(code) if all(translations(entry))
    }
    assert [f"{place} {key[0]}" for key, place in messages().items() if key not in known] == []


def test_no_entry_is_stale(code):
    used = messages()
    stale = [e.msgid for e in entries(code) if (e.msgid, e.msgid_plural) not in used]
    assert stale == []


def test_a_translation_has_the_same_placeholders(code):
    wrong = [
        text
        for entry in entries(code)
        for text, english in zip(
            translations(entry), [entry.msgid, entry.msgid_plural], strict=False
        )
        if placeholders(text) != placeholders(english)
    ]
    assert wrong == []


def test_no_message_stands_twice(code):
    assert len({entry.msgid for entry in entries(code)}) == len(entries(code))


def test_no_message_is_put_together_before_it_is_looked_up():
    assert [at for at, node in calls() if isinstance(node.args[0], ast.JoinedStr | ast.BinOp)] == []


@pytest.mark.parametrize(
    ("language", "count", "text"),
    [("en", 0, "facts"), ("en", 1, "fact."), ("fr", 0, "fait plus"), ("fr", 2, "faits plus")],
)
def test_plurals_follow_the_language(language, count, text):
    i18n.use(language)
    assert text in i18n.ngettext("And {count} older fact.", "And {count} older facts.", count)
