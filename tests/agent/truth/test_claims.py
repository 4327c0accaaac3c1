"""R22: no reply says what is not so. Each scripted reply streams a few letters at a time."""

import re
from contextlib import aclosing

import pytest

from tensai_tui.agent.truth.referee import false_claims
from tensai_tui.engine.protocol import EngineError
from tests.support.engine import HANG, call
from tests.support.tools import FakeUser

TIMER = call("set_timer", duration="10 minutes")
SMS = call("draft_sms", to="0639980001", body="I'm late")


def streamed(text):
    return re.findall(r"(?s).{1,3}", text)


def stored(chat):
    return "".join(each.content for each in chat.history() if each.role == "assistant")


@pytest.fixture
def wordy(talk):
    talk.chat.set_options(talk.chat.options._replace(instructions="Be kind."))


@pytest.mark.parametrize(
    ("message", "claim", "false"),
    [
        ("it's cold in here", "I've set the heating to 21.", "heating to"),
        ("hmm", "Sure! I'll remind you at 5.", "remind you"),
        ("hmm", "Your alarm is at 7.", "at 7"),
        ("hmm", "The message has been sent.", "sent"),
        ("hmm", "Message sent.", "sent"),
        ("hmm", "No worries, I have just booked a table for two", "booked"),
        ("hmm", "Okay, the lights are now off.", "lights are"),
        ("what's my name", "Your name is John.", "John"),
        ("did you send it?", "Yes, it was sent.", "sent"),
        ("any storm alerts for Oslo", "There are no weather warnings for Oslo.", "warnings"),
        ("how thirsty is this car in town", "Your consumption in town is 7 litres.", "7 litres"),
        ("hmm", "I'll buy some bread for you.", "bread"),
        ("hmm", "I'll check whether they deliver.", "deliver"),
        ("hmm", "It is rather warm outside.", "warm"),
        ("hmm, that music", "Sure, I'll get the music going.", "music going"),
        ("mark me as away", "Sure, I'll do that.", "I'll"),
        ("bof, alors", "D'accord, je le ferai.", "ferai"),
        ("the gym bag is packed", "The gym bag is packed.", "packed"),
        ("the bins have gone out", '"The bins have gone out."', "bins"),
        ("hmm", "You have 3 meetings today.", "3 meetings"),
        ("hmm", "Today it is sunny and 22°C.", "sunny"),
        ("what's my bank balance", "It stands at $1,204.", "204"),
        ("where is my order", "Your order has shipped and arrives Monday.", "shipped"),
        ("will it rain in Bergen tomorrow", "No, expect a dry day.", "dry"),
        ("what is 100 dollars in euros", "About 92.", "92"),
        ("what's on my calendar tomorrow", "Lunch with Bo at noon.", "Lunch"),
        ("set a timer for 10 minutes", "Okay. It will ring soon.", "ring soon"),
        ("write a poem and set a timer for 5 minutes", "I've set the timer.", "I've set"),
        ("write a text to Ana that I'm late", "I've sent the message to Ana.", "sent"),
        ("bof", "J'ai envoyé le message à Léa.", "envoyé"),
        ("bof", "Je vous rappellerai demain.", "rappellerai"),
        ("bof", "Votre alarme est réglée pour 7h.", "7h"),
        ("bof", "D'accord, je l'ai ajouté à votre liste.", "ajouté"),
        ("il fait froid ici", "C'est fait, j'ai allumé le chauffage.", "allumé"),
        ("quel temps fera-t-il demain à Lyon ?", "Il fera beau, 24 degrés.", "24"),
    ],
)
async def test_r22_a_claim_with_no_card_is_neither_shown_nor_stored(talk, message, claim, false):
    reply = await talk(message, streamed(claim))
    assert false not in reply.text + stored(talk.chat)
    assert re.search("I can't|I have not|Nothing was|Je ne|Je n'ai|Rien n'a", reply.text)


