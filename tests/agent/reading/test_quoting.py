"""R21: "that", after a model's words, is those words, and code passes them on unchanged."""

import pytest

from tests.support.tools import FakeUser

WISH = "Many happy returns!\nSee you soon."


@pytest.fixture
def after(talk, engine, phone):
    """The calls of the last of `texts`, in a chat where the model has written `reply`."""

    async def after(*texts, reply=WISH):
        for text in ("write a birthday wish", *texts):
            engine.steps, reply = [reply], "All right."
            last = await talk.follow(talk.chat.send(text, FakeUser()))
        return [(m.card.name, m.card.arguments) for m in talk.chat.history(2) if last.results][:1]

    return after


@pytest.mark.parametrize(
    ("text", "tool", "arguments"),
    [
        ("copy that", "copy_text", {"text": WISH}),
        ("save that", "add_to_list", {"items": WISH, "list": "notes"}),
        ("add it to my notes", "add_to_list", {"items": WISH, "list": "notes"}),
        ("text that to Ana", "draft_sms", {"to": "Ana", "body": WISH}),
        ("email this to Marc", "draft_email", {"to": "Marc", "body": WISH}),
        ("envoie-le à maman par sms", "draft_sms", {"to": "maman", "body": WISH}),
        ("cópialo", "copy_text", {"text": WISH}),
        ("text Ana that I love it", "draft_sms", {"to": "Ana", "body": "I love it"}),
        ("text Ana", "draft_sms", {"to": "Ana"}),
    ],
)
async def test_that_is_what_the_model_wrote(after, text, tool, arguments):
    assert await after(text) == [(tool, arguments)]


@pytest.mark.parametrize("text", ["don't send that to Ana", "add that to my shopping list"])
async def test_other_requests_are_left_to_the_model(after, text):
    assert await after(text) == []


async def test_it_can_be_used_twice(after):
    assert await after("save that", "copy that") == [("copy_text", {"text": WISH})]


async def test_a_draft_can_go_to_someone_else(after):
    calls = await after("text Marc that the tap drips", "text that to Ana")
    assert calls == [("draft_sms", {"to": "Ana", "body": "the tap drips"})]


async def test_it_is_forgotten_once_something_else_is_done(after):
    assert await after("timer 5 min", "copy that") == [("copy_text", {})]


@pytest.mark.parametrize(
    ("reply", "text"),
    [
        ('Here is a short wish: "Cheers, Bo!"', "Cheers, Bo!"),
        ("Voici un petit mot pour lui :\n\nBravo, Bo !", "Bravo, Bo !"),
        ("Dear Bo:\nCheers!", "Dear Bo:\nCheers!"),
        ("I have one wish for you: rest.", "I have one wish for you: rest."),
    ],
)
async def test_the_models_introduction_is_left_out(after, reply, text):
    assert await after("copy that", reply=reply) == [("copy_text", {"text": text})]
