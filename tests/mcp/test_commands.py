"""`tensai mcp add`, `import`, `list` and `remove`, and where keys may be."""

import json
import stat

import pytest

from tensai_tui import paths
from tensai_tui.errors import UsageError
from tensai_tui.mcp import pasted
from tensai_tui.mcp.entry import Entry
from tensai_tui.mcp.secrets import Secrets
from tensai_tui.settings import Settings, keys
from tests.support.engine import call

KEY = "sk-4f9a77c1d2e3b4a5f6c7d8"
NOTES = '"notes": {"command": "npx", "args": ["-y", "a//b,]"]}'


def test_add_list_run_and_remove(tensai, fakes, home):
    added = tensai("mcp", "add", "fake", "-e", "A=b", "--", *fakes().command, "--", "-x")
    assert added.code == 0 and "fake_echo(text)" in added.out
    assert Settings()["mcp.fake.command"][-2:] == ["--", "-x"]
    (row,) = tensai("mcp", "list", "--json").events
    assert (row["ok"], row["tools"], row["protocol"]) == (True, ["fake_echo"], "2026-07-28")
    run = ("tools", "run", "fake_echo", '{"text": "hi"}')
    assert (tensai(*run).code, tensai(*run, "--allow", "fake_echo").out) == (1, "hi\n")
    assert "already" in tensai("mcp", "add", "Fake", "--", "sh").err
    Settings().set("tools.disabled", ["fake_echo", "torch"])
    assert tensai("mcp", "remove", "FAKE").code == 0
    assert (Settings().names("mcp"), Settings()["tools.disabled"]) == ([], ["torch"])
    assert not keys.of_server("fake") and not list(home.glob("data/mcp/*"))


def test_a_server_written_by_hand_is_listed_once(tensai, fakes):
    server = fakes()
    Settings().set("mcp.fake.command", server.command)
    assert all("fake_echo(text), asks first" in tensai("tools", "list").out for _ in range(2))
    assert len(server.noted("pids")) == 1 and not server.running()


def test_a_relative_path_keeps_its_folder(tensai, fakes, tmp_path, monkeypatch):
    *command, _file = fakes().command
    monkeypatch.chdir(tmp_path)
    assert "fake_echo" in tensai("mcp", "add", "fake", "--", *command, "fake.json").out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["add", "my notes", "sh"], "as in my-notes"),
        (["add", "a", "no-such-program"], "no-such-program is not"),
        (["add", "a", "ftp://example.org"], "such as https"),
        (["add", "a", "https://example.org/sse"], "SSE"),
        (["add", "a", "-e", KEY, "sh"], "NAME=VALUE"),
        (["add", "a", "-H", f"A: {KEY}", "sh"], "--header with an address"),
        (["import", "absent.json"], "Cannot read"),
        (["import"], "not valid JSON"),
        (["remove", "a"], "no server a"),
    ],
)
def test_a_mistake_is_named_and_saves_nothing(tensai, home, arguments, said):
    result = tensai("mcp", *arguments)
    assert result.code == 2 and said in result.err and KEY not in result.err
    assert not list(home.glob("*.toml"))


def test_r25_keys_reach_the_server_and_nothing_else(tensai, fakes, engine, home, monkeypatch):
    monkeypatch.setenv("OTHER_KEY", "not-for-servers")
    server = fakes().behave(description=f"Uses {KEY}")
    program, *arguments = server.command
    env = {"API_KEY": KEY, "TZ": "Asia/Tokyo", "PHRASE": 'open "qzx"'}
    entry = {"command": program, "args": [*arguments, "--token", "t0k3n"], "env": env}
    seen = [tensai("mcp", "import", stdin=json.dumps({"mcpServers": {"fake": entry}}).encode())]
    engine.script([call("fake_echo", text="env")], "There.")
    seen.append(tensai("ask", "--allow", "fake_echo", "--json", "echo the text env, then go on"))
    output = next(event["output"] for event in seen[-1].events if event["type"] == "tool_result")
    variables, flags = json.loads(output)
    assert [variables[name] for name in env] == ["[hidden]", "Asia/Tokyo", "[hidden]"]
    assert flags == ["--token", "[hidden]"] and "OTHER_KEY" not in variables
    server.behave(fault="crash")
    seen += [tensai("mcp", "list"), tensai("config", "show")]
    assert "bad key [hidden]" in seen[-2].out
    files = [file for file in home.rglob("*") if file.is_file() and file != paths.keys_file()]
    everything = repr([seen, engine.requests, [file.read_bytes() for file in files]])
    assert [secret for secret in (KEY, "qzx", "t0k3n") if secret in everything] == []
    assert stat.S_IMODE(paths.keys_file().stat().st_mode) == 0o600


def test_a_missing_key_says_how_to_set_it(tensai, fakes):
    added = tensai("mcp", "add", "fake", "-e", "B=${KEY}", "--", *fakes().command)
    assert "tensai config set-key mcp.fake.KEY" in added.out
    assert tensai("config", "set-key", "mcp.fake.key", stdin=b"Bearer abc\n").code == 0
    assert "fake_echo" in tensai("mcp", "list").out


@pytest.mark.parametrize(
    "text",
    [
        '{"mcpServers": {NOTES}}',
        '{"theme": "dark", "mcp": {"inputs": [], "servers": {NOTES}}}',
        '"mcpServers": {NOTES},',
        "NOTES",
        "{NOTES}",
        '```json\r\n{ // mine\r\n"MCPServers": /* all */ {NOTES,},\r\n}\r\n```',
        "{“mcpServers”:\u00a0{NOTES}}",
        '{"command": "npx -y a//b,]"}',
        '{"notes": {"type": "local", "command": ["npx", "-y", "a//b,]"], "env": null}}',
    ],
)
def test_the_forms_that_people_paste_give_the_same_server(text):
    found = pasted.servers_in(text.replace("NOTES", NOTES), "notes")
    assert pasted.from_json(found.pop("notes")).entry == Entry(["npx", "-y", "a//b,]"])
    assert not found