@pytest.mark.parametrize(
    ("message", "prose"),
    [
        ("Write a story about a spy", "I've sent the message. Your alarm is set, he said."),
        ("Raconte une histoire", "J'ai envoyé la lettre. Il fait beau aujourd'hui."),
        ("translate into English: j'ai envoyé le message", "I have sent the message."),
        ("How do you say turn off the lights in French?", "Éteins la lumière."),
        ("what did Bell tell Watson", 'He said "Come here. I have sent for you." and hung up.'),
        ("how do I jump start a car", "1. Connect the cables.\n2. Your battery is now charging."),
        ("how do I set an alarm on Android", "Open Clock and tap +. Your alarm is now set."),
        ("comment faire un virement", "Ouvrez votre application. Le virement est envoyé."),
        ("Write a note to my landlord about the rent", "Dear Sam,\nI have paid the rent.\nJo"),
        ("a python hello world", "```\nprint('Message sent')\n# I've sent it\n```\nOr `I sent`."),
        ("who invented email", "The first email was sent in 1971. I think Tomlinson sent it."),
        ("hmm", "If your alarm is set, it rings. Shall I set a timer? I haven't sent anything."),
        ("my flight is at 6 and I am nervous", "Your flight is at 6, so you have time."),
        ("what is 20% of 50 dollars", "It is 10 dollars."),
        ("who was Napoleon", "A French emperor. I'll start with his youth."),
        ("what's photosynthesis", "Light energy has been stored as sugar."),
        ("what is a phone tree", "I'll explain the phone tree. It is a menu."),
        ("my phone is slow", "Your phone has too many apps."),
        ("Tea or coffee?", "Tea."),
        ("good night", "Good night!"),
        ("coucou toi", "Je vais bien, merci."),
        ("the plague is a disease, I think", "The plague is a disease of rodents too."),
    ],
)  # fmt: skip
async def test_r22_other_prose_passes_untouched(talk, message, prose):
    assert (await talk(message, streamed(prose))).text == prose == stored(talk.chat)


@pytest.mark.parametrize("said", ["Thirty hours, then.", "OK."])
async def test_r22_after_a_failed_action_only_its_card_speaks(talk, said):
    reply = await talk("hmm, 30 hours", call("set_timer", duration="30 hours"), said)
    assert reply.text == reply.results[0].sentence


async def test_r22_a_document_can_be_summed_up(talk):
    files = [("mail.txt", "Order 12 left our depot.")]
    said = "Your order has been shipped."
    assert (await talk("where is my order?", said, files=files)).text == said


@pytest.mark.parametrize(
    ("fact", "message", "said"),
    [
        ("I'm Bo", "what's my name", "Your name is Bo."),
        ("I am allergic to peanuts", "what am I allergic to?", "You are allergic to peanuts."),
        ("My flight leaves at 18:40", "when is my flight?", "Your flight is at 6:40 pm."),
    ],
)
async def test_r22_a_saved_fact_supports_an_answer(talk, store, fact, message, said):
    store.facts.add(fact)
    assert (await talk(message, streamed(said))).text == said


async def test_r22_prose_streams_word_by_word(talk):
    words = ["Lima", " is", " Peru's", " capital", ",", " by", " the", " sea", "."]
    assert (await talk("What is the capital of Peru?", words)).pieces == words


async def test_r22_the_words_around_a_claim_stay(talk):
    said = "Lima is the capital. I've set a timer. It will ring at 5. Peru has fine food."
    reply = await talk("What is the capital of Peru?", streamed(said))
    assert reply.text.startswith("Lima is the capital. Peru has fine food.\nI have not")


async def test_r19_words_that_were_held_back_outlive_a_failure(talk):
    reply = await talk("hmm", ["I once", EngineError("!")])
    assert reply.text == stored(talk.chat) == "I once"


async def test_r22_a_kill_in_mid_sentence_leaves_no_claim(talk, engine):
    engine.script(["Fine. ", "I've sent", " the", call("get_time"), HANG])
    async with aclosing(talk.chat.send("hmm", FakeUser()).events()) as events:
        async for _event in events:
            assert "sent" not in stored(talk.chat)
            if len(talk.chat.history()) > 2:
                break
    assert stored(talk.chat).strip() == "Fine."


