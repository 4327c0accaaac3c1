import json
import os
import shutil
import sqlite3
import sys
import zipfile
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from tensai_tui import paths
from tensai_tui.backup import archive, restore, save
from tensai_tui.settings import Settings, keys
from tensai_tui.store import Reminder, Store
from tensai_tui.store.timers import Timer
from tests.support.cli import ROOT

SERVERS = """# Mine
# token = "sesame-old-1"
[mcp.notes]
command = ["notes", "--token", "sesame-flag"]
env = { API_KEY = "sesame-env", TZ = "Europe/Paris" }
[mcp.far]
url = "https://far.example/mcp?key=sesame-query"
[mcp.far.headers]
Authorization = "Bearer sesame-header"
[scripts.lamp]
command = ["lamp", "PASSWORD=sesame-script"]
[prompts.tag]
prompt = '''
# key: "kept, as this is no comment"'''
"""


def fill(word):
    Settings().set("instructions", word)
    keys.set_key("brave", word)
    with Store() as store:
        store.facts.forget([fact.id for fact in store.facts.all()])
        store.facts.add(word)


def state():
    with Store() as store:
        assert store.problems() == []
        facts = [fact.text for fact in store.facts.all()]
    return {*facts, Settings()["instructions"], keys.get_key("brave")}


def dump():
    with closing(sqlite3.connect(paths.database_file())) as database:
        return [line for line in database.iterdump() if "sqlite_sequence" not in line]


@pytest.fixture
def move(monkeypatch, tmp_path):
    return lambda name="other": monkeypatch.setenv("TENSAI_HOME", str(tmp_path / name))


@pytest.fixture
def file(tmp_path):
    """A backup of "new", on a phone that now holds "old"."""
    fill("new")
    save.save(file := tmp_path / "backup.zip", with_keys=True)
    fill("old")
    return file


