import pytest

from tensai_tui.language.orders import SCHEDULED, only_cancels, torch_state

CANCELS = """
Cancel my 7am alarm
can you delete the 6:30 alarm please?
turn my 7.15 alarm off
stop the timer
Cancel the 7am alarm and the 7:30 one
Delete my alarm for 8, I'm off tomorrow
ok, cancel that
don't set an alarm for 8
no need for the 10 minute timer
remove the dentist appointment on Friday at 3pm
Supprime mon réveil de 7h
DÉSACTIVE L’ALARME DE 6H30
tu peux annuler mon rendez-vous de mardi à 14h ?
mets le minuteur en pause
annule-le stp
ne mets pas de réveil à 7h
"""
ASKS = """
Set an alarm for 7am to cancel the meeting
remind me in 10 minutes to turn off the timer on the oven
cancel that, make it 15
Cancel the timer, 15 minutes
cancel the timer. twenty minutes please
delete the 7am alarm and set one for 8
stop the timer and do 5 min
remove the cake in 20 minutes, timer please
stop me in 10 minutes
turn it off in 20 minutes
Cancel Netflix on Friday at 2pm
don't forget my alarm at 7
turn the 7am alarm on
/event Cancel the meeting Friday at 2pm
annule le minuteur et mets-en un de 5 minutes
supprime l'alarme, plutôt 8h
mets un minuteur de 10 minutes pour ma pause
"""


@pytest.mark.parametrize("message", CANCELS.strip().splitlines())
def test_a_message_that_only_cancels(message):
    assert only_cancels(message, SCHEDULED)


@pytest.mark.parametrize("message", ASKS.strip().splitlines())
def test_a_message_that_asks_for_something_new(message):
    assert not only_cancels(message, SCHEDULED)


@pytest.mark.parametrize(
    ("message", "tool", "arguments"),
    [
        ("Cancel my 7am alarm", "set_alarm", {"time": "7am"}),
        ("stop the 10 minute timer", "set_timer", {"duration": "10 minutes"}),
        ("Annule ma réunion de lundi 9h", "add_event", {"title": "Réunion", "when": "lundi 9h"}),
        ("pause the music", "play_media", {}),
    ],
)
async def test_asked_to_cancel_a_tool_starts_nothing(run, phone, message, tool, arguments):
    result = await run(tool, arguments, said=[message])
    assert (result.status, phone.calls("am")) == ("error", [])
    assert "Nothing was started" in result.output


@pytest.mark.parametrize(
    ("message", "state"),
    [
        ("Éteins la torche", "off"),
        ("tu peux couper la lampe de poche stp ?", "off"),
        ("turn the flashlight off, thanks", "off"),
        ("Allume la lampe torche !", "on"),
        ("could you switch on my flashlight", "on"),
        ("tu as laissé le flash allumé", None),
        ("turn on the torch and then off again", None),
        ("stop the timer and turn on the torch", None),
        ("don't turn off the torch", None),
        ("/torch on", None),
    ],
)
def test_a_plain_order_about_the_torch(message, state):
    assert torch_state(message) == state


async def test_the_order_wins_over_a_call_that_says_the_opposite(run, phone):
    result = await run("torch", {"state": "on"}, said=["éteins la torche"])
    assert [call["arguments"] for call in phone.calls("termux-torch")] == [["off"]]
    assert "torch off" in result.output
