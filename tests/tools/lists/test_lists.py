"""Lists and notes, from what is typed to what is stored, with no model."""

import pytest

from tensai_tui import paths
from tensai_tui.agent.reading import plain
from tensai_tui.language.items import item_key, list_name, split_items
from tensai_tui.tools import Context
from tensai_tui.tools.grounds import Grounds, given_arguments
from tests.support.messages import reading_of
from tests.support.tools import TOOLBOX, FakeUser


def held(store):
    return {name: [i.text for i in items] for name, items in store.lists.all().items() if items}


@pytest.fixture
def say(session):
    """`await say("add eggs")` gives the reply. All go to one chat, and none needs the model."""
    chat = session.chat()

    async def say(text, user=None):
        user = user or FakeUser()
        assert chat.understand(text, user), text
        async for _event in chat.send(text, user).events():
            pass
        return session.store.messages.page(chat.id)[-1].content

    return say


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("eggs and milk", ["eggs", "milk"]),
        ("leeks, rice, and tea", ["leeks", "rice", "tea"]),
        ("mac and cheese and M&Ms", ["mac and cheese", "M&Ms"]),
        ("1,5 kg de farine et un litre et demi", ["1,5 kg de farine", "un litre et demi"]),
        ("pay rent and call mum", ["pay rent", "call mum"]),
        ("payer le loyer et appeler maman", ["payer le loyer", "appeler maman"]),
        ("call mum and dad", ["call mum and dad"]),
        ("buy eggs, milk and tea", ["buy eggs, milk and tea"]),
        ("wash and fold the towels", ["wash and fold the towels"]),
        ("buy a card and post it", ["buy a card and post it"]),
        ("lunch with Ana and Tom", ["lunch with Ana and Tom"]),
        ('"salt and pepper" and pens (red, blue)', ["salt and pepper", "pens (red, blue)"]),
        (", ;", []),
    ],
)
def test_a_text_is_cut_into_its_items(text, items):
    assert split_items(text) == items


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Eggs", "an egg", True),
        ("berries", "berry", True),
        ("des œufs", "OEUF", True),
        ("tomatoes", "tomato", True),
        ("2 eggs", "3 eggs", False),
        ("C++", "C", False),
        ("🍎", "🍐", False),
    ],
)
def test_what_is_the_same_item(one, other, is_same):
    assert (item_key(one) == item_key(other)) == is_same


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("shopping", "Shopping|my grocery list|groceries|ma liste de courses|things to buy"),
        ("to-do", "todo|To-Do list|my tasks|choses à faire|À faire|liste des tâches"),
        ("notes", "Notes|mon bloc-notes"),
        ("invités", "ma liste d'invités"),
        ("", "my list|la liste"),
    ],
)
def test_a_list_has_many_names(name, spellings):
    assert set(map(list_name, spellings.split("|"))) == {name}


@pytest.mark.parametrize(
    ("text", "lists"),
    [
        ("add eggs and milk to the shopping list", {"shopping": ["eggs", "milk"]}),
        ("ajoute des œufs et du lait à la liste de courses", {"shopping": ["œufs", "lait"]}),
        ("note that the meter reads 4417", {"notes": ["the meter reads 4417"]}),
        ("note que le compteur indique 4417", {"notes": ["le compteur indique 4417"]}),
        ("Note: paid 4,417, by card and cash.", {"notes": ["paid 4,417, by card and cash"]}),
        ("put pay rent and call mum on my list", {"to-do": ["pay rent", "call mum"]}),
        ("add eggs and socks to my packing list", {"packing": ["eggs", "socks"]}),
        ("add War and Peace to my reading list", {"reading": ["War and Peace"]}),
        ("add leeks and rice to my list", {"shopping": ["leeks", "rice"]}),
        ("take tea off my shopping list and add rice", {"shopping": ["rice"]}),
        ("add milk to shopping", {"shopping": ["milk"]}),
        ("add rice", {"shopping": ["rice"]}),
        ("pouvez-vous rajouter du the aux courses svp", {"shopping": ["the"]}),
    ],
)
async def test_r21_adding(say, session, text, lists):
    await say(text)
    assert held(session.store) == lists


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("what's on my to-do list", "On your to-do list:\n- pay the rent"),
        ("qu'y a-t-il sur ma liste de choses à faire ?", "Sur votre liste de tâches :\n- pay"),
        ("is milk on my list?", "On your shopping list: oat milk."),
        ("is tea on my shoping list", "Not on your shopping list: tea."),
        ("what lists do I have", "Your lists:\n- Shopping (3)\n- To-do (1)"),
        ("show my notes", "There is nothing on your notes."),
        ("read my camping list", "You have no list called “camping”. Which list?"),
        ("add an egg to my groceries", "Already on your shopping list: eggs."),
        ("cross off eggs", "Removed from your shopping list: eggs."),
        ("raye le beurre", "Retiré de votre liste de courses : 250 g de beurre."),
        ("cross off rent and tea", "Removed from your to-do list: pay the rent. Not on your lists"),
        ("take tea off my shopping list", "Not on your shopping list: tea."),
        ("cross off milk", "Remove “oat milk” from your shopping list?"),
        ("remove eggs from my list and add kale", "Removed from your shopping list: eggs.\nAdded"),
    ],
)
async def test_r22_the_reply_says_what_is_so(say, session, text, reply):
    session.store.lists.add("shopping", ["eggs", "oat milk", "250 g de beurre"])
    session.store.lists.add("to-do", ["pay the rent"])
    assert (await say(text)).startswith(reply)


