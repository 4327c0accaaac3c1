"""What is particular to Spanish. The values are model-written."""

from datetime import UTC, datetime

import pytest

from tensai_tui import i18n
from tensai_tui.agent.reading.plain import understand
from tensai_tui.language.arithmetic import calculate
from tensai_tui.language.currencies import find_currency
from tensai_tui.language.durations import parse_duration
from tensai_tui.language.lexicon import reading_in
from tensai_tui.language.moments import parse_when
from tensai_tui.language.numbers import parse_number
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.language.places import find_place
from tensai_tui.language.schedules import parse_schedule
from tests.support.tools import TOOLBOX

NOW = datetime(2026, 3, 4, 10, tzinfo=UTC)  # A Wednesday.


@pytest.fixture(autouse=True)
def spanish():
    i18n.use("es")


@pytest.mark.parametrize(
    ("text", "day", "clock", "part"),
    [
        ("mañana por la mañana", "03-05", None, "morning"),
        ("manana en la manana", "03-05", None, "morning"),
        ("esta mañana", "03-04", None, "morning"),
        ("pasado mañana a las 9 de la mañana", "03-06", "09:00", "morning"),
        ("a las 9 de mañana", "03-05", "09:00", ""),
        ("a las siete y media", None, "07:30", ""),
        ("las 7 y cinco", None, "07:05", ""),
        ("a las seis y treinta y cinco de la tarde", None, "18:35", "afternoon"),
        ("a las ocho menos cuarto", None, "07:45", ""),
        ("un cuarto para las ocho", None, "07:45", ""),
        ("diez para las 9 de la noche", None, "20:50", "night"),
        ("a las 8 de la tarde", None, "20:00", "afternoon"),
        ("a las doce de la mañana", None, "12:00", "afternoon"),
        ("a la una y cuarto del mediodía", None, "13:15", "afternoon"),
        ("a las 12 de la noche", None, "00:00", "night"),
        ("el viernes que viene al mediodía", "03-06", "12:00", ""),
        ("el 3 de mayo de 2027 a las 18:30 horas", "05-03", "18:30", ""),
        ("el primero de abril", "04-01", None, ""),
        ("dentro de dos meses", "05-04", None, ""),
        ("dentro de media hora", "03-04", "10:30", ""),
        ("el día de Reyes", "01-06", None, ""),
    ],
)
def test_moments(text, day, clock, part):
    when = parse_when(text, NOW)
    found = when.days and f"{when.days[0]:%m-%d}", when.clock and str(when.clock), when.part
    assert found == (day, clock, part)


@pytest.mark.parametrize(
    ("text", "weekdays"),
    [
        ("los lunes a las 7", {0}),
        ("el lunes a las 7", set()),
        ("entre semana a las 7", {0, 1, 2, 3, 4}),
        ("de lunes a jueves a las 7", {0, 1, 2, 3}),
        ("los sábados y domingos", {5, 6}),
        ("todas las mañanas menos el domingo", {0, 1, 2, 3, 4, 5}),
    ],
)
def test_repeats(text, weekdays):
    assert parse_when(text, NOW).repeat == weekdays


def test_two_hours_are_not_an_hour_and_its_minutes():
    for text in ("a las 7 y a las 10", "a las 7 y 8"):
        assert len(parse_schedule(text, NOW).each) == 2
    assert parse_schedule("para 2 horas", NOW).when.exact == NOW.replace(hour=12)


def test_numbers_and_durations():
    assert parse_number("dos mil trescientas cuarenta y cinco") == 2345
    assert parse_number("ciento veintiuno coma cinco") == 121.5
    assert [*map(parse_duration, ("hora y media", "tres cuartos de hora"))] == [5400, 2700]
    assert [calculate(text).value for text in ("12 dividido por 4", "el 15 por ciento de 80")] == [
        3,
        12,
    ]


def test_names():
    assert find_place("alemania").name == "Alemania"
    assert find_place("Granada").name == "Granada, España"
    assert find_currency("dolares canadienses").code == "CAD"


def test_the_english_once_is_no_eleven():
    with reading_in("en", or_another=True), pytest.raises(NotUnderstood):
        parse_when("once", NOW)


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("dile a mamá que ¿vienes hoy?", {"to": "mamá", "body": "¿vienes hoy?"}),
        ("tengo que pagar la luz, recuérdamelo mañana", {"text": "pagar la luz", "when": "mañana"}),
        (
            "recuerdame a las 5 que tengo que ir al banco",
            {"when": "a las 5", "text": "ir al banco"},
        ),
        ("¡Despiértame a las 6 y media!", {"time": "a las 6 y media"}),
    ],
)
def test_requests(text, arguments):
    assert [call.arguments for call in understand(text, TOOLBOX).calls] == [arguments]


@pytest.mark.parametrize(
    "text",
    [
        "no pongas una alarma a las 7",
        "si llueve despiértame a las 7",
        "¿cómo se pone un temporizador de 5 minutos?",
        "mi hermano llama a Ana",
        "recuérdame comprar pan cuando llegue a casa",
        "enciende la luz de la cocina",
    ],
)
def test_these_are_no_plain_requests(text):
    assert understand(text, TOOLBOX) is None
