"""Plain requests for the tools that answer a question (R21)."""

from datetime import UTC, datetime

import pytest

from tensai_tui.agent.reading import plain
from tensai_tui.agent.reading.follow_ups import FollowUp
from tensai_tui.store.records import Called
from tests.language.test_moments import cases
from tests.support.tools import TOOLBOX

NOW = datetime(2026, 3, 4, 10, tzinfo=UTC)


def shown(call):
    given = (call.arguments.get(name) for name in TOOLBOX[call.name].arguments)
    return f"{call.name}({'; '.join(filter(None, given))})"


REQUESTS = {
    "get_time()": "have you got the exact time|t'as l'heure ?|Pourriez-vous m'indiquer l'heure ?",
    "get_time(Oslo)": "over in Oslo what time is it|which time zone does Oslo use|heure à Oslo",
    "convert_time(4pm; Oslo; Lima)": "4pm Oslo to Lima|at 4pm in Oslo what time is it in Lima",
    "convert_time(now; here; Pérou)": "quel est le décalage horaire avec le Pérou",
    "get_date(today)": "which month are we in|on est le combien|quel jour sommes-nous ?",
    "get_date(9 May)": "how many weeks are left until 9 May|what weekday does 9 May fall on",
    "get_date(since 9 May)": "how long has it been since 9 May|what day was 9 May",
    "get_date(Pâques)": "il reste combien de jours avant Pâques|c'est quand Pâques",
    "calculate(12% of 75)": "12% of 75|work out 12% of 75|how much does 12% of 75 come to",
    "calculate(17 fois 3)": "combien font 17 fois 3|17 fois 3 ça fait combien ?",
    "calculate(add 14 and 9)": "could you add 14 and 9",
    "convert_units(7; pounds; kilos)": "7 pounds to kilos|how many kilos would be 7 pounds",
    "convert_units(1; pint; ml)": "how many ml in a pint of milk",
    "convert_units(6; foot 2; cm)": "how tall is 6 foot 2 in cm",
    "convert_units(5; feet 9; cm)": "what's 5'9\" in cm",
    "convert_units(3; pieds; mètres)": "3 pieds ça fait combien de mètres|3 pieds en mètres",
    "convert_currency(7; pounds; euros)": "7 pounds to euros|how many euros can I get for 7 pounds",
    "convert_currency(30; £; yen)": "£30 in yen|combien font 30 £ en yen",
    "convert_currency(1; euro; rand)": "euro rand exchange rate|taux entre l'euro et le rand",
    "weather()": "is it windy out there|il fait froid dehors ?|faut-il prendre un parapluie",
    "weather(Oslo; Sunday)": "Oslo forecast for Sunday|on Sunday will it snow in Oslo",
    "weather(Brest; samedi)": "météo Brest samedi|est-ce qu'il va pleuvoir samedi à Brest",
    "weather(Little Snoring)": "how's the weather in Little Snoring",
    "web_search(tide times)": "search the internet for tide times|look tide times up online",
    "wikipedia(Ada Lovelace)": "look up Ada Lovelace on Wikipedia|cherche Ada Lovelace sur wiki",
    "read_page(example.org/a)": "read me example.org/a",
    "search_chats(risotto)": "search my old chats for risotto|cherche risotto dans mes discussions",
    "read_clipboard()": "what did I just copy|qu'y a-t-il dans le presse-papiers",
    "copy_text(gate 12)": 'copy gate 12 to my clipboard|copy "gate 12"|copie ceci : gate 12',
}


@pytest.mark.parametrize(("text", "call"), cases(REQUESTS))
def test_r21_requests(text, call):
    assert [shown(each) for each in plain.understand(text, TOOLBOX).calls] == [call]


OTHERS = """it will rain on Sunday|il va pleuvoir samedi|il fait beau à Brest|je prends un parapluie
what is humidity|what is time|what's the temperature of the sun|quelle est la température du four
what's the forecast for copper|weather in Oslo in March|what was the weather like in Oslo last year
don't tell me the time|what time is it in the film|how far away is the sun|when is my birthday
what is 24/7|1984|555-0142|one in a million|how many calories in a pound|how many grams in a cup
celsius to fahrenheit|how many cups is 8 oz of flour|send 20 euros to Alex|combien vaut ce livre
copy that|copy my address to the clipboard|look up my order online|who was Ada Lovelace
nice weather today|what time is it on|bath time?|merci pour la météo|à la météo
it's 9:00 in the East what time is it in the West"""


@pytest.mark.parametrize("text", OTHERS.replace("\n", "|").split("|"))
def test_r21_other_messages_get_no_such_answer(text):
    answering = {call.partition("(")[0] for call in REQUESTS}
    found = plain.understand(text, TOOLBOX)
    assert not found or answering.isdisjoint(call.name for call in found.calls)


@pytest.mark.parametrize(
    ("first", "then", "call"),
    [
        ("time in Oslo", "and in Lima?", "get_time(Lima)"),
        ("weather in Oslo today", "what about tomorrow?", "weather(Oslo; tomorrow)"),
        ("météo demain", "et à Brest ?", "weather(Brest; demain)"),
        ("weather in Oslo", "and here?", "weather()"),
        ("5 km in miles", "and in feet", "convert_units(5; km; feet)"),
        ("9 euros in yen", "no, 90", "convert_currency(90; euros; yen)"),
        ("9 euros en yens", "et en dollars ?", "convert_currency(9; euros; dollars)"),
        ("days until Easter", "and Halloween?", "get_date(Halloween)"),
    ],
)
def test_r23_follow_ups(first, then, call):
    name, arguments = plain.understand(first, TOOLBOX).calls[0]
    follow_up = FollowUp(then, Called(name, arguments), TOOLBOX, NOW)
    assert shown(follow_up.correction(is_action=False)) == call


@pytest.mark.parametrize(
    ("origin", "target", "start"),
    [
        ("Oslo", "Delhi", "Delhi, India is 4 hours 30 minutes ahead of Oslo, Norway."),
        ("Oslo", "here", "Oslo, Norway is 1 hour ahead of your time."),
        ("Oslo", "Rome", "There is no time difference."),
    ],
)
async def test_a_time_difference_is_said_first(run, origin, target, start):
    arguments = {"time": "now", "from_place": origin, "to_place": target}
    assert (await run("convert_time", arguments, now=NOW)).output.startswith(start)


@pytest.mark.parametrize(("status", "undone"), [("ok", True), ("error", False)])
def test_r23_cancel_that_takes_back_a_reminder(status, undone):
    card = Called("set_reminder", {}, status, values={"text": "tea"})
    call = FollowUp("no, cancel that", card, TOOLBOX, NOW).correction(is_action=True)
    assert (call and call[:2]) == (("undo", {}) if undone else None)
