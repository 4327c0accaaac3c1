import re

import pytest

from tensai_tui.agent.help_topics import TOPICS
from tensai_tui.agent.reading.help import as_help
from tensai_tui.cli import COMMANDS
from tensai_tui.commands import OWN
from tensai_tui.i18n import LANGUAGES
from tensai_tui.language.job_words import words_of


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("My phone is dying. How can I get tensai onto another phone?", "tensai backup FILE"),
        ("how do I switch models?", "/model"),
        ("how do I turn on the internet in tensai", "tensai config set tools.internet"),
        ("how do I get dark mode in this app?", "tensai config set theme"),
        ("how to uninstall tensai", "--uninstall"),
        ("how do I set a timer in tensai?", "/timer"),
        ("how do I order pizza with tensai?", "Here is what I can do"),
        ("what topics do you know about?", "Here is what I can do"),
        ("list your commands", "Here is what I can do"),
        ("comment mettre à jour tensai ?", "Lancez `./install.sh --upgrade`"),
    ],
)
async def test_answers_come_with_no_model(talk, engine, question, answer):
    assert answer in (await talk(question)).text
    assert not engine.requests


@pytest.mark.parametrize(
    "message",
    [
        "how do I move my photos to a new phone?",
        "how do I update Android?",
        "tensai, how do I boil an egg?",
        "hey tensai how do I get to the station",
        "how do you pronounce tensai?",
        "how do I attach a file in Gmail?",
        "translate into French: how do I update tensai?",
        "comment vas-tu tensai ?",
    ],
)
def test_other_questions_are_not_help(message):
    assert as_help(message) is None


def test_the_commands_that_it_names_exist():
    text = " ".join(topic.text for topic in TOPICS.values())
    assert set(re.findall(r"`/(\w+)", text)) <= {each.name for each in OWN} | {"undo"}
    assert set(re.findall(r"`tensai (\w+)", text)) <= set(COMMANDS)


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_language_has_every_entry(code):
    own, english = words_of(code), words_of("en")
    assert own.TOPICS.keys() == TOPICS.keys()
    assert own.LANGUAGES.keys() == english.LANGUAGES.keys()
    assert own.STYLES.keys() == english.STYLES.keys()
