"""Each kind of input at any size, read by a child under a cap on memory and processor time."""

import json
import os
import resource
import subprocess
from types import SimpleNamespace

from tensai_tui.settings import Settings
from tests.support.cli import ROOT, TENSAI, scripted

MEMORY_BYTES = 1_000_000_000
CPU_SECONDS = 60

_SENTENCE = "The tide came in over the flats, and the boats rose with it, one after another. "
_EVENT = (
    "BEGIN:VEVENT\r\nUID:{0}\r\nDTSTART:20200106T090000Z\r\nDTEND:20200106T100000Z\r\n"
    f"SUMMARY:Meeting\r\nDESCRIPTION:{_SENTENCE * 4}\r\nEND:VEVENT\r\n"
)


def _repeated(piece, size):
    return (piece * (size // len(piece) + 1))[:size]


def _message(file, size):
    file.write_text(_repeated(_SENTENCE, size))
    return [*scripted(["Read."]), "ask"]


def _attachment(file, size):
    return [*_message(file, size), "-f", file, "When did the boats rise?"]


def _page(file, size):
    file.write_text(_repeated(f"<p>{_SENTENCE * 3}</p>\n", size))
    Settings().set("tools.internet", True)
    address = json.dumps({"url": "https://page.example/"})
    return ["env", f"PAGE_FILE={file}", *scripted(), "tools", "run", "read_page", address]


def _calendar(file, size):
    events = "".join(map(_EVENT.format, range(size // len(_EVENT) + 1)))
    file.write_text(f"BEGIN:VCALENDAR\r\nVERSION:2.0\r\n{events}END:VCALENDAR\r\n", newline="")
    Settings().set("calendar.paths", [str(file)])
    return [*TENSAI, "tools", "run", "read_calendar"]


#: By name: the limit in bytes, and what writes such an input and gives the command that reads it.
INPUTS = {
    "message": (1_000_000, _message),
    "attachment": (5_000_000, _attachment),
    "page": (5_000_000, _page),
    "calendar": (20_000_000, _calendar),
}


def _cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def run_capped(command, stdin=os.devnull):
    """The exit code and output, with the processor seconds and peak bytes, children included."""
    with open(stdin) as source:  # noqa: PTH123
        pipes = {"stdin": source, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        child = subprocess.Popen(command, cwd=ROOT, text=True, preexec_fn=_cap, **pipes)
    with child.stdout:
        output = child.stdout.read()
    _pid, status, used = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    seconds, peak = used.ru_utime + used.ru_stime, used.ru_maxrss * 1024
    return SimpleNamespace(code=child.returncode, output=output, seconds=seconds, peak=peak)


def read_input(name, size, folder):
    file = folder / ("input.ics" if name == "calendar" else "input.txt")
    command = INPUTS[name][1](file, size)
    return run_capped(command, file if name == "message" else os.devnull)
