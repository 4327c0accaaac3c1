"""Which figures of a reply a text bears out, and which of its lines is quoted."""

import pytest

from tensai_tui.documents.figures import figures, stated
from tensai_tui.documents.quote import quoted
from tensai_tui.language.detect import language_of
from tensai_tui.store.records import Excerpt


def own(text, reply):
    found = figures(reply, language_of([reply]))
    return [each.text for each in found if not each.is_among(stated(text))]


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("Le loyer est de 1\u202f200 €.", "The rent is €1,200."),
        ("The rent is 1,200.50 euros.", "Le loyer est de 1 200,5 euros."),
        ("Due 03/03/2031", "It is due on March 3rd, 2031."),
        ("Due on 3\nMarch", "It is due on 03/03, that is on the 3rd."),
        ("2031-04-09", "C'est le 9 avril 2031."),
        ("du 3 au 7 février", "It starts on 3 February."),
        ("There are twelve seats.", "There are 12."),
        ("Il y a 21 places et 80 tables.", "Il y a vingt et une places et quatre-vingts tables."),
        ("Départ à 8 h 30, retour à 17h.", "You leave at 8:30 am and are back at 5 pm."),
        ("Open from 8 to 10.", "It opens at 8 am."),
        ("item,count,price\nink,12,30", "The ink is 30 euros."),
        ("Give a month's notice.", "You give one month."),
        ("It rose by 5%.", "Il y a une hausse de cinq pour cent."),
        ("La junta es el 12 de marzo de 2031.", "The meeting is on 12 March 2031."),
        ("El curso es del 3 al 7 de mayo.", "It starts on 3 May."),
        ("Sube un 5 %.", "La subida es del cinco por ciento."),
        ("Nada.", "Es uno de los medios: una transferencia, según la línea 4."),
        ("Nothing.", "One of the mp3 files on page 4 may do."),
    ],
)
def test_spelling_may_differ(text, reply):
    assert own(text, reply) == []


@pytest.mark.parametrize(
    ("text", "reply", "expected"),
    [
        ("The fee is 120.", "The fee is 12.", ["12"]),
        ("The fee is 1,200.", "The fee is 1.2 or 200 euros.", ["1.2", "200 euros"]),
        ("On 12 March, 3 buses go in April.", "It is €12, on 3 April.", ["3 April", "€12"]),
        ("On 12 March 2031.", "It is on Friday 12 March 2032.", ["12 March 2032", "Friday"]),
        ("At 8:30, in room 45.", "It is at 8:45.", ["8:45"]),
        ("Give three months' notice.", "You give one month, or two.", ["1", "2"]),
        ("Version 2.2.1", "It is version 2.2.", ["2.2"]),
        ("Es el 12 de marzo, en la sala 15.", "La junta es el 15 de marzo.", ["15 de marzo"]),
        ("El 9 pagas la fianza de 800.", "La fianza es de 900 dólares.", ["900 dólares"]),
        ("En mars.", "C'est en février.", ["février"]),
    ],
)
def test_a_figure_that_only_resembles_one_is_not_borne_out(text, reply, expected):
    assert own(text, reply) == expected


def quote(text, question, reply="", name="a.txt"):
    lines = quoted([Excerpt(name, "", text)], question, reply)
    return [(each.header, each.text) if each.header else each.text for each in lines]


PROSE = """The pool opens in June. Members of the club may bring a guest to the pool
on Sundays. A locker costs 4 euros.

Towels are not lent."""


def test_a_wrapped_sentence_is_quoted_whole():
    sentence = "Members of the club may bring a guest to the pool on Sundays."
    assert quote(PROSE, "Can I bring guests?", "Yes.") == [sentence]


def test_the_replys_figure_finds_its_line():
    assert quote(PROSE, "What do I pay?", "Four euros.") == ["A locker costs 4 euros."]


def test_nothing_is_quoted_for_another_subject():
    assert quote(PROSE, "What is a quince?", "A fruit.") == []


@pytest.mark.parametrize("mark", [" | ", ",", ";", "\t"])
def test_a_row_comes_with_its_header(mark):
    rows = [mark.join(row.split()) for row in ("Town Crates Cost", "Arles 4 90", "Brest 7 35")]
    found = quote("\n".join(rows), "How many crates for Brest?", "7.", name="stdin")
    assert found == [(rows[0], rows[2])]


LEAFLET = """Can I bring my dog?
Animals stay on the lower deck.

Refunds
Ask at the desk. The fare comes back within a week.

7. Smoking.

It is allowed at the stern. ¿Hay cuna? La trae la Sra. Vidal.

Children must bring:
- a lunch
- boots

Free parking"""


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Can I bring my dog?", ["Animals stay on the lower deck."]),
        ("Can I get a refund?", ["Ask at the desk."]),
        ("Can I get a refund of the fare?", ["The fare comes back within a week."]),
        ("What about smoking?", ["It is allowed at the stern."]),
        ("¿Hay cuna?", ["La trae la Sra. Vidal."]),
        ("What must children bring?", ["- a lunch", "- boots"]),
        ("Is there parking?", ["Free parking"]),
    ],
)
def test_what_stands_under_a_title_is_quoted_and_not_the_title_alone(question, answer):
    assert set(answer) <= set(quote(LEAFLET, question))


def test_a_numbered_step_is_no_title():
    steps = "3 leeks\n\n1. Wash the leeks.\n2. Soften them in butter.\n3. Simmer for 20 minutes."
    assert "2. Soften them in butter." in quote(steps, "What do I soften leeks in?", "Butter.")
