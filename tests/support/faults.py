"""Killing tensai at random moments, and checking what is left. `benchmarks/faults.py` runs it long.

It works in the TENSAI_HOME that it finds, and kills only its own children and their worker.
"""

import fcntl
import os
import random
import signal
import subprocess
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tensai_tui import paths
from tensai_tui.agent.session import Session
from tensai_tui.engine.local import stop_worker, worker_status
from tensai_tui.settings import Settings
from tensai_tui.store import Store
from tests.support.cli import PATIENCE, TENSAI, Terminal, events_of, wait_until

VICTIMS = ("client", "worker", "ui")
#: A kill comes up to this many seconds after the stage is reached.
_STAGES = {"launched": 0.5, "sent": 0.15, "writing": 0.4}


def use_model(file):
    values = {"model": "small", "models.small.path": str(file), "models.small.tools": "off"}
    Settings().update(values | {"engine.threads": 1, "chat.max_tokens": 24})


@pytest.fixture
def real_engine(small_model):
    use_model(small_model)
    yield
    stop_worker()


def start_ask(*arguments):
    return subprocess.Popen(
        [*TENSAI, "ask", "--json", *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        start_new_session=True,
        bufsize=0,
    )


def text_of(events):
    return "".join(event["text"] for event in events if event["type"] == "text")


def exchange(message):
    """`message` as it is stored, and what answers it. Empty if it is not stored."""
    with Store() as store:
        sql = "SELECT chat_id, id FROM messages WHERE role = 'user' AND content = ?"
        for chat_id, start in store.rows(sql, message):
            rest = store.messages.page(chat_id, start=start)
            later = [index for index, each in enumerate(rest) if each.role == "user"][1:]
            return rest[: min(later, default=None)]
    return []


def reply_to(message):
    return "".join(each.content for each in exchange(message) if each.role == "assistant")


class Harness:
    def __init__(self, seed):
        self._random = random.Random(seed)
        self._sent = []
        self._sessions = set()
        #: How often each victim left its reply in each state.
        self.outcomes = Counter()

    def kill(self, victim, stage=None):
        """One turn, one SIGKILL, and every check."""
        message = f"Case {self._random.getrandbits(32):x}: describe the sea at length."
        stage = stage or self._random.choice(list(_STAGES))
        seen = getattr(self, f"_kill_{victim}")(message, stage, self._random.random() < 0.5)
        self._check_store()
        stored = exchange(message)
        if stored:
            self._sent.append(message)
        assert reply_to(message).startswith(text_of(seen)), "text that was shown is lost"
        assert stored or not seen, "a message that was being answered is lost"
        replies = [each for each in stored if each.role == "assistant"]
        for reply in replies:  # A mark of a whole reply on a cut one would leave it empty.
            assert reply.content or reply.ended in ("killed", "error"), reply
        self.outcomes[victim, replies[-1].ended if replies else "no reply begun"] += 1
        self._check_next_turn()

    def finish(self):
        stop_worker()
        wait_until(lambda: not self._processes())
        for file in paths.run_dir().glob("*.lock"):
            with file.open() as lock:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _pause(self, stage, message):
        if stage != "launched":
            wait_until(lambda: exchange(message) if stage == "sent" else reply_to(message))
        time.sleep(self._random.uniform(0, _STAGES[stage]))

    def _ask(self, *arguments):
        client = start_ask(*arguments)
        self._sessions.add(client.pid)
        return client

    def _kill_client(self, message, stage, resumes):
        with self._ask(message, *["-c"] * resumes) as client:
            self._pause(stage, message)
            client.kill()
            return events_of(client.stdout.read())

    def _kill_worker(self, message, stage, resumes):
        if stage == "launched":  # So that the kill meets a worker that starts or loads.
            stop_worker()
        with self._ask(message, *["-c"] * resumes) as client:
            worker = wait_until(worker_status)["pid"]
            self._pause(stage, message)
            os.kill(worker, signal.SIGKILL)
            events = events_of(client.communicate(timeout=PATIENCE)[0])
        failures = [event["code"] for event in events if event["type"] == "error"]
        assert (client.returncode, failures) in ((0, []), (1, ["engine_died"])), events
        reply = next(each for each in exchange(message) if each.role == "assistant")
        assert reply.ended == events[-1]["reason"]
        return events

    def _kill_ui(self, message, stage, resumes):
        with Terminal([*TENSAI, *["-c"] * resumes]) as terminal:
            self._sessions.add(terminal.process.pid)
            if stage != "launched":
                type_message(terminal, message)
                terminal.type("\r")
            if stage == "writing":
                wait_until(lambda: terminal.read() and reply_to(message))
            time.sleep(self._random.uniform(0, _STAGES[stage]))
            assert terminal.process.poll() is None, terminal.read()[-2000:]
        assert stage == "launched" or exchange(message) or message in _drafts(), "typed, then lost"
        with Store() as store:
            store.rows("DELETE FROM drafts")
        return []

    def _check_store(self):
        with closing(Session.open()) as session:
            store = session.store
            assert store.problems() == []
            store.rows("INSERT INTO search (search, rank) VALUES ('integrity-check', 1)")
            assert not store.rows("SELECT id FROM messages WHERE ended = ''"), "an unmarked cut"
            stored = {text for (text,) in store.rows("SELECT content FROM messages")}
            assert stored.issuperset(self._sent), "an earlier message is lost"

    def _check_next_turn(self):
        with self._ask("-c", "--max-tokens", "1", "Go on.") as client:
            events = events_of(client.communicate(timeout=PATIENCE)[0])
        assert client.returncode == 0, events
        wait_until(lambda: self._processes() == [worker_status()["pid"]])

    def _processes(self):
        """Whatever still runs in a child's session, and any worker of this home."""
        found = []
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                fields = (folder / "stat").read_bytes().rpartition(b")")[2].split()
                is_ours = int(fields[3]) in self._sessions
                if fields[0] != b"Z" and (is_ours or (folder / "cwd").samefile(paths.run_dir())):
                    found.append(int(folder.name))
        return found


def _drafts():
    with Store() as store:
        return [text for (text,) in store.rows("SELECT text FROM drafts")]


def type_message(terminal, message):
    """Type into the UI, and wait until the draft is stored."""
    terminal.expect("small")  # The status line names the model.
    terminal.type(message)
    wait_until(lambda: terminal.read() and message in _drafts())
