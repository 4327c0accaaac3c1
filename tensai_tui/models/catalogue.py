"""The models that tensai offers, and the one it suggests for this device."""

import tomllib
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from tensai_tui.engine.fit import Verdict, judge
from tensai_tui.errors import UsageError
from tensai_tui.i18n import _
from tensai_tui.models.reference import Reference, parse_reference
from tensai_tui.termux import hardware

# A phone sold with 6 GB reports about 5.3 GiB: its firmware keeps the rest.
_REPORTED_BYTES_PER_GB = 0.85 * 2**30
# Until there is a header to read: the worker, and a cache of 4096 tokens of a model of this class.
_BYTES_BESIDE_WEIGHTS = 600 << 20


class Entry(NamedTuple):
    name: str
    ram_gb: int
    repo: str
    bytes: int
    licence: str
    file: str = ""
    original: str = ""
    converted_bytes: int = 0
    tools: str = "auto"
    thinking: bool = False
    sees: bool = False
    #: The percentage of requests that it got right, or 0 if it was not measured.
    measured: int = 0

    @property
    def reference(self) -> Reference:
        return Reference(self.repo, self.file)

    @property
    def verdict(self) -> Verdict:
        needed = (self.converted_bytes or self.bytes) + _BYTES_BESIDE_WEIGHTS
        return judge(needed, hardware.total_ram())


def can_convert() -> bool:
    return find_spec("gguf") is not None


def entries() -> list[Entry]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    models, figures = (Entry(**table) for table in tables["models"]), tables["measured"]
    return [each._replace(measured=figures.get(each.original or each.repo, 0)) for each in models]


def entry_of(source: Reference) -> Entry | None:
    return next((entry for entry in entries() if entry.reference.covers(source)), None)


def resolve(text: str) -> Reference:
    """What `text` asks for: a name of the catalogue, or a repository and perhaps its file."""
    reference = parse_reference(text)
    for entry in entries():
        named = text.strip().lower() == entry.name.lower()
        if named or (reference and str(reference).lower() == entry.repo.lower()):
            return entry.reference
    if not reference:
        problem = _("{name} is neither OWNER/REPO[:FILE] nor a name from: tensai models list")
        raise UsageError(problem.format(name=text))
    return reference


def suggestion() -> Entry:
    """The first model of the largest class that this memory allows, else the smallest of all."""
    ram_gb = hardware.total_ram() / _REPORTED_BYTES_PER_GB
    models = entries()
    fitting = [entry for entry in models if entry.ram_gb <= ram_gb]
    return max(fitting, key=lambda entry: entry.ram_gb, default=models[0])


def offered() -> list[Entry]:
    """What this installation can fetch, the suggestion first."""
    best = suggestion()
    others = [entry for entry in entries() if entry != best and (entry.file or can_convert())]
    return [best, *others]
