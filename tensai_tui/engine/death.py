"""How the worker died: what it writes in its log as it goes, and what the user is told.

Its client is seldom its parent, so there is no exit status to read.
"""

import ctypes
import faulthandler
import os
import re
import signal
from contextlib import suppress
from pathlib import Path
from signal import Signals

from tensai_tui.i18n import N_, _

_CRASH = N_("llama.cpp crashed, most likely because its build does not suit this CPU.")
_CAUSES = {
    signal.SIGILL: N_("It was built with instructions that this CPU does not have."),
    signal.SIGSEGV: _CRASH,
    signal.SIGFPE: _CRASH,
    signal.SIGTRAP: _CRASH,
    signal.SIGBUS: N_("A file that it was reading was cut short, or its storage went away."),
    signal.SIGABRT: N_("llama.cpp failed one of its own checks, or could not get memory."),
    signal.SIGSYS: N_("It made a system call that this system forbids."),
}
_MARK = "Fatal signal: "
_DYING_SECONDS = 5
_TAIL_BYTES = 200_000


@ctypes.CFUNCTYPE(None, ctypes.c_int)  # type: ignore[untyped-decorator]
def _last_words(number: int) -> None:
    signal.alarm(_DYING_SECONDS)  # In case the crash holds a lock that the rest needs.
    os.write(2, f"{_MARK}{Signals(number).name}\n".encode())
    faulthandler.dump_traceback(2)
    ctypes.PyDLL(None).signal(number, None)
    os.kill(os.getpid(), number)


def record_crashes() -> None:
    """Have a crash of this process write its signal and a traceback on stderr.

    A bad kernel faults on every thread at once. Under `faulthandler.enable`, the second would end
    the process before the first had written. Here they queue for the GIL.
    """
    for number in _CAUSES:
        ctypes.PyDLL(None).signal(number, _last_words)


def recorded_signal(log: Path, start: int) -> Signals | None:
    """The crash in what `log` has gained since it was `start` bytes long."""
    with suppress(OSError), log.open("rb") as stream:
        size = stream.seek(0, os.SEEK_END)
        # A worker empties a long log as it starts.
        stream.seek(max(start if start <= size else 0, size - _TAIL_BYTES))
        if found := re.search(rf"{_MARK}(SIG\w+)", stream.read().decode(errors="replace")):
            return Signals.__members__.get(found[1])
    return None


def cause(number: int) -> str:
    """The name of the signal that ended the engine, and what most likely sent it."""
    name = next((each.name for each in Signals if each == number), str(number))
    text = _("It died of {signal}.").format(signal=name)
    return f"{text} {_(_CAUSES[Signals(number)])}" if number in _CAUSES else text
