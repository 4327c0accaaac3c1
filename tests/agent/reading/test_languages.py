"""A message is read in one language, and foreign words in it stay as they are."""

import pytest

from tensai_tui.agent.reading.plain import understand
from tensai_tui.tools.toolbox import load_toolbox


@pytest.mark.parametrize(
    ("text", "language", "kept"),
    [
        ("timer 4 min pour over coffee", "en", "pour over coffee"),
        ("timer 4 min pour les oeufs", "fr", "oeufs"),
        ("add lunch with Sam on Monday at 1pm", "en", "lunch with Sam"),
        ("rappelle-moi de nettoyer le four", "fr", "nettoyer le four"),
        ("remind me to return Le Petit Prince tomorrow at 9am", "en", "return Le Petit Prince"),
    ],
)
def test_the_best_reading_gives_the_language(text, language, kept):
    found = understand(text, load_toolbox())
    assert found.language == language
    assert any(value.endswith(kept) for value in found.calls[0].arguments.values())


def test_an_answer_joins_a_call_in_the_language_of_the_chat(tensai):
    tensai("ask", "rappelle-moi de nettoyer le four")
    assert "nettoyer le four" in tensai("ask", "-c", "demain 18h").out
    assert "19" in tensai("ask", "-c", "plutôt 19h").out
