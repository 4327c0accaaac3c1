import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensai_tui import paths
from tensai_tui.errors import UsageError
from tensai_tui.settings import Settings, SettingsError
from tensai_tui.settings.example import example_file
from tensai_tui.settings.keys import get_key, set_key
from tensai_tui.settings.schema import MODEL_OPTIONS, OPTIONS, checked, from_text

BY_HAND = """\
# Mine.
theme = "light"  # for the beach
instructions = \"""
Réponds en français.
Sois bref.\"""

[tools]
# Only at home.
internet = true
local = true
"""


def write(text):
    paths.write_atomically(paths.config_file(), text if isinstance(text, bytes) else text.encode())


def test_with_no_file_there_are_defaults(settings):
    assert [settings[f"tools.{key}"] for key in ("local", "phone", "internet")] == [
        True,
        True,
        False,
    ]
    assert not settings.file.exists()


def test_every_default_is_valid():
    for key, option in (OPTIONS | {f"models.m.{k}": v for k, v in MODEL_OPTIONS.items()}).items():
        assert checked(key, option.default) == option.default


def test_comments_and_order_survive_a_change():
    write(BY_HAND)
    Settings().update({"tools.internet": False, "theme": "dark"})
    changed = BY_HAND.replace("internet = true", "internet = false").replace("light", "dark")
    assert paths.config_file().read_text() == changed


@pytest.mark.parametrize(
    "text",
    [
        BY_HAND,
        example_file(),
        "tools.local = true\ntools.internet = true",
        "tools = { local = true }",
        '"tools.phone" = true\n[tools]\nlocal = true',
        '[tools]\nlocal = true\n[chat]\nthinking = true\n[models."a.b"]\npath = "/a"',
        '[models.x]\npath = "/x"\n[tools]\nlocal = true\n[models.y]\npath = "/y"',
        'models."a.b".path = "/a"',
    ],
    ids=range(8),
)
def test_a_change_lands_however_the_file_is_laid_out(text):
    write(text)
    before = {key: Settings()[key] for key in OPTIONS}
    values = {"tools.phone": False, "model": "a.b", "models.a.b.context": 9, "engine.threads": 2}
    Settings().update(values)
    after = Settings()
    assert {key: after[key] for key in before | values} == before | values


@pytest.mark.parametrize(
    "saved",
    [BY_HAND.replace("\n", "\r\n"), "\ufeff" + BY_HAND, BY_HAND.replace("light", "Light")],
    ids=["crlf", "bom", "capital"],
)
def test_a_file_from_another_editor_means_the_same(saved):
    write(saved)
    settings = Settings()
    settings.set("mouse", False)
    assert (settings["theme"], settings["tools.internet"]) == ("light", True)
    assert settings["instructions"] == "Réponds en français.\nSois bref."
    written = settings.file.read_bytes()
    assert written.count(b"\r\n") == (written.count(b"\n") if "\r" in saved else 0)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[tools]\ninternt = true", "tools.internt. Did you mean tools.internet?"),
        ("[Tools]\ninternet = true", "Did you mean tools.internet?"),
        ('[models.a]\npth = "x"', "Did you mean models.a.path?"),
        ('[tools]\ninternet = "yes"', "tools.internet must be true or false"),
        ("[engine]\nthreads = true", "a whole number from 0 to 64"),
        ('theme = "pink"', "one of dark, light"),
        ("theme = “dark”", "left double quotation mark"),
        ('mouse = true\r\ntheme =\u00a0"dark"', "line 2, column 8). TOML does not allow"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("a = " + "9" * 5000, "not valid TOML"),
        ('theme = "dark"'.encode("utf-16"), "UTF-8 text, which TOML requires"),
    ],
    ids=range(11),
)
def test_a_broken_file_is_explained_and_never_overwritten(settings, text, said):
    write(text)
    before = settings.file.read_bytes()
    with pytest.raises(SettingsError) as raised:
        settings.set("mouse", False)
    assert said in raised.value.message and str(settings.file) in raised.value.message
    assert settings.file.read_bytes() == before and settings["mouse"] is True


