import json
import os
import sqlite3
import sys
from types import SimpleNamespace

import pytest

from tensai_tui import paths
from tensai_tui.cli import main
from tensai_tui.cli.checks import engine, files, tour
from tensai_tui.settings.keys import set_key
from tensai_tui.store import Store
from tensai_tui.termux import api, hardware
from tensai_tui.tools import Level
from tests.support.headers import grow, write_gguf
from tests.support.inbox import busy_day
from tests.support.tools import TOOLBOX

REAL_PROBE = engine.PROBE
ARM_BUILD = "CPU : NEON = 1 | ARM_FMA = 1 | FP16_VA = 1 | DOTPROD = 1 | REPACK = 1 |"


@pytest.fixture(autouse=True)
def device(monkeypatch):
    """A phone's CPU, memory and storage, with an engine that suits it."""
    device = SimpleNamespace(cpu={"asimd", "asimdhp", "asimddp"}, ram=8e9, free=20e9)
    monkeypatch.setattr(hardware, "cpu_features", lambda: device.cpu)
    monkeypatch.setattr(hardware, "total_ram", lambda: int(device.ram))
    monkeypatch.setattr(files, "shutil", SimpleNamespace(disk_usage=lambda folder: device))
    monkeypatch.setattr(engine, "PROBE", ("echo", ARM_BUILD))
    engine.built_with.cache_clear()
    return device


@pytest.fixture
def doctor(capsys):
    def doctor(check):
        """The last finding of `check`, as "status: text"."""
        code = main(["doctor", "--json"])
        findings = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        assert code == any(finding["status"] == "problem" for finding in findings)
        assert {"engine", "model"} <= {finding["check"] for finding in findings}
        last = [finding for finding in findings if finding["check"] == check][-1]
        return f"{last['status']}: {last['text']}"

    return doctor


@pytest.fixture
def answer(monkeypatch):
    """Type these lines on a terminal, then Ctrl+D."""
    keyboard, terminal = os.openpty()
    with os.fdopen(terminal) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        yield lambda *lines: os.write(keyboard, "\n".join([*lines, "\x04"]).encode())
    os.close(keyboard)


def test_a_fresh_desktop_has_no_problem_and_gets_no_file(capsys, home):
    assert main(["doctor"]) == 0
    text = capsys.readouterr().out
    assert "tensai models pull" in text and text.endswith("No problem found.\n")
    assert "Termux" not in text
    assert not home.exists()


def test_it_speaks_french(phone, capsys):
    phone.set_properties({"persist.sys.locale": "fr-FR"})
    phone.uninstall("am")
    assert main(["doctor"]) == 1
    assert capsys.readouterr().out.endswith("1 problème à corriger.\n")


def test_the_real_engine_computes_rightly(doctor, device, monkeypatch):
    monkeypatch.setattr(engine, "PROBE", REAL_PROBE)
    device.cpu = set()
    assert doctor("engine").startswith("ok: It runs.")


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("ulimit -c 0; kill -ILL $$", "instructions that this CPU does not have"),
        ("echo Traceback >&2; echo 'No module named llama_cpp' >&2; exit 1", "No module named"),
    ],
)
def test_an_engine_that_dies(doctor, monkeypatch, script, said):
    monkeypatch.setattr(engine, "PROBE", ("sh", "-c", script))
    found = doctor("engine")
    assert found.startswith("problem") and said in found and "--rebuild" in found


@pytest.mark.parametrize(
    ("cpu", "build", "start"),
    [
        ("asimd asimdhp asimddp", ARM_BUILD, "ok: It runs. CPU features: asimd, asimddp, asimdhp."),
        ("asimd asimdhp asimddp i8mm", ARM_BUILD, "warning: It would be faster with i8mm,"),
        ("asimd asimdhp", "CPU : NEON = 1 |", "ok"),
    ],
)
def test_the_build_is_compared_with_the_cpu(doctor, device, monkeypatch, cpu, build, start):
    monkeypatch.setattr(engine, "PROBE", ("echo", build))
    device.cpu = set(cpu.split())
    assert doctor("engine").startswith(start)


def test_termuxs_own_llama_cpp_is_a_warning(doctor, phone, tmp_path, monkeypatch):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/libggml.so").touch()
    monkeypatch.setenv("PREFIX", str(tmp_path))
    assert doctor("engine").endswith("pkg uninstall llama-cpp")


@pytest.mark.parametrize(
    ("version", "start"),
    [
        ("0.118.3", "ok: 0.118.3 F-Droid"),
        ("0.119.0-beta.3", "ok"),
        ("0.118.0", "problem: 0.118.0 is old"),
        ("0.101", "problem"),
        ("googleplay.2026.02.11", "problem: The Google Play build"),
    ],
)
def test_termux_versions(doctor, phone, monkeypatch, version, start):
    monkeypatch.setenv("TERMUX_VERSION", version)
    assert doctor("termux").startswith(start)


def test_termux_api_present_missing_and_not_installed(doctor, phone, monkeypatch):
    assert doctor("termux_api").startswith("ok")
    monkeypatch.setattr(api, "SECONDS_IF_MISSING", 0.2)
    phone.without_api()
    assert doctor("termux_api").startswith("problem: The Termux:API app is missing")
    assert phone.survivors() == []
    phone.uninstall("termux-battery-status")
    assert doctor("termux_api").endswith("pkg install termux-api")


@pytest.mark.parametrize(
    ("sdk", "said"), [("30", "has none"), ("33", "adb shell"), ("35", "Developer options")]
)
def test_the_process_killer_is_explained_for_this_android(doctor, phone, sdk, said):
    phone.set_properties({"ro.build.version.sdk": sdk})
    assert said in doctor("process_killer")


