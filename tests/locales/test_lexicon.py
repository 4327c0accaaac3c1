import re
import shutil
import subprocess
import sys
from collections import Counter
from datetime import UTC, date, datetime
from importlib import import_module
from pathlib import Path

import pytest

import tensai_tui
from tensai_tui.agent.rework.job import KINDS
from tensai_tui.i18n import LANGUAGES, LOCALES
from tensai_tui.language import job_words, lexicon
from tensai_tui.language.dates import parse_days
from tensai_tui.language.durations import parse_duration
from tensai_tui.language.lexicon import lexicon_of, reading_in
from tensai_tui.language.moments import parse_when
from tensai_tui.language.names import named_in
from tensai_tui.language.phrase import NotUnderstood

ENGLISH = lexicon_of("en")
WEDNESDAY = date(2026, 3, 4)
NOW = datetime(2026, 3, 4, 10, tzinfo=UTC)


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_lexicon_has_the_same_shape(code):
    own = lexicon_of(code)
    assert list(own.words) == list(ENGLISH.words)
    assert list(own.tables) == list(ENGLISH.tables)
    assert own.words.keys().isdisjoint(own.tables)
    for name in ("weekday", "weekday_short", "month", "seconds", "period", "part"):
        assert own.tables[name].keys() == ENGLISH.tables[name].keys()
    assert (len(own.weekday_labels.split()), len(own.month_labels.split())) == (7, 12)


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_entry_shifts_the_groups_of_a_pattern_or_matches_nothing_at_all(code):
    for name in (*ENGLISH.words, *ENGLISH.tables):
        with reading_in(code):
            pattern = lexicon.grammar(f"<{name}>")
        assert not pattern.groups and not pattern.fullmatch(""), name


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_language_has_the_words_of_every_job(code):
    own, english = job_words.words_of(code), job_words.words_of("en")
    for name in ("STYLES", "LANGUAGES", "TOPICS"):
        assert getattr(own, name).keys() == getattr(english, name).keys()
    # The other entries of WORDS are a language's own rules.
    names = "opening closing it copied described into errand how_to how_word asking itself own_deed"
    jobs = (way for kind in KINDS for way in (*job_words.ways(own.WORDS[kind]), f"<{kind}_word>"))
    slots = "".join(f"<{name}>" for name in names.split())
    for entry in (*own.STYLES.values(), *own.TOPICS.values(), *jobs, f"{slots}<not_help>"):
        assert not job_words.pattern(code, entry).fullmatch("")
    assert lexicon_of(code).english_name in own.LANGUAGES


@pytest.mark.parametrize("code", LANGUAGES)
def test_units_and_currencies_are_those_of_the_english_lists(code):
    assert named_in(code, "units").keys() <= named_in("en", "units").keys()
    assert named_in(code, "currencies").keys() == named_in("en", "currencies").keys()


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_entry_hides_one_of_the_same_name_in_another_file(code):
    files = (file.stem for file in (LOCALES / code).glob("*.py") if file.stem != "jobs")
    modules = [import_module(f"tensai_tui.locales.{code}.{name}") for name in files]
    kinds = ("WORDS", "_WORDS", "TABLES", "_TABLES")
    names = Counter(name for each in modules for kind in kinds for name in getattr(each, kind, ()))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_grammar_uses_every_entry():
    files = Path(tensai_tui.__file__).parent.rglob("*.py")
    source = "".join(file.read_text("utf-8") for file in files if file.parent.name != "lexicon")
    used = set(re.findall(r"""[<"']([a-z_]+)(?=[>."'])""", source))
    assert {*ENGLISH.words, *ENGLISH.tables} - used == set()


def run_python(code, folder=None):
    return subprocess.check_output([sys.executable, "-c", code], text=True, cwd=folder).strip()


def test_a_language_is_loaded_only_when_a_phrase_needs_it():
    code = """import sys
from tensai_tui.agent.reading import cues
from tensai_tui.language import arithmetic, durations, orders, places, sentences, units
print([name for name in sys.modules if name.startswith("tensai_tui.locales.en")])
durations.parse_duration("five minutes")
print([name for name in sys.modules if name.startswith("tensai_tui.locales.fr")])"""
    assert run_python(code) == "[]\n[]"


def test_a_plain_request_loads_no_other_language():
    code = """import re, sys
from tensai_tui.agent.reading import phrasebook, plain
from tensai_tui.language.detect import language_of
from tests.support.tools import TOOLBOX
plain.understand("timer 5 min", TOOLBOX, spoken=language_of(["timer 5 min"]))
loaded = {name.split(".")[2] for name in sys.modules if re.match(r".*locales\\.\\w+\\.", name)}
print(*loaded, phrasebook.phrasebook.cache_info().currsize)"""
    run_python(code)  # The first run makes the index.
    assert run_python(code) == "en 1"


@pytest.mark.parametrize(("code", "text"), [("fr", "le four"), ("en", "Sam"), ("en", "demain")])
def test_the_words_of_another_language_are_no_time(code, text):
    with reading_in(code), pytest.raises(NotUnderstood):
        parse_when(text, NOW)


def test_a_value_may_be_in_any_language_but_not_in_two():
    assert parse_duration("une demi-heure") == parse_duration("half an hour") == 1800
    assert parse_days("vendredi", WEDNESDAY) == parse_days("Friday", WEDNESDAY)
    with pytest.raises(NotUnderstood):
        parse_duration("deux hours")


def test_a_new_lexicon_needs_only_its_folder(tmp_path):
    shutil.copytree(Path(tensai_tui.__file__).parent, tmp_path / "tensai_tui")
    (folder := tmp_path / "tensai_tui/locales/xx").mkdir()
    shutil.copy(folder.with_name("en") / "jobs.py", folder)
    (folder / "lexicon.py").write_text("""
from tensai_tui.locales.en.lexicon import LEXICON as EN
LEXICON = EN._replace(
    words=dict.fromkeys(EN.words, "") | {"and": "ak", "half": "plif", "telltale": "ak|zib"},
    tables={name: {} for name in EN.tables} | {"number": {3: "zib"}, "seconds": {3600: "glonks"}},
)""")
    code = """from tensai_tui.language import detect, durations
print(detect.language_of([text := "zib glonks ak plif"]), durations.parse_duration(text))"""
    assert run_python(code, tmp_path) == "xx 12600"
