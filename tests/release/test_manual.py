"""The manual's example requests, with no model, on the simulated phone, at a fixed time.

`UPDATE_SNAPSHOTS=1` writes today's replies into the pages: review them in the diff.
"""

import os
import re
import textwrap

import pytest

from tensai_tui.tools.toolbox import load_toolbox
from tests.support.cli import ROOT
from tests.support.manual import WEDNESDAY, live_in

PAGES = sorted((ROOT / "docs/use").glob("*.md"))
CHAT = re.compile(r"(?s)(?<=```chat\n).*?(?=```)")
PHONE_COLUMNS = 46


def chats():
    for page in PAGES:
        for number in range(len(CHAT.findall(page.read_text(encoding="utf-8")))):
            yield pytest.param(page, number, id=f"{page.stem}-{number}")


def tables():
    for page in PAGES:
        found = re.findall(r"(?m)^\| You say .*\n.*\n((?:\|.*\n)+)", page.read_text("utf-8"))
        for number, rows in enumerate(found):
            cells = " ".join(row.split("|")[1] for row in rows.splitlines())
            yield pytest.param(re.findall("`(.+?)`", cells), id=f"{page.stem}-{number}")


@pytest.fixture
def say(tensai, phone, time_machine, settings, monkeypatch):
    time_machine.move_to(WEDNESDAY, tick=False)
    live_in(phone, settings, monkeypatch)

    def say(request, *flags):
        events = tensai("ask", "--json", *flags, request).events
        assert events[-1].get("instant"), f"{request}: {events[-1]}"
        return events

    return say


def reply(events):
    text = "".join(event["text"] for event in events if event["type"] == "text")
    return "\n".join(textwrap.fill(line, PHONE_COLUMNS) for line in text.splitlines())


@pytest.mark.parametrize(("page", "number"), list(chats()))
def test_a_chat_goes_as_shown(say, page, number):
    text = page.read_text(encoding="utf-8")
    shown = list(CHAT.finditer(text))[number]
    requests = re.findall(r"(?m)^› (.+)", shown[0])
    chat = "\n".join(f"› {each}\n{reply(say(each, '-c'))}\n" for each in requests)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        page.write_text(text[: shown.start()] + chat + text[shown.end() :], encoding="utf-8")
    else:
        assert chat == shown[0]


@pytest.mark.parametrize("requests", list(tables()))
def test_what_you_say_is_done_with_no_question(say, requests):
    for earlier in (
        "add eggs and milk to the shopping list",
        "tick off eggs",
        "remind me Friday at 9 to pay the rent",
        "remind me every Monday at 7pm to put the bins out",
        "wake me at 7am",
        "timer 10 min",
    ):
        say(earlier, "-c")
    for request in requests:
        results = [event for event in say(request, "-c") if event["type"] == "tool_result"]
        assert {each["status"] for each in results} == {"ok"}, (request, results)


def test_the_privacy_page_names_each_host_and_each_tool_that_sends_or_needs_a_permission():
    page = (ROOT / "docs/use/privacy.md").read_text(encoding="utf-8")
    files = [*(ROOT / "tensai_tui/web").glob("*.py"), *(ROOT / "install").glob("*.sh")]
    code = "".join(file.read_text(encoding="utf-8") for file in files)
    hosts = set(re.findall(r"https://(?:\{\w+\}\.)?([\w-]+(?:\.[\w-]+)+)", code)) - {"example.org"}
    tools = {
        tool.name for tool in load_toolbox().values() if tool.care.sends or tool.care.permission
    }
    assert hosts and tools
    assert [name for name in hosts | tools if f"{name}`" not in page] == []
