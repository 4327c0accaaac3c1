"""remember, list_memory, forget, search_chats and ask_user."""

import pytest

from tests.support.tools import FakeUser

FACTS = [
    "I am allergic to peanuts",
    "I have two cats",
    "J'habite à Besançon",
    "My sister is called Ada",
    "My sister lives in Oslo",
    "My locker number is 21456",
    "I like tea",
    "I like tea with milk",
]


@pytest.fixture
def facts(store):
    for text in FACTS:
        store.facts.add(text)
    return lambda: [fact.text for fact in store.facts.all()]


async def test_r10_remember_and_list_do_not_ask(run):
    user = FakeUser(allow=False)
    assert (await run("list_memory", user=user)).output == "No fact is saved."
    saved = await run("remember", {"fact": " I like  tea"}, user=user)
    assert (saved.output, saved.values) == ("Saved to memory: I like tea", {"fact": "I like tea"})
    assert (await run("list_memory", user=user)).output == "Saved facts:\n- I like tea"
    assert user.questions == []


async def test_a_long_list_keeps_the_newest_and_counts_the_rest(run, store):
    for number in range(100):
        store.facts.add(f"My friend number {number} lives by the sea")
    _heading, *listed, last = (await run("list_memory")).output.splitlines()
    assert "number 99 " in listed[0] and last == f"And {100 - len(listed)} older facts."


@pytest.mark.parametrize(
    ("description", "index"),
    [
        ("my allergy", 0),
        ("The user is allergic to peanuts.", 0),
        ("the cat", 1),
        ("ou j'habite", 2),
        ("BESANCON", 2),
        ("my sister's name, Ada", 3),
        ("where my sister is living", 4),
        ("21456", 5),
        ("i like tea.", 6),
        ("milk", 7),
    ],
)
async def test_r8_forget_shows_the_full_stored_text(run, facts, description, index):
    user = FakeUser()
    result = await run("forget", {"fact": description}, user=user)
    assert user.questions == [f"Forget this fact?\n{FACTS[index]}"]
    assert result.values == {"fact": FACTS[index]} and facts() == FACTS[:index] + FACTS[index + 1 :]


async def test_r8_denied_forgets_nothing(run, facts):
    result = await run("forget", {"fact": "cats"}, user=FakeUser(allow=False))
    assert (result.status, facts()) == ("denied", FACTS)


@pytest.mark.parametrize(
    ("description", "said"),
    [
        ("my sister", "Which one?\n- My sister lives in Oslo\n- My sister is called Ada"),
        ("my car", "No saved fact matches"),
        ("214567", "No saved fact matches"),
        ("that", "No saved fact matches"),
        ("I like coffee", "No saved fact matches"),
        ("I live in Paris", "No saved fact matches"),
    ],
)
async def test_forget_never_guesses(run, facts, description, said):
    user = FakeUser()
    result = await run("forget", {"fact": description}, user=user)
    assert said in result.output and (result.status, user.questions, facts()) == (
        "error",
        [],
        FACTS,
    )


async def test_r10_search_chats_reads_neither_cards_nor_the_current_chat(run, store):
    old, current = store.chats.create("Dîner").id, store.chats.create("Now").id
    store.messages.add(old, "user", "Des œufs à la crème")
    store.messages.add(old, "tool", "Saved to memory: my code is zebra")
    store.messages.add(current, "user", "What about the zebra?")
    found = await run("search_chats", {"query": "la discussion sur les œufs"}, chat_id=current)
    assert found.output.startswith("Found") and "you said: Des œufs à la crème" in found.output
    missed = await run("search_chats", {"query": "zebra"}, chat_id=current)
    assert missed.output == "No earlier chat mentions zebra."
    partial = await run("search_chats", {"query": "creme zebra"}, chat_id=current)
    assert "These have some" in partial.output and "zebra" not in partial.output


async def test_ask_user(run):
    user = FakeUser(answer="tea")
    result = await run("ask_user", {"question": "Which?", "options": ["a", "b", "a"]}, user=user)
    assert (result.output, user.questions) == ("The user answered: tea", [("Which?", ["a", "b"])])
    assert (await run("ask_user", {"question": "Which?"})).status == "denied"
    many = {"question": "Which?", "options": list("abcdefghij")}
    assert (await run("ask_user", many, user=user)).status == "error"