def repack(file, changes, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(file) as old:
        members = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(file, "w") as new:
        for name, data in (members | changes).items():
            new.writestr(name, data, compression if name in changes else zipfile.ZIP_STORED)


def change_database(file, sql):
    with zipfile.ZipFile(file) as old:
        copy = Path(old.extract(archive.DATABASE, file.parent))
    with closing(sqlite3.connect(copy)) as database:
        database.executescript(sql)
    repack(file, {archive.DATABASE: copy.read_bytes()})


def test_r32_all_comes_back_on_another_phone_and_reminders_go(tensai, store, phone, tmp_path, move):
    store.messages.add(store.chats.create("Trip").id, "user", "Où est la gare ?")
    store.lists.add("shopping", ["eggs"])
    store.reminders.add(Reminder(0, "rent", "2099-01-01T09:00:00"))
    Settings().update(
        {"prompts.short.prompt": "Shorten", "model": "m", "models.m.path": "/no.gguf"}
    )
    before, made = dump(), tensai("backup", tmp_path)
    move()
    done = tensai("restore", tmp_path, "--yes")
    assert (made.code, done.code, dump()) == (0, 0, before)
    assert Settings().prompts() == {"short": "Shorten"} and phone.state["jobs"]
    assert "The model m is not on this phone" in done.out
    assert "eggs" in tensai("ask", "show my shopping list").out


def test_it_asks_and_what_it_replaced_can_be_restored(tensai, file):
    asked = tensai("restore", file)
    assert asked.code == 2 and "Facts: 1" in asked.err and state() == {"old"}
    done = tensai("restore", file, "--yes")
    (aside,) = save.aside_folder().iterdir()
    assert state() == {"new"} and aside.name in done.out
    assert tensai("restore", aside, "--yes").code == 0 and state() == {"old"}


def test_it_goes_to_shared_storage_and_overwrites_nothing(tensai, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (downloads := tmp_path / "storage" / "downloads").mkdir(parents=True)
    made = {Path(tensai("backup").out.strip()) for _each in range(2)}
    assert made == set(downloads.iterdir()) and len(made) == 2
    assert tensai("backup", made.pop()).code == 2
    (letter := tmp_path / "letter").write_text("Dear")
    assert tensai("backup", letter, "--yes").code == 2 and letter.read_text() == "Dear"


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_r14_no_key_unless_asked(tensai, tmp_path, move, saved):
    paths.write_atomically(paths.config_file(), saved(SERVERS).encode())
    keys.set_key("brave", "sesame-brave")
    tensai("backup", plain := tmp_path / "plain.zip")
    tensai("backup", keyed := tmp_path / "keyed.zip", "--keys")
    assert b"sesame" not in plain.read_bytes() and keyed.read_bytes().count(b"sesame") == 7
    assert tensai("restore", plain, "--yes").code == 0
    assert Settings()["mcp.notes.env"]["API_KEY"] == "sesame-env" and keys.get_key("brave")
    move()
    assert "mcp.notes.env" in tensai("restore", plain, "--yes").out
    assert Settings()["mcp.notes.env"] == {"API_KEY": "${API_KEY}", "TZ": "Europe/Paris"}
    assert "kept" in Settings().prompt("tag") and "# Mine" in paths.config_file().read_text()


def test_this_phone_keeps_its_model_and_timers_but_no_key_changes_server(tensai, tmp_path, move):
    Settings().update({"model": "a", "models.a.path": "/no", "models.far.url": "https://a.example"})
    tensai("backup", file := tmp_path / "backup.zip")
    move()
    Settings().update({"model": "b", "models.b.path": __file__, "models.far.url": "https://b.test"})
    keys.set_key("far", "sesame")
    with Store() as store:
        store.timers.add(Timer("tea", 60, 5.0), store.chats.create("Tea").id)
        assert tensai("restore", file, "--yes").code == 0
        assert store.timers.current(6) == [Timer("tea", 60, 5.0)]
    assert (Settings()["model"], Settings()["models.b.path"]) == ("b", __file__)
    assert not keys.get_key("far")


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_an_older_format_migrates(tensai, tmp_path, move, name):
    folder = ROOT / "tests" / "store" / name
    shutil.copy(folder / "tensai.db", paths.private_dir(paths.database_file().parent))
    Store().close()
    expected, texts = dump(), {archive.CONFIG: (folder / "config.toml").read_bytes()}
    archive.write(file := tmp_path / "old.zip", folder / "tensai.db", texts)
    move()
    assert tensai("restore", file, "--yes").code == 0

    def users(lines):
        return [line for line in lines if '"timers" VALUES' not in line and "search" not in line]

    assert len(users(dump())) == len(users(expected))
    assert {
        line for line in set(users(expected)) - set(dump()) if '"messages"' not in line
    } == set()


def flip(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 1
    file.write_bytes(data)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (flip, "damaged"),
        (lambda f: f.write_bytes(f.read_bytes()[:-300]), "damaged"),
        (lambda f: f.write_bytes(b""), "not a backup"),
        (lambda f: shutil.copy(paths.config_file(), f), "not a backup"),
        (Path.unlink, "Cannot read"),
        (lambda f: repack(f, {"../../out": b"x"}), "damaged"),
        (lambda f: repack(f, {"mcp/../../out.json": b"x"}), "damaged"),
        (lambda f: repack(f, {f"mcp/a{n}.json": b"" for n in range(3000)}), "damaged"),
        (lambda f: repack(f, {archive.DATABASE: bytes(10**7)}, zipfile.ZIP_DEFLATED), "damaged"),
        (lambda f: repack(f, {archive.DATABASE: b""}), "damaged"),
        (lambda f: repack(f, {archive.MANIFEST: b"[]"}), "damaged"),
        (lambda f: repack(f, {archive.MANIFEST: json.dumps({"format": 2})}), "newer"),
        (lambda f: repack(f, {archive.CONFIG: b"future = 1"}), "may be older"),
        (lambda f: change_database(f, "PRAGMA user_version = 999"), "newer"),
        (lambda f: change_database(f, "DROP TABLE facts"), "damaged"),
    ],
)
def test_a_bad_file_changes_nothing_and_says_why(tensai, file, spoil, reason):
    spoil(file)
    done = tensai("restore", file, "--yes")
    assert done.code == 1 and reason in done.err
    assert state() == {"old"} and not save.aside_folder().exists()


def test_another_open_tensai_goes_on_with_the_new_data(tensai, file, store):
    reply = store.messages.add(store.chats.create("Busy").id, "assistant", "", ended="")
    assert "answering" in tensai("restore", file, "--yes").err and state() == {"old"}
    store.rows("UPDATE messages SET ended = 'stop' WHERE id = ?", reply)
    change_database(file, "PRAGMA journal_mode = DELETE; PRAGMA page_size = 1024; VACUUM")
    assert tensai("restore", file, "--yes").code == 0
    store.facts.add("later")
    assert store.messages.add(store.chats.create("Next").id, "user", "hello") > reply
    assert state() == {"new", "later"}


def test_nobody_writes_between_keeping_aside_and_replacing(file, monkeypatch):
    copy, refusals = save.copy_database, []

    def copy_then_write(target):
        copy(target)
        with closing(sqlite3.connect(paths.database_file(), timeout=0)) as rival:
            with pytest.raises(sqlite3.OperationalError) as refusal:
                rival.execute("DELETE FROM facts")
            refusals.append(refusal)

    monkeypatch.setattr(save, "copy_database", copy_then_write)
    restore._replace(file)
    assert [str(each.value) for each in refusals] == ["database is locked"]


@pytest.mark.parametrize("ruin", [lambda data: b"junk" * 999, lambda data: data[:9000]])
def test_it_works_over_ruined_data_and_keeps_that(tensai, file, ruin):
    paths.database_file().write_bytes(ruined := ruin(paths.database_file().read_bytes()))
    paths.config_file().write_text("= broken")
    assert tensai("restore", file, "--yes").code == 0 and state() == {"new"}
    assert ruined in next(save.aside_folder().iterdir()).read_bytes()


def dies_at(step, file):
    """Restore in a child, killed at the `step`th new line from the first lasting write."""
    seen = set()

    def trace(frame, event, _argument):
        code = frame.f_code
        is_ours = Path(code.co_filename).name in ("swap.py", "pending.py")
        if not (is_ours or code.co_name in ("write_atomically", "keep_aside")):
            return None
        if event == "line" and (seen or code.co_name == "following"):
            seen.add((code, frame.f_lineno, str(frame.f_locals.get("file"))))
            if len(seen) > step:
                os.kill(os.getpid(), 9)
        return trace

    if not (child := os.fork()):
        try:
            sys.settrace(trace)
            restore._replace(file)
        finally:
            os._exit(0)
    return os.waitpid(child, 0)[1] != 0


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_r32_a_kill_at_any_step_leaves_the_old_or_the_new(file, tmp_path, move):
    outcomes = []
    for step in count():
        shutil.copytree(tmp_path / "home", tmp_path / str(step))
        move(str(step))
        is_killed = dies_at(step, file)
        (word,) = state()
        outcomes.append(word)
        assert word == "old" or save.backups_in(save.aside_folder())
        if not is_killed:
            break
    assert outcomes == sorted(outcomes, reverse=True)
    assert outcomes.count("old") > 20 and outcomes.count("new") > 20


@pytest.mark.parametrize("command", [["backup"], ["restore"], ["mcp", "import"]])
def test_the_home_of_no_user_is_a_missing_folder(tensai, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = tensai(*command, "~nobody9/file")
    assert done.code and "~nobody9/file" in done.err
