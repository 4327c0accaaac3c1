"""What a request imports decides how soon it starts."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import grimp
import pytest

from tensai_tui import paths
from tensai_tui.settings import Settings
from tensai_tui.tools.toolbox import load_toolbox

SLOW = {"asyncio", "ssl", "logging", "inspect", "dataclasses", "shutil", "socket", "numpy", "rich"}
FOR_A_MODEL = {"tensai_tui.engine.local", "tensai_tui.engine.habits", "tensai_tui.documents"}


def imported(request):
    code = "import sys, tensai_tui.cli as c; c.main(['ask', sys.argv[1]]); print(*sys.modules)"
    for _time in ("fills the caches", "counts"):
        command = [sys.executable, "-c", code, request]
        done = subprocess.run(command, input="", capture_output=True, text=True)
    assert "✓" in done.stderr
    return set(done.stdout.splitlines()[-1].split())


@pytest.mark.usefixtures("phone")
def test_a_plain_request_imports_its_own_tool_and_nothing_slow():
    modules = imported("timer 5 min")
    assert not modules & (SLOW | FOR_A_MODEL)
    homes = {tool.resolve.__module__ for tool in load_toolbox().values()}
    assert modules & homes == {"tensai_tui.tools.clock.alarms"}


@pytest.mark.usefixtures("phone")
def test_reminders_bring_no_event_loop():
    assert "asyncio" not in imported("remind me in 2 hours to water the plants")


@pytest.mark.usefixtures("phone")
def test_the_saved_patterns_hold_none_of_the_words():
    for request in ("text Zorblatt on whatsapp that quuxly is here", "timer 5 min for quuxly"):
        command = [sys.executable, "-m", "tensai_tui", "ask", request]
        subprocess.run(command, input=b"", capture_output=True)
    saved = (paths.cache_dir() / "patterns").read_bytes().lower()
    assert b"zorblatt" not in saved
    assert b"quuxly" not in saved


def test_the_interface_starts_with_no_reader_of_any_kind():
    code = "import sys, tensai_tui.app; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "markdown_it", "tensai_tui.documents.extract"}.intersection(modules)


def test_a_tool_that_can_reach_asyncio_says_that_it_needs_a_loop():
    graph = grimp.build_graph("tensai_tui", include_external_packages=True, cache_dir=None)
    for either_way in ("tensai_tui.waiting", "tensai_tui.termux.process"):
        graph.remove_import(importer=either_way, imported="asyncio")
    bound = graph.find_downstream_modules("asyncio") | graph.find_downstream_modules("httpx")
    tools = load_toolbox().values()
    assert not [t.name for t in tools if t.resolve.__module__ in bound and not t.needs_loop]
    assert not [name for name in bound if name.endswith(("._undo", "reminders.keeper"))]


def test_outlines_agree_with_the_tools():
    def outline(tool):
        switches = tool.level, tool.needs, tool.care.interactive, tool.origin
        return tool.name, switches, [*tool.phrasing.slots]

    outlines = [*map(outline, load_toolbox(Settings()).outlines())]
    assert outlines == [*map(outline, load_toolbox().values())]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_with_no_loop_an_interrupt_ends_the_command_and_its_card(number, tmp_path, store):
    started = tmp_path / "started"
    os.mkfifo(started)
    (tmp_path / "am").write_text(f"#!/bin/sh\necho $$ > '{started}'\nexec /bin/sleep 600\n")
    (tmp_path / "am").chmod(0o700)
    command = [sys.executable, "-m", "tensai_tui", "ask", "--json", "timer 5 min"]
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=os.environ | {"PATH": str(tmp_path)}, **options) as asking:
        am = int(started.read_text())
        asking.send_signal(number)
        last = json.loads(asking.communicate()[0].splitlines()[-1])
    assert (asking.returncode, last["type"], last["reason"]) == (130, "done", "cancelled")
    assert store.messages.page(store.chats.recent()[0].id)[-1].ended == "cancelled"
    with suppress(FileNotFoundError, ProcessLookupError):
        while Path(f"/proc/{am}/stat").read_text().split()[2] != "Z":
            time.sleep(0.01)
