"""French as people say it: dislocated, familiar or regional."""

import pytest

from tensai_tui.agent.reading.plain import understand
from tests.support.tools import TOOLBOX

PLAIN = {
    "vas-y pars un ptit timer de 4 min": ("set_timer", "4 min"),
    "mets mon cadran à 5h40": ("set_alarm", "5h40"),
    "demain je dois me lever à 7h, mets une alarme": ("set_alarm", "demain", "7h"),
    "la minuterie, coupe-la": ("manage_clock", "stop_timer"),
    "faut que je pense à voter dimanche": ("set_reminder", "voter", "dimanche"),
    "ma liste de tâches, il reste quoi dessus": ("read_list", "tâches"),
    "le riz, retire-le de la liste": ("remove_from_list", "le riz"),
    "mets aussi du miel sur la liste": ("add_to_list", "du miel"),
    "y fait tu frette demain": ("weather", "demain"),
    "Inès, c'est quoi son numéro": ("find_contact", "Inès"),
    "écris à Inès bonne route": ("draft_sms", "Inès", "bonne route"),
    "un sms à Inès comme quoi je pars": ("draft_sms", "Inès", "je pars"),
    "y a une friterie par ici": ("open_map", "friterie"),
    "navigue vers wiki.example.net": ("open_link", "wiki.example.net"),
    "le bluetooth, tu peux l'activer": ("open_settings", "bluetooth"),
}
NOT_PLAIN = """un peu de lumière par ici|il y a des guêpes dans le coin
le nombre premier le plus proche|un mot pour rire|écris un message pour souhaiter bonne chance
texte à traduire : hello|j'ai des réunions lundi|je suis occupé demain|c'est trop fort
rdv annulé lundi 9h
je suis perdu|nouvelle note de frais|oublie ma question|Google mets un minuteur|mets 10 minutes"""


@pytest.mark.parametrize(("message", "expected"), PLAIN.items())
def test_r21_spoken_french_is_plain(message, expected):
    (call,) = understand(message, TOOLBOX).calls
    assert (call.name, *call.arguments.values()) == expected


@pytest.mark.parametrize("message", NOT_PLAIN.replace("\n", "|").split("|"))
def test_r21_french_that_only_looks_like_an_order_does_not_act(message):
    assert understand(message, TOOLBOX) is None
