"""Which of the two languages someone writes in."""

import re
from collections.abc import Sequence

from tensai_tui.i18n import language
from tensai_tui.text import words

# Common words that the other language does not have.
_ENGLISH = """the is are was were what who when where why how which i you my your it of to in and
    for with about at from this that do does did can could please tell set today tomorrow tonight
    weather time hello hi thanks yes not have will would search find much many times wake up"""
_FRENCH = """le la les un une des du de est sont etait quel quelle quels quelles qui que qu quoi
    quand ou pourquoi combien je j tu il elle nous vous mon ma mes moi toi et avec dans sur au aux
    ce cette pas peux fait fais mets dis donne demain aujourd soir matin meteo heure heures bonjour
    salut merci oui cherche en l fois pour calcule convertis reveille minuteur"""
_VOTES = dict.fromkeys(_ENGLISH.split(), -1) | dict.fromkeys(_FRENCH.split(), 1)


def language_of(texts: Sequence[str]) -> str:
    """ "en" or "fr" for a chat's messages, oldest first; the interface's if nothing tells."""
    score = 0.0
    for text in texts[-5:]:
        # Without titles and names: "Who wrote Les Misérables?"
        start = re.sub(r"(?<=\w) [A-ZÉ][a-zà-ÿ]+", "", text[:400])
        votes = sum(_VOTES.get(word, 0) for word in words(start))
        accents = 0.5 if re.search("[éèêàçùôîû]", start) else 0
        score = score / 3 + max(-3, min(3, votes + accents))
    return "fr" if score > 0 else "en" if score < 0 else language()
