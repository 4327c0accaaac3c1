"""Calls, texts and notifications, on the simulated phone (R30)."""

from datetime import UTC, datetime

import pytest

from tensai_tui.agent.reading.plain import understand
from tensai_tui.language.phrase import NotUnderstood
from tensai_tui.termux import api
from tensai_tui.termux.inbox import Entry
from tensai_tui.tools.inbox import _codes
from tensai_tui.tools.inbox._past import parse_past
from tensai_tui.tools.plan import Nobody
from tests.support.inbox import ANA, TOM, ago, busy_day, call, notification, sms
from tests.support.tools import TOOLBOX

MONDAY = datetime(2026, 5, 4, 16, tzinfo=UTC)
REQUESTS = {
    "read_missed": """what did I miss?|have I missed anything since Friday|qu'est-ce que j'ai raté ?
        any calls or texts while I was out|j'ai loupé quelque chose ce week-end ?""",
    "read_calls": """who rang this morning?|any missed calls|has my mum called|qui m'a appelé hier ?
        when did I last call Ana|j'ai des appels manqués ?|est-ce que maman a appelé ?""",
    "read_messages": """has Ana texted me back yet?|read my last text|any new messages from my dad
        what's the verification code|lis mes sms|Léo m'a répondu ?|quel est le code reçu""",
    "read_notifications": """read my notifications|any WhatsApp messages?|lis mes notifications
        did Ana reply on Signal|j'ai des messages WhatsApp ?""",
    "copy_code": "copy the code|copy the code from my bank|copie le code",
}


@pytest.mark.parametrize(
    ("name", "text"),
    [(n, t.strip()) for n, all_ in REQUESTS.items() for t in all_.replace("\n", "|").split("|")],
)
def test_common_wordings_need_no_model(name, text):
    assert [each.name for each in understand(text, TOOLBOX).calls] == [name]


@pytest.mark.parametrize(
    "text",
    ["did Dickens write", "turn off notifications", "any new emails", "who called it a planet",
     "what's the code for the gate", "check my voicemail", "delete my texts",
     "mon frère m'a appelé hier"],
)  # fmt: skip
def test_other_requests_read_nothing(text):
    found = understand(text, TOOLBOX)
    assert not found or found.calls[0].name not in REQUESTS


@pytest.mark.parametrize(
    ("text", "bounds"),
    [
        ("over the weekend", "05-02 00 05-04 00"),
        ("ce week-end", "05-02 00 05-04 00"),
        ("last weekend", "05-02 00 05-04 00"),
        ("on Friday", "05-01 00 05-02 00"),
        ("this morning", "05-04 00 05-04 12"),
        ("earlier today", "05-04 00 05-05 00"),
        ("last night", "05-03 18 05-04 08"),
        ("cette nuit", "05-03 18 05-04 08"),
        ("hier soir", "05-03 17 05-04 00"),
        ("last week", "04-27 00 05-04 00"),
        ("this month", "05-01 00 05-05 00"),
        ("28 April", "04-28 00 04-29 00"),
        ("since Thursday", "04-30 00"),
        ("since 3", "05-04 15"),
        ("in the last 2 hours", "05-04 14"),
        ("in the last hour", "05-04 15"),
        ("ces 3 derniers jours", "05-01 16"),
    ],
)
def test_days_look_backwards(text, bounds):
    assert " ".join(f"{each:%m-%d %H}" for each in parse_past(text, MONDAY) if each) == bounds


@pytest.mark.parametrize("text", ["tomorrow", "next week", "purple"])
def test_a_day_to_come_is_refused(text):
    with pytest.raises(NotUnderstood):
        parse_past(text, MONDAY)


@pytest.mark.parametrize(
    ("text", "secret", "code"),
    [
        ("G-771204 is your Google verification code.", "771204", "771204"),
        ("Your WhatsApp code: 318-442", "442", "318442"),
        ("Card ending 4021: use 90817263 to verify 45.00 EUR", "90817263", "90817263"),
        ("Votre code de connexion est 5521.", "5521", "5521"),
        ("Login code: 7KQ2F", "7KQ2F", "7KQ2F"),
        ("Your code is QWD-RTZ", "QWD", "QWD-RTZ"),
        ("Ihr Bestätigungscode lautet 4 8 2 9", "8 2", "4829"),
        ("验证码662190，请勿泄露", "662190", ""),
    ],
)
def test_codes_are_masked(text, secret, code):
    entry = Entry("sms", None, "", TOM, text)
    assert secret not in _codes.masked(entry).text
    assert _codes.code_in(entry) == code


@pytest.mark.parametrize(
    "text", ["Ring 06 39 98 00 01 at 18h30", "It was €125000 in 2019", "Flight BA2490, room 1204"]
)
def test_other_numbers_stay(text):
    assert _codes.masked(Entry("sms", None, "Tom", TOM, text)).text == text


