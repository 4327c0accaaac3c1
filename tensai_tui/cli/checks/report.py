"""The text for a bug report. It is in English, and holds no path, name or content."""

import platform
from collections.abc import Iterable
from contextlib import suppress

from tensai_tui import __version__
from tensai_tui.cli.checks.engine import built_with
from tensai_tui.errors import TensaiError
from tensai_tui.termux import hardware, system

_PROPERTIES = {
    "maker": "ro.product.manufacturer",
    "phone": "ro.product.model",
    "chip": "ro.soc.model",
    "android": "ro.build.version.release",
}


def report(checks: Iterable[tuple[str, str]], tools: Iterable[tuple[str, str]]) -> str:
    device = {
        "tensai": __version__,
        "python": platform.python_version(),
        "termux": f"{system.version()} {system.build()}".strip(),
        **{name: system.getprop(key) for name, key in _PROPERTIES.items()},
        "memory": f"{hardware.total_ram() / 1e9:.1f} GB",
        "threads": str(hardware.thread_count()),
        "ssh": "yes" if system.over_ssh() else "no",
    }
    with suppress(TensaiError):
        device["engine"] = " ".join(built_with())
    sections = {"Device": device.items(), "Checks": checks, "Tools": tools}
    return "\n\n".join(
        "\n".join([f"### {title}", *(f"- {name}: {value or 'unknown'}" for name, value in rows)])
        for title, rows in sections.items()
    )
