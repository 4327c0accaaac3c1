import gzip
import os
from datetime import date, datetime
from zoneinfo import ZoneInfo

import icalendar
import pytest
import recurring_ical_events
from hypothesis import given
from hypothesis import strategies as st

from tensai_tui import i18n
from tensai_tui.tools.calendar import _event_list, _ics, _ics_text
from tensai_tui.tools.calendar._calendar_span import Span, parse_span

NOW = datetime(2027, 3, 22, 8, tzinfo=ZoneInfo("Europe/Paris"))


def event(title, *lines, uid=None):
    return "\n".join(
        ["BEGIN:VEVENT", f"UID:{uid or title}", f"SUMMARY:{title}", *lines, "END:VEVENT"]
    )


def calendar(*events):
    return "\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *events, "END:VCALENDAR", ""])


LUNCH = event(
    "Déjeuner\\, équipe", "DTSTART:20270322T113000Z", "DTEND:20270322T123000Z", "LOCATION:Café"
)
LUNCH_LINE = "- 12:30-13:30: Déjeuner, équipe (Café)"


@pytest.fixture
def read(run, settings, tmp_path):
    """Write the files, set their folder as the calendar, and ask for `day`."""

    async def read(day="", **files):
        folder = tmp_path / "calendars"
        folder.mkdir(exist_ok=True)
        for name, content in files.items():
            file = folder / f"{name}.ICS"
            file.write_bytes(content.encode() if isinstance(content, str) else content)
            os.utime(file, (NOW.timestamp() - 86400,) * 2)
        settings.set("calendar.paths", [str(folder)])
        return await run("read_calendar", {"day": day}, now=NOW)

    return read


def expand(file, day, last=None):
    reader = _ics.Reader(day, last or day, seconds=60, series_seconds=10)
    reader.read(str(file))
    return reader


async def test_a_day(read):
    events = calendar(
        LUNCH,
        event("Off", "DTSTART;VALUE=DATE:20270322"),
        event("Yesterday", "DTSTART;VALUE=DATE:20270321", "DTEND;VALUE=DATE:20270322"),
        event("Trip", "DTSTART;VALUE=DATE:20270301", "DURATION:P4W"),
        event("Floating", "DTSTART:20270322T090000"),
        event("Late", "DTSTART:20270322T230000", "DTEND:20270323T000000"),
        event("Tokyo", "DTSTART;TZID=Asia/Tokyo:20270323T060000"),
        event("Tomorrow here", "DTSTART:20270322T233000Z"),
        event("Dropped", "DTSTART:20270322T100000Z", "STATUS:CANCELLED"),
    )
    result = await read(work=events, shared=calendar(LUNCH))
    assert result.values == {"day": None}
    assert result.output.splitlines() == [
        "Events for Mon 22 Mar:",
        "- Mon 1 Mar to Sun 28 Mar: Trip",
        "- all day: Off",
        "- 09:00: Floating",
        LUNCH_LINE,
        "- 22:00: Tokyo",
        "- 23:00-00:00: Late",
        "From calendars, saved Sun 21 Mar.",
    ]


async def test_repeats_exceptions_and_moves_across_a_clock_change(read):
    zone = ";TZID=America/New_York:"
    series = calendar(
        event("Call", f"DTSTART{zone}20200106T090000", "RRULE:FREQ=WEEKLY;BYDAY=MO,WE,FR,SU",
              f"EXDATE{zone}20270324T090000"),
        event("Moved away", f"RECURRENCE-ID{zone}20270326T090000",
              f"DTSTART{zone}20270601T090000", uid="Call"),
        event("Moved here", f"RECURRENCE-ID{zone}20270104T090000",
              f"DTSTART{zone}20270327T100000", uid="Call"),
        event("Stale", "DTSTART:20270323T100000Z", "SEQUENCE:0"),
        event("Newer", "DTSTART:20271023T100000Z", "SEQUENCE:1", uid="Stale"),
    )  # fmt: skip
    assert (await read("this week", work=series)).output.splitlines()[1:-1] == [
        "- Mon 22 Mar, 14:00: Call",
        "- Sat 27 Mar, 15:00: Moved here",
        "- Sun 28 Mar, 15:00: Call",
    ]


