import platform

import pytest

from tensai_tui.termux import api, location
from tests.support.tools import TOOLBOX


async def test_device_info_has_no_identifier(phone, run):
    output = (await run("device_info")).output
    assert "Battery: 76%, not charging, 30 °C.\nDevice: Google Pixel 7a, Android 15." in output
    assert "GB free" in output
    assert all("serial" not in call["arguments"][0] for call in phone.calls("getprop"))


async def test_device_info_is_useful_without_termux_api(phone, run, monkeypatch):
    monkeypatch.setattr(api, "SECONDS_IF_MISSING", 0.2)
    phone.without_api()
    result = await run("device_info")
    assert result.status == "ok"
    assert "Termux:API app is missing" in result.output
    assert "Pixel 7a" in result.output
    phone.uninstall("termux-battery-status")
    assert "pkg install termux-api" in (await run("device_info")).output


async def test_any_battery_key_may_be_absent(phone, run):
    phone.set(battery={"percentage": 9})
    assert (await run("device_info")).output.startswith("Battery: 9%.")
    phone.set(battery={})
    assert (await run("device_info")).output.startswith("Battery level unknown.")


async def test_device_info_on_a_desktop(run):
    output = (await run("device_info")).output
    assert output.startswith(f"Device: Linux, {platform.machine()}.")


async def test_torch(phone, run):
    for typed, lit in (("ON", True), ("off", False)):
        result = await run("torch", TOOLBOX["torch"].slash_arguments(typed))
        assert result.output == f"Asked Android to turn the torch {typed.lower()}."
        assert phone.state["torch"] is lit


async def test_r2_a_tool_without_its_command_does_not_run(phone, run):
    phone.uninstall("termux-torch")
    assert (await run("torch", {"state": "on"})).status == "denied"


@pytest.mark.parametrize("text", ["-5 C", "C:\\new\\cat", " é $(id) `x`\n'; 🙂\n"])
async def test_copied_text_stays_exact(phone, run, text):
    assert (await run("copy_text", {"text": text})).status == "ok"
    assert phone.state["clipboard"] == text
    assert (await run("read_clipboard")).output.endswith(text)


async def test_too_long_a_text_is_not_copied(phone, run):
    assert "too long" in (await run("copy_text", {"text": "a" * 100_001})).output
    assert phone.calls() == []


async def test_an_empty_clipboard_may_be_a_hidden_one(phone, run):
    assert "not in front" in (await run("read_clipboard")).output
    phone.set(clipboard="hello")
    phone.ssh()
    result = await run("read_clipboard")
    assert result.status == "error"
    assert "SSH" in result.output


async def test_r12_position_is_rounded_to_about_a_kilometre(phone, run):
    phone.set(position={"latitude": -33.856784, "longitude": -0.001234, "altitude": 80.1})
    assert (await run("get_location")).output.endswith(" -33.86, longitude 0.00, to about 1 km.")


async def test_an_old_position_is_renewed_or_dated(phone, run):
    phone.set(position=phone.state["position"] | {"elapsedMs": 3 * 3600_000})
    assert "last known" not in (await run("get_location")).output
    phone.set(fixes=["passive/last"], gives_up=True)
    assert "last known position, from" in (await run("get_location")).output


async def test_no_position(phone, run, monkeypatch):
    monkeypatch.setattr(location, "FIX_SECONDS", 0.2)
    phone.set(fixes=[])
    result = await run("get_location")
    assert result.status == "error"
    assert "Turn on Location" in result.output
    assert phone.survivors() == []


async def test_r11_a_refused_permission_stops_only_its_tool(phone, run):
    assert (await run("device_info")).status == "ok"
    assert phone.calls("termux-location") == phone.calls("termux-contact-list") == []
    phone.set(denied=["ACCESS_FINE_LOCATION"])
    assert "Permissions > Location" in (await run("get_location")).output
    assert len(phone.calls("termux-location")) == 1
    assert (await run("find_contact", {"name": "Ana"})).status == "ok"
    phone.set(denied=["READ_CONTACTS"])
    assert "Permissions > Contacts" in (await run("find_contact", {"name": "Ana"})).output
    assert (await run("draft_sms", {"to": "0639980001", "body": "Hi"})).status == "ok"
    assert (await run("get_location")).status == "ok"
