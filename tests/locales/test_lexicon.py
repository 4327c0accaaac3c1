import re
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

import tensai_tui
from tensai_tui.i18n import LANGUAGES
from tensai_tui.language import lexicon
from tensai_tui.language.dates import parse_days
from tensai_tui.language.detect import language_of
from tensai_tui.language.durations import parse_duration
from tensai_tui.language.lexicon import LEXICONS
from tensai_tui.language.phrase import NotUnderstood

ENGLISH = LEXICONS["en"]
WEDNESDAY = date(2026, 3, 4)


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_lexicon_has_the_same_shape(code):
    own = LEXICONS[code]
    assert list(own.words) == list(ENGLISH.words)
    assert list(own.tables) == list(ENGLISH.tables)
    assert own.words.keys().isdisjoint(own.tables)
    for name in ("weekday", "weekday_short", "month", "seconds", "period", "part"):
        assert own.tables[name].keys() == ENGLISH.tables[name].keys()
    assert (len(own.weekday_labels.split()), len(own.month_labels.split())) == (7, 12)


def test_no_entry_shifts_the_groups_of_a_pattern_or_matches_nothing_at_all():
    for name in (*ENGLISH.words, *ENGLISH.tables):
        pattern = lexicon.grammar(f"<{name}>")
        assert not pattern.groups and not pattern.fullmatch(""), name


def test_the_grammar_uses_every_entry():
    files = Path(tensai_tui.__file__).parent.rglob("*.py")
    source = "".join(file.read_text("utf-8") for file in files if file.parent.name != "lexicon")
    used = set(re.findall(r"""[<"']([a-z_]+)(?=[>."'])""", source))
    assert {*ENGLISH.words, *ENGLISH.tables} - used == set()


def test_importing_the_parsers_compiles_no_pattern():
    code = (
        "from tensai_tui.agent.reading import cues\n"
        "from tensai_tui.language import arithmetic, lexicon, orders, places, sentences, units\n"
        "print(lexicon.grammar.cache_info().currsize)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "0\n"


def forget_patterns():
    for cached in (lexicon.entries, lexicon.listed, lexicon.meanings, lexicon.grammar):
        cached.cache_clear()


@pytest.fixture
def learn():
    def add(words, tables):
        LEXICONS["xx"] = ENGLISH._replace(
            words=dict.fromkeys(ENGLISH.words, "") | words,
            tables={name: {} for name in ENGLISH.tables} | tables,
        )
        forget_patterns()

    yield add
    LEXICONS.pop("xx", None)
    forget_patterns()


def test_a_new_language_needs_only_a_lexicon(learn):
    with pytest.raises(NotUnderstood):
        parse_duration("zib glonks ak plif")
    with pytest.raises(NotUnderstood):
        parse_days("frobdag", WEDNESDAY)
    learn(
        {"and": "ak", "half": "plif", "telltale": "ak|zib"},
        {
            "number": {3: "zib"},
            "seconds": {3600: "glonk|glonks"},
            "weekday": {4: "frobdag"},
            "which_weekday": {"last": "snur"},
        },
    )
    assert parse_duration("zib glonks ak plif") == 3.5 * 3600
    assert parse_duration("deux glonks and zib minutes") == 2 * 3600 + 3 * 60
    assert parse_days("frobdag", WEDNESDAY) == (date(2026, 3, 6),) * 2
    assert parse_days("frobdag snur", WEDNESDAY) == (date(2026, 2, 27),) * 2
    assert language_of(["zib glonks ak plif"]) == "xx"
    assert language_of(["quelle heure est-il"]) == "fr"