def test_storage(doctor, device, home):
    for device.free, status in ((2e9, "ok"), (4e8, "warning"), (1e6, "problem")):
        assert doctor("storage").startswith(status)
    home.write_text("a file where the folder should be")
    assert doctor("storage").startswith(f"problem: Cannot write in {home}")


@pytest.mark.parametrize("text", ["[tools\n", "[tools]\ninternt = true\n"])
def test_broken_settings_are_named_and_the_rest_is_checked(doctor, text):
    paths.write_atomically(paths.config_file(), text.encode())
    found = doctor("settings")
    assert found.startswith(f"problem: {paths.config_file()}") and "config edit" in found
    assert doctor("model").startswith("note")
    assert paths.config_file().read_text() == text


def test_keys_that_others_can_read(doctor):
    set_key("brave", "secret")
    assert doctor("settings").startswith("ok")
    paths.keys_file().chmod(0o644)
    assert "chmod 600" in doctor("settings")


@pytest.mark.parametrize("offset", [0, 8192])
def test_a_damaged_database_is_named_and_left_as_it_is(doctor, offset):
    Store().close()
    assert doctor("database").startswith("ok")
    file = paths.database_file()
    with file.open("r+b") as stream:
        stream.seek(offset)
        stream.write(b"\xff" * 200)
    before = file.read_bytes()
    found = doctor("database")
    assert found.startswith("problem") and "move tensai.db" in found
    assert file.read_bytes() == before


def test_a_newer_database_is_not_called_damaged(doctor):
    Store().close()
    connection = sqlite3.connect(paths.database_file())
    connection.execute("PRAGMA user_version = 999")
    connection.close()
    assert doctor("database").endswith("the file is untouched.")


def test_the_model(doctor, device, settings, tmp_path):
    file = grow(write_gguf(tmp_path / "qwen.gguf"), 1_280_000_000)
    settings.update({"model": "qwen", "models.qwen.path": str(file)})
    for device.ram, status in ((8e9, "ok"), (3.7e9, "warning"), (1.8e9, "problem")):
        assert doctor("model").startswith(f"{status}: qwen needs about")
    assert doctor("memory").startswith("warning")
    for spoil in (lambda: grow(file, 100), file.unlink):
        spoil()
        found = doctor("model")
        assert found.startswith("problem") and str(file) in found


def test_a_remote_model_needs_the_internet_level(doctor, settings):
    settings.update({"model": "far", "models.far.url": "https://example.org/v1"})
    assert doctor("model").endswith("tools.internet true")


STEPS = [tool.name for tool, _trial in tour.steps(TOOLBOX)]


def test_the_tour_has_every_phone_tool():
    wanted = {tool.name for tool in TOOLBOX.values() if tool.needs or tool.level is Level.PHONE}
    assert wanted <= set(STEPS)


def test_the_tour_runs_each_tool_and_reports_nothing_personal(phone, answer, capsys, home):
    busy_day(phone)
    contact = STEPS.index("find_contact")
    answer(*["y"] * (2 * contact + 1), "Élodie", *["y"] * 5)
    assert main(["doctor", "--phone"]) == 0
    report, shown = capsys.readouterr()
    results = dict(line[2:].split(": ") for line in report.splitlines() if line.startswith("- "))
    others = {name for name in STEPS if not results[name].startswith("works")}
    assert (others, results["read_calendar"]) == ({"read_calendar"}, "off")
    assert results["phone"] == "Pixel 7a"
    assert len(phone.opened) == 14
    assert not phone.state["torch"]
    for personal in ("Élodie", "39 98", "Lunch", "48.86", str(home.parent)):
        assert personal not in report
    assert "Élodie Martin" in shown and "48.86" in shown
    assert "SERIAL" not in report
    with Store() as store:
        assert (store.chats.recent(), store.reminders.all(), phone.state["jobs"]) == ([], [], {})


def test_r2_the_tour_runs_nothing_that_is_off_or_declined(phone, answer, capsys, settings):
    settings.update({"tools.phone": False, "tools.disabled": ["copy_text"]})
    answer("", "n", "non", "oui", "no")
    main(["doctor", "--phone"])
    report = capsys.readouterr().out
    for row in ("device_info: skipped", "copy_text: off", "torch: failed (seen", "open_link: off"):
        assert f"- {row}" in report
    assert (phone.opened, phone.state["clipboard"]) == ([], "")


def test_leaving_the_tour_turns_the_torch_off_and_still_reports(phone, answer, capsys):
    answer("n", "n", "n", "y")
    assert main(["doctor", "--phone"]) == 0
    assert capsys.readouterr().out.endswith("- read_clipboard: skipped\n")
    assert [call["arguments"] for call in phone.calls("termux-torch")] == [["on"], ["off"]]


def test_a_refused_permission_can_be_tried_again(phone, answer, capsys):
    phone.set(denied=["ACCESS_FINE_LOCATION"])
    answer(*["n"] * (len(STEPS) - 2), "y", "y", "n")
    assert main(["doctor", "--phone"]) == 1
    assert "- get_location: failed (permission)" in capsys.readouterr().out
    assert len(phone.calls("termux-location")) == 2


def test_with_broken_settings_the_tour_only_reports(phone, answer, capsys):
    paths.write_atomically(paths.config_file(), b"[tools")
    assert main(["doctor", "--phone"]) == 1
    report = capsys.readouterr().out
    assert "- settings: problem" in report and report.endswith("### Tools\n")


def test_the_tour_needs_a_phone_and_a_terminal(phone, capsys, monkeypatch):
    assert main(["doctor", "--phone"]) == 2
    assert "terminal" in capsys.readouterr().err
    monkeypatch.delenv("TERMUX_VERSION")
    assert main(["doctor", "--phone"]) == 2
    assert "Termux" in capsys.readouterr().err