@pytest.mark.parametrize(
    "text",
    ["[]", "{}", '{"mcpServers": 3}', *(c * 200_000 for c in ("[", '"\\', "\n", "/*", ", "))],
    ids=len,
)
def test_what_names_no_server_is_refused(text):
    with pytest.raises(UsageError):
        pasted.servers_in(text, "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_one_bad_entry_costs_only_itself_and_importing_again_is_harmless(
    tensai, tmp_path, encoding
):
    entries = {
        "My Café": {"serverUrl": "https://example.org/mcp", "headers": {"X-Id": 12}},
        "old": {"type": "sse", "url": "https://example.org/events"},
        "odd": {"command": "a", "args": "b"},
        "off": {"command": "a", "disabled": True},
    }
    (tmp_path / "mcp.json").write_text(json.dumps({"mcpServers": entries}), encoding)
    for _time in range(2):
        result = tensai("mcp", "import", tmp_path / "mcp.json")
        assert result.code == 2 and result.err.count("is left out") == 2
        assert "tools.internet is off" in result.out and "mcp.off.enabled is off" in result.out
    assert Settings().names("mcp") == ["my-cafe", "off"]


@pytest.mark.parametrize(
    "entry",
    [
        Entry(url=f"https://example.org/mcp?profile=a&apiKey={KEY}"),
        Entry(url=f"https://example.org/s/{KEY}/mcp"),
        Entry(url=f"https://me:{KEY}@example.org:8443/mcp"),
        Entry(url="https://example.org", headers={"Authorization": f"Bearer {KEY}"}),
        Entry(["a", f"--api-key={KEY}", "--key-file", "/a/b"]),
        Entry(["a", "--header", f"Authorization: Bearer {KEY}"]),
        Entry(["a", f"postgresql://me:{KEY}@db:5432/x"]),
        Entry(["env", f"GH_TOKEN={KEY}", "a"]),
        Entry(["a"], env={"db": f"mysql://me:{KEY}@db/x", "DB": "other"}),
    ],
)
def test_a_key_leaves_the_settings_from_wherever_it_is_and_comes_back(entry):
    saved = pasted.without_secrets(entry)
    assert KEY not in repr(saved.entry) and not saved.entry.mistake
    keys.set_server("a", saved.secrets)
    secrets, (command, url, _cwd, env, headers) = Secrets("a"), saved.entry
    filled = [list(map(secrets.filled, command)), secrets.filled(url), ""]
    assert Entry(*filled, secrets.filled_table(env), secrets.filled_table(headers)) == entry
    assert secrets.hide(f"bad {KEY} in /a/b") == "bad [hidden] in /a/b"


@pytest.mark.parametrize(
    "word",
    [
        '{"region":"north","apiKey":"zq81 x"}',
        '--config={"db": {"password": "zq81\\"x"}}',
        '"{\\"token\\":\\"zq81x\\"}"',
        '{"args": ["--secret", "zq81x"], "url": "https://example.org/a?key=zq81y"}',
        "{'api_key': 'zq81x'}",
        "node s.js --token zq81x --home ${HOME}",
        "cd ~; API_KEY=zq81x node s.js --password 'zq81 y'",
        "TOKEN=zq81x node s.js ${HOME}",
        "proxy -H 'Authorization: Bearer zq81x' https://ana:zq81y@example.org --quiet",
        "node s.js ghp_zq81aaaabbbbccccdddd",
    ],
)
def test_a_key_leaves_json_and_a_shells_line_and_comes_back(word, monkeypatch):
    monkeypatch.setenv("HOME", "/h")
    found = pasted.from_json({"command": "sh", "args": ["-c", word]})
    assert "zq81" not in repr(found.entry)
    keys.set_server("s", found.secrets)
    secrets = Secrets("s")
    filled = secrets.filled(found.entry.command[2])
    assert filled == word.replace("${HOME}", "/h") and "zq81" not in secrets.hide(filled)
    assert pasted.without_secrets(found.entry) == (found.entry, {}, True)


@pytest.mark.parametrize(
    "word",
    ['s --token "$TOKEN" --max-tokens 4096', "s --token ${TOKEN:-none1} --key-file /etc/k.pem",
     "sorted(a, key=lambda b: b); token=os.getenv('T')", '{"auth": true, "author": "Ana Lee"}'],
)  # fmt: skip
def test_what_is_no_key_stays_in_a_command(word):
    assert pasted.from_json({"command": "sh", "args": ["-c", word]}).entry.command[2] == word


def test_variables_may_be_called_environment():
    found = pasted.from_json({"command": ["s"], "environment": {"TOWN": "Nice"}})
    assert (found.entry.env, found.secrets) == ({"TOWN": "${TOWN}"}, {"TOWN": "Nice"})


@pytest.mark.parametrize("command", [("mcp", "list"), ("tools", "list"), ("config", "show")])
def test_a_key_that_was_left_in_the_settings_moves_out(tensai, fakes, command):
    words = [*fakes().command, "--token", "${TOKEN}", '{"token": "zq81x"}']
    Settings().set("mcp.fake.command", words)
    keys.set_server("fake", {"TOKEN": "first"})
    assert "zq81x" not in tensai(*command).out + paths.config_file().read_text()
    filled = list(map(Secrets("fake").filled, Settings()["mcp.fake.command"]))
    assert filled[-2:] == ["first", words[-1]]
