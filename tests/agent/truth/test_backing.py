"""A reply is held to the chat's documents, through whole turns."""

import json

import pytest

from tests.support.engine import call

TEXT = "The choir meets on 14 May in the old hall.\n\nA seat costs 9 euros. A programme is 2 euros."
FILE = ("choir.txt", TEXT)
LONG = ("choir.pdf", "\f".join(["Nothing happens here at all. " * 400, TEXT]))
LEFT_OUT = "I left out a figure or date that is not in the text."


def notices(talk, code):
    return [m.content for m in talk.chat.history() if m.notice.code == code]


@pytest.mark.parametrize(
    ("given", "where"),
    [
        ({"files": [FILE]}, "choir.txt"),
        ({"piped": TEXT}, "stdin"),
        ({"files": [LONG]}, "choir.pdf, p. 2"),
    ],
)
@pytest.mark.parametrize("split", [lambda text: [text], list])
async def test_an_invented_price_is_kept_back_and_the_line_is_quoted(talk, given, where, split):
    said = "A seat is €9, and parking is 35 euros. Enjoy it."
    reply = await talk("How much is a seat?", split(said), **given)
    assert reply.text == "A seat is €9, … Enjoy it."
    assert not any("35" in each.content for each in talk.chat.history())
    assert notices(talk, "figures") == [LEFT_OUT]
    assert notices(talk, "quote") == [f"> A seat costs 9 euros.\n({where})"]


async def test_a_later_question_in_french_gets_no_invented_date(talk):
    letter = ("mot.txt", "Chers parents,\nLa visite aura lieu le 6 avril.\nLe car coûte 7 €.")
    await talk("Qui écrit ?", "L'école.", files=[letter])
    reply = await talk("c'est quand la visite et combien coûte le car ?", "Le 8 avril. C'est 7 €.")
    assert reply.text == "Le … C'est 7 €."
    assert "6 avril.\n> Le car coûte 7 €." in notices(talk, "quote")[-1]


@pytest.mark.parametrize(
    ("asked", "said", "own"),
    [
        ("How much for a seat and a programme?", "That makes 11 euros.", "11 euros"),
        ("What is the total for 5 seats?", "The 5 seats are 46 euros.", "46 euros"),
        ("How big is the hall?", "It has three hundred seats.", "300"),
    ],
)
async def test_a_sum_or_a_count_is_marked_as_the_models_own(talk, asked, said, own):
    reply = await talk(asked, said, files=[FILE])
    assert reply.text == f"{said} [the model's own, not in the text: {own}]"


async def test_another_subject_loses_no_word(talk):
    await talk("Who meets?", "The choir.", files=[FILE])
    reply = await talk("When is Bastille Day?", "It falls on 14 July.")
    assert reply.text.startswith("It falls on 14 July. [the model's own")


@pytest.mark.parametrize("said", ["42", "42.", "```\nsleep 42 # and wait\n```", '{"a b c": 42}'])
async def test_a_bare_value_or_code_stays_as_it_is_with_a_notice(talk, said):
    assert (await talk("How many sing?", said, files=[FILE])).text == said
    assert notices(talk, "figures") == ["The model's own, not in the text: 42"]


async def test_list_numbering_is_no_figure_and_words_stream(talk):
    said = "Here is what it says:\n1. The choir meets.\n2. It is old.\n**3.** Seats cost money."
    reply = await talk("What does it say?", list(said), files=[FILE])
    assert reply.text == said and reply.pieces[0] == "Here" and not notices(talk, "figures")


async def test_a_tools_result_bears_a_figure_out(talk):
    steps = call("calculate", expression="17*3"), "The product is 51."
    reply = await talk("Who meets, and what is 17*3?", *steps, files=[FILE])
    assert "51" in reply.text and "own" not in reply.text


async def test_a_summary_is_held_to_its_text(talk):
    reply = await talk("Summarise this", *["The choir has 88 singers."] * 9, files=[LONG])
    assert reply.text.count("88 singers.") == reply.text.count("not in the text: 88]") > 0


async def test_a_page_with_two_passages_is_named_once(talk):
    page = "\n\n".join(["The organ is loud.", "Nothing happens here. " * 500, "The organ is old."])
    await talk("What of the organ?", "It is old.", files=[("a.pdf", page)])
    (notice,) = (each.notice for each in talk.chat.history() if each.notice.code == "passages")
    assert [each.place for each in notice.passages] == ["p. 1"]


def test_the_quote_is_an_event_and_a_schema_stays_pure(tensai, engine, tmp_path):
    engine.script("It is 9 euros.")
    events = tensai("ask", "--json", "How much is a seat?", stdin=TEXT.encode()).events
    quote = {"type": "notice", "code": "quote", "text": "> A seat costs 9 euros.\n(stdin)"}
    assert events[-2] == quote
    (schema := tmp_path / "s.json").write_text('{"type": "object"}')
    engine.script('{"note": "It is 35 euros. Or so."}')
    result = tensai("ask", "--schema", str(schema), "How much is a seat?", stdin=TEXT.encode())
    assert json.loads(result.out) == {"note": "It is 35 euros. Or so."} and "35" in result.err
