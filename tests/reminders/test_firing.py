"""Reminders falling due: with tensai closed or open, after a reboot, in another zone."""

import asyncio
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tensai_tui.cli.checks import android as checks
from tensai_tui.reminders import timing
from tensai_tui.reminders.keeper import Keeper
from tensai_tui.reminders.planning import plan_due
from tensai_tui.store import Reminder
from tensai_tui.termux import api
from tensai_tui.termux.process import TermuxError
from tests.support import android

PARIS, NEW_YORK = ZoneInfo("Europe/Paris"), ZoneInfo("America/New_York")


def at(text, zone=PARIS):
    return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=zone)


async def keep(store, text, words, now=None):
    """By default it was set a day ago, and so is due."""
    now = now or timing.present() - timedelta(1)
    return (await Keeper(store, lambda: now).set(text, plan_due(words, now)[0])).reminder


async def fired(store, now):
    shown = []
    await Keeper(store, lambda: now).fire(shown.append)
    return [each.text for each in shown]


async def test_it_fires_once_after_a_reboot_and_its_buttons_work(phone, store, tmp_path):
    text = f"-n $(touch {tmp_path}/ran) 'a' \"b\" `c`; $REPLY"
    await keep(store, text, "in 1 hour")
    android.reboot(phone)
    android.run_jobs(phone)
    assert phone.state["alerts"] == phone.state["banners"] == [text]
    done = android.button(phone, text, "Done")
    assert "touch" not in done and "REPLY" not in done

    android.press(phone, text, "Snooze 1 h")
    assert android.titles(phone) == [] and len(phone.state["jobs"]) == 1
    assert await fired(store, timing.present() + timedelta(minutes=55)) == []
    assert await fired(store, timing.present() + timedelta(minutes=65)) == [text]
    android.press(phone, text, "Done")
    assert (store.reminders.all(), android.titles(phone), phone.state["jobs"]) == ([], [], {})
    assert not (tmp_path / "ran").exists()


async def test_an_overdue_one_comes_back_once_after_each_reboot(phone, store):
    await keep(store, "stretch", "in 1 hour")
    await keep(store, "not yet", "in 3 days at 9am")
    android.run_jobs(phone)
    await Keeper(store).delete([store.reminders.all()[-1].id])
    for sounds in (2, 3):
        android.reboot(phone)
        android.run_jobs(phone)
        assert android.titles(phone) == ["stretch"]
        phone.set(notifications={})  # Swiped away.
        phone.move_boot(2)  # The clock is set right.
        android.run_jobs(phone)
        assert (android.titles(phone), len(phone.state["alerts"])) == ([], sounds)


async def test_a_lost_one_is_tried_until_android_takes_it_and_its_buttons_work(phone, store):
    await keep(store, "stretch", "in 1 hour")
    await Keeper(store).fire()
    android.reboot(phone)
    phone.set(outputs={"termux-notification": '{"error": "android.permission.POST_NOTIFICATIONS"}'})
    with pytest.raises(TermuxError):
        await Keeper(store).fire()
    phone.set(outputs={})
    assert await fired(store, timing.present()) == []
    android.press(phone, "stretch", "Done")
    assert (android.titles(phone), phone.state["jobs"]) == ([], {})


async def test_a_repeat_that_falls_due_after_a_reboot_sounds_once(phone, store):
    await keep(store, "pills", "every day at 9am", at("03-11 14:00"))
    await fired(store, at("03-12 09:10"))
    android.reboot(phone)
    await fired(store, at("03-13 09:10"))
    assert (phone.state["alerts"], android.titles(phone)) == (["pills"] * 2, ["pills"])


async def test_an_upgrade_moves_overdue_ones_to_a_channel_with_banners(phone, store):
    old = "tensai-reminders"
    await api.call("termux-notification-channel", old, "Reminders")
    await api.call("termux-notification", "--id", "1", "--channel", old, "--title", "rent")
    store.reminders.add(Reminder(0, "rent", "", fired=at("03-10 09:00").timestamp()))
    assert phone.state["banners"] == []
    await Keeper(store).fire()
    assert phone.state["banners"] == android.titles(phone) == ["rent"]
    assert len(phone.state["channels"]) == 1 and old not in phone.state["channels"]


async def test_the_job_and_the_buttons_have_termux_exec(phone, store):
    await keep(store, "stretch", "in 1 hour")
    android.run_jobs(phone)
    assert phone.state["preloaded"] == str(phone.exec_library)
    android.press(phone, "stretch", "Done")
    assert phone.state["preloaded"] == str(phone.exec_library)


async def test_two_firings_at_once_post_it_once(phone, store):
    await keep(store, "stretch", "in 1 hour")
    await asyncio.gather(Keeper(store).fire(), Keeper(store).fire())
    assert len(phone.calls("termux-notification")) == 1


