"""Reminders over days and weeks, on a phone where things go wrong."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tensai_tui.reminders import timing
from tests.support.days import Days
from tests.support.simulated import option

PARIS, LONDON = ZoneInfo("Europe/Paris"), ZoneInfo("Europe/London")
DAY = 86400


@pytest.fixture
def days(phone, store, monkeypatch):
    return Days(phone, store, monkeypatch, datetime(2026, 3, 1, 10, tzinfo=PARIS))


def times(heard, text):
    return [when for title, when in heard if title == text]


async def test_a_month_announces_each_once_by_each_way(days):
    await days.set("pills", "every day at 8am")
    await days.set("bins", "every Monday at 7pm")
    await days.set("rent", "March 13 at 9am")
    await days.set("vet", "in 480 hours")
    for day in range(1, 31):  # Each turn runs from 10:00 on that day. The clocks change on 29.
        days.state["online"] = day not in (4, 5, 6, 20)
        days.is_full = day == 12
        if day in (3, 9, 26):
            days.reboot()
        if day in (20, 24):
            days.zone = LONDON if day == 20 else PARIS
        if day == 17:  # The clock runs ten minutes fast, then is put right.
            days.clock_error = 600
            await days.fire()
            days.clock_error = 0
        for _half in range(2):
            await days.wait(hours=12)
            for notification in [] if days.is_full else days.shown:
                await days.press_done(notification)
        if day == 12:  # Swiped away, while the store knows nothing of them.
            days.state["notifications"] = {}
    expected = {
        "pills": [f"{day:02} 08:00" for day in range(2, 32)],
        "bins": [f"{day:02} 19:00" for day in range(2, 31, 7)],
        "rent": ["13 09:00"],
        "vet": ["21 09:00"],
    }
    assert {text: times(days.rung, text) for text in expected} == expected
    expected["rent"].append("26 10:20")  # Never done, so the reboot brings it back.
    assert {text: times(days.posted, text) for text in expected} == expected


async def test_clock_rings_after_a_reboot_in_flight_mode_and_a_launch_posts_it(days):
    await days.set("pills", "every day at 8am")
    days.state["online"] = False
    days.reboot()
    await days.wait(hours=23)
    assert (days.rung, days.posted) == ([("pills", "02 08:00")], [])
    await days.keeper.resume(quickly=True)
    await days.wait(hours=24)
    assert times(days.posted, "pills") == ["02 09:00", "03 08:00"]


async def test_done_ends_only_the_time_of_its_notification(days):
    await days.set("pills", "every day at 8am")
    await days.wait(hours=23)
    (stale,) = days.shown
    days.time += 23 * 3600 + 240
    await days.press_done(stale)
    await days.fire()
    await days.press_done(stale)
    assert (times(days.posted, "pills"), len(days.shown)) == (["02 08:00", "03 08:04"], 1)


@pytest.mark.parametrize("error", [DAY, 365 * DAY])
@pytest.mark.parametrize("words", ["every day at 8am", "tomorrow at 8am"])
async def test_a_clock_that_ran_ahead_uses_nothing_up(days, store, words, error):
    await days.set("pills", words)
    days.clock_error = error
    await days.fire()
    days.clock_error = 0
    await days.wait(hours=1)
    assert not timing.is_overdue(store.reminders.all()[0], days.now())
    await days.wait(hours=24)
    assert times(days.posted, "pills") == ["01 10:00", "02 08:00"]
    assert (days.rung, len(days.shown)) == ([("pills", "02 08:00")], 1)


async def test_a_clock_that_fell_behind_repeats_nothing(days):
    await days.set("pills", "every day at 8am")
    await days.wait(hours=48)
    await days.press_done(*days.shown)
    days.clock_error = -400 * DAY
    await days.fire()
    days.clock_error = 0
    await days.wait(hours=24)
    mornings = ["02 08:00", "03 08:00", "04 08:00"]
    assert times(days.posted, "pills") == times(days.rung, "pills") == mornings


@pytest.mark.parametrize("overlay", [True, False])
async def test_another_zone_moves_the_alarm_of_a_delay_or_says_so(days, overlay):
    await days.set("vet", "in 3 hours")
    days.zone, days.state["overlay"] = LONDON, overlay
    await days.wait(hours=2)
    if overlay:
        assert (days.alarms, days.shown) == (["tensai: vet (12:00)"], [])
    else:
        assert option(*days.shown, "--content").endswith("in Clock: tensai: vet (13:00)")
        assert len(days.posted) == 1


async def test_without_the_overlay_the_alarm_waits_for_a_launch_and_is_sent_once(days, store):
    days.state["overlay"] = False
    await days.set("rent", "March 3 at 9am")
    await days.wait(hours=30)
    assert (days.alarms, store.reminders.all()[0].alarm) == ([], "")
    await days.keeper.resume(quickly=True)
    assert days.alarms == ["tensai: rent (09:00)"]
    days.state["alarms"][0]["state"] = "off"
    await days.keeper.resume()
    assert days.alarms == []


async def test_the_alarm_follows_a_skip_a_new_name_a_deletion_and_its_undoing(days):
    pills = await days.set("pills", "every day at 8am")
    await days.keeper.done(pills.id, early=True)
    assert days.alarms == []
    await days.wait(hours=24)
    await days.keeper.rename(pills.id, "drops")
    assert days.alarms == ["tensai: drops (2026-03-03 08:00)"]
    drops = days.keeper.get(pills.id)
    await days.keeper.delete([drops.id])
    assert (days.alarms, days.state["jobs"], days.has_sleeper) == ([], {}, False)
    await days.keeper.put_back(drops)
    await days.wait(hours=23)
    assert days.rung == days.posted == [("drops", "03 08:00")]


async def test_an_alarm_rounded_up_outlasts_its_notification(days):
    await days.keeper.set("tea", timing.Due("2026-03-01T10:20:30+01:00"))
    days.time += 1231
    await days.fire()
    assert (len(days.shown), days.alarms) == (1, ["tensai: tea (10:21)"])


async def test_r2_the_job_leaves_clock_alone_when_alarms_ask_first(days, settings):
    settings.set("tools.ask_first", ["set_alarm"])
    await days.set("pills", "every day at 8am")
    await days.wait(hours=24)
    assert (days.state["opened"], len(days.posted)) == ([], 1)


async def test_a_restart_needs_only_the_stored_data(days):
    await days.set("tea", "in 20 minutes")
    await days.set("pills", "every day at 8am")
    await days.wait(hours=1)
    days.state.update(jobs={}, alarms=[], notifications={}, channels={})
    days.has_sleeper = False
    assert await days.keeper.restart() == ""
    assert (len(days.state["jobs"]), len(days.shown), len(days.alarms)) == (1, 1, 1)
    assert days.has_sleeper


async def test_a_schedule_that_has_ended_can_be_snoozed_and_goes_when_done(days, store):
    daily = await days.set("pills", "every day at 8am")
    await days.keeper.replace(daily._replace(repeat=f"{daily.repeat};UNTIL=20260303T090000"))
    await days.wait(hours=72)
    await days.keeper.snooze(daily.id)
    await days.wait(hours=2)
    await days.press_done(*days.shown)
    heard = ["02 08:00", "03 08:00", "04 11:00"]
    assert times(days.posted, "pills") == times(days.rung, "pills") == heard
    assert (store.reminders.all(), days.state["jobs"], days.has_sleeper) == ([], {}, False)
