"""`tensai mcp serve`: by hand, by the official client, and through a real sshd."""

import json
import os
import subprocess
from contextlib import contextmanager
from subprocess import PIPE

import pytest

from tensai_tui.mcp import wire
from tests.support.cli import PATIENCE, ROOT, TENSAI, events_of, wait_until
from tests.support.phone import ENVIRONMENT
from tests.support.tools import TOOLBOX, FakeUser

SERVE = [*TENSAI, "mcp", "serve"]
META = {wire.VERSION_KEY: wire.MODERN, wire.CAPABILITIES_KEY: {}, wire.CLIENT_KEY: {"name": "Desk"}}
PRIVATE = {
    *("find_contact", "get_location", "read_clipboard", "read_calendar", "search_chats"),
    *("list_memory", "forget", "read_list", "remove_from_list"),
    *("list_reminders", "cancel_reminder", "change_reminder", "tick_items", "undo"),
    *("read_calls", "read_messages", "read_notifications", "read_missed", "copy_code"),
    *("find_mine", "my_day"),
}


def request(method, id=1, **params):
    return wire.encode(wire.request(id, method, {"_meta": META} | params))


def call(tool, id=1, /, **arguments):
    return request("tools/call", id, name=tool, arguments=arguments)


def cards(store):
    return [each for chat in store.chats.recent() for each in store.messages.page(chat.id)]


@pytest.fixture
def serve(tensai):
    """`serve(line, …, allow="forget")` gives the replies."""

    def serve(*lines, allow=""):
        done = tensai("mcp", "serve", *["--allow", allow] * bool(allow), stdin=b"".join(lines))
        assert done.code == 0, done.err
        return events_of(done.out)

    return serve


@pytest.fixture
def use(serve):
    """`use("torch", state="on")` gives whether it worked, and its text."""

    def use(tool, /, allow="", **arguments):
        result = serve(call(tool, **arguments), allow=allow)[0]["result"]
        return not result["isError"], result["content"][0]["text"]

    return use


@contextmanager
def running(command=SERVE):
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0) as server:
        try:
            yield server
        finally:
            server.kill()


def exchange(server, line):
    server.stdin.write(line)
    return json.loads(server.stdout.readline())


@pytest.mark.parametrize(("mode", "over_ssh"), [("legacy", False), ("auto", True)])
async def test_the_official_client_drives_it(mode, over_ssh, phone, store, request):
    from mcp import Client, MCPError, StdioServerParameters

    command = [*SERVE, "--allow", "find_contact"]
    if over_ssh:
        phone.set(foreground=False, overlay=True)
        handed_on = [f"{name}={os.environ[name]}" for name in ("PATH", *ENVIRONMENT)]
        command = list(map(str, request.getfixturevalue("ssh")([*handed_on, *command], "-T")))
    program = StdioServerParameters(command=command[0], args=command[1:], env=os.environ, cwd=ROOT)
    async with Client(program, mode=mode) as client:
        assert client.protocol_version == (wire.MODERN if mode == "auto" else wire.LEGACY[0])
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert tools["set_timer"].input_schema == TOOLBOX["set_timer"].parameters
        assert tools.keys() & PRIVATE == {"find_contact"}
        assert not (await client.call_tool("set_timer", {"duration": "10 min"})).is_error
        draft = await client.call_tool("draft_sms", {"to": "Élodie", "body": "à 8 h"})
        assert "Élodie Martin" in draft.content[0].text
        with pytest.raises(MCPError, match="Did you mean torch"):
            await client.call_tool("torche", {})
    assert [each["action"].rpartition(".")[2] for each in phone.opened] == ["SET_TIMER", "SENDTO"]
    assert [each.card.status for each in cards(store)] == ["ok", "ok", "error"]


def test_the_list_follows_the_switches_and_allow(serve, phone, settings):
    def names(allow=""):
        tools = serve(request("tools/list"), allow=allow)[0]["result"]["tools"]
        return {tool["name"] for tool in tools}

    enabled = {tool.name for tool in TOOLBOX.enabled(settings, user_present=False)}
    assert names() == enabled - PRIVATE
    settings.set("tools.disabled", ["torch", "forget"])
    assert names(",".join([*PRIVATE, "torch", "weather"])) == enabled - {"torch", "forget"}