async def test_a_firing_cut_before_its_record_makes_no_second_sound(phone, store):
    await keep(store, "stretch", "in 1 hour")
    with pytest.raises(ZeroDivisionError):
        await Keeper(store).fire(lambda reminder: 1 / 0)
    assert await fired(store, timing.present()) == ["stretch"]
    assert phone.state["alerts"] == android.titles(phone) == ["stretch"]


async def test_r11_one_that_android_refuses_to_show_stays_due(phone, store):
    await keep(store, "stretch", "in 1 hour")
    phone.set(outputs={"termux-notification": '{"error": "android.permission.POST_NOTIFICATIONS"}'})
    with pytest.raises(TermuxError, match="Termux:API > Notifications"):
        await Keeper(store).fire()
    phone.set(outputs={})
    assert await fired(store, timing.present()) == ["stretch"]


async def test_a_repeat_sounds_each_time_and_missed_ones_count_as_one(phone, store):
    pills = await keep(store, "pills", "every day at 9am", at("03-11 14:00"))
    for now in ("03-12 09:10", "03-12 09:25", "03-16 09:10"):
        await fired(store, at(now))
    assert (phone.state["alerts"], android.titles(phone)) == (["pills"] * 2, ["pills"])
    for _press in range(2):
        await Keeper(store, lambda: at("03-16 09:20")).done(pills.id)
    assert store.reminders.get(pills.id).due == "2026-03-17T09:00:00"


async def test_a_time_follows_the_zone_and_a_delay_does_not(store):
    await keep(store, "time", "every day at 9am", at("03-11 14:00"))
    await keep(store, "delay", "in 19 hours", at("03-11 14:00"))
    assert await fired(store, at("03-12 04:00", NEW_YORK)) == ["delay"]
    assert await fired(store, at("03-12 09:00", NEW_YORK)) == ["time"]
    assert await fired(store, at("03-13 09:00")) == ["time"]
    assert await fired(store, at("03-13 09:00", NEW_YORK)) == []


@pytest.mark.parametrize("eve", ["03-28 12:00", "10-24 12:00"])
async def test_a_skipped_or_doubled_hour_fires_once(store, eve):
    night = at(eve).date() + timedelta(1)
    daily = plan_due("every day at 2:30am", at("03-11 14:00"))[0].repeat
    store.reminders.add(Reminder(0, "bread", f"{night}T02:30:00", daily))
    quarters = (at(eve).timestamp() + 900 * count for count in range(96))
    shown = [await fired(store, datetime.fromtimestamp(each, PARIS)) for each in quarters]
    assert shown.count(["bread"]) == 1
    assert store.reminders.all()[0].due.endswith("T02:30:00")


@pytest.mark.parametrize(
    "words", ["on the 31st of every month at 9am", "à la fin de chaque mois à 9h"]
)
async def test_a_short_month_is_not_skipped(store, words):
    rent, days = await keep(store, "rent", words, at("02-10 14:00")), []
    for _month in range(3):
        days.append(store.reminders.get(rent.id).due[5:10])
        await Keeper(store, lambda: at("02-10 14:00")).done(rent.id, early=True)
    assert days == ["02-28", "03-31", "04-30"]


async def test_an_open_tensai_shows_them_and_restores_a_lost_job(phone, store):
    now, shown = [at("03-11 14:00")], asyncio.Queue()
    store.reminders.add(Reminder(0, "old", "2026-03-10T09:00:00"))
    store.reminders.add(Reminder(0, "new", "2026-03-11T14:01:00"))
    assert (await asyncio.to_thread(list, checks.reminders()))[0].status == "problem"
    watch = asyncio.create_task(Keeper(store, lambda: now[0]).watch(shown.put_nowait))
    assert await shown.get() == "Reminder: old (Tue 10 Mar, 09:00)"
    while not phone.state["jobs"]:
        await asyncio.sleep(0.02)
    now[0] = at("03-11 14:01")
    assert await shown.get() == "Reminder: new (Wed 11 Mar, 14:01)"
    watch.cancel()
    await asyncio.wait([watch])


def test_the_command_lists_fires_and_finishes(tensai, store):
    rent = asyncio.run(keep(store, "rent", "in 1 hour"))
    (event,) = tensai("reminders", "--json").events
    assert (event["id"], event["text"], event["overdue"]) == (rent.id, "rent", True)
    assert "Reminder: rent" in tensai("chat").err
    store.reminders.save(rent)
    assert ["rent" in tensai("reminders", "fire").out for _time in range(2)] == [True, False]
    assert tensai("reminders", "delete", rent.id).code == 2
    assert [tensai("reminders", "done", rent.id).code for _time in range(2)] == [0, 1]
