import asyncio
import subprocess
import sys

import pytest

from tensai_tui.termux import api, intents, location, process, system
from tensai_tui.termux.process import TermuxError

VIEW = ["-a", "android.intent.action.VIEW", "-d", "https://example.org"]
TIMER = ["-a", "android.intent.action.SET_TIMER"]


async def failure(awaitable):
    with pytest.raises(TermuxError) as caught:
        await awaitable
    return caught.value


async def until_hung(phone):
    while not phone.hung():
        await asyncio.sleep(0.01)


async def test_stdin_is_never_the_users():
    done = await process.run(["readlink", "/proc/self/fd/0"], timeout=20)
    assert done.stdout == "/dev/null\n"


async def test_a_missing_command_is_named():
    assert (
        "Cannot run termux-none" in (await failure(process.run(["termux-none"], timeout=5))).message
    )


async def test_a_time_out_kills_the_child_too(phone):
    phone.set(hangs=["am"])
    assert (await failure(process.run(["am"], timeout=2))).code == "no_answer"
    assert len(phone.hung()) == 2
    assert phone.survivors() == []


async def test_a_stuck_call_holds_the_next_until_a_cancellation_kills_it(phone):
    phone.set(hangs=["termux-torch"])
    stuck = asyncio.create_task(api.call("termux-torch", "on", timeout=60))
    await until_hung(phone)
    following = asyncio.create_task(api.call_json("termux-battery-status"))
    await asyncio.sleep(0.3)
    assert phone.calls("termux-battery-status") == []
    stuck.cancel()
    assert (await following)["percentage"] == 76
    assert phone.survivors() == []


@pytest.mark.parametrize(
    ("prepare", "code", "fix"),
    [
        (lambda phone: phone.without_api(), "api_missing", "F-Droid or GitHub"),
        (lambda phone: phone.set(hangs=["termux-torch"]), "no_answer", "battery limits"),
    ],
)
async def test_each_silence_has_its_own_fix(phone, prepare, code, fix):
    prepare(phone)
    error = await failure(api.call("termux-torch", "on", timeout=0.3))
    assert error.code == code
    assert fix in error.message
    assert phone.survivors() == []


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("torch", {"state": "on"}),
        ("set_brightness", {"level": "max"}),
        ("find_contact", {"name": "Ana"}),
    ],
)
async def test_the_play_builds_excuses_are_not_answers(phone, run, tool, arguments):
    phone.play_build()
    result = await run(tool, arguments)
    assert result.status == "error" and "Google Play build" in result.output
    phone.set(play_companion=True)
    result = await run(tool, arguments)
    assert result.status == "error" and "in a few seconds" in result.output


async def test_on_another_build_such_an_excuse_is_only_text(phone):
    phone.set(clipboard="Termux:API is not yet available on Google Play")
    assert await api.call("termux-clipboard-get") == phone.state["clipboard"]


async def test_the_app_is_found_when_installed_after_the_shell_started(phone):
    phone.without_api()
    assert not await api.installed()
    phone.set(api=True)
    assert not system.api_seems_installed()
    assert await api.installed()


@pytest.mark.parametrize("output", ["", '[{"name": "A'])
async def test_an_exception_in_the_app_is_not_an_empty_list(phone, output):
    phone.set(outputs={"termux-contact-list": output})
    assert (await failure(api.call_json("termux-contact-list"))).code == "garbled"


async def test_rejected_arguments_are_explained_from_stdout(phone):
    assert "Illegal parameter" in (await failure(api.call("termux-torch", "dim"))).message


async def test_an_app_that_was_already_open_is_a_success(phone):
    phone.set(already_open=True)
    await intents.start(intents.view("example.org"))
    assert phone.opened[0]["data"] == "https://example.org"


async def test_no_app_for_the_intent(phone):
    phone.set(unhandled=["https"])
    assert (await failure(intents.start(VIEW))).code == "no_app"
    assert (await failure(intents.start(["-n", "org.example/.Gone"]))).code == "no_app"


async def test_over_ssh_a_dropped_intent_is_an_error_until_the_overlay_is_allowed(phone):
    phone.ssh()
    assert "Display over other apps" in (await failure(intents.start(VIEW))).message
    phone.set(overlay=True)
    await intents.start(VIEW)
    assert len(phone.opened) == 1


async def test_a_bad_flag_is_not_taken_for_the_overlay(phone):
    assert "am failed: Error" in (await failure(intents.start(["--ei", "hour", "08"]))).message


async def test_builds_that_cannot_set_a_timer(phone, monkeypatch):
    monkeypatch.setenv("TERMUX_VERSION", "0.118.0")
    assert "0.118.2" in (await failure(intents.start(TIMER))).message
    phone.play_build()
    assert (await failure(intents.start(TIMER))).code == "play_build"


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("example.org", "https://example.org"),
        (" <HTTP://Example.org:8080/A?b=C&d#e> ", "http://example.org:8080/A?b=C&d#e"),
        (
            "www.example.org/été 2027?q=a%20b",
            "https://www.example.org/%C3%A9t%C3%A9%202027?q=a%20b",
        ),
        ("https://еxample.org", "https://xn--xample-2of.org"),
        ("https://example.org/\u202egpj", "https://example.org/%E2%80%AEgpj"),
    ],
)
def test_web_addresses(text, url):
    assert intents.web_address(text) == url == intents.web_address(url)


@pytest.mark.parametrize(
    "text",
    [
        "intent://x#Intent;end",
        "javascript:alert(1)",
        "file:///sdcard/notes.txt",
        "tel:112",
        "ana@example.org",
        "https://bank.example@example.org/",
        "https://example.org\\.example.com",
        "https://example.org／x",
        "https://example.org:99999",
        "https://",
        "the news",
        "--es",
    ],
)
def test_only_plain_http_and_https_open(text):
    with pytest.raises(TermuxError, match="Only http and https"):
        intents.web_address(text)


@pytest.mark.parametrize("fix", ["network/last", "passive/last", "network/once", "gps/once"])
async def test_the_position_comes_from_any_provider(phone, fix):
    # A provider that gives up prints nothing; one that hangs is in the tool's tests.
    phone.set(fixes=[fix], gives_up=True)
    assert await location.position() == (48.86, 2.29, 0)


def test_the_language_is_the_phones_not_langs(phone):
    phone.set_properties({"persist.sys.locale": "fr-CA"})
    assert system.language() == "fr"
    phone.set_properties({"persist.sys.locale": "", "ro.product.locale": "fr-FR"})
    assert system.language() == "fr"
    phone.set_properties({"persist.sys.locale": "de-DE"})
    assert system.language() == "en"
    phone.uninstall("getprop")
    assert system.language() == "en"


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "fr_BE.UTF-8"}, "fr"),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US", "LC_MESSAGES": "fr", "LC_ALL": ""}, "fr"),
        ({"LANG": "frr_DE"}, "en"),
    ],
)
def test_the_language_elsewhere(monkeypatch, variables, language):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert system.language() == language


def test_the_build(phone):
    assert (system.is_termux(), system.version(), system.build()) == (True, "0.118.3", "f-droid")
    phone.play_build()
    assert system.build() == "play"


def test_asking_the_language_off_a_phone_loads_no_subprocess():
    code = "import sys, tensai_tui.termux.system as s; s.language(); print(*sys.modules)"
    assert (
        "subprocess" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
    )
