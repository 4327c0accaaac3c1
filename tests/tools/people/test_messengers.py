"""Drafts in WhatsApp, Telegram and Signal, and the apps that cannot be written to (R28)."""

import pytest

from tensai_tui.agent.reading.plain import understand
from tests.support.tools import TOOLBOX

ANA = "phone=33639980001&text="


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("WhatsApp Ana that I'm late", f"whatsapp://send?{ANA}I%27m%20late"),
        ("text Ana on Telegram: a&b=#1", f"tg://resolve?{ANA}a%26b%3D%231"),
        ("send Ana a WhatsApp message saying hi", f"whatsapp://send?{ANA}hi"),
        ("text Ana happy birthday on WhatsApp", f"whatsapp://send?{ANA}happy%20birthday"),
        ("envoie un WhatsApp à Ana pour dire que je pars", f"whatsapp://send?{ANA}je%20pars"),
        ("dis à Ana sur Telegram que je pars", f"tg://resolve?{ANA}je%20pars"),
    ],
)
def test_drafts_open_in_the_app_named(tensai, phone, text, data):
    tensai("ask", text)
    assert [each["data"] for each in phone.opened] == [data]


async def test_signal_takes_the_text_and_the_user_picks_the_chat(run, phone):
    result = await run("draft_sms", {"to": "Ana", "body": "hi", "app": "on signal"})
    assert "Pick Ana" in result.output
    assert phone.opened[0]["package"] == "org.thoughtcrime.securesms"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"to": "Ana", "body": "Hi", "app": "Skype"}, []),
        ({"to": "Ana on Skype", "body": "Hi"}, []),
        ({"to": "Ana", "body": "on Skype Hi"}, []),
        ({"to": "Ana", "body": "Hi via Skype"}, []),
        ({"to": "Ana", "body": "Hi"}, ["could you use a Skype message to say Hi to Ana"]),
    ],
)
async def test_another_app_never_becomes_an_sms(run, phone, arguments, said):
    assert "can't write a message in Skype" in (await run("draft_sms", arguments, said=said)).output
    assert not phone.opened


@pytest.mark.parametrize(
    ("text", "app"),
    [
        ("message uncle Marc on Viber hello", "Viber"),
        ("écris à Ana sur Messenger que je pars", "Messenger"),
        ("call Ana on WhatsApp", "WhatsApp"),
        ("make a Skype call to Ana", "Skype"),
        ("appelle Ana sur Signal", "Signal"),
    ],
)
def test_it_is_refused_by_name(tensai, phone, text, app):
    result = tensai("ask", text)
    assert app in result.out + result.err
    assert not phone.opened


def test_questions_keep_the_app_and_no_country_is_guessed(tensai, phone):
    tensai("ask", "text Marc on WhatsApp: hi")
    assert "country code" in tensai("ask", "-c", "Lefèvre").out
    assert not phone.opened
    tensai("ask", "-c", "+33")
    assert phone.opened[0]["data"] == "whatsapp://send?phone=33639980004&text=hi"


def test_the_usual_app_gives_way_to_the_one_named(tensai, phone, settings):
    settings.set("messages.app", "whatsapp")
    settings.set("messages.country_code", "+1")
    tensai("ask", "text Sam: hi")
    tensai("ask", "send an SMS to Sam: hi")
    wanted = ["whatsapp://send?phone=12025550108&text=hi", "smsto:2025550108"]
    assert [each["data"] for each in phone.opened] == wanted


async def test_a_missing_app_is_named_and_no_link_opens(run, phone):
    phone.set(unhandled=["tg"])
    result = await run("draft_sms", {"to": "Ana", "body": "hi", "app": "telegram"})
    assert result.output == "Telegram is not on this phone."
    assert not phone.opened


def test_an_app_may_be_what_the_text_is_about(tensai, phone):
    tensai("ask", "tell Ana I'm on WhatsApp")
    assert not phone.opened
    tensai("ask", "text Ana that I'm on Skype")
    assert phone.opened[0]["extras"] == {"sms_body": "I'm on Skype"}


async def test_a_video_call_is_not_silently_an_ordinary_one(run, phone):
    assert "video" in (await run("dial", {"to": "Ana"}, said=["video call Ana"])).output
    assert not phone.opened


@pytest.mark.parametrize("text", ["WhatsApp crashes", "Telegram keeps freezing, why"])
def test_talk_about_an_app_is_no_message(text):
    assert not understand(text, TOOLBOX)
