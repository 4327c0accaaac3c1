"""The boot clock of a phone that has restarted. Python runs this file if it is on PYTHONPATH."""

import os
import time

LATE = "PHONE_BOOT_LATE"
_real = time.clock_gettime


def clock_gettime(clock):
    return _real(clock) - int(os.environ.get(LATE, "0")) * (clock == time.CLOCK_BOOTTIME)


if __name__ == "sitecustomize":
    time.clock_gettime = clock_gettime
