import re
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tensai_tui.documents.index import Index
from tensai_tui.documents.passages import Passage, split
from tensai_tui.i18n import LANGUAGES


@pytest.mark.parametrize(
    ("name", "text", "places"),
    [
        ("a.pdf", "One\f\fThree", ["p. 1", "p. 3"]),
        ("a.md", "Hi\n# Tea\n```\n# no\n```\n## Milk\nx", ["lines 1–1", "Tea", "Milk"]),
        ("a.docx", "\x01Tea\nhot\n\x01Milk\ncold", ["Tea", "Milk"]),
        ("bail", "Article 1\nx\n\n2. Loyer\ny\n\nANNEXES\nz", ["Article 1", "2. Loyer", "ANNEXES"]),
        ("a.txt", "1. Tea\n\n2. Milk\n\n1. Tea\nhot\n\n2. Milk\ncold", ["1. Tea", "2. Milk"]),
        ("a.py", "# Tea\n" + "x = 1\n" * 40 + "\n" + "y = 2\n" * 30, ["lines 1–41", "lines 43–72"]),
    ],
)
def test_r26_a_document_is_split_at_its_own_structure(name, text, places):
    assert [each.place for each in split(name, text)] == places


def test_each_passage_of_a_table_has_its_first_row():
    passages = split("a.csv", "name,price\n" + "tea,3\n" * 200)
    assert len(passages) > 2 and all(p.in_context.count("name,price") == 1 for p in passages)


@settings(max_examples=30, derandomize=True)
@given(st.lists(st.sampled_from(["word ", "End. ", "\n", "\n\n", "x" * 400, "é"]), max_size=60))
def test_splitting_loses_nothing(pieces):
    text = "".join(pieces)
    kept = "".join(each.text for each in split("a.txt", text))
    assert "".join(kept.split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("asked", "written", "matches"),
    [
        ("RESILIER", "résiliée", True),
        ("résiliation", "RÉSILIEZ", True),
        ("oeufs", "Œuf", True),
        ("journal", "journaux", True),
        ("payer", "paiement", True),
        ("copies", "copying", True),
        ("stop", "stopped", True),
        ("paying", "paid", True),
        ("office", "oﬃces", True),
        ("zip", "zip9", True),
        ("ext3", "ext3", True),
        ('"rent" OR NEAR(rent*', "rent near", True),
        ("cat", "category", False),
        ("rat", "ration", False),
        ("4417", "4417", True),
        ("invoice", "invoice4417", False),
        ("120", "1200", False),
    ],
)
def test_r26_case_accents_and_endings_do_not_matter(asked, written, matches):
    index = Index([Passage("a", "zzz", page=1), Passage("a", written, page=2)])
    assert [each.page for each in index.best(asked, 500)] == [2] * matches


def test_a_follow_up_stays_on_the_subject():
    texts = ["The garage fee is 20.", "The laundry fee is 5.", *["Other."] * 5]
    index = Index([Passage("a", text, page=number) for number, text in enumerate(texts, 1)])
    assert [each.page for each in index.best("And its fee?", 1, "Is there a laundry?")] == [2]


def pages(texts, message, tokens=500):
    index = Index([Passage("a", text, page=n) for n, text in enumerate([*texts, "Z.", "Z."], 1)])
    return [each.page for each in index.best(message, tokens)]


@pytest.mark.parametrize(
    ("asked", "written", "matches"),
    [
        ("Are dogs allowed?", "Pets are permitted.", True),
        ("Puis-je annuler la location ?", "Le bail peut être résilié.", True),
        ("Is it annual?", "It is an egg.", False),  # "an" is a year in French only.
        ("Is my car green?", "The vehicle is here.", False),
    ],
)
def test_a_synonym_in_the_language_of_the_question_matches(asked, written, matches):
    assert pages([written], asked) == [1] * matches


def test_the_word_itself_comes_before_its_synonym():
    assert pages(["A fee is due.", "Z.", "A price is due."], "What is the price?", 1) == [3]


def test_a_vague_word_neither_leads_nor_blocks_a_search():
    texts = ["Exactly so.", "Z.", "The kettle boils.", "Z.", "The kettle is red and it is small."]
    assert pages(texts, "Where exactly is the kettle, usually?", 1) == [3]


@pytest.mark.parametrize("language", LANGUAGES)
def test_synonyms_are_folded_words(language):
    text = (files("tensai_tui.locales") / language / "synonyms.txt").read_text("utf-8")
    groups = [line for line in text.splitlines() if not line.startswith("#")]
    assert groups and all(re.fullmatch(r"[a-z]+( [a-z]+)+", line) for line in groups)


def test_indents_and_underlines_take_little_room():
    [passage] = split("a.txt", "Tea\n" + "=" * 40 + "\n\xa0\xa0\xa0 Hot.")
    assert passage.text == "Tea\n===\n Hot."


@pytest.mark.parametrize(
    ("name", "stored", "place"),
    [
        ("a.docx", "\x01Rent\nIt is due monthly.\n\x01Keys\nDoor | Code\nCellar | 58", "Keys"),
        ("a.pdf", "It is due monthly.\f\fThe cellar code is 58.", "p. 3"),
    ],
)
def test_text_stored_by_format_2_is_still_searched(name, stored, place):
    [found] = Index(split(name, stored)).best("What is the cellar code?", 1)
    assert found.place == place and "58" in found.text