async def test_what_was_missed_is_newest_first_with_nothing_twice(run, phone):
    busy_day(phone)
    lines = (await run("read_missed")).output.splitlines()
    wanted = [
        "MYBANK",
        "Élodie Martin (WhatsApp): Lunch?",
        "Tom: Running",
        "Ana: missed",
        "delivery",
    ]
    assert all(part in line for part, line in zip(wanted, lines[1:-1], strict=True))
    assert "RCS" in lines[-1]
    assert not any(part in "".join(lines) for part in ("482913", "\x1b", "Sent by me"))


async def test_a_busy_app_hides_no_missed_call(run, phone):
    flood = [notification("com.whatsapp", f"Club {n}", "blah " * 40, ago(n)) for n in range(30)]
    phone.set(showing=flood, call_log=[call("Ana", ANA, ago(600))])
    output = (await run("read_missed")).output
    assert "Ana: missed call" in output
    assert "more" in output


async def test_one_source_failing_loses_no_other(run, phone, monkeypatch):
    busy_day(phone)
    monkeypatch.setattr(api, "SECONDS", 2.0)
    phone.set(denied=["READ_SMS"], listener="off")
    result = await run("read_missed")
    assert result.status == "ok"
    for part in ("Ana: missed call", "Allow SMS and Contacts", "Notification access"):
        assert part in result.output
    assert not phone.survivors()


@pytest.mark.parametrize(
    ("name", "arguments", "said", "source"),
    [
        ("read_missed", {}, "", "read_calls"),
        ("read_missed", {}, "", "read_messages"),
        ("copy_code", {}, "", "read_messages"),
        ("read_messages", {"who": "WhatsApp"}, "", "read_notifications"),
        ("read_notifications", {}, "show me the code", "read_messages"),
    ],
)
async def test_no_tool_gets_round_a_source_that_asks_first(
    run, phone, settings, name, arguments, said, source
):
    busy_day(phone)
    settings.set("tools.ask_first", [source])
    assert (await run(name, arguments, said=[said], user=Nobody())).status == "denied"
    assert phone.calls() == []


async def test_each_source_obeys_its_switch(run, phone, settings):
    busy_day(phone)
    settings.set("tools.disabled", ["read_messages", "read_notifications", "copy_text"])
    assert "read_messages is off" in (await run("read_missed")).output
    assert (await run("copy_code")).status == "denied"
    assert {each["command"] for each in phone.calls()} == {"termux-call-log"}


@pytest.mark.parametrize(
    ("name", "arguments", "part"),
    [
        ("read_messages", {"who": "from my mum"}, "Bien arrivée"),
        ("read_messages", {"who": "06 39 98 00 21"}, "Running late"),
        ("read_messages", {"who": "Ana"}, "No SMS (Ana).\nI can't see RCS"),
        ("read_messages", {"who": "Elodie on WhatsApp"}, "Lunch?"),
        ("read_messages", {"who": "Elodei"}, "Did you mean Élodie Martin"),
        ("read_calls", {"who": "Jeanne"}, "you called"),
        ("read_notifications", {"app": "on WhatsApp"}, "Lunch?"),
        ("read_notifications", {"app": "Signal"}, "No notification is showing (Signal)."),
    ],
)
async def test_who_and_where(run, phone, name, arguments, part):
    busy_day(phone)
    assert part in (await run(name, arguments)).output


@pytest.mark.parametrize(
    ("said", "is_shown"),
    [("what's the code?", True), ("read my texts", False), ("read my texts without codes", False)],
)
async def test_r30_only_the_users_words_unmask_a_code(run, phone, said, is_shown):
    busy_day(phone)
    assert ("482913" in (await run("read_messages", said=[said])).output) == is_shown


def test_a_copied_code_is_stored_nowhere(tensai, phone, home):
    busy_day(phone)
    result = tensai("ask", "--json", "copy the code")
    assert phone.state["clipboard"] == "482913"
    assert "482913" not in result.out
    stored = b"".join(file.read_bytes() for file in home.rglob("*.db*"))
    assert b"MYBANK" in stored
    assert b"482913" not in stored


async def test_a_fresh_code_by_sms_needs_no_notification_access(run, phone):
    phone.set(sms=[sms("", "38100", ago(1), "Votre code : 7781")], listener="off")
    await run("copy_code")
    assert (phone.state["clipboard"], phone.opened) == ("7781", [])


def test_following_on(tensai, phone):
    phone.set(sms=[sms("Tom", TOM, ago(5), "Where are you?")])
    tensai("ask", "read my texts")
    tensai("ask", "-c", "reply that I'm on my way")
    assert "Tom" in tensai("ask", "-c", "call him back").out
    assert [each["data"] for each in phone.opened] == [f"smsto:{TOM}", f"tel:{TOM}"]


def test_among_several_people_it_asks_and_replies_in_their_app(tensai, phone):
    busy_day(phone)
    tensai("ask", "qu'est-ce que j'ai raté ?")
    tensai("ask", "-c", "réponds que j'arrive")
    assert not phone.opened
    tensai("ask", "-c", "Élodie")
    assert phone.opened[0]["data"] == "whatsapp://send?phone=33639980005&text=j%27arrive"
