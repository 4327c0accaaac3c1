"""`sleeper_loop.py LOCK_DESCRIPTOR WAKE_FILE COMMAND`: see `sleeper`.

It imports nothing of tensai, so that it stays small and outlasts an upgrade.
"""

import fcntl
import os
import sys
import time

# A sleep does not count the time that the phone is suspended, so it is short and the clock decides.
_LOOK_SECONDS = 5
#: The zone or the clock may change, or a reminder come within Clock's reach.
_ROUND_SECONDS = 900


def _wait(wake_file: str, command: str) -> None:
    """Until the file is gone."""
    served, last_run = None, time.time()
    while True:
        try:
            wake, now = os.stat(wake_file).st_mtime, time.time()  # noqa: PTH116
        except OSError:
            return
        if served != wake <= now or abs(now - last_run) >= _ROUND_SECONDS:
            served, last_run = wake if wake <= now else None, now
            os.spawnlp(os.P_WAIT, "sh", "sh", "-c", command)
        else:
            time.sleep(min(wake - now, _LOOK_SECONDS) if wake > now else _LOOK_SECONDS)


def main(lock: int, wake_file: str, command: str) -> None:
    os.set_inheritable(lock, False)
    while True:
        _wait(wake_file, command)
        fcntl.flock(lock, fcntl.LOCK_UN)
        try:  # A reminder that was set just now found the lock held, and counts on this process.
            os.stat(wake_file)  # noqa: PTH116
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            return


if __name__ == "__main__":
    main(int(sys.argv[1]), *sys.argv[2:])
