import json
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensai_tui import paths
from tensai_tui.agent.session import Session
from tensai_tui.engine.states import MEMORY, SHARED, StateFiles
from tensai_tui.errors import TensaiError
from tensai_tui.store import Store
from tensai_tui.store.export import as_json, as_markdown
from tensai_tui.store.records import Called, File, Sent, to_json
from tensai_tui.text import estimate_tokens

SECRET = "zqxjkvbwy"


def chat_saying(store, *texts, title="A chat"):
    chat = store.chats.create(title)
    for text in texts:
        store.messages.add(chat.id, "user", text)
    return chat.id


def files_holding(home, text=SECRET[1:]):  # The index stores a word less its shared prefix.
    return [f.name for f in home.rglob("*") if f.is_file() and text.encode() in f.read_bytes()]


def save_state(owner, text=SECRET):
    StateFiles("key").save(owner, [1], 0, lambda file: bool(file.write_text(text)))


def secret_chat(store):
    chat_id = chat_saying(store, f"{SECRET} " * 2000, title=SECRET)
    reply = store.messages.add(chat_id, "assistant", ended="")
    for _piece in range(50):
        store.messages.append(reply, f"{SECRET} ", SECRET)
    store.messages.finish(reply, "stop")
    edited = store.messages.add(chat_id, "user", f"{SECRET}edited")
    store.messages.remove_between(chat_id, edited, edited + 1)
    store.messages.add(chat_id, "tool", SECRET, Called("f", {"a": SECRET}))
    store.drafts.save(chat_id, SECRET)
    store.chats.set_options(chat_id, {"instructions": SECRET})
    save_state(chat_id)
    return chat_id


@pytest.mark.parametrize("neighbours", [0, 1, 70])
def test_r17_a_deleted_chat_is_in_no_byte_of_any_file(session, home, neighbours):
    others = [chat_saying(session.store, f"pancake {n}") for n in range(neighbours)]
    chat_id = secret_chat(session.store)
    others += [chat_saying(session.store, f"pancake {n}") for n in range(neighbours)]
    assert files_holding(home)
    with Store() as another_process:
        session.erase_chat(chat_id)
        assert files_holding(home) == []
        assert len(another_process.chats.search("pancake", limit=-1)) == len(others)


def test_r17_undo_brings_a_chat_back(session):
    chats, chat_id = session.store.chats, chat_saying(session.store, "pancake")
    chats.hide(chat_id)
    Session.open().close()  # Another launch during the five seconds leaves it alone.
    assert chats.recent() == chats.search("pancake") == []
    chats.restore(chat_id)
    assert chats.search("pancake")[0].chat_id == chat_id


def killed_after(code):
    opening = (
        "import os; from tensai_tui.store import Store; s = Store(); die = lambda: os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", f"{opening}; {code}; die()"]).returncode == 9


@pytest.mark.parametrize("code", ["s.chats.hide({!r})", "s.scrub = die; s.chats.erase({!r})"])
def test_r17_a_kill_completes_the_deletion_at_the_next_start(store, home, code):
    killed_after(code.format(secret_chat(store)))
    with closing(Session.open()):
        assert files_holding(home) == [] and store.rows("SELECT * FROM chats") == []


def test_r19_only_a_dead_writers_reply_is_marked(store):
    chat_id = chat_saying(store)
    killed_after(f"s.messages.append(s.messages.add({chat_id!r}, 'assistant', ended=''), 'Once')")
    store.messages.add(chat_id, "assistant", "Twice", ended="")
    Session.open().close()
    assert [each.ended for each in store.messages.page(chat_id)] == ["killed", ""]
    assert store.chats.search("once")[0].snippet == "Once"


def test_r10_a_forgotten_fact_is_in_no_byte_of_any_file(session, home):
    facts, chat_id = session.store.facts, chat_saying(session.store, "hello")
    kept, secret = facts.add("I like tea"), facts.add(f"My password is {SECRET}")
    facts.pin(chat_id)
    save_state(chat_id), save_state(MEMORY), save_state(SHARED, "the tool list")
    facts.forget([secret.id])
    assert files_holding(home) == [] and facts.all() == facts.pinned(chat_id) == [kept]
    assert list(paths.cache_dir().rglob(f"{SHARED}-*.state"))


