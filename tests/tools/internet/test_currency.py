from datetime import UTC, datetime, timedelta

import pytest

from tensai_tui.tools.internet.currency import convert_currency

HOST = "api.frankfurter.dev"
NOW = datetime(2026, 3, 5, 9, tzinfo=UTC)
RATES = {"USD": 1.25, "GBP": 0.8, "JPY": 160, "MXN": 20, "CHF": 1, "MNT": 4000, "SEK": 0}
TABLE = [
    {"date": "2026-03-02" if code == "MNT" else "2026-03-04", "base": "EUR", "quote": code}
    | {"rate": rate}
    for code, rate in RATES.items()
]


@pytest.fixture
def convert(run, internet):
    internet.sites[HOST] = TABLE

    def convert(amount, origin, target, now=NOW, **context):
        arguments = {"amount": amount, "from_currency": origin, "to_currency": target}
        return run("convert_currency", arguments, now=now, **context)

    return convert


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        (
            (50, "dollars", "euros"),
            "50 US dollars = 40 euros, at the rate of Wed 4 Mar (1 USD = 0.8",
        ),
        (("2.5k", "¥", "quid"), "2500 Japanese yen = 12.50 pounds sterling"),
        ((1, "yen", "eur"), "1 Japanese yen = 0.0063 euros"),
        ((1, "the Swiss franc", "Mexico"), "1 Swiss franc = 20 Mexican pesos"),
        ((1, "€", "mnt"), "1 euro = 4000 MNT, at the rate of Mon 2 Mar"),
    ],
)
async def test_rates_are_crossed_and_dated(convert, arguments, start):
    assert (await convert(*arguments)).output.startswith(start)


async def test_in_french(convert):
    result = await convert("12,5", "francs suisses", "livres sterling", spoken="fr")
    assert result.output.startswith("12,50 francs suisses = 10 livres sterling, au taux du mer. 4")


async def test_r13_one_table_a_day_that_tells_no_amount_and_no_pair(convert, internet):
    first, second = await convert(50, "USD", "JPY"), await convert(3, "GBP", "CHF")
    assert (first.sent, second.sent, second.status) == ([(HOST, "base=EUR")], [], "ok")
    await convert(3, "GBP", "CHF", NOW + timedelta(1))
    assert [str(each.url) for each in internet.requests] == [
        f"https://{HOST}/v2/rates?base=EUR"
    ] * 2


async def test_offline_the_last_table_serves_and_says_so(convert, internet):
    await convert(1, "USD", "EUR")
    del internet.sites[HOST]
    output = (await convert(5, "USD", "EUR", NOW + timedelta(9))).output
    assert "= 4 euros, at the rate of Wed 4 Mar" in output and "could not be fetched" in output


@pytest.mark.parametrize("site", [None, "<html>", "7", {"status": 404}, [1, {}], (TABLE, 503)])
async def test_with_no_table_there_is_no_figure(convert, internet, site):
    internet.sites[HOST] = site
    result = await convert(5, "USD", "EUR")
    assert result.status == "error" and HOST in result.output


async def test_r23_a_shared_name_is_asked_about_before_anything_is_sent(convert, internet):
    question = (await convert(5, "euros", "pesos")).question
    assert question.argument == "to_currency" and "Chilean pesos" in question.choices
    assert not internet.requests


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((5, "euros", "seashells"), "Unknown currency"),
        ((5, "euros", "SEK"), "no rate for Swedish kronor"),
        ((-5, "euros", "USD"), "between 0 and"),
    ],
)
async def test_refusals(convert, arguments, cause):
    assert cause in (await convert(*arguments)).output


@pytest.mark.parametrize("text", ["1,200 $ to yen", "$1,200 in yen", "1,200; $; yen"])
def test_the_slash_command(text):
    arguments = {"amount": "1,200", "from_currency": "$", "to_currency": "yen"}
    assert convert_currency.slash_arguments(text) == arguments
