"""Fails if tensai requires, at any depth, a package that a phone would have to compile.

Run it in an environment that has tensai installed, best on Termux's version of Python.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

EXCEPTIONS = {
    "llama-cpp-python": "install.sh compiles it",
    "lxml": "Termux packages it",
    "markupsafe": "it has an Android wheel, and a pure fallback",
    "numpy": "Termux packages it",
}
TERMUX = {"sys_platform": "android", "platform_system": "Android", "platform_machine": "aarch64"}


def required(root: str) -> Iterator[tuple[str, str]]:
    """Each package that installing `root` brings to a phone, with one that requires it."""
    waiting = [(root, "")]
    seen = set(waiting)
    while waiting:
        parent, extra = waiting.pop()
        for requirement in map(Requirement, metadata.requires(parent) or ()):
            if requirement.marker and not requirement.marker.evaluate(TERMUX | {"extra": extra}):
                continue
            name = canonicalize_name(requirement.name)
            if (name, "") not in seen:
                yield name, parent
            new = {(name, wanted) for wanted in ("", *requirement.extras)} - seen
            seen |= new
            waiting += new


def has_pure_wheel(name: str) -> bool:
    installed = metadata.distribution(name)
    if "-none-any" in (installed.read_text("WHEEL") or ""):
        return True
    # Some packages publish a pure wheel beside the compiled one that pip prefers here.
    with tempfile.TemporaryDirectory() as folder:
        download = [sys.executable, "-m", "pip", "download", "--no-deps", "--dest", folder]
        pure = ["--only-binary", ":all:", "--platform", "any", f"{name}=={installed.version}"]
        return subprocess.run([*download, *pure], capture_output=True).returncode == 0


def main(root: str = "tensai") -> None:
    packages = dict(required(root))
    compiled = [
        f"{name}, which {parent} requires, has no pure-Python wheel."
        for name, parent in packages.items()
        if name not in EXCEPTIONS and not has_pure_wheel(name)
    ]
    if compiled:
        sys.exit("\n".join(compiled))
    print(f"{len(packages)} required packages have pure-Python wheels, except:")
    for name in sorted(packages.keys() & EXCEPTIONS.keys()):
        print(f"  {name}: {EXCEPTIONS[name]}")


if __name__ == "__main__":
    main()
