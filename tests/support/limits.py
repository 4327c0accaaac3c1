"""Each kind of input at any size, read by a child under a cap on memory and processor time."""

import json
import os
import resource
import subprocess
from types import SimpleNamespace

from tensai_tui.settings import Settings
from tests.support import office
from tests.support.cli import ROOT, TENSAI, scripted
from tests.support.pdf import at, drawn_pdf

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


def _document(suffix, write):
    """`write` makes a file of its paragraphs, which hold `size` bytes of text in all."""

    def attached(file, size):
        paragraphs = [f"{n} {_SENTENCE}" for n in range(size // (len(_SENTENCE) + 8))]
        (file := file.with_suffix(suffix)).write_bytes(write(paragraphs))
        return [*scripted(["Read."]), "ask", "-f", file, "When did the boats rise?"]

    return attached


def _tagged(paragraphs, write=office.run):
    return "".join(f"<p>{write(each)}</p>" for each in paragraphs)


def _pages(paragraphs):
    return [paragraphs[start : start + 50] for start in range(0, len(paragraphs), 50)]


def _pdf(paragraphs):
    lines = (enumerate(page) for page in _pages(paragraphs))
    return drawn_pdf(*("".join(at(50, 50 + 14 * n, text) for n, text in each) for each in lines))


_DOCUMENTS = {
    "docx": lambda texts: office.docx(_tagged(texts)),
    "odt": lambda texts: office.open_document(_tagged(texts, str)),
    "pptx": lambda texts: office.pptx(*(f"<sp>{_tagged(each)}</sp>" for each in _pages(texts))),
    "xlsx": lambda texts: office.xlsx(lambda b: [b.active.append(t.split(",")) for t in texts]),
    "rtf": lambda texts: ("{\\rtf1 " + "\\par ".join(texts) + "}").encode(),
    "pdf": _pdf,
}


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


#: The same for documents, by the size of their text. Only the benchmark has the time for them.
DOCUMENTS = {kind: (5_000_000, _document(f".{kind}", write)) for kind, write in _DOCUMENTS.items()}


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
    command = (INPUTS | DOCUMENTS)[name][1](file, size)
    return run_capped(command, file if name == "message" else os.devnull)