def test_a_private_tool_runs_only_by_name(serve, use, store, phone):
    store.facts.add("I like tea")
    replies = serve(*(call(name, id) for id, name in enumerate(PRIVATE)))
    for name, reply in zip(PRIVATE, replies, strict=True):
        assert f"needs --allow {name}" in reply["result"]["content"][0]["text"]
    assert {each.card.status for each in cards(store)} == {"denied"}
    assert use("list_memory", allow="list_memory") == (True, "Saved facts:\n- I like tea")


def test_no_other_tool_gives_private_data_away(serve, store, phone, settings):
    settings.set("tools.internet", True)
    store.facts.add("I live in Nantes")
    store.lists.add("shopping", ["Pregnancy Tests"])
    store.lists.add("divorce", ["lawyer"])
    replies = serve(
        call("draft_sms", 1, to="Marc", body="hi"),
        call("dial", 2, to="Ana"),
        call("weather", 3),
        call("remember", 4, fact="I live in Lyon"),
        call("add_to_list", 5, items=["zork"], list="divorces lawyer"),
        call("add_to_list", 6, items=["pregnancy tests"], list="shopping"),
        call("add_to_list", 7, items=["zork"], list="divorse"),
    ) + serve(call("add_to_list", items=["zork"]))
    assert [each["result"]["isError"] for each in replies] == [*[True] * 3, *[False] * 4, True]
    assert replies[-1]["result"]["content"][0]["text"] == "Which list?\nlist: Shopping | To-do"
    for secret in ("Dupont", "39 98", "Nantes", "Pregnancy", "Already", "Divorce"):
        assert secret not in json.dumps(replies)
    assert phone.calls("termux-contact-list") + phone.calls("termux-location") == []


def test_a_confirmation_is_a_refusal_unless_allowed(use, phone, settings):
    settings.set("tools.internet", True)
    settings.set("tools.ask_first", ["torch"])
    link = {"url": "https://page.example/"}
    for name, arguments in {"open_link": link, "read_page": link, "torch": {"state": "on"}}.items():
        worked, text = use(name, **arguments)
        assert not worked and f"--allow {name}" in text
    assert (phone.opened, phone.state["torch"]) == ([], False)
    assert use("open_link", allow="open_link", **link)[0] and len(phone.opened) == 1


def test_calls_run_in_order_and_are_cards_of_one_chat(serve, tensai, phone, store, session):
    assert serve(request("tools/list")) and store.chats.recent() == []
    states = ["on", "off", "on"]
    serve(*(call("torch", id, state=state) for id, state in enumerate(states)))
    assert [each["arguments"] for each in phone.calls("termux-torch")] == [[s] for s in states]
    (chat,) = store.chats.recent()
    assert (chat.title, chat.kind) == ("MCP: Desk", "script")
    assert tensai("chats", "show").out.count('torch(state="on")') == 2
    # If the user goes on in that chat, the model reads nothing that the client wrote.
    assert len(session.chat(chat.id).request(FakeUser(), "hi").messages) == 1


def test_a_question_is_for_the_client_and_not_for_the_user(use, tensai, phone):
    worked, text = use("set_timer", duration="10")
    assert not worked and "10 seconds, 10 minutes or 10 hours" in text
    assert (tensai("ask", "-c", "2").code != 0, phone.opened) == (True, [])


def test_the_users_own_tools_are_served_and_ask_first(use, settings):
    settings.file.parent.mkdir(exist_ok=True)
    settings.file.write_text('[scripts.hello]\ncommand = ["echo", "hi"]\ndescription = "Greet"\n')
    assert "--allow hello" in use("hello")[1]
    assert use("hello", allow="hello") == (True, "hi")


