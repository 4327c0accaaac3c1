"""Android's job scheduler, and what else runs a program while Termux is closed."""

import os

from tests.support.simulated import STATE, Exit, command, option

STATE.update(jobs={}, online=True, battery_low=False)
_SHORTEST_PERIOD = 900000


def _described(number, job):
    if job["network"] == "none":  # Describing it throws, which leaves the output empty.
        raise Exit(0)
    traits = [f"(periodic: {job['period']}ms)"] * bool(job["period"])
    traits += ["(persisted)"] * job["persisted"] + ["(battery not low)"] * job["battery_not_low"]
    return f"Job {number}: {job['script']}\t{' '.join(traits)} (network: {job['network']})"


@command("termux-job-scheduler", api=True)
def job_scheduler(state, arguments, stdin):
    jobs, number = state["jobs"], option(arguments, "--job-id", "0")

    def pending():
        return "".join(f"Pending {_described(*job)}\n" for job in jobs.items()) or "No jobs found\n"

    if int(number) >= 2**31:
        raise Exit(1, "java.lang.NumberFormatException\n")
    if {"-p", "--pending"} & set(arguments):
        return pending()
    if "--cancel-all" in arguments:
        listed, state["jobs"] = pending(), {}
        return listed
    if "--cancel" in arguments:
        if number not in jobs:
            return f"No job {number} found\n"
        answer = f"Cancelling {_described(number, jobs[number])}\n"
        del jobs[number]
        return answer
    script = option(arguments, "--script", option(arguments, "-s", ""))
    if not (script.startswith("/") and os.access(script, os.X_OK)):
        return f"Cannot execute file: {script}\n"
    period = int(option(arguments, "--period-ms", "0"))
    jobs[number] = {
        "script": script,
        "period": period and max(period, _SHORTEST_PERIOD),
        "persisted": option(arguments, "--persisted") == "true",
        "network": option(arguments, "--network", "any"),
        "battery_not_low": option(arguments, "--battery-not-low") != "false",
    }
    return f"Scheduling {_described(number, jobs[number])} - response 1\n"
