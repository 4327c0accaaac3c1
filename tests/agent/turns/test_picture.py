import pytest

from tensai_tui.store.records import Attachment
from tests.support.tools import FakeUser

LABEL = Attachment("label.jpg", "Wool scarf\nPrice 45 euros", b"copy of the label")
BARE = Attachment("cat.jpg", "", b"copy of the cat")
CANNOT_SEE = "This model cannot see"


def said(talk):
    return "\n".join(each.content for each in talk.chat.history()[1:])


@pytest.mark.parametrize("text", ["", "Read this", "what does it say?", "Lis-moi le texte"])
async def test_code_gives_the_text(talk, engine, text):
    assert (await talk(text, files=[LABEL])).text == LABEL.text
    assert not engine.requests


@pytest.mark.parametrize(
    ("text", "file"),
    [
        ("Is it friendly?", BARE),
        ("What colour is it?", LABEL),
        ("Describe this photo", LABEL),
        ("What's in the picture?", LABEL),
        ("Décris l'image", LABEL),
    ],
)
async def test_r31_a_blind_model_is_not_asked_about_looks(talk, engine, text, file):
    await talk(text, files=[file])
    assert CANNOT_SEE in said(talk) and not engine.requests


async def test_a_question_on_the_text_goes_to_the_model_but_not_one_on_looks(talk, engine):
    await talk("What is the price in this picture?", "45 euros.", files=[LABEL])
    assert LABEL.text in engine.requests[0].messages[0].before
    assert CANNOT_SEE in (await talk("And what colour is it?")).text


async def test_r17_the_copy_survives_a_retry_and_goes_with_its_chat(talk, session, home):
    await talk("", files=[LABEL])
    chat, store = talk.chat, session.store
    await talk.follow(chat.resend(chat.history()[0].id, FakeUser()))
    assert store.pictures.get(chat.history()[0].sent.attachments[0].picture) == LABEL.picture
    session.erase_chat(chat.id)
    assert not any(LABEL.picture in each.read_bytes() for each in home.rglob("*") if each.is_file())


def test_a_draft_keeps_its_picture(store):
    files = (LABEL, Attachment("scan.pdf", "Text", is_scan=True))
    store.drafts.save("", "", files)
    assert store.drafts.get("").files == files


async def test_a_model_that_could_see_says_how_to_mend_it(talk, monkeypatch):
    monkeypatch.setattr("tensai_tui.agent.turns.picture.why_blind", lambda _spec: "Pull it again.")
    text = (await talk("What colour is it?", files=[BARE])).text
    assert CANNOT_SEE in text and text.endswith("picture. Pull it again.")
