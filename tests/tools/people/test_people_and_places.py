"""Calls, drafts, maps, events and the day, from the user's own words and with no model."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tensai_tui.agent.reading.plain import understand
from tensai_tui.language.places import nearest_town
from tests.support.phone import DEFAULTS
from tests.support.tools import TOOLBOX
from tests.support.web import internet  # noqa: F401

NOW = datetime(2027, 3, 22, 8, tzinfo=ZoneInfo("Europe/Paris"))
DIAL = "android.intent.action.DIAL"


@pytest.fixture
def talk(tensai, phone):
    """Send each message to one chat, headless, and give the last reply."""
    more = {"Julie": "06 39 98 00 20", "Samantha Lee": "06 39 98 00 21"}
    phone.set(contacts=DEFAULTS["contacts"] + [{"name": k, "number": v} for k, v in more.items()])

    def talk(first, *others):
        replies = [tensai("ask", first), *(tensai("ask", "-c", text) for text in others)]
        return replies[-1].out

    return talk


def last_opened(phone):
    return [phone.opened[-1]["data"], *phone.opened[-1]["extras"].values()]


@pytest.mark.parametrize(
    ("messages", "opened"),
    [
        (["call Julie"], ["tel:0639980020"]),
        (["appelle Julie"], ["tel:0639980020"]),
        (["directions to the station"], ["google.navigation:q=the%20station&mode=d"]),
        (["itinéraire vers la gare"], ["google.navigation:q=la%20gare&mode=d"]),
        (["walk me to B&Q"], ["google.navigation:q=B%26Q&mode=w"]),
        (["emmène-moi au lycée à pied"], ["google.navigation:q=lyc%C3%A9e&mode=w"]),
        (["pharmacy near me"], ["geo:0,0?q=pharmacy"]),
        (["une pharmacie près d'ici"], ["geo:0,0?q=pharmacie"]),
        (["tell mum I'm on my way"], ["smsto:0639980002", "I'm on my way"]),
        (["text marc dupont that it's done"], ["smsto:+33639980003", "it's done"]),
        (["dis à Élodie que j'arrive"], ["smsto:+33639980005", "j'arrive"]),
    ],
)
def test_r21_a_plain_request_opens_the_app(talk, phone, messages, opened):
    talk(*messages)
    assert (last_opened(phone), len(phone.opened)) == (opened, 1)


@pytest.mark.parametrize(
    ("messages", "opened"),
    [
        (["text Marc that I'm late", "2"], ["smsto:0639980004", "I'm late"]),
        (["dis à Marc que je pars", "dupont"], ["smsto:+33639980003", "je pars"]),
        (["text Samanta that I'm late", "yes"], ["smsto:0639980021", "I'm late"]),
        (["text elodie martin", "Hello"], ["smsto:+33639980005", "Hello"]),
        (["call Marc", "Lefèvre"], ["tel:0639980004"]),
        (["appelle Zoé", "06 39 98 00 99"], ["tel:0639980099"]),
        (["send a text", "Ana", "Are you free now?"], ["smsto:+33639980001", "Are you free now?"]),
        (["passe un appel", "à maman"], ["tel:0639980002"]),
        (["call Ana", "no, Jeanne"], ["tel:0639980007"]),
        (["directions", "the zoo", "no, by bike"], ["google.navigation:q=the%20zoo&mode=b"]),
        (["email bo@example.org about rent", "Paid."],
         ["mailto:bo@example.org?subject=rent&body=Paid.", "rent", "Paid."]),
    ],
)  # fmt: skip
def test_r23_the_next_message_answers_or_corrects(talk, phone, messages, opened):
    talk(*messages)
    assert last_opened(phone) == opened


async def test_r23_two_contacts_of_one_name_are_chosen_by_number(phone, run):
    phone.set(contacts=[{"name": "Bo 2", "number": f"06 39 98 00 3{n}"} for n in (1, 2)])
    choices = (await run("dial", {"to": "bo"})).question.choices
    assert phone.opened == []
    await run("dial", {"to": choices[1]})
    assert last_opened(phone) == ["tel:0639980032"]


def test_r23_an_event_asks_for_its_time_and_a_correction_keeps_the_day(talk, phone):
    reply = talk("schedule lunch with Sam", "3 March 2099 at noon", "no, 1 pm")
    assert '"lunch with Sam", Tue 3 Mar 2099, 13:00 to 14:00' in reply
    assert "delete it" in reply and len(phone.opened) == 2


@pytest.mark.parametrize(
    ("to", "address"), [("Ana", "tel:+33639980001"), ("15", "tel:15"), ("*#06#", "tel:*%2306%23")]
)
async def test_r9_a_call_is_only_dialled(phone, run, to, address):
    result = await run("dial", {"to": to})
    assert phone.opened == [{"action": DIAL, "data": address, "extras": {}}]
    assert result.output.endswith("Tap Call there.")


async def test_a_contact_has_one_number_and_the_reply_says_so(phone, run):
    assert "only one number" in (await run("dial", {"to": "Ana work"})).output
    assert "only one number" not in (await run("dial", {"to": "maman portable"})).output


async def test_r2_a_call_reads_no_contacts_while_find_contact_is_off(phone, run, settings):
    settings.set("tools.disabled", ["find_contact"])
    assert (await run("dial", {"to": "Ana"})).question.argument == "to"
    assert phone.calls() == []


@pytest.mark.parametrize(("mode", "way"), [("transit", "by public transport"), ("bike", "by bike")])
async def test_directions_that_no_link_can_start_are_left_to_the_user(phone, run, mode, way):
    phone.set(unhandled=["google.navigation"])
    result = await run("open_map", {"place": "a&mode=w #1", "mode": mode})
    assert last_opened(phone) == ["geo:0,0?q=a%26mode%3Dw%20%231"]
    assert result.output.endswith(f"Choose directions {way} there.")


@pytest.mark.parametrize(
    ("text", "reply"), [("where am I", "Near Lyon, France."), ("où suis-je ?", "Près de Lyon")]
)
def test_r12_the_position_is_a_town_found_offline(talk, phone, text, reply):
    phone.set(position={"latitude": 45.771234, "longitude": 4.851234})
    said = talk(text)
    assert said.startswith(reply) and "1234" not in said


@pytest.mark.parametrize(
    ("position", "town", "km"),
    [
        ((48.84, 2.29), "Paris, France", 0),
        ((48.80, 2.13), "Versailles, France", 0),
        ((40.76, -73.99), "New York City, New York", 0),
        ((44.52, 3.50), "Millau, France", 57),
        ((-18.1, -179.9), "Nasinu, Fiji", 168),
    ],
)
def test_the_town_is_not_one_of_its_districts(position, town, km):
    assert nearest_town(*position) == (town, pytest.approx(km, abs=3))


@pytest.fixture
def diary(settings, tmp_path):
    """A yearly event in March, and one every Friday afternoon."""
    events = [("Dentist", "20200310T090000", "YEARLY"), ("Piano", "20200103T150000", "WEEKLY")]
    lines = (
        f"BEGIN:VEVENT\nSUMMARY:{title}\nDTSTART:{start}\nRRULE:FREQ={rule}\nEND:VEVENT\n"
        for title, start, rule in events
    )
    (file := tmp_path / "a.ics").write_text(f"BEGIN:VCALENDAR\n{''.join(lines)}END:VCALENDAR\n")
    settings.set("calendar.paths", [str(file)])


@pytest.mark.parametrize(
    ("text", "title", "count"),
    [
        ("when is my dentist appointment", "Dentist", 1),
        ("c'est quand mon rendez-vous chez le dentiste ?", "Dentist", 1),
        ("what's on in March", "Dentist", 5),
        ("qu'est-ce que j'ai en mars ?", "Dentist", 5),
        ("am I free Friday afternoon", "Piano", 1),
        ("suis-je libre vendredi après-midi ?", "Piano", 1),
    ],
)
async def test_r21_questions_about_the_calendar(run, diary, text, title, count):
    (call,) = understand(text, TOOLBOX).calls
    lines = (await run(*call, now=NOW)).output.splitlines()[1:-1]
    assert len(lines) == count and any(line.endswith(title) for line in lines)


def test_the_day_has_its_events_and_only_its_own_reminders(talk, diary):
    talk("remind me tomorrow at noon to water the fern", "remind me in 9 days at noon to vote")
    reply = talk("how does my day look tomorrow?")
    assert reply.count("\n- ") > 1 and "- 12:00: water the fern" in reply
    assert "vote" not in reply and "nternet" not in reply


def test_the_day_without_a_calendar_says_so_and_goes_on(talk, internet):  # noqa: F811
    now = {"current": {"temperature_2m": 9}, "current_units": {"temperature_2m": "°C"}}
    internet.sites["api.open-meteo.com"] = now
    reply = talk("à quoi ressemble ma journée ?")
    assert "Aucun agenda" in reply and "Aucun événement" not in reply
    assert "Je n'ai rien" in reply and "9°C" in reply


def test_r2_the_day_leaves_out_what_is_off(talk, diary, settings):
    talk("remind me tomorrow at noon to water the fern")
    settings.update({"tools.disabled": ["read_calendar"]})
    reply = talk("how does my day look tomorrow?")
    assert reply.count("\n- ") == 1 and "switched off" in reply


@pytest.mark.parametrize(
    ("text", "name", "values"),
    [
        ("could you ring my sister on her mobile", "dial", ["my sister mobile"]),
        ("passe un coup de fil à Léo", "dial", ["Léo"]),
        ("text Ana I'm leaving now", "draft_sms", ["Ana", "I'm leaving now"]),
        ("text Ana please bring that book", "draft_sms", ["Ana", "please bring that book"]),
        ("text Ana Silva that I'm late please", "draft_sms", ["Ana Silva", "I'm late"]),
        ("tell Ana to come and call mum", "draft_sms", ["Ana", "come and call mum"]),
        ("envoie un sms à Léo pour lui dire qu'on part", "draft_sms", ["Léo", "on part"]),
        ("email Bo about lunch saying noon suits me", "draft_email",
         ["Bo", "lunch", "noon suits me"]),
        ("envoie un mail à a.b@example.org au sujet du loyer : payé", "draft_email",
         ["a.b@example.org", "loyer", "payé"]),
        ("what's Élodie's number?", "find_contact", ["Élodie"]),
        ("c'est quoi le numéro d'Élodie", "find_contact", ["Élodie"]),
        ("put choir in my diary for 2 hours tomorrow at 6pm at St Paul", "add_event",
         ["choir", "2 hours", "tomorrow at 6pm", "St Paul"]),
        ("schedule a review with Bo for 4:15 tomorrow", "add_event",
         ["review with Bo", "4:15 tomorrow"]),
        ("add a call at 3pm to plan Sunday's picnic", "add_event",
         ["call to plan Sunday's picnic", "at 3pm"]),
        ("mets dans mon agenda déjeuner au Café Bleu demain à midi pendant 2h", "add_event",
         ["déjeuner", "Café Bleu", "demain à midi", "2h"]),
        ("how can I get to the zoo by tram", "open_map", ["the zoo", "transit"]),
    ],
)  # fmt: skip
def test_r21_what_a_request_is_taken_to_mean(text, name, values):
    (call,) = understand(text, TOOLBOX).calls
    assert (call.name, list(call.arguments.values())) == (name, values)


NOT_ORDERS = """call me Bob | call a taxi | what do you call a baby cow | call it off
    | call Ana tomorrow | don't call Ana | call Ana if she is home | appelle-moi Bob
    | appelle un taxi | comment ça s'appelle | text Ana when I get home
    | text Ana at 5pm that I'm late
    | text Ana and Bo that I'm late | text Ana hello by email | tell Ana that I miss her
    | tell me about Lyon | message queue design | email marketing tips | tell Bo my location
    | envoie un sms à Ana demain | demande à Marc s'il vient | walk me through this
    | how do I get to sleep | what's the best way to peel a mango | comment aller mieux
    | change Bo's number | take me to my photos | un peu de lumière par ici
    | add two plus two | create a lesson about fractions | j'ai rendez-vous demain
    | what's on TV tonight | how was your day"""


