import pytest

from tensai_tui import i18n
from tensai_tui.language import units
from tensai_tui.language.phrase import NotUnderstood
from tests.language.test_moments import cases

RESULTS = {
    "5 km = 3.10686 miles": "5;km;miles|5;KM;mi|5;kilomètres;milles",
    "70 °F = 21.1111 °C": "70;°F;°C|70;F;C|70;degrees Fahrenheit;celsius|70;degrés;Celsius",
    "32 °F = 0 °C": "32;degF;degC",
    "3 pounds = 1.36078 kg": "3;livres;kilos|3;lbs.;kg",
    "8 ounces = 226.796 g": "8;oz;grammes",
    "8 US fl oz = 236.588 mL": "8;oz;ml|8;fl. oz;millilitres",
    "1 inch = 2.54 cm": '1;pouce;cm|1;";centimeters|1;in;cm',
    "180 cm = 5.90551 feet (5 ft 10.9 in)": "180;cm;pieds",
    "50 m² = 538.196 square feet": "50;m2;sq ft|50;mètres carrés;pieds carrés|50;m²;ft^2",
    "1 m³ = 1000 L": "1;cubic meter;litres",
    "90 km/h = 55.9234 mph": "90;kmh;mph|90;km/h;MPH",
    "10 m per second = 36 km per hour": "10;m/s;kilometers_per_hour|10;mètres par seconde;km/hr",
    "30 US mpg = 7.84049 L/100 km": "30;mpg;L/100km|30;mpg;litres aux 100",
    "2 GB = 2000 MB": "2;Go;Mo|2;gb;mb",
    "100 Mbit/s = 12.5 MB per second": "100;Mb/s;MB/s|100;Mbps;Mo/s",
    "2 metric tablespoons = 30 mL": "2;cuillères à soupe;ml",
    "1 UK gallon = 4.54609 L": "1;imperial gallon;l",
    "1 megawatt = 1000 kW": "1;MW;kW",
    "5 km = 5 km": "5;km;kilometres",
}
REFUSALS = {
    "metric tons or US tons": "1;ton;kg",
    "cal or kcal": "100;calories;kJ",
    "different things": "5;kg;km|2;cups;grams|1;bit;radian",
    "Currencies": "5;euros;dollars|5;pounds;EUR",
    "absolute zero": "-500;C;F",
    "Unknown unit": "1;9**9**9;m|1;m;smoots|1;m**99999;km",
    "too large": "inf;m;km|nan;m;km",
}


def convert(text):
    value, origin, target = text.split(";")
    return str(units.convert(float(value), origin, target))


@pytest.mark.parametrize(("text", "result"), cases(RESULTS))
def test_conversions(text, result):
    assert convert(text) == result


@pytest.mark.parametrize(("text", "cause"), cases(REFUSALS))
def test_refusals(text, cause):
    with pytest.raises(NotUnderstood, match=cause):
        convert(text)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_pint_knows_every_unit_and_each_label_is_an_answer_to_a_doubt(language):
    i18n.use(language)
    for unit in {u for named in units._table(language, i18n.LANGUAGES).values() for u in named}:
        assert units._registry().Unit(unit.name)
        assert unit in units._candidates(unit.plural)


async def test_the_tool_takes_a_value_in_words(run):
    i18n.use("fr")
    result = await run("convert_units", {"value": "trois", "from_unit": "lb", "to_unit": "kilos"})
    assert result.output == "3 livres = 1,36078 kg"
    assert result.values == {"value": 3, "from_unit": "pound", "to_unit": "kilogram"}
