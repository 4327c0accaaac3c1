"""Which messages are plain requests for Clock, sound, screen, switches and apps."""

import pytest

from tensai_tui.agent.reading.plain import understand
from tensai_tui.language.durations import split_label
from tensai_tui.language.levels import parse_level
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.language.times import read_clock
from tests.support.tools import TOOLBOX

PLAIN = {
    "start a lentil timer for 25 minutes": ("set_timer", "lentil", "25 minutes"),
    "set an alarm for 20 minutes": ("set_timer", "20 minutes"),
    "tu me lances un minuteur de 3 min pour le thé": ("set_timer", "3 min", "thé"),
    "set a second alarm for 8": ("set_alarm", "8"),
    "tomorrow morning set an alarm for 8": ("set_alarm", "tomorrow morning", "8"),
    "set one fifteen alarm": ("set_alarm", "one fifteen"),
    "alarm for 7 on weekdays called gym": ("set_alarm", "7 on weekdays", "gym"),
    "demain reveille moi a 6h30": ("set_alarm", "demain", "6h30"),
    "cancel my timer for 5 minutes": ("manage_clock", "5 minutes", "stop_timer"),
    "supprime le réveil de demain": ("manage_clock", "demain", "cancel_alarm"),
    "turn the ringer volume down by two": ("set_volume", "ringer", "down two"),
    "mets le téléphone en silencieux": ("set_volume", "mute", "ring"),
    "luminosité au max": ("set_brightness", "max"),
    "go back one track": ("control_media", "previous"),
    "play the one before": ("control_media", "previous"),
    "passe en mode avion": ("open_settings", "mode avion"),
    "switch my flashlight off": ("torch", "off"),
    "il me reste combien de batterie": ("device_info", "battery"),
    "ouvre l'appli Doctolib": ("open_app", "Doctolib"),
    "go to example.org": ("open_link", "example.org"),
    "put on some songs by Fairuz on Deezer": ("play_media", "Fairuz on Deezer"),
    "mets du Brassens": ("play_media", "Brassens"),
}
NOT_PLAIN = """my alarm is set for 7|mon réveil à 7h|missed alarm at 7|extend timer 5 minutes
set the oven timer for 10 minutes|set a price alert for 5|turn off the smoke alarm|active l'alarme
stop the alarm in 5 minutes|set a timer for 5 minutes to turn off the lights|turn on the light
dim the lounge|mute the tv|allume la lampe|baisse le son de la télé|turn off the wifi router
turn off the wifi at 10|what is storage|open the garage door|open an account|open report.pdf
ouvre un compte|play it cool|play dominoes|let's play|play jazz at 7|play music in the kitchen
joue aux échecs|mets la table|passe à la suite sur Deezer|pause my subscription"""


@pytest.mark.parametrize("message", PLAIN)
def test_r21_plain(message):
    (call,) = understand(message, TOOLBOX).calls
    assert (call.name, *call.arguments.values()) == PLAIN[message]


@pytest.mark.parametrize("message", NOT_PLAIN.replace("\n", "|").split("|"))
def test_r21_not_plain(message):
    assert understand(message, TOOLBOX) is None


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("4", "4"),
        ("4 out of ten", "40"),
        ("4 sur 10", "40"),
        ("4%", "4"),
        ("0.5", "50"),
        ("quarante pour cent", "40"),
        ("à fond", "100"),
        ("Louder", "up"),
        ("down by two", "down 2"),
        ("down by two notches", "down 20"),
        ("-15%", "down 15"),
    ],
)
def test_levels(text, meaning):
    assert str(parse_level(text)) == meaning


@pytest.mark.parametrize("text", ["101%", "purple", "mute 5", "%", "to"])
def test_not_levels(text):
    with pytest.raises(NotUnderstood, match="not a level"):
        parse_level(text)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("1 hour 30 bread dough", ("1 hour 30", "bread dough")),
        ("riz: un quart d'heure", ("un quart d'heure", "riz")),
        ("1 hour minus 5 minutes", ("1 hour minus 5 minutes", "")),
        ("10 minutes before lunch", ("10 minutes before lunch", "")),
    ],
)
def test_a_label_beside_a_duration(text, parts):
    assert split_label(text) == parts


@pytest.mark.parametrize(
    ("phrase", "time"), [("about 8ish pm", "20:00"), ("8:30-ish", "08:30"), ("half 6 pm", "18:30")]
)
def test_familiar_times(phrase, time):
    assert str(read_clock(phrase)) == time
