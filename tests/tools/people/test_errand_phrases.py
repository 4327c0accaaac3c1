"""Wordings of errands that are plain, and near ones that must be left to the model."""

import pytest

from tensai_tui.agent.reading.plain import understand
from tensai_tui.tools.toolbox import load_toolbox

PLAIN = [
    ("I'm not sure where we are", "get_location", {}),
    (
        "which way is it to the harbour by foot",
        "open_map",
        {"place": "the harbour", "mode": "walk"},
    ),
    ("any vegan cafes in Leeds", "open_map", {"place": "vegan cafes in Leeds"}),
    ("take me to my photos", "open_app", {"name": "photos"}),
    ("how busy is my diary looking on Friday", "read_calendar", {"day": "Friday"}),
    ("get choir added to my diary for Friday", "add_event", {"title": "choir", "when": "Friday"}),
    ("check if Ana is in my address book", "find_contact", {"name": "Ana"}),
    ("ring my colleague Ana", "dial", {"to": "Ana"}),
    ("ask Ana if she is coming", "draft_sms", {"to": "Ana", "body": "are you coming"}),
    ("I'm in the mood for some ska", "play_media", {"query": "ska"}),
    ("tune the radio to 101.1", "play_media", {"query": "101.1"}),
    ("any news about the rail strike", "web_search", {"query": "news the rail strike"}),
    ("how are Airbus shares doing", "web_search", {"query": "Airbus shares price"}),
]
NOT_PLAIN = [
    "change Ben's number",
    "let southern water know the pipe burst",
    "ask Ana if she is bringing her dog",
    "how do I reach Ana",
    "play Lord of the Rings",
    "play the drums",
    "could I get a brand new pillow",
    "show me the way to fold a shirt",
    "clear my diary on Friday",
    "hey google cancel the window cleaner",
    "any news about my parcel",
    "search for bluetooth speakers",
]


def calls(text: str) -> list[tuple[str, object]]:
    plain = understand(text, load_toolbox())
    return [(call.name, call.arguments) for call in plain.calls] if plain else []


@pytest.mark.parametrize(("text", "tool", "arguments"), PLAIN)
def test_r21_an_errand_is_plain(text: str, tool: str, arguments: dict[str, str]) -> None:
    assert calls(text) == [(tool, arguments)]


@pytest.mark.parametrize("text", NOT_PLAIN)
def test_r21_a_near_wording_does_not_act(text: str) -> None:
    assert calls(text) == []


def test_r21_what_is_to_do_today_is_more_than_the_calendar() -> None:
    names = [name for name, _arguments in calls("what do I need to do today")]
    assert names == ["read_calendar", "list_reminders", "read_list"]
