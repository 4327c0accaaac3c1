"""The installed apps. Android gives their package names, never the labels that people see."""

import re
import subprocess
from collections.abc import Sequence
from contextlib import suppress

from tensai_tui.termux import system
from tensai_tui.termux.process import TermuxError, run

LAUNCHER = ("-a", "android.intent.action.MAIN", "-c", "android.intent.category.LAUNCHER")
SECONDS = 6.0


async def _output(command: list[str], timeout: float) -> str:
    try:
        return (await run(command, timeout=timeout)).stdout
    except TermuxError:
        return ""


async def names(*containing: str, timeout: float = SECONDS) -> list[str]:
    """Every package, services included; none if Android will not tell."""
    command = ["pm", "list", "packages", "--user", system.user_id(), *containing]
    return re.findall(r"(?m)^package:([\w.]+)\s*$", await _output(command, timeout))


async def launchers() -> dict[str, list[str]]:
    """For each app's package, the arguments of `am start` that open it."""
    query = ["cmd", "package", "query-activities", "--user", system.user_id(), "--brief"]
    output = await _output([*query, "--components", *LAUNCHER], SECONDS)
    apps: dict[str, list[str]] = {}
    for component, package in re.findall(r"(?m)^\s*(([\w.]+)/[\w.$]+)\s*$", output):
        apps.setdefault(package, [*LAUNCHER, "-n", component])
    # A package alone opens only some apps, so it is kept for phones that refuse the query.
    return apps or {package: [*LAUNCHER, "-p", package] for package in await names()}


def install(packages: Sequence[str]) -> None:
    """Termux's own, with `pkg` on the terminal: it shows their size, and may ask."""
    with suppress(OSError):
        subprocess.run(["pkg", "install", *packages], stdout=2, check=False)
