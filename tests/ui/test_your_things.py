"""The day in the empty chat, and an event from a letter."""

from datetime import datetime, timedelta

import pytest

from tensai_tui.store import Reminder
from tests.support.ui import launch


async def test_the_empty_chat_shows_the_day_in_place_of_the_examples(session, phone):
    session.store.reminders.add(Reminder(0, "feed the newt", "", fired=1000.0))
    async with launch(session) as ui:
        await ui.sees("Today, ")
        assert ui.shows("feed the newt") and not ui.shows("Tap one to try it")


@pytest.mark.parametrize(
    ("letter", "request_", "question"),
    [
        ("Subject: Zoo trip\nWe leave on {0:%Y-%m-%d} at 9:15 am.", "put it in my calendar",
         "Add an event to your calendar: Zoo trip"),
        ("Objet : Sortie\nNous partons le {0:%Y-%m-%d} à 9h15. Merci de payer le {1:%Y-%m-%d}.",
         "mets-la dans mon agenda", "À quelle date mettre"),
    ],
)  # fmt: skip
async def test_a_letter_is_offered_as_an_event(
    session, phone, tmp_path, letter, request_, question
):
    days = [datetime.now().astimezone() + timedelta(ahead) for ahead in (20, 10)]
    (file := tmp_path / "letter.txt").write_text(letter.format(*days), encoding="utf-8")
    async with launch(session) as ui:
        await ui.send(f"/attach {file}")
        await ui.sees("letter.txt")
        await ui.send(request_)
        await ui.sees(question)
        assert not any(each.card.intent for each in ui.app.chat.conversation.history())
        await ui.send("1")
        cards = [each.card for each in ui.app.chat.conversation.history() if each.card.intent]
        assert [card.values["start"] for card in cards] == [f"{days[0]:%Y-%m-%d}T09:15"]