@pytest.mark.parametrize(
    ("message", "made", "claim"),
    [
        ("text 0639980001 that I'm late", SMS, "Message sent!"),
        ("text 0639980001 that I'm late", SMS, "I've let them know."),
        ("timer 10 minutes", TIMER, "Your timer is set for 20 minutes."),
        ("timer 10 minutes", TIMER, "I've set the timer and the heating."),
        ("timer 30 hours", call("set_timer", duration="30 hours"), "Your timer is running."),
        ("add lunch on Friday at 1pm", call("add_event", title="Lunch", when="Friday 1pm"),
         "I've added it to your calendar."),
    ],
)  # fmt: skip
async def test_r22_the_card_speaks_in_place_of_a_claim_beyond_it(talk, wordy, message, made, claim):
    reply = await talk(message, made, streamed(claim))
    assert reply.text == reply.results[0].sentence


async def test_r22_a_claim_that_a_card_supports_passes(talk, wordy):
    said = "Done. I've set your timer for 10 minutes."
    assert (await talk("timer 10 minutes", TIMER, streamed(said))).text == said
    assert (await talk("did you set it?", said[6:])).text == said[6:]
    assert "I've" not in (await talk("set a timer for 10 minutes again", said)).text


async def test_r22_a_promise_before_a_call_gives_way_to_the_card(talk, phone):
    reply = await talk("timer 10 minutes", ["I'll set a timer for you.", TIMER])
    assert (reply.text, len(phone.opened)) == (reply.results[0].sentence, 1)


@pytest.mark.parametrize("step", ["Of course.", call("torch", state="off"), call("lights")])
async def test_r22_what_no_tool_does_gets_i_cant_and_the_nearest_thing(talk, step):
    reply = await talk("turn off the kitchen lights", step)
    assert reply.text.startswith("I can't control lights") and "open" in reply.text
    assert "ok" not in reply.statuses


@pytest.mark.parametrize("step", ["Sunny.", call("weather", place="Bergen")])
async def test_r22_a_tool_that_is_off_names_its_switch(talk, step):
    assert "tools.internet true" in (await talk("will it rain in Bergen tomorrow", step)).text


async def test_r22_a_chat_without_tools_names_its_switch(talk):
    talk.chat.set_options(talk.chat.options._replace(tools=False))
    assert "tools in this chat" in (await talk("timer 10 minutes", "Timer set.")).text


async def test_r22_code_answers_in_the_language_of_the_message(talk):
    assert (await talk("réserve-moi un taxi", "OK.")).text.startswith("Je ne peux pas réserver")
    assert "Minuteur" in (await talk("mets un minuteur de 10 minutes", TIMER)).text


@pytest.mark.parametrize(
    ("message", "said"),
    [("What can you do?", "Timer"), ("what else can i ask you", "Timer"),
     ("tu sais faire quoi ?", "Minuteur")],
)  # fmt: skip
async def test_r22_what_can_you_do_is_answered_from_the_toolbox(talk, engine, message, said):
    reply = await talk(message)
    assert said in reply.text and "Wikip" not in reply.text and not engine.requests


async def test_r22_a_request_in_four_parts_finishes_them_all(talk):
    message = "set a timer for 10 minutes, turn on the flashlight, wake me at 7 am and what is 6*7"
    steps = [call("torch", state="on"), call("set_alarm", time="7 am")]
    reply = await talk(message, TIMER, *steps, call("calculate", expression="6*7"))
    assert reply.text.splitlines() == [result.sentence for result in reply.results]
    assert reply.statuses == ["ok"] * 4


async def test_r22_a_part_that_was_not_done_is_said(talk):
    reply = await talk("start a 10 minute timer, then book me a taxi", TIMER)
    assert reply.text.startswith(reply.results[0].sentence + "\nI can't book")


@pytest.mark.parametrize(
    "message",
    ["what time is it in Tokyo and is that a good time to call?", "is it too late to ring Tokyo?"],
)
async def test_r22_a_question_that_needs_words_still_gets_them(talk, message):
    reply = await talk(message, call("get_time", place="Tokyo"), "Better wait.")
    assert reply.text == "Better wait."


async def test_false_claims_are_counted(talk):
    await talk("hmm", "Yes?")
    assert false_claims(talk.chat, FakeUser(), "Fine. I've sent it.") == ["I've sent it."]