def test_legacy_replies_have_nothing_modern(serve):
    def legacy(method, **params):
        return wire.encode(wire.request("a", method, params))

    early, old, unknown, ping, tools = serve(
        legacy("tools/list"),
        b"\xef\xbb\xbf" + legacy("initialize", protocolVersion="2024-11-05")[:-1] + b"\r\n\r\n",
        legacy("initialize", protocolVersion="1999-01-01"),
        wire.encode(wire.notification("notifications/initialized", {})),
        legacy("ping"),
        legacy("tools/list").strip(),
    )
    assert early["error"]["code"] == -32602
    versions = [each["result"]["protocolVersion"] for each in (old, unknown)]
    assert versions == ["2024-11-05", wire.LEGACY[0]]
    assert (ping["result"], list(tools["result"])) == ({}, ["tools"])


def test_bad_input_gets_its_error_and_the_server_goes_on(serve):
    cases = [
        (b"hello\n", None, -32700),
        (b"\xff\xfe\n", None, -32700),
        (b"[" * 100_000 + b"\n", None, -32700),
        (b"[]\n", None, -32600),
        (call("copy_text", text="x" * 2_500_000), None, -32600),
        (request("ping", None), None, -32600),
        (request("ping", True), None, -32600),
        (request(5), 1, -32600),
        (request("resources/list"), 1, -32601),
        (b'{"jsonrpc": "2.0", "id": 0, "method": "tools/list", "params": []}\n', 0, -32602),
        (request("initialize"), 1, -32602),
        (request("tools/list", cursor=""), 1, -32602),
        (request("tools/list", _meta={wire.VERSION_KEY: wire.MODERN}), 1, -32602),
        (request("tools/list", _meta=META | {wire.VERSION_KEY: "2030-01-01"}), 1, -32022),
        (request("tools/call"), 1, -32602),
        (request("tools/call", name="calculate", arguments="1+1"), 1, -32602),
    ]
    unanswered = [
        wire.encode(wire.notification("notifications/cancelled", {"requestId": []})),
        wire.encode(wire.notification("tools/call", {"name": "get_time"})),
        wire.encode(wire.result(7, {})),
    ]
    *errors, last = serve(
        *unanswered, *(line for line, *_ in cases), call("calculate", expression="2^10")
    )
    assert [(each["id"], each["error"]["code"]) for each in errors] == [c[1:] for c in cases]
    assert errors[-3]["error"]["data"] == {"supported": [wire.MODERN], "requested": "2030-01-01"}
    assert last["result"]["content"][0]["text"] == "2^10 = 1024"


def test_a_cancelled_call_stops_and_a_live_server_follows_changes(phone, store, settings):
    phone.set(hangs=["termux-torch"])
    with running() as server:
        server.stdin.write(call("torch", 1, state="on"))
        wait_until(phone.hung)
        assert exchange(server, call("get_time", 1))["error"]["code"] == -32600
        server.stdin.write(
            wire.encode(wire.notification("notifications/cancelled", {"requestId": 1}))
        )
        assert exchange(server, call("calculate", 2, expression="1+1"))["id"] == 2
        assert [card.ended for card in cards(store)] == ["cancelled", "stop"]
        assert phone.survivors() == []
        store.chats.erase(store.chats.recent()[0].id)
        settings.set("tools.local", False)
        assert exchange(server, call("calculate", 3, expression="1+1"))["result"]["isError"]
        assert [each.card.status for each in cards(store)] == ["denied"]
        assert (*server.communicate(timeout=PATIENCE), server.returncode) == (b"", b"", 0)


@pytest.mark.parametrize(("how", "code"), [("hang up", 1), ("terminate", 130)])
def test_a_client_that_leaves_stops_its_calls(phone, store, how, code):
    phone.set(hangs=["termux-torch"])
    with running() as server:
        server.stdin.write(call("torch", 1, state="on") + call("torch", 2, state="off"))
        wait_until(lambda: phone.hung() and len(cards(store)) == 2)
        (server.stdout.close if how == "hang up" else server.terminate)()
        assert (server.wait(PATIENCE), server.stderr.read()) == (code, b"")
    assert [card.ended for card in cards(store)] == ["cancelled", "cancelled"]
    assert (len(phone.calls("termux-torch")), phone.survivors()) == (1, [])