async def test_an_empty_day_gives_the_files_date_in_french(read):
    i18n.use("fr")
    result = await read("demain", work=calendar(LUNCH))
    assert result.values == {"day": "2027-03-23"}
    assert result.output.startswith("Aucun événement pour mar. 23 mars.")
    assert "dim. 21 mars" in result.output


async def test_nothing_set_is_never_no_events(run):
    result = await run("read_calendar", now=NOW)
    assert result.status == "error"
    assert "tensai config set calendar.paths" in result.output


async def test_an_unread_file_is_never_no_events(read):
    assert "no .ics file" in (await read()).output
    result = await read("tomorrow", good=calendar(LUNCH), bad=calendar(LUNCH)[:-30])
    assert result.status == "error"
    assert "bad.ICS is not a whole iCalendar file" in result.output


async def test_a_rule_without_end_is_left_out_and_named(read, monkeypatch):
    monkeypatch.setattr(_event_list, "SERIES_SECONDS", 0.4)
    start = "DTSTART:20000101T000000Z"
    never = event("Never", start, "RRULE:FREQ=SECONDLY;BYSETPOS=2;BYSECOND=1")
    always = event("Always", start, "RRULE:FREQ=SECONDLY")
    output = (await read(work=calendar(never, always, LUNCH))).output
    assert LUNCH_LINE in output
    assert '"Never" was left out' in output
    assert '"Always" was left out' in output


async def test_a_full_day_keeps_its_notes(read):
    events = [event(f"Meeting {n}", f"DTSTART:20270322T10{n:02}00Z") for n in range(60)]
    *_lines, more, source = (await read(work=calendar(*events))).output.splitlines()
    assert more.endswith("more")
    assert source == "From calendars, saved Sun 21 Mar."


@pytest.mark.parametrize(
    "save",
    [
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: b"\n\n" + data.replace(b"\n", b"\r").strip(),
        lambda data: data.replace(b"\xc3\xa9", b"\xc3\r\n \xa9"),
        lambda data: data.replace(b"BEGIN:VEVENT", b"begin:vevent").replace(b"DTSTART", b"dtstart"),
        lambda data: data.replace(b"\n", b" \n\n"),
        lambda data: calendar().encode() + data,
        lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
        lambda data: data.replace(
            "SUMMARY:Dé".encode(), b"SUMMARY;CHARSET=ISO-8859-1;ENCODING=QUOTED-PRINTABLE:D=\n=E9"
        ).replace(b" \xc3\xa9", b" =E9"),
    ],
)
def test_files_as_they_are_saved(tmp_path, save):
    (file := tmp_path / "a.ics").write_bytes(save(calendar(LUNCH).encode()))
    reader = expand(file, "2027-03-22")
    assert reader.problems == []
    start, end = "2027-03-22T11:30:00+00:00", "2027-03-22T12:30:00+00:00"
    assert reader.events == [[start, end, "Déjeuner, équipe", "Café", False]]


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("", "broken"),
        ("<html>Sign in</html>", "broken"),
        (calendar(LUNCH.removesuffix("END:VEVENT")), "broken"),
        (calendar(LUNCH).encode("cp1252"), "encoding"),
        (gzip.compress(calendar(LUNCH).encode(), mtime=0) + b"\x81", "encoding"),
        (calendar(event("A", "DTSTART:20271322T100000")), "bad_event"),
        (calendar(event("A")), "bad_event"),
        (calendar(event("A", "DTSTART:20270101T100000", "RRULE:FREQ=OFTEN")), "bad_event"),
        (calendar(event("A", "DTSTART:20270322T100000", "EXDATE:soon")), "bad_event"),
        (calendar(event("A", "DTSTART;TZID=Atlantis:20270322T100000")), "bad_zone"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, content, kind):
    (file := tmp_path / "a.ics").write_bytes(content.encode() if type(content) is str else content)
    assert [problem[0] for problem in expand(file, "2027-03-22").problems] == [kind]


def test_a_missing_file_and_one_over_20_mb(tmp_path):
    assert expand(tmp_path / "a.ics", "2027-03-22").problems[0][0] == "missing"
    with (tmp_path / "a.ics").open("wb") as file:
        file.truncate(20_000_001)
    assert expand(tmp_path / "a.ics", "2027-03-22").problems[0][0] == "too_big"


