"""Sums that the units fix, and sums that the model chose."""

import pytest

from tensai_tui.agent.reading.plain import understand
from tensai_tui.language.detect import language_of
from tensai_tui.language.lexicon import reading_in
from tensai_tui.language.rates import dose_in
from tests.support.engine import call
from tests.support.tools import TOOLBOX
from tests.support.ui import launch


@pytest.mark.parametrize(
    ("message", "ending"),
    [
        ("My dog weighs 12 kg, at 15 mg per kg how much is one dose?", "15 mg/kg × 12 kg = 180 mg"),
        ("10 mg/kg for 44 pounds, how much is that?", "= 199.581 mg"),
        ("15 mg per kg, for 14 kg", "= 210 mg"),
        ("ibuprofen 10 mg per kg, kid is 22 kg", "= 220 mg"),
        ("Leo is 12kg and the dose is 7.5mg/kg. how much do I give him", "= 90 mg"),
        ("7,5 mg par kg pour un enfant de 14 kg, ça fait combien ?", "= 105 mg"),
        ("paracetamol 15 mg por kilo, el niño pesa 14 kilos", "= 210 mg"),
        ("how far do I go in 90 minutes at 80 km/h", "80 km/hour × 1.5 hours = 120 km"),
        ("How long does 150 km take at 60 km/h?", "= 2.5 hours"),
        ("how many minutes for 5 miles at 10 mph", "= 0.5 hours = 30 minutes"),
        ("Petrol is €1.80 a litre. How much for 40 litres?", "= 72 €"),
        ("how many litres for 50 euros at 2 euros per litre", "= 25 L"),
        ("80 g of rice per person, how much for 6 people?", "80 g/person × 6 people = 480 g"),
        ("my car uses 6 litres per 100 km, how much fuel for 450 km?", "= 27 L"),
        ("Mon chat pèse 4 kg, à 15 mg par kg ça fait combien ?", "= 60 mg"),
        ("combien de temps pour 300 km à 120 km/h ?", "= 2,5 heures"),
        ("1,80 € le litre, combien pour 40 litres ?", "= 72 €"),
        ("100 g de pâtes par personne, combien pour 5 personnes", "= 500 g"),
        ("6 litres aux 100, combien pour 250 km ?", "= 15 L"),
    ],
)
def test_code_works_out_a_rate_and_a_quantity(tensai, message, ending):
    answer = tensai("ask", message)
    assert answer.out.strip().endswith(ending) and "✓" in answer.err, answer


@pytest.mark.parametrize(
    "message",
    [
        "12 kg at 15 mg per kg twice a day, how much?",
        "12 kg at 15 mg per kg per day, how much is one dose?",
        "12 kg at 15 mg per kg in 3 doses, how much?",
        "12 kg at 15 mg per kg, how many tablets?",
        "12 kg at 15 mg per kg, how much in ml?",
        "15 mg per kg, how much for 200 g?",
        "12 kg at 15 mg per kg, how much is too much?",
        "6 litres per 100 km, how much does 300 km cost?",
        "how long is 2 hours at 60 km/h",
        "how long for 100 km at 0 km/h",
        "20 euros per hour, how much for 3 days?",
        "2 euros per litre, how many litres for 50 dollars?",
        "rice is 2 euros per kg, how much for 3 kg of beans?",
        "2 pounds per kg, how much for 6 pounds?",
        "4 kg à 15 mg par kg deux fois par jour, combien ?",
        "combien de temps pour 300 km aller-retour à 120 km/h ?",
    ],
)
def test_anything_that_could_change_the_answer_stops_it(message):
    plain = understand(message, TOOLBOX)
    assert not plain or "calculate" not in [each.name for each in plain.calls]
    with reading_in(language_of([message])):
        assert not dose_in(message)


def converts(value, origin, target):
    return call("convert_units", value=value, from_unit=origin, to_unit=target)


@pytest.mark.parametrize(
    ("message", "step", "is_working"),
    [
        (
            "Hm, the bill says 15% of 80, whatever that is",
            call("calculate", expression="0.15*80"),
            False,
        ),
        (
            "Hm, the sheet says 12 * 3 + 5, whatever that is",
            call("calculate", expression="12*3"),
            True,
        ),
        ("Split 90 euros fairly among us 4", call("calculate", expression="90/4"), True),
        ("The sign said 5 km, and I think in miles", converts(5, "km", "miles"), False),
        ("The sign said 5 km, and I think in miles", converts(5, "miles", "km"), True),
        ("A 12 kg dog gets 15 mg a kilo twice daily", converts(12, "kg", "mg"), True),
    ],
)
def test_only_a_typed_sum_gets_a_tick(tensai, engine, message, step, is_working):
    engine.script(step, "Done.")
    answer = tensai("ask", "--no-instant", message)
    assert ("✓" in answer.err, "  ~ " in answer.err) == (not is_working, is_working), answer
    assert ("The model's working" in answer.err) == is_working
    assert ("The model's working" in answer.out) == is_working or answer.out == "Done.\n"


async def test_the_card_of_the_models_working_has_no_tick(session, engine):
    engine.script(call("calculate", expression="90/4"), "Done.")
    async with launch(session) as ui:
        await ui.send("Split 90 euros fairly among us 4")
        assert ui.shows("~ Calculator") and ui.shows("The model's working") and not ui.shows("✓")
