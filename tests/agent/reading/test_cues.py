import pytest

from tensai_tui.agent.reading.creative import asks_for_creative_writing

CREATIVE = """
Write a poem about the sea
WRITE ME A SHORT STORY
Tell me a story
Tell me a bedtime story about a dragon who can't sleep
Can you write a haiku about autumn?
Could you please compose a sonnet for my wife's birthday?
I'd like a poem about cats and dogs
I need an essay on the causes of the French Revolution
Give me a limerick
Make up a story about a robot
Can you whip up a sonnet about trains?
Spin me a tale
Hello! Please pen a short ode
Tu peux me pondre un poème sur les chats ?
Concocte-moi une petite histoire
Come up with a poem for my mum
Write a dialogue between a cat and a dog
Write a 500-word essay on climate change
Write a song about Mondays
Write the lyrics of a song about rain
Sing me a song
poem about rain
A haiku, please
Haiku about snow
Write 3 poems
Write a poem about my alarm clock
Write a story about a timer that comes alive
Write a poem about the weather
Write a story where a girl gets an email from the future
Write a story about a boy and his alarm clock
Write a poem to remember my grandfather
Write a short play about two robots
Write a really long, dark and very funny medieval fantasy adventure story
Write the story of a mouse who goes to sea
Help me write a poem
How about a poem?
Hi! I'm bored. Tell me a story
Write my essay on Hamlet
Écris un poème sur la mer
ecris-moi un poeme
ÉCRIS UNE HISTOIRE
Raconte-moi une histoire
Raconte-moi une histoire pour dormir
Peux-tu m'écrire une chanson sur l'été ?
Tu peux me faire un petit poème ?
J'aimerais un conte pour enfants
Je voudrais une dissertation sur la liberté
Rédige un dialogue entre deux amis
Invente une histoire de pirates
Compose un haïku
Écris une nouvelle de science-fiction
Écris l'histoire d'un chat qui voyage
Écris quelques vers sur la lune
Un poème sur l'automne stp
Fais-moi un rap sur les maths
Écris un poème sur mon réveil
Écris une histoire où un robot cherche sa mère
"""

NOT_CREATIVE = """
Tell me the story of the Eiffel Tower
What's the story behind the Mona Lisa?
Play a song
Play me a song about summer
Put on a song by Queen
I want to listen to a song about rain
Find me a poem by Keats
Could you look up a poem about herons?
Could you find me a poem about herons?
I have an essay about Rome
Queue a song about rain
Peux-tu me trouver un poème sur la mer ?
Who wrote the poem The Raven?
What is a haiku?
How do I write a good essay?
How many lines does a sonnet have?
Give me the lyrics of Yesterday
Summarize this essay
Translate this poem into French
Give me a summary of this story
Make a note that I have an essay due on Friday
Create an event called Poetry night tomorrow at 8
Create a poetry club event on Friday
I have an essay due tomorrow, what time is it?
I need to finish an essay by 5, how long is that?
Remind me to write a poem
Remember that I like poems
Write a poem and set a timer for 10 minutes
Set a timer for 5 minutes and write a poem
Write a poem and email it to Marc
Write a poem about the sea and send it to Ana
Write a poem about cats, then text it to Mum
Write a poem about https://example.org/page
Write a poem about example.org/page
Write a poem about love in an email to Sam
Write a poem about rain. Set an alarm for 7.
Write a haiku about tea and a timer for 3 minutes
Write a story and copy it to the clipboard
Write an email to my boss
Write a text to Ana saying that I love her story
Long story short, what is 15% of 80?
Tell me a news story from today
Write a poem and tell me the weather
What time is it?
Quelles sont les nouvelles ?
Donne-moi des nouvelles de Paris
Raconte-moi l'histoire de la tour Eiffel
Quelle est l'histoire de France ?
histoire de France
Joue une chanson
Mets une chanson de Stromae
Je veux écouter une chanson de Brel
Je veux une chanson de Stromae
Qui a écrit ce poème ?
C'est quoi un haïku ?
Écris un poème et mets un minuteur de 5 minutes
Écris un poème et envoie-le à Marc
Écris un poème sur la mer par mail à Ana
Rappelle-moi d'écrire une histoire
Crée une nouvelle alarme à 7h
Écris une nouvelle adresse dans ma mémoire
Fais un itinéraire vers Lyon
Fais un essai de la lampe torche
J'ai un cours d'histoire demain à 9h
Crée un événement cours d'histoire demain
Donne-moi un résumé de l'histoire de Rome
"""


@pytest.mark.parametrize("message", CREATIVE.strip().splitlines())
def test_r5_asks_for_a_text(message):
    assert asks_for_creative_writing(message)


@pytest.mark.parametrize("message", ["", *NOT_CREATIVE.strip().splitlines()])
def test_r5_asks_for_something_else(message):
    assert not asks_for_creative_writing(message)


TRAIN = "A train leaves at {} and goes at {} km an hour; " + "then it goes on a bit, " * 3 + "when?"


@pytest.mark.parametrize(
    ("message", "budget"),
    [
        ("Hello", 256),
        ("What is 3817 times 2946?", 256),
        (TRAIN.format("9:30", "many"), 256),
        (TRAIN.format("9:30", "80"), 1024),
        (TRAIN.format("nine", "eighty-two"), 1024),
        ("word " * 22 + "1 2", 256),
        ("word " * 23 + "1 2", 1024),
        ("Explique étape par étape", 1024),
    ],
    ids=range(8),
)
async def test_r7_the_budget_follows_the_message(talk, engine, message, budget):
    await talk(message, "Fine.")
    assert engine.requests[0].thinking_budget == budget
