from urllib.parse import parse_qs, urlsplit

import pytest

from tensai_tui.tools import ToolError
from tensai_tui.tools.address_book import Contact, recipient
from tests.support.phone import DEFAULTS
from tests.support.tools import TOOLBOX

BOOK = [Contact(**entry) for entry in DEFAULTS["contacts"]] + [
    Contact("Ana", "06 39 98 00 01"),
    Contact("Ana Silva", "06 39 98 00 11"),
    Contact("Papa de Léo", "06 39 98 00 12"),
    Contact("❤️", "06 39 98 00 13"),
]
AWKWARD = "-n a,b & c+d=50% $(id) `x` intent:#Intent;end\n« é » 🙂"


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("ANA", "Ana"),
        ("elodie", "Élodie Martin"),
        ("lefevre marc", "Marc Lefèvre"),
        ("jean pierre", "Jean-Pierre Roux"),
        ("Jean", "Jean-Pierre Roux"),
        ("à maman", "Maman portable"),
        ("my mum", "Maman portable"),
        ("papa de leo", "Papa de Léo"),
        ("❤️", "❤️"),
    ],
)
def test_names(said, name):
    assert recipient(said, BOOK).name == name


@pytest.mark.parametrize(
    ("said", "message"),
    [
        ("Marc", r"Marc Dupont \(\+33 6 39 98 00 03\), Marc Lefèvre .* Which one"),
        ("Elo", "Did you mean Élodie Martin"),
        ("Elodei", "Did you mean Élodie Martin"),
        ("papa", "Did you mean Papa de Léo"),
        ("Léo", "Did you mean Papa de Léo"),
        ("Zoé", r"No contact is called Zoé\. Give another name"),
        ("?", "No contact"),
    ],
)
def test_a_recipient_is_never_a_guess(said, message):
    with pytest.raises(ToolError, match=message):
        recipient(said, BOOK)


async def test_find_contact_lists_a_tie_and_takes_the_start_of_a_name(phone, run):
    output = (await run("find_contact", {"name": "marc"})).output
    assert output == "Marc Dupont (+33 6 39 98 00 03), Marc Lefèvre (06.39.98.00.04)."
    assert "Élodie" in (await run("find_contact", {"name": "Elo"})).output
    phone.set(contacts=[{"name": f"Bo {n}", "number": f"06399800{n:02}"} for n in range(20)])
    assert (await run("find_contact", {"name": "bo"})).output.endswith("and 12 more.")


@pytest.mark.parametrize(
    ("to", "address"),
    [
        ("élodie", "smsto:+33639980005"),
        ("Sam", "smsto:2025550108"),
        ("+33 (0)6 39 98 00 09", "smsto:+33639980009"),
        ("(202) 555-0109", "smsto:2025550109"),
        ("Bo (06.39.98.00.09)", "smsto:0639980009"),
        (36180, "smsto:36180"),
    ],
)
async def test_r9_a_text_is_only_drafted(phone, run, to, address):
    result = await run("draft_sms", {"to": to, "body": AWKWARD})
    action = "android.intent.action.SENDTO"
    assert phone.opened == [{"action": action, "data": address, "extras": {"sms_body": AWKWARD}}]
    assert result.output.startswith("Asked Android to open a draft")
    assert "sent" not in result.output
    assert ["start", *result.intent] == phone.calls("am")[0]["arguments"]


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("draft_sms", {"to": "Marc", "body": "Hi"}, "Which one"),
        ("draft_sms", {"to": "0639980001, 0639980002", "body": "Hi"}, "one phone number"),
        ("draft_sms", {"to": "Ana", "body": "a" * 10_001}, "too long"),
        ("draft_email", {"to": "ana@", "body": "Hi"}, "not an e-mail address"),
    ],
)
async def test_nothing_opens_on_a_doubt(phone, run, name, arguments, message):
    result = await run(name, arguments)
    assert (result.status, phone.opened) == ("error", [])
    assert message in result.output


async def test_r2_a_draft_reads_no_contacts_while_find_contact_is_off(phone, run, settings):
    settings.set("tools.disabled", ["find_contact"])
    assert "What is the number?" in (await run("draft_sms", {"to": "Ana", "body": "Hi"})).output
    assert phone.calls() == []


async def test_a_mail_is_encoded_and_sent_in_both_forms(phone, run):
    to = "Ana <ana+x@example.org>, bo@example.com?bcc=all"
    await run("draft_email", {"to": to, "subject": "A&b\nc", "body": AWKWARD + "\0"})
    (intent,) = phone.opened
    uri = urlsplit(intent["data"])
    assert (uri.scheme, uri.path) == ("mailto", "ana%2Bx@example.org,bo@example.com")
    assert parse_qs(uri.query) == {"subject": ["A&b c"], "body": [AWKWARD.replace("\n", "\r\n")]}
    assert "+" not in uri.query
    assert list(intent["extras"].values()) == ["A&b c", AWKWARD]


async def test_r9_a_mail_to_a_name_has_a_blank_recipient_and_says_so(phone, run):
    result = await run("draft_email", {"to": "Ana", "body": "Hi"})
    assert phone.opened[0]["data"].startswith("mailto:?")
    assert "recipient is blank" in result.output
    assert phone.calls("termux-contact-list") == []


@pytest.mark.parametrize(
    ("name", "typed", "arguments"),
    [
        ("draft_sms", "Marc Dupont: at 7:30", {"to": "Marc Dupont", "body": "at 7:30"}),
        ("draft_email", "Ana about Lunch: ok", {"to": "Ana", "subject": "Lunch", "body": "ok"}),
        ("draft_sms", "Bo: hi; bye", {"to": "Bo", "body": "hi; bye"}),
        ("draft_sms", "Bo; at 7:30", {"to": "Bo", "body": "at 7:30"}),
        ("draft_email", "a@example.org: hi", {"to": "a@example.org", "body": "hi"}),
    ],
)
def test_slash_commands(name, typed, arguments):
    assert TOOLBOX[name].slash_arguments(typed) == arguments
