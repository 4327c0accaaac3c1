"""What Android does on the simulated phone while tensai is closed: jobs, buttons and reboots."""

import os
import subprocess

from tests.support.simulated import option


def launch(*command):
    """With the app's environment, which has nothing of tensai's or of a login shell's."""
    environment = {k: v for k, v in os.environ.items() if k not in ("TENSAI_HOME", "LD_PRELOAD")}
    subprocess.run(command, env=environment, cwd="/", check=True, capture_output=True)


def run_jobs(phone):
    """A quarter of an hour passes."""
    state = phone.state
    for job in state["jobs"].values():
        waits_for_network = job["network"] != "none" and not state["online"]
        if not (waits_for_network or (job["battery_not_low"] and state["battery_low"])):
            launch(job["script"])


def reboot(phone):
    jobs = {number: job for number, job in phone.state["jobs"].items() if job["persisted"]}
    phone.set(jobs=jobs, notifications={})
    phone.move_boot(3600)


def titles(phone):
    return [option(arguments, "--title") for arguments in phone.state["notifications"].values()]


def button(phone, title, label):
    """The command of that button on that notification."""
    (arguments,) = (each for each in phone.state["notifications"].values() if title in each)
    return option(arguments, arguments[arguments.index(label) - 1] + "-action")


def press(phone, title, label):
    launch("sh", "-c", button(phone, title, label))