def test_each_file_has_its_own_zones(tmp_path):
    for name, offset in (("a", "+0300"), ("b", "-0500")):
        zone = (
            "BEGIN:VTIMEZONE\nTZID:Customized Time Zone\nBEGIN:STANDARD\nDTSTART:16010101T000000\n"
            f"TZOFFSETFROM:{offset}\nTZOFFSETTO:{offset}\nEND:STANDARD\nEND:VTIMEZONE"
        )
        meeting = event(name, "DTSTART;TZID=Customized Time Zone:20270322T100000")
        (tmp_path / f"{name}.ics").write_text(calendar(meeting, zone))
    assert [row[0][-6:] for row in expand(tmp_path, "2027-03-22").events] == ["+03:00", "-05:00"]


DAYS = st.dates(date(2027, 3, 1), date(2027, 4, 10)).map("{:%Y%m%d}".format)
RULES = st.tuples(st.sampled_from(["DAILY", "WEEKLY", "WEEKLY;BYDAY=MO,SU"]), st.booleans(), DAYS)
ALARM = "BEGIN:VALARM\nUID:alarm\nTRIGGER:-PT5M\nREPEAT:1\nDURATION:PT1M\nEND:VALARM"


@st.composite
def series(draw):
    form = draw(
        st.sampled_from([";VALUE=DATE:{}", ":{}T233000Z", ";TZID=Pacific/Kiritimati:{}T001500"])
    ).format

    def timing(first_day):
        end = draw(st.sampled_from(["", "DTEND", "DURATION:P9D", "DURATION:P1W", "DURATION:PT90H"]))
        end += form(max(first_day, draw(DAYS))) if end == "DTEND" else ""
        return [f"DTSTART{form(first_day)}", end, draw(st.sampled_from(["", ALARM]))]

    lines = timing(start := draw(DAYS))
    for rule, is_counted, until in draw(st.lists(RULES, max_size=2)):
        ending = "COUNT=4" if is_counted else f"UNTIL={max(start, until)}T235959Z"
        lines.append(f"RRULE:FREQ={rule};{ending}")
    for name in draw(st.lists(st.sampled_from(["RDATE", "EXDATE"]), max_size=1)):
        lines.append(name + form(draw(DAYS)))
    events = [event("A", *draw(st.permutations(lines)))]
    if draw(st.booleans()):
        scope = draw(st.sampled_from(["", "", ";RANGE=THISANDFUTURE"]))
        events.append(
            event("B", f"RECURRENCE-ID{scope}{form(start)}", *timing(draw(DAYS)), uid="A")
        )
    return calendar(*events).replace("\n\n", "\n")


@given(text=series(), day=st.dates(date(2027, 2, 20), date(2027, 5, 1)))
def test_the_events_are_those_of_the_librarys_own_expansion(tmp_path, text, day):
    (file := tmp_path / "a.ics").write_text(text)
    reader = expand(file, day.isoformat())
    whole = recurring_ical_events.of(icalendar.Calendar.from_ical(text))
    expected = whole.between(day - _ics.MARGIN, day + _ics.MARGIN)
    assert reader.problems == []
    assert sorted(row[:3] for row in reader.events) == sorted(
        [each.start.isoformat(), each.end.isoformat(), each["SUMMARY"]] for each in expected
    )


@pytest.mark.parametrize("rule", ["", "\nRRULE:FREQ=DAILY;UNTIL=20200301T000000Z;INTERVAL=2"])
def test_an_ordinary_old_event_is_not_even_parsed(rule):
    text = f"\nDTSTART;TZID=Europe/Paris:20200106T090000\nDURATION:PT1H30M{rule}"
    assert _ics_text.is_elsewhere(text, NOW.date(), NOW.date())


WEEK_BEFORE = "DTSTART:20270315T080000"


