import gzip
from datetime import datetime
from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest

from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.language.places import TABLE, find_place
from tensai_tui.language.zones import local_zone
from tests.language.test_moments import cases

NOW = datetime(2026, 12, 25, 19, 30, tzinfo=ZoneInfo("Europe/Paris"))

ZONES = {
    "Asia/Shanghai": "Pékin|PEKIN|Beijing|Chine|en Chine",
    "Asia/Kolkata": "Mumbai|Bombay|Delhi|Inde|IST|Bangalore",
    "Asia/Tokyo": "Tokyo|asia/tokyo|au Japon|Tokyo time|heure de Tokyo|Tokyo, Japan|JST",
    "America/Los_Angeles": "San Francisco|Californie|California|LA|PST|Pacific Time"
    "|Venice, CA|Washington State|Portland OR USA|Tinytown, California",
    "America/Chicago": "Paris, Texas|Paris TX|La Nouvelle-Orléans|Birmingham, Alabama",
    "America/New_York": "New York|NYC|America/New_York|Washington|Washington, D.C.|EST",
    "America/Toronto": "Montréal|Québec|London, Ontario",
    "Europe/Paris": "Paris|Paris, France|Marseille|CET|St-Étienne",
    "Europe/Rome": "Venise|Venice|Florence|Sicile",
    "Europe/London": "Londres|the UK|Écosse|Birmingham|London, England",
    "Europe/Zurich": "Genève",
    "Europe/Vienna": "Vienne",
    "Africa/Cairo": "Le Caire|au Caire",
    "Indian/Reunion": "La Réunion",
    "Asia/Tbilisi": "Tbilisi|Tbilisi, Georgia",
    "UTC": "UTC|gmt|UTC+0|Etc/UTC",
    "UTC+2": "UTC+2|GMT +02:00|+0200",
    "UTC-5:30": "UTC−5:30",
}


@pytest.mark.parametrize(("text", "zone"), cases(ZONES))
def test_places(text, zone):
    assert str(find_place(text).only_zone()) == zone


@pytest.mark.parametrize(
    "text", ["", "here", "Local time", "current location", "ici", "my timezone"]
)
def test_here(text):
    assert find_place(text) is None


NOT_PLACES = {
    "Unknown place": "Narnia|UTC+25|../../etc/passwd|***|Europe",
    '"Tbilisi" or "Georgia, United States"': "Georgia",
    "Springfield, Massachusetts": "Springfield",
    "New York, Chicago, Los Angeles": "USA|États-Unis|U.S.",
}


@pytest.mark.parametrize(("text", "cause"), cases(NOT_PLACES))
def test_not_places(text, cause):
    with pytest.raises(NotUnderstood, match=cause):
        find_place(text).only_zone()


def test_every_zone_of_the_table_is_in_tzdata_which_is_all_that_android_has():
    rows = gzip.decompress(TABLE.read_bytes()).decode().strip("\n").split("\n")
    used = {zone for row in rows for zone in row.split("\t")[-2].split()}
    assert used <= set(files("tzdata").joinpath("zones").read_text().split())


def test_the_local_zone_follows_tz_and_survives_a_bad_one(monkeypatch):
    assert str(local_zone()) == "Europe/Paris"
    monkeypatch.setenv("TZ", "Nowhere/Land")
    assert NOW.astimezone(local_zone()) == NOW


@pytest.mark.parametrize(
    ("place", "output"),
    {
        "": "It is 19:30 on Fri 25 Dec 2026 here (Europe/Paris, UTC+1).",
        "Mumbai": "It is 00:00 on Sat 26 Dec 2026 in Mumbai, India (Asia/Kolkata, UTC+5:30).",
        "Australie": "Perth (UTC+8): Sat 26 Dec, 02:30",
    }.items(),
)
async def test_get_time_says_which_zone(run, place, output):
    assert output in (await run("get_time", {"place": place}, now=NOW)).output.splitlines()


@pytest.mark.parametrize(
    ("time", "origin", "target", "parts"),
    [
        ("3pm", "Paris", "New York", ["25 Dec, 15:00 in Paris", "25 Dec, 09:00 in New York"]),
        ("23h", "here", "Tokyo", ["23:00 here", "Sat 26 Dec, 07:00"]),
        # America changes its clocks two weeks before Europe.
        ("20 March 15:00", "Paris", "New York", ["10:00", "UTC-4"]),
        ("2027-10-31 02:30", "Paris", "UTC", ["comes twice", "00:30 in UTC", "01:30 in UTC"]),
        ("2027-03-28 02:30", "Paris", "UTC", ["does not exist"]),
        ("2026-12-25T15:00:00Z", "UTC", "local", ["16:00 here"]),
        ("3pm EST", "EST", "Paris", ["21:00 in Paris"]),
        ("3pm EST", "Tokyo", "Paris", ["not a clear time"]),
        ("noon", "USA", "Paris", ["ambiguous"]),
        ("tomorrow", "Paris", "Tokyo", ["Give one time"]),
    ],
)
async def test_convert_time(run, time, origin, target, parts):
    arguments = {"time": time, "from_place": origin, "to_place": target}
    output = (await run("convert_time", arguments, now=NOW)).output
    assert all(part in output for part in parts), output
