"""R22: the reading decides whether words may answer, and where they may not, no model writes."""

import pytest

from tensai_tui.agent.reading import learnt
from tensai_tui.agent.reading.learnt import Tagged
from tensai_tui.store.records import Called, Replied
from tests.support.engine import HANG, call
from tests.support.tools import FakeUser

ODD = "polish the lantern a bit"


@pytest.fixture
def reads(monkeypatch):
    """`reads(text, cannot=0.6, reply=0.4)` fixes the chances of the reader's labels."""
    known, real = {}, learnt.tag
    monkeypatch.setattr(learnt, "tag", lambda text: known.get(text) or real(text))

    def reads(text, act="asks", **chances):
        known[text] = [Tagged(0, len(text), act, 1.0, tuple(chances.items()), (), {}, 0.3)]
        return text

    return reads


@pytest.fixture
def ask(talk, engine):
    """As the interface sends it: the model gives `steps` only if it is asked."""

    async def ask(text, *steps, user=None):
        engine.steps = list(steps)
        return await talk.follow(talk.chat.send(text, user or FakeUser()))

    return ask


@pytest.mark.parametrize("internet", [False, True])
@pytest.mark.parametrize(
    "chances",
    [{"cannot": 0.99}, {"cannot": 0.5, "play_media": 0.45}, {"cannot": 0.65, "reply": 0.35}],
)
async def test_what_no_tool_does_is_said_with_no_model(ask, reads, settings, chances, internet):
    settings.set("tools.internet", internet)
    reply = await ask(reads(ODD, **chances), "Consider it polished.")
    assert reply.done.instant and reply.text.startswith("I can't") and not reply.results


async def test_a_reading_spread_over_tools_lets_no_word_through(ask, reads):
    reply = await ask(reads(ODD, control_media=0.35, set_volume=0.3, torch=0.3), "Right away.")
    assert reply.text.startswith("Nothing was changed.")


async def test_under_the_generic_prompt_the_model_is_stopped_at_its_first_word(ask, reads, engine):
    engine.spec = engine.spec._replace(tools="generic")
    reply = await ask(reads(ODD, control_media=0.5, set_volume=0.5), ["Right", HANG])
    assert reply.text.startswith("Nothing was changed.")


@pytest.mark.parametrize(
    "said",
    [
        "any good gigs on this weekend",
        "pottery workshops in Leeds next month",
        "what time does the chemist shut",
        "y a quoi comme concerts ce soir",
        "qué exposiciones hay esta semana",
    ],
)
async def test_here_and_now_gets_the_offer_of_a_search(ask, settings, said):
    assert "tools.internet true" in (await ask(said, "Plenty.")).text
    settings.set("tools.internet", True)
    reply = await ask(said, "Plenty.")
    assert reply.done.instant and reply.results[0].question.is_offer and said in reply.text


@pytest.mark.parametrize(
    ("said", "current", "is_offered"),
    [
        ("who lit the lantern last night", 0.35, True),
        ("who lit the lantern", 0.35, False),
        ("who lit the lantern", 0.4, True),
    ],
)
async def test_a_search_close_behind_talk_is_offered(
    ask, reads, settings, said, current, is_offered
):
    settings.set("tools.internet", True)
    talk = 0.45 if current > 0.35 else 0.65
    reply = await ask(reads(said, reply=talk, current=current), "Bo did.")
    assert (reply.text != "Bo did.") == is_offered == bool(reply.results)


async def test_r24_however_sure_that_is_it_authorises_no_search(ask, reads, settings):
    settings.set("tools.internet", True)
    reply = await ask(reads(ODD, current=0.999))
    assert reply.results[0].question.is_offer


@pytest.mark.parametrize(
    "said",
    [
        "who is the drummer on this track",
        "which of my friends can ski",
        "is the traffic bad on the ring road",
        "when will the curry that I ordered get here",
        "où travaille Noé ?",
    ],
)
async def test_what_neither_a_model_nor_a_search_knows_is_refused(ask, said):
    reply = await ask(said, "Bob.")
    assert reply.done.instant and not reply.results


@pytest.mark.parametrize(
    ("said", "chances"),
    [
        ("when do magpies nest", {"cannot": 0.8, "reply": 0.2}),
        ("what is that bird", {"cannot": 0.65, "reply": 0.35}),
        ("when should I leave for the play", {"cannot": 0.7, "open_map": 0.25}),
        ("why is the bridge shut tonight", {"current": 0.95}),
        ("my taxi is late, chase it up", {"cannot": 0.95}),
        ("what excess do I pay", {"find_mine": 0.55, "cannot": 0.45}),
    ],
)
async def test_the_readers_doubt_and_the_wording_keep_words_back(ask, reads, said, chances):
    assert "Like so" not in (await ask(reads(said, **chances), "Like so.")).text


