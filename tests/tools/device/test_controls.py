"""Clock, sound, screen and switches, from a message to its effect on the simulated phone."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tensai_tui import paths
from tests.support.simulated.controls import slider

NOW = datetime(2026, 12, 25, 14, tzinfo=ZoneInfo("Europe/Paris"))  # A Friday.


def alarm(hour, label="", **more):
    return {"hour": hour, "minute": 0, "days": [], "label": label, "state": "on"} | more


def actions(phone):
    return [intent["action"].rpartition(".")[2] for intent in phone.opened]


def states(phone, things):
    return [thing["state"] for thing in phone.state[things]]


EFFECTS = {
    "alarms": lambda phone: states(phone, "alarms"),
    "opened": actions,
    "music": lambda phone: phone.state["volume"]["music"],
    "brightness": lambda phone: phone.state["brightness"],
    "keys": lambda phone: phone.state["media_keys"],
}


@pytest.mark.parametrize(
    ("english", "french", "effect", "expected"),
    [
        ("cancel my 7 am alarm", "annule mon alarme de 7h", "alarms", ["off", "ringing"]),
        ("snooze", "reporte l'alarme", "alarms", ["on", "snoozed"]),
        ("what alarms do I have", "quelles sont mes alarmes ?", "opened", ["SHOW_ALARMS"]),
        ("stop the timer", "arrête le minuteur", "opened", ["DISMISS_TIMER", "SHOW_TIMERS"]),
        ("how long is left", "il reste combien de temps ?", "opened", ["SHOW_TIMERS"]),
        ("volume up", "monte le son", "music", 9),
        ("mute", "coupe le son", "music", 0),
        ("volume to 40%", "mets le volume à 40 %", "music", 6),
        ("dim the screen", "baisse la luminosité", "brightness", 6),
        ("pause", "mets la musique en pause", "keys", ["pause"]),
        ("next song", "chanson suivante", "keys", ["next"]),
        ("turn on Bluetooth", "active le Bluetooth", "opened", ["BLUETOOTH_SETTINGS"]),
        ("Wi-Fi off", "coupe le wifi", "opened", ["WIFI_SETTINGS"]),
        ("do not disturb", "ne pas déranger", "opened", ["ZEN_MODE_SETTINGS"]),
    ],
)
@pytest.mark.parametrize("is_french", [False, True])
def test_r21_effects_with_no_model(tensai, phone, english, french, effect, expected, is_french):
    phone.set(alarms=[alarm(7), alarm(9, state="ringing")])
    reply = tensai("ask", french if is_french else english)
    assert (reply.code, EFFECTS[effect](phone)) == (0, expected)
    assert any(word in reply.out for word in ("demandé", "maintenant")) == is_french


def test_timers_and_alarms_leave_termux_in_front_but_an_app_does_not(tensai, phone):
    phone.set(comes_back=False)
    message = "timer 5 min, wake me at 7am, open the camera and turn on Bluetooth"
    events = tensai("ask", "--json", message).events
    results = [event for event in events if event["type"] == "tool_result"]
    assert [result["status"] for result in results] == ["ok", "ok", "ok", "error"]
    assert "Open again" in results[-1]["output"]
    assert actions(phone) == ["SET_TIMER", "SET_ALARM", "MAIN"]


def test_the_overlay_permission_lets_a_second_app_open(tensai, phone):
    phone.set(comes_back=False, overlay=True)
    assert tensai("ask", "open the camera and turn on Bluetooth").code == 0
    assert actions(phone) == ["MAIN", "BLUETOOTH_SETTINGS"]


def test_r23_an_alarm_that_never_ends_offers_a_reminder(tensai, phone, store):
    assert "reminder instead?" in tensai("ask", "set an alarm every 3 hours").out
    assert tensai("ask", "-c", "yes").code == 0
    assert (actions(phone), len(store.reminders.all())) == (["SET_ALARM"], 1)


async def test_r23_tomorrow_at_three_is_asked_about_even_at_night(run, phone):
    result = await run("set_alarm", {"time": "tomorrow at 3"}, now=NOW.replace(hour=22))
    assert (result.question.choices, phone.opened) == (["3:00 am", "3:00 pm"], [])


@pytest.mark.parametrize(
    ("which", "action", "expected"),
    [
        ("7 am tomorrow", "DISMISS_ALARM", ["off", "on", "on"]),
        ("8 am", "DISMISS_ALARM", ["on", "skipped", "on"]),
        ("work", "SHOW_ALARMS", ["on", "on", "on"]),
        ("toutes mes alarmes", "DISMISS_ALARM", ["off", "skipped", "on"]),
        ("", "DISMISS_ALARM", ["on", "on", "on"]),
        ("7 am on Monday", "SHOW_ALARMS", ["on", "on", "on"]),
        ("8 am on weekdays", "SHOW_ALARMS", ["on", "on", "on"]),
        ("tomorrow", "SHOW_ALARMS", ["on", "on", "on"]),
    ],
)
async def test_only_the_alarm_that_was_meant_is_cancelled(run, phone, which, action, expected):
    phone.set(alarms=[alarm(7), alarm(8, "Homework", days=[7]), alarm(9, far=True)])
    result = await run("manage_clock", {"action": "cancel_alarm", "which": which}, now=NOW)
    assert (actions(phone), states(phone, "alarms")) == ([action], expected)
    assert result.output.startswith("Nothing was cancelled") == (action == "SHOW_ALARMS")


async def test_time_left_and_stopping_follow_the_timers_that_were_started(run, phone):
    async def later(minutes, **arguments):
        return (await run("manage_clock", arguments, now=NOW + timedelta(minutes=minutes))).output

    await run("set_timer", {"duration": "pasta 9 min"}, now=NOW)
    await run("set_timer", {"duration": "4 minutes tea"}, now=NOW)
    tea, pasta, source = (await later(3, action="time_left")).splitlines()
    assert tea == 'Timer for 4 minutes ("tea"): 1 minute left.'
    assert pasta.endswith("6 minutes left.") and "when I started it" in source
    assert "ended 1 minute ago" in await later(5, action="time_left", which="Tea")
    assert "can't stop a running timer" in await later(3, action="stop_timer")
    assert "timer that has ended" in await later(10, action="stop_timer")
    assert actions(phone)[2:] == ["SHOW_TIMERS", "DISMISS_TIMER"]
    assert (await later(60, action="time_left")).startswith("No timer")


def test_r17_a_timers_label_is_kept_no_longer_than_its_chat(tensai, phone):
    def is_on_disk(label):
        return any(label in file.read_bytes() for file in paths.database_file().parent.glob("*.*"))

    tensai("ask", "--no-save", "timer 10 min for zucchini")
    chat = tensai("ask", "--json", "timer 20 min for rhubarb").events[-1]["chat"]
    assert tensai("ask", "--no-save", "how long is left").out.count(" left.") == 2
    assert (is_on_disk(b"zucchini"), is_on_disk(b"rhubarb")) == (False, True)
    tensai("chats", "delete", chat, "--yes")
    assert not is_on_disk(b"rhubarb")


async def test_unmute_puts_the_volume_back(run, phone):
    await run("set_volume", {"level": "mute"})
    result = await run("set_volume", {"level": "unmute"})
    assert result.output == "Volume (media) is now at 47% (7 of 15)."


async def test_r22_the_volume_is_read_back(run, phone):
    phone.set(silent_is_dnd=True)
    refused = await run("set_volume", {"level": "mute", "stream": "ringer"})
    assert refused.status == "error" and "at 71% (5 of 7)" in refused.output
    assert "(1 of 7)" in (await run("set_volume", {"level": "0%", "stream": "alarm"})).output
    phone.set(outputs={"termux-volume": "[]"})
    assert "broken answer" in (await run("set_volume", {"level": "up"})).output


async def test_brightness_steps_from_the_last_level_and_never_reaches_zero(run, phone):
    levels = []
    for level in ("90%", "dimmer", "dimmer", "brighter", "0%", "auto", "brighter"):
        await run("set_brightness", {"level": level})
        levels.append(phone.state["auto_brightness"] or phone.state["brightness"])
    assert levels == [149, 53, 22, 53, 1, True, 88]


@pytest.mark.parametrize("percent", [10, 25, 50, 75, 90, 100])
async def test_a_brightness_is_the_one_that_androids_slider_shows(run, phone, percent):
    await run("set_brightness", {"level": f"{percent}%"})
    assert slider(phone.state) == pytest.approx(percent, abs=1)


async def test_r11_brightness_opens_the_page_of_its_permission(run, phone):
    phone.set(denied=["WRITE_SETTINGS"])
    result = await run("set_brightness", {"level": "max"})
    assert result.status == "error" and "open Modify system settings" in result.output
    assert actions(phone) == ["MANAGE_WRITE_SETTINGS"]
    assert phone.opened[0]["data"] == "package:com.termux.api"


async def test_r11_brightness_says_where_a_page_that_cannot_open_is(run, phone):
    phone.set(denied=["WRITE_SETTINGS"])
    phone.ssh()
    result = await run("set_brightness", {"level": "max"})
    assert "Special app access > Modify system settings" in result.output
    assert (result.status, phone.opened) == ("error", [])


async def test_media_keys_fail_visibly_before_android_11(run, phone):
    phone.set_properties({"ro.build.version.sdk": "29"})
    assert (await run("control_media", {"action": "pause"})).status == "error"


async def test_a_missing_settings_page_falls_back(run, phone):
    phone.set(unhandled=["android.settings.ZEN_MODE_SETTINGS", "android.settings.NFC_SETTINGS"])
    assert "flip the switch" in (await run("open_settings", {"page": "DND"})).output
    assert "no such page" in (await run("open_settings", {"page": "nfc"})).output
    assert "can't switch" in (await run("open_settings", {"page": "heating"})).output
    assert actions(phone) == ["ZEN_MODE_PRIORITY_SETTINGS", "SETTINGS"]


@pytest.mark.parametrize(
    ("said", "name", "arguments"),
    [
        (["could we have the light on"], "torch", {"state": "on"}),
        (["torch on", "and the landing lights"], "torch", {"state": "on"}),
        (["moins de lumière dans la chambre"], "set_brightness", {"level": "down"}),
        (["the telly is blaring"], "set_volume", {"level": "down"}),
    ],
)
async def test_another_device_is_never_taken_for_the_phone(run, phone, said, name, arguments):
    result = await run(name, arguments, said=said)
    assert ("I can't control" in result.output, phone.calls()) == (True, [])


async def test_after_the_torch_the_light_is_the_torch(run, phone):
    result = await run("torch", {"state": "off"}, said=["torch on", "done, kill the light"])
    assert result.status == "ok"


async def test_one_fact_about_the_device_comes_alone(run, phone):
    result = await run("device_info", {"about": "battery"})
    assert result.output == "Battery: 76%, not charging, 30 °C."
