"""What a release offered keeps working. Things may be added, but not removed or changed.

Each test describes one part of today's public interface as a list of short facts.
"""

import argparse
import json
import re
import subprocess
import sys

import tensai_tui
from tensai_tui.engine.protocol import EngineError, Finished, Progress, Ready, Thinking
from tensai_tui.settings.schema import NAMED_TABLES
from tests.support.cli import ROOT
from tests.support.engine import call
from tests.support.headers import write_gguf
from tests.support.ui import launch


def shapes(label, events):
    """The keys of JSON objects, with the type of each value that is there."""
    for event in events:
        name = f"{label}: {event.get('type', 'row')}"
        for key, value in event.items():
            yield f"{name}.{key}"
            if value is not None:
                yield f"{name}.{key} is {type(value).__name__}"
            if isinstance(value, list):
                yield from shapes(f"{name}.{key}", [v for v in value if isinstance(v, dict)])
            elif key == "question":  # Other tables have keys that depend on the request.
                yield from shapes(f"{name}.{key}", [value])


def test_commands_and_flags(tensai, kept, monkeypatch):
    names = re.findall(r"^  ([a-z]+) ", tensai("--help").out, re.MULTILINE)
    parsers = []
    monkeypatch.setattr(argparse.ArgumentParser, "print_help", lambda self: parsers.append(self))

    def describe(*words):
        assert tensai(*words, "--help").code == 0
        yield (command := " ".join(["tensai", *words]))
        position = 0
        for action in parsers.pop()._actions:
            if isinstance(action, argparse._SubParsersAction):
                for name in action.choices:
                    yield from describe(*words, name)
                continue
            position += not action.option_strings
            for name in action.option_strings or [f"argument {position}"]:
                takes = {0: "no value", "+": "values", "*": "values"}.get(action.nargs, "a value")
                yield f"{command} {name} takes {takes}"
                yield from (f"{command} {name} may be {each}" for each in action.choices or ())
                if not action.required:
                    yield f"{command} {name} is optional"
                if isinstance(action, argparse._AppendAction):
                    yield f"{command} {name} can be repeated"

    kept("commands", [*describe(), *(fact for name in names for fact in describe(name))])


def test_exit_codes_and_the_events_of_ask(tensai, engine, phone, kept):
    failing = call("calculate", expression="1/0")
    turns = {
        "an answer": [[Progress("reading", 0.5), Thinking("Hm"), "Hi."]],
        "a call": [call("calculate", expression="2^10"), "Hi."],
        "a failed call": [failing, "Hi."],
        "a refused call": [call("web_search", query="hello"), "Hi."],
        "a cut reply": [["Hi", Finished("length", 100, 90, 10)]],
        "no tools": [[Ready(tools=False, thinking=False, context=4096), "Hi."]],
        "a failed engine": [EngineError("It broke.", code="engine_died")],
        "an interruption": [KeyboardInterrupt()],
    }
    runs = {}
    for name, steps in turns.items():
        engine.steps = steps
        runs[name] = tensai("ask", "--json", "hello")
    runs["a plain request"] = tensai("ask", "--json", "what is 2 + 2")
    runs["a question"] = tensai("ask", "--json", "timer 10")
    runs["a wrong flag"] = tensai("ask", "--json", "--nonsense")
    runs["a wrong command"] = tensai("nonsense", "--json")
    runs["a wrong setting"] = tensai("config", "get", "nonsense", "--json")
    for name, arguments in {"works": "2^10", "fails": "1/0"}.items():
        arguments = json.dumps({"expression": arguments})
        runs[f"a tool that {name}"] = tensai("tools", "run", "calculate", arguments, "--json")
    kept("exit codes", [f"{name}: {run.code}" for name, run in runs.items()])
    events = [event for run in runs.values() for event in run.events]
    values = [
        f"{event['type']}.{key} can be {event[key]}"
        for event in events
        for key in ("status", "reason", "code", "stage")
        if key in event
    ]
    kept("events", [*shapes("ask", events), *values])