@pytest.mark.parametrize(("chance", "is_shown"), [(0.78, True), (0.99, False)])
async def test_answering_again_overrules_a_doubt(ask, reads, talk, engine, chance, is_shown):
    said = reads("when do magpies nest", cannot=chance, reply=1 - chance)
    assert (await ask(said)).text.startswith("I can't")
    engine.steps = ["In spring."]
    reply = await talk.follow(talk.chat.resend(talk.chat.history()[0].id, FakeUser()))
    assert (reply.text == "In spring.") == is_shown


@pytest.mark.parametrize(
    "said", ["Кто написал Войну и мир?", "ما هي عاصمة المغرب", "Raccontami qualche barzelletta"]
)
async def test_a_language_that_the_reader_lacks_gets_words(ask, reads, said):
    assert (await ask(reads(said, cannot=0.95), "Like so.")).text == "Like so."


@pytest.mark.parametrize(
    ("said", "chance", "start"),
    [("what becomes of my personal data", 0.6, "Your chats"), ("what is a zorb", 0.6, "Like so")],
)
async def test_a_question_on_tensai_gets_its_help(ask, reads, said, chance, start):
    assert (await ask(reads(said, help=chance, reply=0.4), "Like so.")).text.startswith(start)


async def test_how_to_do_what_no_tool_does_is_not_refused(ask, reads, engine):
    reply = await ask(reads("how do I report a lost card", cannot=0.99), "Ring your bank.")
    assert reply.text == "Ring your bank."
    assert "cannot" not in engine.requests[-1].messages[-1].tool_note


@pytest.mark.parametrize(
    ("said", "chances"),
    [
        ("when do magpies nest", {"cannot": 0.6, "reply": 0.35}),
        ("help me plan a picnic", {"add_event": 0.6, "reply": 0.3}),
        ("is it better to go by bus or by tram", {"open_map": 0.7, "cannot": 0.3}),
        ("what were the main events in 1848", {"reply": 0.99}),
        ("what should I wear to a concert tonight", {"reply": 0.99}),
        ("good walks in Porto", {"reply": 0.99}),
        ("who won at Hastings", {"reply": 0.99}),
        ("a function that sorts events in a queue", {"reply": 0.99}),
        ("a light supper for tonight", {"reply": 0.7, "read_calendar": 0.3}),
        ("what can I cook tonight", {"reply": 0.99}),
        ("how do traffic lights work", {"reply": 0.99}),
    ],
)
async def test_an_ordinary_question_gets_words(ask, reads, said, chances):
    assert (await ask(reads(said, **chances), "Like so.")).text == "Like so."


async def test_after_the_models_words_a_doubtful_order_goes_on_with_them(ask, reads):
    await ask(reads("a slogan for a bakery", reply=1.0), "Rise with us.")
    assert (await ask(reads(ODD, cannot=0.7, reply=0.3), "Rise!")).text == "Rise!"


async def test_a_saved_fact_answers_what_no_tool_does(ask, reads, store):
    store.facts.add("My overdraft limit is 500")
    assert (await ask(reads("what's my overdraft limit", cannot=1.0), "500.")).text == "500."


@pytest.mark.parametrize("status", ["", "denied"])
async def test_what_goes_on_with_a_stopped_action_gets_no_echo(ask, reads, talk, store, status):
    await ask("what is 6*7")
    store.messages.add(talk.chat.id, "user", "hmm")
    store.messages.add(talk.chat.id, "tool", "", Called("set_alarm", {"time": "7"}, status))
    reply = await ask(reads("rather ten to", "corrects", again=0.9), "Ten to.")
    assert reply.text.startswith("I have not done")


@pytest.mark.parametrize(
    ("reply", "is_shown"),
    [
        ("Dentist moved to Thursday at 4pm.", False),
        ("Your dentist has been moved.", False),
        ("Good luck at the dentist.", True),
    ],
)
async def test_a_remark_is_not_said_back_as_news(ask, reads, reply, is_shown):
    said = reads("dentist moved to thurs 4pm", "tells", reply=0.9)
    assert ((await ask(said, reply)).text == reply) == is_shown


