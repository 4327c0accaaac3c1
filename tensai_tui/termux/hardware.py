"""Memory and CPU cores. Android denies any of these files on some phones."""

import os
import re
from pathlib import Path

CPUINFO = Path("/proc/cpuinfo")
CPUS = Path("/sys/devices/system/cpu")

# Cortex-A53, A55, A510, A520, and Qualcomm's Kryo Silver cores.
_LITTLE_PARTS = {"0xd03", "0xd05", "0xd46", "0xd80", "0x801", "0x803", "0x805"}
_MAX_THREADS = 6


def _read(file: Path) -> str:
    try:
        return file.read_text(errors="replace").strip()
    except OSError:
        return ""


def total_ram() -> int:
    """In bytes. Free memory says little on Android, which fills it with apps it can drop."""
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def cpu_features() -> set[str]:
    """The flags that every core has, as /proc/cpuinfo spells them: asimddp, i8mm, avx2…"""
    lines = re.findall(r"^(?:Features|flags)\s*:(.*)", _read(CPUINFO), re.MULTILINE)
    return set.intersection(*(set(line.split()) for line in lines)) if lines else set()


def _figures(cores: list[int], name: str) -> dict[int, int]:
    """One number of /sys for each core, or none unless every core gives it."""
    texts = {core: _read(CPUS / f"cpu{core}" / name) for core in cores}
    readable = all(text.isdecimal() for text in texts.values())
    return {core: int(text) for core, text in texts.items()} if readable else {}


def big_cores() -> list[int]:
    """The CPUs worth computing on: every thread waits for the slowest at each step."""
    cores = sorted(os.sched_getaffinity(os.getpid()))  # The calling thread may be pinned.
    parts = re.findall(r"processor\s*: (\d+)\n(?:.+\n)*?CPU part\s*: (\w+)", _read(CPUINFO))
    little = {int(core) for core, part in parts if part in _LITTLE_PARTS}
    if little.issuperset(cores):
        # Cheap chips have two clusters of little cores, one clocked higher.
        speeds, share = _figures(cores, "cpufreq/cpuinfo_max_freq"), 0.95
    elif little:
        return [core for core in cores if core not in little]
    else:
        speeds, share = _figures(cores, "cpu_capacity"), 0.5
    return [core for core in speeds if speeds[core] >= share * max(speeds.values())] or cores


def thread_count() -> int:
    """One thread for each big physical core. Past six, memory is the limit and heat the result."""
    physical = {
        _read(CPUS / f"cpu{core}/topology/thread_siblings_list") or core for core in big_cores()
    }
    return min(len(physical), _MAX_THREADS)
