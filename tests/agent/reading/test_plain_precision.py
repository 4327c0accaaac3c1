"""Conditions, remarks and look-alikes, which a plain request must not act on or swallow."""

import pytest

from tensai_tui.agent.reading.plain import understand
from tests.support.tools import TOOLBOX

CONDITIONS = [
    "if it's cold outside, remind me to take a coat",
    "set a timer for 5 minutes, if it is sunny",
    "tell me, if it's snowing, wake me at 6",
    "when I have my next meeting, mute my phone",
    "remind me to water the beans tomorrow if the soil is dry",
    "play some jazz whenever I get home",
    "text Bob that I'm out if Sue rings",
    "s'il y a du vent demain, réveille-moi à 5h",
    "mets une alarme à 7h, s'il fait beau",
    "quand le soleil se couche, allume la torche",
    "rappelle-moi de courir lorsqu'il fera beau",
    "envoie un sms à Léo pour dire que je dors si Ana appelle",
]
LOOK_ALIKES = [
    "tell Tom I'm outside and then ring Sue",
    "dis à Léo que c'est prêt puis emmène-moi à la gare",
    "cross off the eggs, we have plenty",
    "rappelle-moi de sortir le chien, il en a besoin",
    "tell scary facts",
    "email Tom Hardy quarterly figures",
    "how do i get to dark mode",
    "directions to cancel my card",
    "turn on the kitchen radio",
    "mets la radio du salon",
    "mets du Doliprane",
    "mets du Coca Cola",
    "joue Minecraft",
    "18 sur 20",
    "what are alarms",
    "c'est quoi les rappels",
    "set my wife's alarm for 7",
    "coupe l'alarme de la chambre",
    "appelle plus maman",
    "put butter first on my list",
    "add the ingredients for a risotto to my shopping list",
    "delete my most recent list",
    "call Priya privately",
    "call Priya tomorow",
    "text Priya and tell her the news",
    "text Priya see you there in Italian",
    "play the same song",
    "play some blues quietly",
    "play {title}",
    "directions to Leeds using back roads",
    "there is a flood near me",
    "what's the weather for sailing",
    "set a silent alarm for 6",
    "remember that film",
    "write down that I have an appointment on the 9th",
    "ajoute du beurre en premier sur ma liste",
    "supprime la liste actuelle",
    "appelle Priya discrètement",
    "appelle Priya demin",
    "joue la même chanson",
    "météo pour naviguer",
    "is there a hailstorm nearby",
    "take me to my chats",
    "I need to search for a flat. Remind me to ring the agent tomorrow",
    "I have to call Priya, remind me at 5",
    "play no metal music",
    "directions to the dentist before 4pm",
    "tell Deezer to play some swing",
    "play some Satie in random order",
    "play the news from Leeds",
    "text Lena Fox and Tom that we are outside",
    "message my choir friends that it is cancelled",
    "text Priya inviting her to dinner",
    "cómo llegar a ser astronauta",
    "answer Priya with a voice message",
    "envoie un sms à Léa Morel et Max",
    "message Priya, Tom, and Sue",
    "text my choir group practice is off",
    "tell my rowing club we're off",
    "message Aunt Priya asking for the photos",
    "reply to Priya with this message",
    "dile a Spotify que ponga algo de Satie",
    "agenda del nueve de mayo",
    "jazz festivals near me",
    "set an alarm for 6 for a whole month",
    "what's the weather on Friday for bowling",
]
PLAIN = {
    "can you tell me if it will rain tomorrow": {"day": "tomorrow"},
    "dis-moi s'il neige demain": {"day": "demain"},
    "remind me to check if the oven is off": {"text": "check if the oven is off"},
    "text Ana call me when you land": {"to": "Ana", "body": "call me when you land"},
    "text mum running late": {"to": "mum", "body": "running late"},
    "text Lena Sure, I'm in": {"to": "Lena", "body": "Sure, I'm in"},
    "text Tom letting him know I'm out": {"to": "Tom", "body": "I'm out"},
    "text Lena Fox that says all is well": {"to": "Lena Fox", "body": "all is well"},
    "tell Tom I'm out through message": {"to": "Tom", "body": "I'm out"},
    "set an alarm for 7 to wake me up": {"time": "7"},
    "set an alarm for 11:30hrs": {"time": "11:30hrs"},
    "weather for the rest of the week": {"day": "this week"},
    "text Ana: I'll come if it stops": {"to": "Ana", "body": "I'll come if it stops"},
    "text Lena mobile that I'm late": {"to": "Lena mobile", "body": "I'm late"},
    "write an email to Lena Fox": {"to": "Lena Fox"},
    "envoie un sms à Léa Morel": {"to": "Léa Morel"},
    "raye les oeufs, j'en ai acheté": {"items": "les oeufs"},
    "remember that I like tea, got it?": {"fact": "I like tea"},
    "remind me of Friday's party at 8pm": {"text": "party", "when": "Friday at 8pm"},
    "remind me of my meeting tomorrow at 9am": {"text": "my meeting", "when": "tomorrow at 9am"},
    "mets du Stromae": {"query": "Stromae"},
    "combien font 15 sur 20": {"expression": "15 sur 20"},
    "remind me to ring the vet later today": {"text": "ring the vet", "when": "today"},
    "put sweep the yard down on my to-do list": {"items": "sweep the yard", "list": "to-do"},
    "take me to the harbour quickly": {"place": "the harbour", "mode": "drive"},
    "play 'rainy day songs'": {"query": "rainy day songs"},
    "oven timer 12 minutes": {"label": "oven", "duration": "12 minutes"},
    "could an alarm be set for 6:15": {"time": "6:15"},
    "what would 9 stone come out to in kilos": {
        "value": "9",
        "from_unit": "stone",
        "to_unit": "kilos",
    },
    "how should the weather be looking in Oslo": {"place": "Oslo"},
    "tell me everything that I have on my packing list": {"list": "packing"},
    "Remnd me to buy kombuca tomorrow": {"text": "buy kombuca", "when": "tomorrow"},
    "LOWER THE VOLIME": {"level": "down"},
    "start a timer for": {},
    "appelle la crèche": {"to": "la crèche"},
    "dis à Léo de ma part que j'arrive": {"to": "Léo", "body": "j'arrive"},
    "met 1 réveil pr 2m1 6h": {"time": "demain 6h"},
    "list my upcoming appointments": {"day": "upcoming"},
    "play Björk's newest song": {"query": "Björk's newest song"},
    "play all of Satie's piano music": {"query": "Satie's piano music"},
    "text Tom & tell him I'm outside": {"to": "Tom", "body": "I'm outside"},
    "what's the weather at 16:30": {"day": "at 16:30"},
    "quel temps fera-t-il à Lille à 9 h": {"place": "Lille", "day": "à 9 h"},
    "c koi la météo auj": {"day": "aujourdhui"},
}