@pytest.mark.parametrize("text", [text.strip() for text in NOT_ORDERS.split("|")])
def test_r21_these_do_not_act(text):
    plain = understand(text, TOOLBOX)
    ours = {"dial", "draft_sms", "draft_email", "open_map", "add_event", "read_calendar"}
    assert not plain or ours.isdisjoint(call.name for call in plain.calls)


@pytest.mark.parametrize(
    ("typed", "title", "start"),
    [
        ("Tea with Bo day after tomorrow at noon", "Tea with Bo", "2027-03-24T12:00"),
        ("Tour with 12 pupils tomorrow at 2pm", "Tour with 12 pupils", "2027-03-23T14:00"),
        ("Kiné jeu. 25 à 14h", "Kiné", "2027-03-25T14:00"),
        ("Room 12; tomorrow", "Room 12", "2027-03-23"),
    ],
)
async def test_the_event_command_finds_where_the_title_ends(phone, run, typed, title, start):
    arguments = TOOLBOX["add_event"].slash_arguments(typed)
    result = await run("add_event", arguments, now=NOW, said=[f"/event {typed}"], is_plain=True)
    assert (result.values["title"], result.values["start"]) == (title, start)


@pytest.mark.parametrize("typed", ["Tea 32 March at 2pm", "Tea tomorrow or so at 2pm"])
async def test_a_date_that_cannot_be_read_does_not_become_the_title(phone, run, typed):
    arguments = TOOLBOX["add_event"].slash_arguments(typed)
    result = await run("add_event", arguments, now=NOW, said=[f"/event {typed}"], is_plain=True)
    assert (result.status, phone.opened) == ("error", [])


async def test_a_day_that_an_event_is_about_is_not_its_day(phone, run):
    said = ["add a call at 3pm to plan Sunday's picnic"]
    result = await run("add_event", {"title": "Call", "when": "3pm"}, now=NOW, said=said)
    assert result.values["start"] == "2027-03-22T15:00"


@pytest.mark.parametrize(
    ("fact", "text", "is_known"),
    [
        ("remember that my sister is called Julie", "call my sister", True),
        ("remember that Julie is my dentist", "text my dentist that I'm late", True),
        ("retiens que ma soeur s'appelle Julie", "appelle ma soeur", True),
        ("remember that my sister's boss is Julie", "call my sister", False),
        ("remember that my sister is with Julie", "call my sister", False),
    ],
)
def test_r23_a_saved_fact_says_who_is_meant(talk, phone, fact, text, is_known):
    talk(fact, text)
    assert [each["data"][-10:] for each in phone.opened] == ["0639980020"] * is_known
