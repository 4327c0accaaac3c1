import asyncio
import gzip
import os
import time

import pytest

from tensai_tui import paths
from tensai_tui.settings.calendars import feeds
from tensai_tui.tools.calendar._sources import calendar_sources
from tensai_tui.tools.plan import Nobody
from tensai_tui.web import calendars
from tests.support.web import reply

HOST = "cal.example"
ADDRESS = f"webcal://{HOST}/sesame/basic.ics"


def calendar(title):
    lines = ["UID:1", f"SUMMARY:{title}", "DTSTART:20200101T090000", "RRULE:FREQ=DAILY"]
    return "\r\n".join(["BEGIN:VCALENDAR", "BEGIN:VEVENT", *lines, "END:VEVENT", "END:VCALENDAR"])


@pytest.fixture
def stale(internet):
    feed = calendars.add(ADDRESS)
    paths.write_atomically(feed.copy, calendar("Old").encode())
    os.utime(feed.copy, (time.time() - 3 * 3600 - 5,) * 2)
    return feed


def test_r14_it_is_kept_like_a_key(tensai, internet, settings):
    internet.sites[HOST] = calendar("Choir")
    runs = [
        tensai("calendar", "add", stdin=f"\ufeff{ADDRESS}\r\n".encode()),
        tensai("calendar", "add", ADDRESS.replace("webcal", "HTTPS")),
        tensai("calendar", "add", f"https://me:sesame@{HOST}/"),
        tensai("config", "set", "calendar.paths", ADDRESS),
        tensai("calendar", "remove", ADDRESS),
        tensai("calendar"),
    ]
    assert [each.code for each in runs] == [0, 0, 2, 2, 2, 0]
    assert runs[-1].out == f"1  {HOST}, fetched just now\n"
    assert "sesame" not in repr(runs) + paths.config_file().read_text()
    (source,) = calendar_sources(settings)
    assert {file.stat().st_mode & 0o777 for file in (paths.keys_file(), source.feed.copy)} == {
        0o600
    }
    assert tensai("calendar", "remove", "1").code == 0
    assert not feeds() and not source.feed.copy.exists()


async def test_only_the_act_fetches_and_only_when_stale(run, internet, stale, settings, session):
    internet.sites[HOST] = "\ufeff" + calendar("New") + "\r\n" * 3_000_000
    session.executor(Nobody()).preview("read_calendar", {})
    assert calendar_sources(settings) and not internet.lookups
    assert not await calendars.refresh(calendars.Web(settings, []), [stale], 60)
    os.utime(stale.copy, (1, 1))
    internet.sites[HOST] = calendar("Newer")
    first, second = await run("read_calendar", {}), await run("read_calendar", {})
    assert "Newer" in first.output and f"From {HOST}, fetched just now." in first.output
    assert ([host for host, _what in first.sent], second.sent) == (
        [HOST],
        [],
    ) and "sesame" not in repr(first)


async def test_r13_with_internet_off_the_copy_answers(run, internet, stale, settings):
    settings.set("tools.internet", False)
    result = await run("read_calendar", {})
    assert all(part in result.output for part in ("Old", "fetched 3 h ago", "level is off"))
    stale.copy.unlink()
    result = await run("read_calendar", {})
    assert result.status == "error" and "No events" not in result.output and not internet.lookups


@pytest.mark.parametrize(
    ("site", "reason"),
    [
        (None, "Cannot reach"),
        (("", 404), "does not accept"),
        ("<html>Sign in</html>", "whole calendar"),
        (calendar("Cut")[:-20], "whole calendar"),
        (lambda _: reply(gzip.compress(bytes(20_000_001), 1), content_encoding="gzip"), "20 MB"),
        (lambda _: reply(status=302, location="ftp://x/sesame"), "whole calendar"),
        (lambda _: reply(status=302, location="https://inner.example/sesame"), "private network"),
        (lambda _: asyncio.sleep(60), "too long"),
    ],
)
async def test_a_failed_fetch_keeps_the_copy(internet, stale, settings, site, reason):
    internet.sites[HOST], internet.dns["inner.example"] = site, ["192.168.1.2"]
    seconds = 0.05 if reason == "too long" else 60
    problems = await calendars.refresh(calendars.Web(settings, sent := []), [stale], seconds)
    assert reason in problems[stale] and "sesame" not in f"{problems} {sent}"
    assert "Old" in stale.copy.read_text() and "inner.example" not in internet.hosts
