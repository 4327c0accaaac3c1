from datetime import UTC, datetime

import pytest

from tests.language.test_moments import cases

NOW = datetime(2026, 3, 4, 10, tzinfo=UTC)

SENTENCES = {
    "Today is Wednesday 4 March 2026.": "today|4 March",
    "Yesterday was Tuesday 3 March 2026.": "yesterday|since Tuesday|since 3 March",
    "Monday 9 March 2026 is in 5 days.": "in 5 days|until Monday|the 9th",
    "Sunday 5 April 2026 is in 32 days (4 weeks, 4 days).": "Easter|Easter this year",
    "Thursday 25 December 2025 was 69 days (9 weeks, 6 days) ago.": "since Christmas",
    "Sunday 20 April 2025 was 318 days (45 weeks, 3 days) ago.": "since Easter|Easter 2025",
    "Friday 14 July 1989 was 13382 days (36 years, 7 months) ago.": "14 July 1989",
    "Tuesday 14 July 1789 was 86430 days (236 years, 7 months) ago.": "since 14 July 1789",
    "From Friday 1 May 2026 to Friday 15 May 2026: 14 days (2 weeks).": "between 1 May and 15 May",
}


@pytest.mark.parametrize(("day", "sentence"), cases(SENTENCES))
async def test_one_sentence_gives_weekday_date_and_distance(run, day, sentence):
    assert (await run("get_date", {"day": day}, now=NOW)).output == sentence


async def test_in_french(run):
    result = await run("get_date", {"day": "jusqu'à la fête du travail"}, now=NOW, spoken="fr")
    assert result.output == "Le vendredi 1er mai 2026, c'est dans 58 jours (8 semaines, 2 jours)."


@pytest.mark.parametrize(
    ("day", "cause"),
    [
        ("29 February 2027", "not on the calendar"),
        ("fifth Monday of February 2027", "not on the calendar"),
        ("14 October 1066", "out of range"),
        ("in 99999 years", "not a day"),
        ("my birthday", "not a day"),
        ("3/4", "ambiguous"),
    ],
)
async def test_no_day_is_guessed(run, day, cause):
    result = await run("get_date", {"day": day}, now=NOW)
    assert result.status == "error" and cause in result.output
