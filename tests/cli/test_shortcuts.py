"""The home screen, the share sheet, and shell completion."""

import shutil
import subprocess

import pytest

from tensai_tui.termux.shortcuts import SCRIPTS
from tests.support import android
from tests.support.cli import Terminal


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "a home"))


def test_shortcuts_come_and_go_and_turn_no_voice_on(tensai, settings):
    for _again in range(2):
        assert "over the network" in tensai("shortcuts", "install").err
    assert {script.file.stat().st_mode & 0o777 for script in SCRIPTS} == {0o700}
    assert SCRIPTS[0].file.parent.stat().st_mode & 0o777 == 0o700
    assert tensai("shortcuts", "remove").out.count("not installed") == len(SCRIPTS)
    assert not any(script.file.exists() for script in SCRIPTS)
    assert not settings.refresh()


def test_a_file_that_the_user_wrote_edited_or_linked_is_never_touched(tensai, tmp_path):
    tensai("shortcuts", "install")
    appended, changed, written, linked = (script.file for script in SCRIPTS)
    appended.write_text(appended.read_text() + "echo mine\n")
    changed.write_text(changed.read_text().replace("--speak", ""))
    written.write_bytes(b"\xff")
    linked.unlink()
    linked.symlink_to(tmp_path / "gone")
    before = [file.read_bytes() for file in (appended, changed, written)]
    assert 'tensai share --link -- "$1"' in tensai("shortcuts", "install").err
    tensai("shortcuts", "remove")
    assert [file.read_bytes() for file in (appended, changed, written)] == before
    assert (linked.is_symlink(), linked.exists()) == (True, False)


def preloaded_by_voice(phone, settings):
    """The LD_PRELOAD that tensai hands on when the widget starts it."""
    settings.set("voice.listen", True)
    settings.set("voice.speak", True)
    phone.set(utterances=["torch on"], torch=False)
    android.launch(SCRIPTS[1].file)
    assert phone.state["torch"]
    return phone.state["preloaded"]


@pytest.mark.parametrize("name", ["libtermux-exec-ld-preload.so", "libtermux-exec.so"])
def test_a_shortcut_has_termux_exec_unless_the_phone_refuses_it(tensai, phone, settings, name):
    library = phone.exec_library.rename(phone.exec_library.with_name(name))
    tensai("shortcuts", "install")
    assert preloaded_by_voice(phone, settings) == str(library)
    phone.set(refuses_preload=True)
    assert preloaded_by_voice(phone, settings) == ""


@pytest.fixture
def old_scripts(tensai, phone):
    """With no library to find, they are written as earlier versions wrote them."""
    hidden = phone.exec_library.rename(phone.folder / "hidden")
    tensai("shortcuts", "install")
    hidden.rename(phone.exec_library)


def test_using_an_old_script_upgrades_those_that_were_not_edited(old_scripts, phone, settings):
    edited, removed = SCRIPTS[0].file, SCRIPTS[2].file
    edited.write_text(text := edited.read_text() + "echo mine\n")
    removed.unlink()
    assert preloaded_by_voice(phone, settings) == ""
    assert preloaded_by_voice(phone, settings) == str(phone.exec_library)
    assert "LD_PRELOAD" in SCRIPTS[3].file.read_text()
    assert (edited.read_text(), removed.exists()) == (text, False)


def test_the_scripts_of_another_home_are_not_taken_over(old_scripts, tensai, home, monkeypatch):
    before = [script.file.read_text() for script in SCRIPTS]
    monkeypatch.setenv("TENSAI_HOME", str(home / "other"))
    tensai("shortcuts")
    assert [script.file.read_text() for script in SCRIPTS] == before


def test_r24_what_is_shared_is_attached_and_not_sent(tensai, store, phone):
    tensai("shortcuts", "install")
    link = "https://a.example/?q=$(id)&t='timer 5 min'"
    with Terminal([SCRIPTS[2].file, link]) as terminal:
        terminal.expect(f"+ {link}")
        terminal.type("\x11")
        assert terminal.wait() == 0
    draft = store.drafts.get("")
    assert (draft.text, [file.text for file in draft.files]) == ("", [link])
    assert (store.chats.recent(1), phone.opened) == ([], [])


@pytest.mark.parametrize(
    ("shell", "line"),
    [
        ("bash", "COMP_WORDS=(tensai ask --sch); COMP_CWORD=2; _shtab_tensai; echo $COMPREPLY"),
        ("fish", "complete -C 'tensai ask --sch'"),
        ("zsh", "print -l $_shtab_tensai_ask_options"),
    ],
)
def test_each_shell_knows_the_parsers_flags(tensai, shell, line):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    script = f"{tensai('completion', shell).out}\n{line}"
    done = subprocess.run([shell, "-c", script], capture_output=True, text=True, check=False)
    assert "--schema" in done.stdout