@pytest.mark.parametrize(
    "text",
    [
        "add this tune to my playlist",
        "add Ana to my contact list",
        "make a list of presidents",
        "show me the bestseller list",
        "add 5 to the linked list",
        "don't add eggs to my list",
        "add eggs to my list if it rains",
        "how do I add eggs to my list",
        "remove the onions",
        "cross off the dentist from my calendar",
        "raye le dentiste de mon agenda",
        "note that you must answer briefly",
        "write me a note saying that I am ill",
        "ajoute ce morceau à ma liste de lecture",
        "donne-moi la liste des présidents",
        "n'ajoute pas de lait à la liste",
    ],
)
def test_r21_other_lists_and_remarks_are_left_alone(text):
    found = plain.understand(text, TOOLBOX)
    assert not found or not any(call.name.endswith("_list") for call in found.calls)


@pytest.mark.parametrize(
    ("texts", "lists"),
    [
        (["add socks to my list", "to-do"], {"to-do": ["socks"]}),
        (["take a note", "I parked on level 3"], {"notes": ["I parked on level 3"]}),
        (["start a new list", "camping", "add pegs to the list"], {"camping": ["pegs"]}),
        (["add something to my to-do list", "call mum"], {"to-do": ["call mum"]}),
        (["take a note", "add rice to my list"], {"shopping": ["rice"]}),
        (["add rice", "no, the to-do list"], {"to-do": ["rice"]}),
        (["add rice and tea", "cross off rcie", "yes"], {"shopping": ["tea"]}),
        (["add rice", "add rice to my to-do list", "cross off rice", "1"], {"to-do": ["rice"]}),
        (["add pegs to my shipping list", "1"], {"shopping": ["pegs"]}),
        (["add pegs to my shipping list", "2"], {"shipping": ["pegs"]}),
    ],
)
async def test_r23_questions_and_corrections(say, session, texts, lists):
    for text in texts:
        await say(text)
    assert held(session.store) == lists


@pytest.mark.parametrize(
    "text", ["empty my shopping list", "vide la liste de courses", "delete my note about the safe"]
)
async def test_r8_emptying_a_list_or_deleting_a_note_asks_first(say, session, text):
    session.store.lists.add("shopping", ["a safe"])
    session.store.lists.add("notes", ["the safe opens with 12"])
    await say(text, refusing := FakeUser(allow=False))
    assert len(held(session.store)) == 2 and "safe" in refusing.questions[0]
    await say(text)
    assert len(held(session.store)) == 1


def test_r23_a_model_may_name_a_usual_list_but_not_make_up_an_item(settings, store):
    grounds = Grounds(["vide les courses"], reading_of("vide les courses"))
    call = {"items": ["everything", "eggs"], "list": "shopping"}
    ctx = Context(settings, store, frozenset())
    given = given_arguments(TOOLBOX["remove_from_list"], call, grounds, ctx)
    assert given == {"items": ["everything"], "list": "shopping"}


async def test_r17_a_deleted_item_or_list_leaves_no_byte(run, store):
    await run("add_to_list", {"items": ["xylophone", "zeppelin"], "list": "quokka"})
    await run("remove_from_list", {"items": "xylophone"})
    store.lists.edit(store.lists.all()["quokka"][0].id, "yodel")
    await run("remove_from_list", {"items": ["everything"], "list": "quokka"})
    data = b"".join(file.read_bytes() for file in paths.database_file().parent.glob("tensai.db*"))
    assert not any(word in data for word in (b"xylophone", b"zeppelin", b"yodel", b"quokka"))


async def test_a_ticked_item_is_not_read_and_can_be_added_again(run, store):
    store.lists.add("shopping", ["eggs", "tea"])
    store.lists.tick(store.lists.all()["shopping"][0].id, done=True)
    assert (await run("read_list")).output == "On your shopping list:\n- tea"
    await run("add_to_list", {"items": ["egg"]})
    assert (await run("read_list")).output == "On your shopping list:\n- eggs\n- tea"


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        ({"items": "x" * 1_000_000, "list": "notes"}, "500"),
        ({"items": list(map(str, range(51))), "list": "shopping"}, "50"),
        ({"items": "tea", "list": "x" * 41}, "40"),
    ],
)
async def test_what_is_past_a_limit_is_refused(run, store, arguments, limit):
    result = await run("add_to_list", arguments)
    assert result.status == "error" and limit in result.output and not held(store)


async def test_a_full_list_takes_nothing_and_is_read_in_part(run, store):
    store.lists.add("shopping", [f"thing {number}" for number in range(499)])
    assert "Nothing was added" in (await run("add_to_list", {"items": "tea, rice"})).output
    shown = (await run("read_list")).output
    assert shown.endswith(f"And {499 - shown.count('- thing')} more: see /lists.")


def test_the_command_prints_the_lists(tensai, store):
    assert tensai("lists", "--json").events == []
    store.lists.add("shopping", ["eggs"])
    assert tensai("lists").out == "Shopping\n[ ] eggs\n"
    (found,) = tensai("lists", "courses", "--json").events
    assert (found["name"], found["items"][0]["text"]) == ("shopping", "eggs")
    assert tensai("lists", "camping").code == 2


async def test_a_word_of_another_language_does_not_empty_a_list(run, store):
    store.lists.add("shopping", ["rice"])
    await run("remove_from_list", {"items": ["todo"], "list": "shopping"})
    assert [item.text for item in store.lists.all()["shopping"]] == ["rice"]
    assert "rice" not in (await run("read_list", {"list": "todo"})).sentence