@pytest.mark.parametrize("copy", ["Reminder set: ask about the jab.", "Reminder set: the jab?"])
async def test_a_cards_heading_is_not_the_models_to_write(ask, reads, copy):
    await ask("remind me to ring the vet tomorrow at 3pm")
    assert "Reminder set" not in (await ask(reads("and the jab", reply=0.9), copy)).text


@pytest.mark.parametrize("said", ["did u add it", "ok is that saved?"])
async def test_code_says_that_an_offer_came_to_nothing(ask, said):
    await ask("we need bin bags and oat milk")
    assert (await ask(said, "Yes, it is.")).text.startswith(("I have not", "Nothing was"))


async def test_to_add_to_an_offer_accepts_it(ask, store):
    assert (await ask("we need bin bags and oat milk")).results[0].question.is_offer
    reply = await ask("oh and batteries")
    assert reply.statuses == ["ok"] and "bin bags, oat milk, batteries" in reply.text


async def test_that_may_be_what_the_model_said_some_turns_ago(ask, reads):
    await ask(reads("a dish with eggs", reply=1.0), "An omelette.")
    await ask("what is 6*7")
    said = reads("how long will that take", cannot=0.7, reply=0.2)
    assert (await ask(said, "Not long.")).text == "Not long."


async def test_a_refused_action_gets_no_echo(talk, store):
    store.facts.add("I like tea")
    step, user = call("forget", fact="tea"), FakeUser(allow=False)
    reply = await talk("no more tea", step, "No more tea.", user=user)
    assert reply.text == "You refused. Nothing was done."


@pytest.fixture
async def forecast(ask, talk, store):
    await ask("what is 6*7")
    add, said = store.messages.add, "Oslo, 14:00: 20°C, low -5°C, wind 18 km/h."
    add(talk.chat.id, "user", "weather in Oslo")
    add(talk.chat.id, "tool", said, Called("weather", {"place": "Oslo"}, "ok"))
    add(talk.chat.id, "assistant", said, Replied("cards"))


@pytest.mark.parametrize(
    ("said", "figures"),
    [
        ("and in Fahrenheit?", ["68 °F", "23 °F"]),
        ("what's that in °F", ["68 °F", "23 °F"]),
        ("what about in mph", ["11.18"]),
        ("ça fait combien en fahrenheit ?", ["68 °F", "23 °F"]),
        ("¿y en fahrenheit?", ["68 °F", "23 °F"]),
        ("Ida's fever is 39.5, what is that in fahrenheit", ["103.1 °F"]),
        ("the parcel weighs 3 kg. In ounces?", ["105.8"]),
    ],
)
async def test_code_gives_a_quantity_in_another_unit(ask, forecast, said, figures):
    reply = await ask(said, "71.")
    assert reply.done.instant and len(reply.results) == len(figures)
    assert all(figure in reply.text for figure in figures)


@pytest.mark.parametrize(("said", "is_shown"), [("It stays at 20.", True), ("About 24.", False)])
async def test_a_follow_up_to_a_card_takes_its_figures_from_it(
    ask, reads, forecast, said, is_shown
):
    reply = await ask(reads("and a little later on", "corrects", again=0.9), said)
    assert (said in reply.text) == is_shown


@pytest.mark.parametrize(("chance", "is_offered"), [(0.85, False), (0.55, True)])
async def test_a_look_up_that_was_not_surely_asked_for_is_offered(ask, reads, chance, is_offered):
    reply = await ask(reads(ODD, list_reminders=chance, cannot=0.1), call("list_reminders"))
    assert (reply.statuses != ["ok"]) == is_offered == reply.text.endswith("?")


async def test_an_exchange_rate_is_never_the_models(ask, reads):
    reply = await ask(reads("what would I get for 10 usd in cad", reply=0.9), "About 13.")
    assert "tools.internet true" in reply.text


async def test_only_what_the_unit_measures_is_converted(ask, reads):
    await ask(reads("a scone recipe", reply=1.0), "Bake 8 ounces of flour at 200°C.")
    assert (await ask("and in cups?", "About two.")).text == "About two."


async def test_a_search_in_place_of_another_tool_is_offered(ask, reads, settings):
    settings.set("tools.internet", True)
    reply = await ask(reads(ODD, read_calendar=0.6, my_day=0.4), call("web_search", query="wug"))
    assert reply.results[0].question.is_offer


async def test_a_supposed_request_gets_no_figure_of_the_models(ask, reads):
    said = reads("were I to cycle to the pool, when would I set off", "wonders", open_map=0.9)
    assert "quarter" not in (await ask(said, "At 5, or a quarter past.")).text