def test_r10_the_block_is_the_newest_facts_in_about_200_tokens(store):
    facts = [store.facts.add(f"My friend number {n} lives by the sea") for n in range(60)]
    block = store.facts.newest()
    assert block == facts[-len(block) :]
    assert 150 < sum(estimate_tokens(fact.text) + 2 for fact in block) <= 200


def test_a_fact_is_one_line_of_300_characters_stored_once(store):
    assert store.facts.add(" I like\n\x1bthé ") == store.facts.add("i like THE.")
    assert store.facts.add("x" * 300)
    for text in (" ", "x" * 301):
        with pytest.raises(TensaiError, match="1 to 300"):
            store.facts.add(text)
    assert store.facts.all()[0].text == "I like thé"


@pytest.mark.parametrize(
    "query",
    ["crepe", "CRÊPES", "cre\u0302pes", "oeufs", "Œuf", "cœur", '"crêpes" (not) -lait*', "мой"],
)
def test_search_is_blind_to_case_accents_and_operators(store, query):
    chat_saying(store, "Des gaufres")
    chat_id = chat_saying(store, "Crêpes : œufs, coeur, lait, NOT beurre, мой")
    assert [hit.chat_id for hit in store.chats.search(query)] == [chat_id]


def test_any_query_is_text(store):
    chat_id = chat_saying(store, "a OR b")
    pieces = ["OR", "NEAR(", '"', "*", "^", ":", "-", " ", "a", "\u0301", "²", "\0", "œ", "_"]

    @given(st.lists(st.sampled_from(pieces)).map("".join), st.booleans())
    def search(query, any_word):
        assert {hit.chat_id for hit in store.chats.search(query, any_word=any_word)} <= {chat_id}

    search()
    assert store.chats.search("a OR zebra") == []


def test_pages_of_messages(store):
    chat_id = chat_saying(store, *"abcde")
    page = store.messages.page(chat_id, last=2)
    earlier = store.messages.page(chat_id, before=page[0].id, last=2)
    assert [message.content for message in earlier + page] == list("bcde")


def test_exports_hold_the_whole_chat(store):
    chat = store.chats.create("Tea")
    store.messages.add(chat.id, "user", "Why?", Sent(attachments=[File("a", "```x")]))
    store.messages.add(chat.id, "assistant")
    card = Called("wikipedia", {"query": "thé"}, "ok", sent=[("wikipedia.org", "thé")])
    store.messages.add(chat.id, "tool", "A drink.", card)
    store.messages.add(chat.id, "assistant", "Because\x9b", ended="cancelled")
    messages = store.messages.page(chat.id)
    assert as_markdown(chat, messages).split("\n\n", 2)[2] == (
        "## You\n\n````text\na\n\n```x\n````\n\nWhy?\n\n## tensai\n\n"
        '```text\nwikipedia(query="thé")\n↗ wikipedia.org: thé\nok: A drink.\n```\n\n'
        "Because\n\n*Stopped.*\n"
    )
    user, tool, reply = json.loads(as_json(chat, messages))["messages"]
    assert (
        user["attachments"][0]["text"] == "```x"
        and tool | json.loads(json.dumps(to_json(card))) == tool
    )
    assert (reply["content"], reply["ended"]) == ("Because\x9b", "cancelled")


@pytest.mark.parametrize("count", [1, 24, 25, 128, 300])
def test_a_snippet_is_the_whole_message_up_to_24_words(store, count):
    text = "« " + "été, " * (count - 1) + "zebra ! »"
    store.messages.add(store.chats.create().id, "user", text)
    cut = "…" + "été, " * 23 + "zebra ! »"
    assert [hit.snippet for hit in store.chats.search("zebra")] == [text if count <= 24 else cut]
