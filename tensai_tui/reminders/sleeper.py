"""The way to fire that needs no network: one small process that waits for the next reminder.

It knows only a time, which is the date of a file, and a command. So a kill loses nothing, and
whatever next changes or fires a reminder starts another.
"""

import fcntl
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tensai_tui.reminders import marks
from tensai_tui.termux.background import own_command

_WAKE, _LOCK = "wake", "sleeper"
_PROGRAM = Path(__file__).with_name("sleeper_loop.py")


def wake_at(moment: float) -> None:
    marks.date(_WAKE, moment)
    with suppress(OSError), marks.file(_LOCK).open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)  # Fails if one is there already.
        program = [sys.executable, "-IS", str(_PROGRAM), str(lock.fileno()), str(marks.file(_WAKE))]
        # The shell ends at once, so the sleeper is nobody's child. It inherits only the lock.
        subprocess.run(
            ["sh", "-c", 'nohup "$@" &', "sh", *program, own_command("reminders", "fire")],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[lock.fileno()],
            cwd="/",
            start_new_session=True,
            check=False,
        )


def dismiss() -> None:
    """It ends at its next look."""
    marks.drop(_WAKE)


def is_running() -> bool:
    try:
        with marks.file(_LOCK).open() as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