@pytest.mark.parametrize("form", ["{} = 1", "[models.{}]\npath = 'x'"])
def test_a_key_of_thousands_of_parts_is_refused_in_a_few_words(settings, form):
    write(form.format(".".join(["a"] * 3000)))
    with pytest.raises(SettingsError, match=r"no setting|key has more than") as raised:
        settings.refresh()
    assert len(raised.value.message) < len(str(settings.file)) + 150


def test_an_edit_is_picked_up(settings):
    write(BY_HAND)
    assert (settings.refresh(), settings.refresh(), settings["theme"]) == (True, False, "light")
    settings.file.unlink()
    assert settings.refresh() and settings["theme"] == "dark"


def test_writers_at_once_lose_no_change():
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: Settings().set(f"models.m{n}.path", "/m"), range(8)))
    assert len(Settings().model_names()) == 8


def test_a_linked_file_stays_a_link(settings, tmp_path):
    (tmp_path / "dotfile").write_text("")
    paths.private_dir(settings.file.parent)
    settings.file.symlink_to(tmp_path / "dotfile")
    settings.set("mouse", False)
    assert (tmp_path / "dotfile").read_text() == "mouse = false\n"


def test_removing_the_chosen_model_unsets_it(settings):
    settings.update({"model": "a.b", "models.a.b.path": "/a", "models.c.path": "/c"})
    settings.remove_model("a.b")
    assert (settings["model"], settings.model_names()) == ("", ["c"])


def test_r15_instructions_have_at_most_300_tokens(settings):
    settings.set("instructions", "abc " * 300)
    with pytest.raises(SettingsError, match="the limit is 300"):
        settings.update({"mouse": False, "instructions": "abc " * 302})
    assert Settings()["mouse"] is True


@given(st.text(max_size=30))
def test_any_text_is_stored_as_it_is(text):
    Settings().set("search.contact", text)
    assert Settings()["search.contact"] == text


@given(st.sampled_from(list(OPTIONS)), st.text("[]\"',-0189²٣ atrue\n=", max_size=12))
def test_any_typed_value_is_taken_or_explained(key, text):
    try:
        value = checked(key, from_text(key, text))
    except SettingsError as error:
        assert key in error.message
    else:
        is_number = OPTIONS[key].is_auto_or_number and value != "auto"
        assert type(value) is (float if is_number else type(OPTIONS[key].default))


def test_the_example_file_changes_nothing():
    assert not any(tomllib.loads(example_file()).values())


def test_keys_written_by_hand_are_read_or_refused_unquoted():
    paths.write_atomically(
        paths.keys_file(), 'Brave = " b1 "\nqwen2.5 = "q1"\ntavily = "t…1"'.encode()
    )
    assert (get_key("brave"), get_key("qwen2.5")) == ("b1", "q1")
    with pytest.raises(UsageError, match="set-key tavily") as raised:
        get_key("tavily")
    assert "t…1" not in raised.value.message
    set_key("tavily", "t1")
    assert list(map(get_key, ("brave", "qwen2.5", "tavily"))) == ["b1", "q1", "t1"]


def test_r14_keys_are_in_a_private_file_of_their_own(settings, home):
    set_key("brave", " one\n")
    set_key("tavily", "two")
    settings.set("search.provider", "brave")
    assert (get_key("brave"), get_key("other")) == ("one", "")
    assert (
        paths.keys_file().stat().st_mode & 0o777 == 0o600 and home.stat().st_mode & 0o777 == 0o700
    )
    assert "one" not in settings.file.read_text()
    with pytest.raises(UsageError) as raised:
        set_key("brave", "s3cret\r\nHost: x")
    assert "s3cret" not in raised.value.message and get_key("brave") == "one"
