"""Whatever the text, a parser gives a value or a TensaiError."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensai_tui.errors import TensaiError
from tensai_tui.language.arithmetic import calculate
from tensai_tui.language.dates import parse_days
from tensai_tui.language.durations import parse_duration
from tensai_tui.language.numbers import parse_number
from tensai_tui.language.places import find_place
from tensai_tui.language.units import convert
from tensai_tui.tools.calendar._event_span import plan_event
from tensai_tui.tools.clock._ring_time import plan_alarms
from tests.language.test_moments import NOW

WORDS = """0 1 7 12 30 31 59 99 2027 9999 ٣ : / - . , ; ^ % ! ( ) ° ½ ² e h am pm at à in de to et
    moins past quart half minutes days years next every sauf monday mars sept demain ce soir minuit
    week-end second cent mille point sqrt round log max utc + paris usa km square per f oz mpg
    9999-12-31 0001-01-01 T23:59 Z""".split()  # noqa: SIM905
TEXTS = st.text(max_size=30) | st.lists(
    st.tuples(st.sampled_from(WORDS), st.sampled_from(["", " ", " "])).map("".join), max_size=7
).map("".join)

PARSERS = {
    "number": parse_number,
    "duration": parse_duration,
    "days": lambda text: parse_days(text, NOW.date()),
    "alarm": lambda text: plan_alarms(text, "", NOW, text)[0].describe(NOW),
    "alarm days": lambda text: plan_alarms("7", text, NOW, f"7 {text}")[0].describe(NOW),
    "event": lambda text: plan_event(text, "", NOW, text).describe(NOW),
    "place": find_place,
    "arithmetic": lambda text: str(calculate(text)),
    "unit": lambda text: str(convert(1, text, "km")),
}


@pytest.mark.parametrize("name", PARSERS)
@given(text=TEXTS)
def test_no_text_crashes_a_parser(name, text):
    with suppress(TensaiError):
        assert PARSERS[name](text) != ""


@pytest.mark.parametrize("name", PARSERS)
def test_long_text_is_refused_unread(name):
    with pytest.raises(TensaiError, match="too long"):
        PARSERS[name]("1 " * 500_000)