@pytest.mark.parametrize(
    ("events", "line"),
    [
        ([event(name, f"DTSTART;VALUE=DATE:202703{day}", uid="one")
          for name, day in (("A", 15), ("B", 22), ("C", 29))], "- all day: B"),
        ([event("A", ALARM, "DTSTART;VALUE=DATE:20270310", "DURATION:P20D", ALARM)],
         "- Wed 10 Mar to Mon 29 Mar: A"),
        ([event("A", WEEK_BEFORE, "RRULE:FREQ=WEEKLY", "RRULE:FREQ=DAILY;UNTIL=20270316T000000")],
         "- 08:00: A"),
        ([event("A", WEEK_BEFORE, "rrule:freq=weekly; byday=SU, MO;")], "- 08:00: A"),
        ([event("A", WEEK_BEFORE, "RRULE:FREQ=WEEKLY", "EXDATE;VALUE=DATE:", "RDATE:", "DTEND:")],
         "- 08:00: A"),
        ([event("A", "DTSTART:20270322T210000", "DTEND:20270322T050000")],
         "- 21:00 (end unclear): A"),
        ([event("A", "DTSTART:20270322T210000", "DURATION:-P9D")], "- 21:00 (end unclear): A"),
    ],
)  # fmt: skip
def test_the_slips_of_exporters_lose_no_event(tmp_path, events, line):
    (file := tmp_path / "a.ics").write_text(calendar(*events))
    reader, today = expand(file, "2027-03-22"), NOW.date()
    found = _event_list.within(reader.events, Span(today, today), NOW)
    assert (reader.problems, [each.line(False, today) for each in found]) == ([], [line])


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("in March", "Mon 1 Mar to Wed 31 Mar"),
        ("au mois d'août", "Sun 1 Aug to Tue 31 Aug"),
        ("February", "Tue 1 Feb 2028 to Tue 29 Feb 2028"),
        ("the next 2 weeks", "Mon 22 Mar to Mon 5 Apr"),
        ("les trois prochains mois", "Mon 22 Mar to Tue 22 Jun"),
        ("cette année", "Mon 22 Mar to Fri 31 Dec 2027"),
        ("Friday afternoon", "Fri 26 Mar, 12:00-18:00"),
        ("demain à 15h", "Tue 23 Mar, 15:00-16:00"),
        ("tomorrow at 3", "Tue 23 Mar, 15:00-16:00"),
        ("between 10 and 3", "Mon 22 Mar, 10:00-15:00"),
        ("Friday after 3", "Fri 26 Mar, 15:00-00:00"),
        ("demain avant 11h", "Tue 23 Mar, 00:00-11:00"),
        ("el viernes después de las 3", "Fri 26 Mar, 15:00-00:00"),
        ("the day after tomorrow at 3", "Wed 24 Mar, 15:00-16:00"),
        ("Friday from 6 to 7pm", "Fri 26 Mar, 18:00-19:00"),
    ],
)
def test_stretches_of_time(text, span):
    assert parse_span(text, NOW).describe(NOW) == span


async def test_a_search_says_what_it_found_and_where_it_looked(read, run):
    await read(work=calendar(LUNCH, event("Dentiste", "DTSTART:20270910T080000")))

    async def search(**arguments):
        return (await run("read_calendar", arguments, now=NOW)).output.splitlines()[:-1]

    assert await search(query="my son's dentist appointment") == [
        'Events with "dentist", Mon 22 Mar to Tue 21 Mar 2028:',
        "- Fri 10 Sep, 08:00: Dentiste",
    ]
    assert await search(query="dentist", day="today") == [
        'No event has "dentist" in its title or place, Mon 22 Mar. That day has:',
        LUNCH_LINE,
    ]


@pytest.mark.parametrize(
    ("name", "first", "last", "starts"),
    [
        ("google-weekly-dst", "2020-10-26", "2020-10-26", ["10-26 16:15"]),
        ("google-weekly-dst", "2020-11-02", "2020-11-02", ["11-02 17:15"]),
        ("google-weekly-dst", "2020-11-26", "2020-11-27", []),
        ("google-moved-allday", "2023-08-14", "2023-08-17", ["08-14 06:00", "08-16 00:00"]),
        ("google-x-wr-timezone", "2021-12-22", "2021-12-23", ["12-22 18:00", "12-23 03:00"]),
        ("exchange-windows-zone", "2020-04-16", "2020-04-23", ["04-17 00:00", "04-23 00:00"]),
        ("davx5-exdates", "2019-10-01", "2019-10-29", ["10-29 16:15"]),
        ("thunderbird-moved", "2019-03-01", "2019-03-31", 7),
    ],
)
def test_real_exports(samples, name, first, last, starts):
    reader = expand(samples / "calendars" / f"{name}.ics", first, last)
    events = _event_list.within(reader.events, Span(*map(date.fromisoformat, (first, last))), NOW)
    assert reader.problems == []
    assert starts in ([f"{event.start:%m-%d %H:%M}" for event in events], len(events))