def test_the_json_of_other_commands(tensai, engine, phone, internet, kept, tmp_path):
    engine.script(call("calculate", expression="2^10"), "Hi.")
    chat = tensai("ask", "--json", "hello").events[-1]["chat"]
    cases = tmp_path / "cases.jsonl"
    wanted = {"name": "calculate", "arguments": {"expression": "2^10"}}
    cases.write_text(json.dumps({"prompt": "hello", "calls": [wanted]}))
    engine.script("Hi.", call("calculate", expression="2^10"), "Hi.")
    facts = list(shapes("eval", tensai("eval", cases, "--json").events))
    write_gguf(tmp_path / "mine.gguf")
    assert tensai("models", "add", tmp_path / "mine.gguf").code == 0
    for request in ("add milk to my shopping list", "remind me to call Ana in 3 days at 9 am"):
        assert tensai("ask", request).code == 0
    (tmp_path / "server.json").write_text("{}")
    server = [sys.executable, ROOT / "tests/support/mcp_server.py", tmp_path / "server.json"]
    assert tensai("mcp", "add", "fake", "--", *server).code == 0
    for command in (
        "tools list",
        'tools run calculate {"expression":"2^10"}',
        "chats list",
        "chats search hello",
        "chats show",
        "chats export",
        "chats rename CHAT Powers",
        "chats pin CHAT",
        "chats unpin CHAT",
        "chats delete --yes CHAT",
        "lists",
        "reminders list",
        "mcp list",
        "memory add Tea",
        "memory list",
        "memory forget --yes --all",
        "models list",
        "engine status",
        "engine stop",
        "doctor",
    ):
        events = tensai(*command.replace("CHAT", chat).split(), "--json").events
        assert events and all(event.get("type") != "error" for event in events), command
        facts += shapes(" ".join(command.split()[:2]), events)
    kept("json", facts)


def test_settings(tensai, engine, kept, tmp_path):
    [values] = tensai("config", "show", "--json").events
    write_gguf(tmp_path / "mine.gguf")
    assert tensai("models", "add", tmp_path / "mine.gguf", "--name", "mine").code == 0
    values = tensai("config", "show", "--json").events[0] | values | {"models.mine.path": ""}
    facts = [f"{key} = {json.dumps(value)}" for key, value in values.items()]
    for key, value in values.items():
        if type(value) is int:
            refusal = tensai("config", "set", key, "many").err
            low, high = map(int, re.search(r"from (\d+) to (\d+)", refusal).groups())
            facts += [f"{key} may be {low}", f"{key} may be {high}"]
        elif isinstance(value, str) and value:
            refusal = tensai("config", "set", key, "nonsense").err
            choices = re.search(r"one of (.*)\.", refusal)
            facts += [f"{key} may be {each}" for each in choices[1].split(", ")] if choices else []
    for table, options in NAMED_TABLES.items():
        facts += [f"{table}.NAME.{o.key} = {json.dumps(o.default)}" for o in options.values()]
    kept("settings", facts)


def test_tools(tensai, kept):
    facts = []
    for tool in tensai("tools", "list", "--json").events:
        name, schema = tool["name"], tool["parameters"]
        required = schema.get("required", [])
        facts.append(f"{name} is of level {tool['level']}")
        facts.append(f"{name} requires: {' '.join(required) or 'nothing'}")
        facts += [f"{name} asks first"] * tool["asks"]
        for position, (argument, shape) in enumerate(schema["properties"].items(), 1):
            facts.append(f"{name} argument {position} is {argument}: {shape['type']}")
            facts += [f"{name}({argument}) may be {each}" for each in shape.get("enum", ())]
    kept("tools", facts)


def test_the_slash_commands_of_chat(tensai, engine, phone, internet, kept):
    facts = []
    for example in re.findall(r"^(/.*) — ", tensai("chat", stdin=b"/help\n").err, re.MULTILINE):
        facts.append(name := example.split()[0])
        said = tensai("chat", stdin=example.encode()).err
        facts += [f"{name} runs {tool}" for tool in re.findall(r"^→ (\w+)\(", said, re.MULTILINE)]
    facts += ["/exit"] * (tensai("chat", stdin=b"/exit\n/nonsense\n").code == 0)
    kept("slash commands of chat", facts)


async def test_the_slash_commands_of_the_interface(session, phone, kept):
    session.settings.set("tools.internet", True)
    async with launch(session, size=(100, 200)) as ui:
        await ui.type("/help\n")
        await ui.sees("/weather")
        kept("slash commands of the interface", re.findall(r"(?<!\S)/[a-z]+\b", ui.text))


def test_the_options_of_the_installer(kept):
    usage = subprocess.run(["bash", ROOT / "install.sh", "--help"], capture_output=True, text=True)
    kept("install.sh", re.findall(r"^  (--[a-z-]+)", usage.stdout, re.MULTILINE))


def test_the_package(tensai, kept):
    assert tensai("--version").out == f"tensai {tensai_tui.__version__}\n"
    kept("exports", ["__version__", *getattr(tensai_tui, "__all__", ())])
