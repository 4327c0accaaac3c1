# ruff: noqa: F811

import pytest

from tensai_tui.agent.events import Notice
from tensai_tui.models import library, manage
from tensai_tui.store.records import Attachment
from tests.engine.test_remote import chat, remote  # noqa: F401
from tests.support.fake_server import end, fake_server  # noqa: F401
from tests.support.tools import FakeUser

PHOTO = Attachment("sign.jpg", "NO PARKING", b"jpeg")
SHOWN = {"type": "image_url", "image_url": {"url": "data:image/jpeg;base64,anBlZw=="}}


async def send(chat, server, *replies):
    server.replies += replies
    turn = chat.send("May I park here?", FakeUser(), [PHOTO])
    return [event.code async for event in turn.events() if isinstance(event, Notice)]


async def test_a_server_gets_a_picture_only_if_it_is_set_to(chat, server, settings):
    await send(chat, server, ["Red.", end()])
    assert "base64" not in str(server.bodies[0]) and "cannot see" in str(server.bodies[0])


async def test_the_picture_goes_with_its_text(remote, settings, server, chat):
    chat.session.settings.set("models.far.pictures", True)
    await send(chat, server, ["Red.", end()])
    *_, shown, text = server.bodies[0]["messages"][-1]["content"]
    assert shown == SHOWN and "NO PARKING" in text["text"]


@pytest.mark.parametrize("refusal", [(500, {"error": {"message": "no image input"}}), (413, {})])
async def test_a_refusal_falls_back_to_the_text_and_says_so(chat, server, refusal):
    chat.session.settings.set("models.far.pictures", True)
    assert "pictures_refused" in await send(chat, server, refusal, ["A sign.", end()])
    text = server.bodies[1]["messages"][-1]["content"]
    assert "NO PARKING" in text and "cannot see" in text


@pytest.mark.parametrize(
    ("row", "told", "sees"),
    [
        ({"owned_by": "llamacpp"}, {"modalities": {"vision": True}}, True),
        ({"owned_by": "llamacpp"}, {"modalities": {"vision": False, "audio": True}}, False),
        ({}, {"capabilities": ["completion", "vision"]}, True),
        ({"architecture": {"input_modalities": ["text", "image"]}}, {}, True),
        ({"architecture": "llama", "capabilities": 3}, {}, False),
    ],
)
async def test_adding_a_server_asks_whether_it_sees(server, settings, row, told, sees):
    settings.set("tools.internet", True)
    server.models, server.properties = [{"id": "big"} | row], told
    server.paths["/api/show"] = told
    name = await manage.add_server(settings, server.url, "", "", "")
    assert library.spec_of(settings, name).sees is sees