@pytest.mark.parametrize("text", CONDITIONS + LOOK_ALIKES)
def test_r21_is_left_to_the_model(text):
    assert understand(text, TOOLBOX) is None


@pytest.mark.parametrize(("text", "arguments"), PLAIN.items())
def test_r21_each_word_goes_where_it_belongs(text, arguments):
    assert [call.arguments for call in understand(text, TOOLBOX).calls] == [arguments]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("remind me about quiz night on Friday at 4pm", "quiz night (Fri"),
        ("remind me Friday to roast the nuts at 180 degrees", "at 180 degrees (Fri"),
        ("remind me to mop every other Monday evening", "18:00, every 2 weeks"),
        ("remind me to stretch 3 times daily", 'You said "3 times daily"'),
        ("remind me to fetch Bo at school at 3pm tomorrow", "fetch Bo at school ("),
        ("remind me to mop on Monday and pay Bo on Friday", 'You said "on Monday"'),
        ("remind me to mop at 7pm and pay Bo at 8pm", 'You said "at 7pm"'),
        ("remind me on Monday to mop and on Friday to pay Bo", "set: pay Bo (Fri"),
        ("rappelle-moi lundi de balayer et vendredi de payer Bo", ": payer Bo (ven"),
        ("remind me tomorrow at 7pm to mop and at 8pm to pay Bo", 'at 8pm"'),
        ("set an alarm to wake up everyday at 6:15", "06:15 every day"),
        ("set the timer to go for 40 seconds", "Timer for 40 seconds: asked"),
        ("set a bedtime alarm at 9", "21:00"),
        ("set an alarm for 4pm called rest time", "16:00"),
        ("set alarms for Sundays at 10am and at 2pm", "14:00 every Sun"),
        ("make the rice timer 5 minutes longer", "no such timer"),
        ("start 40 seconds on timer", "Timer for 40 seconds: asked"),
    ],
)
def test_r28_a_task_keeps_its_words_and_its_time(tensai, phone, text, shown):
    assert shown in tensai("ask", text).out


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("add 10% to 60", "= 66"),
        ("ajoute 10 % à 60", "= 66"),
        ("súmale el 10% a 60", "= 66"),
        ("take 10% off 60", "= 54"),
        ("what percent of 60 is 15", "= 25"),
        ("split 60 between 4 people", "= 15"),
        ("email kit dot lee at example dot org saying hello", "kit.lee@example.org"),
    ],
)
def test_worded_values(tensai, phone, text, result):
    assert result in tensai("ask", text).out


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("lower the volume to 7", 1),
        ("lower the volume to 90", 6),
        ("monte le son à 20 %", 6),
        ("baisse le son à fond", 1),
        ("mets le son à 8 sur 10", 12),
    ],
)
def test_the_volume_never_moves_the_other_way(tensai, phone, text, step):
    phone.set(volume=phone.state["volume"] | {"music": 6})
    assert (tensai("ask", text).code, phone.state["volume"]["music"]) == (0, step)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("mets le minuteur en pause", "Afficher vos minuteurs"),
        ("minuteur de 3 minutes pour le thé", "(« thé »)"),
        ("il me reste combien de batterie", " %"),
        ("raye le beurre de ma liste", "✗ Échec"),
    ],
)
def test_r22_a_french_message_gets_a_french_card(tensai, phone, text, said):
    reply = tensai("ask", text)
    assert said in reply.out + reply.err


