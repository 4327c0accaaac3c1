"""R22: in a chat of errands, a weak model takes to writing cards of its own."""

import pytest

from tests.support.tools import FakeUser

ERRANDS = ("timer for the rice 12 min", "remind me on Monday to mop", "call Ana")


@pytest.fixture
async def ask(talk, engine, phone):
    """As the interface sends it, after some errands."""

    async def ask(text, *steps):
        engine.steps = list(steps)
        return await talk.follow(talk.chat.send(text, FakeUser()))

    for each in ERRANDS:
        assert (await ask(each)).statuses == ["ok"]
    return ask


def prompts(engine):
    return [each.content for each in engine.requests[-1].messages if each.role == "user"]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("what goes well with salmon", ()),
        ("how long does cooked rice keep", ERRANDS[:1]),
        ("is that a good idea?", ERRANDS),
        ("did that work", ERRANDS),
    ],
)
async def test_talk_is_shown_only_the_errands_that_it_may_be_about(ask, engine, text, kept):
    await ask(text, "Maybe.")
    assert prompts(engine) == [*kept, text]


async def test_what_the_model_has_read_stays_as_it_was(ask, engine):
    await ask("what goes well with salmon", "Dill.")
    await ask("why is that?", "Custom.")
    assert prompts(engine) == ["what goes well with salmon", "why is that?"]


async def test_a_fact_and_a_look_up_stay(ask, engine):
    kept = ["remember that I am vegan", "read my shopping list", "what goes well with pasta"]
    for text in kept:
        await ask(text, "Basil.")
    assert prompts(engine)[-3:] == kept


async def test_dropping_turns_counts_those_of_the_prompt(ask, talk):
    await ask("what goes well with salmon", "Dill.")
    await ask("who wrote Emma", "Austen.")
    talk.chat.drop_turns(1)
    assert talk.chat.history()[0].content == "who wrote Emma"


@pytest.mark.parametrize(
    ("text", "reply", "is_shown"),
    [
        ("how long does cooked rice keep", "Asked Android to check how long it keeps.", False),
        ("my back hurts from sitting all day", "Reminder: take a break.", False),
        ("ok thats all, night", "Clock set to start at 18:00.", False),
        ("how long does cooked rice keep", "About 3 days in the fridge.", True),
        ("who invented the pendulum clock", "Huygens built the first clock, in 1656.", True),
        ("how do I boil an egg", "Set a timer for 7 minutes, and start it at the boil.", True),
    ],
)
async def test_a_sentence_in_the_cards_words_is_not_shown(ask, text, reply, is_shown):
    pieces = [f"{word} " for word in reply.split()]
    shown = (await ask(text, pieces)).text
    assert shown.strip() == reply if is_shown else reply.split()[0] not in shown


async def test_a_yes_after_a_deed_asks_for_nothing(ask):
    reply = await ask("yep")
    assert (reply.text, reply.results) == ("All right.", [])


async def test_a_corrected_day_keeps_its_part_out_of_the_text(ask):
    await ask("remind me to ring the vet monday morning")
    assert "moved: ring the vet (Tue" in (await ask("actually make that tuesday")).text


@pytest.mark.parametrize("yes", ["go on then", "yeah why not", "ça marche"])
async def test_an_offer_is_accepted_as_people_say_it(ask, yes):
    await ask("we're out of milk")
    assert (await ask(yes)).text.endswith("milk.")


async def test_a_yes_that_code_does_not_know_is_not_said_back(ask):
    await ask("we're out of milk")
    assert (await ask("righty ho", "Righty ho.")).text.startswith(("I have not", "Nothing was"))


async def test_she_is_who_was_just_called(ask):
    assert "(Ana)" in (await ask("has she replied")).text