@pytest.mark.parametrize(
    ("way", "mode"), [("à vélo", "bike"), ("À pied", "walk"), ("bus", "transit")]
)
def test_a_slash_command_takes_a_way_of_travelling_in_words(way, mode):
    tool = TOOLBOX["open_map"]
    assert tool.bind(tool.slash_arguments(f"la gare; {way}"))["mode"] == mode


def test_r23_emptying_asks_which_list_even_where_there_is_one(tensai):
    tensai("ask", "add kale and rice to my shopping list")
    assert "- kale\n- rice" in tensai("ask", "show my shopping list").out
    assert "Which list?" in tensai("ask", "delete the list").out


@pytest.mark.parametrize(
    ("more", "items"),
    [
        ("bin bags too", "- rice\n- bin bags"),
        ("and eggs", "- rice\n- eggs"),
        ("thank you too", "- rice"),
        ("and the weather", "- rice"),
        ("me too", "- rice"),
    ],
)
def test_r23_one_more_item_goes_on_the_same_list(tensai, more, items):
    tensai("ask", "add rice to my camping list")
    tensai("ask", "-c", more)
    assert tensai("ask", "show my camping list").out.strip().endswith(items)


def test_r23_one_more_item_in_french(tensai):
    tensai("ask", "ajoute du riz à ma liste camping")
    tensai("ask", "-c", "du savon noir aussi")
    assert tensai("ask", "show my camping list").out.endswith("- du riz\n- du savon noir\n")


def test_r23_what_is_pointed_at_is_asked_for_unless_the_chat_may_have_it(tensai):
    assert "What should I add?" in tensai("ask", "add that to my list").out
    tensai("ask", "what time is it")
    assert "What should I add?" not in tensai("ask", "-c", "add that to my list").out
