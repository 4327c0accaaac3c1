"""From a name on Hugging Face to a registered model: choose, download, convert."""

import asyncio
import fcntl
import re
import shutil
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from importlib import import_module
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple

from tensai_tui import paths
from tensai_tui.engine.header import part_names, read_header, read_projector
from tensai_tui.engine.protocol import EngineError
from tensai_tui.errors import TensaiError, cannot_write
from tensai_tui.i18n import N_, _
from tensai_tui.models import catalogue, library, manage, projectors
from tensai_tui.models.describe import size_text
from tensai_tui.models.reference import Reference
from tensai_tui.settings import Settings
from tensai_tui.web import download, hub

# The sizes that suit a phone, best first.
_QUANTISATIONS = ("Q4_K_M", "Q4_0", "Q4_K_S", "IQ4_NL", "IQ4_XS", "Q5_K_M", "Q6_K", "Q8_0")
_NOT_A_CHAT_MODEL = r"(?i)mmproj|(^|/)(imatrix|draft-|mtp-)|\.imatrix\.gguf$"
_SMALL_FILES = (
    "tokenizer.json",
    "tokenizer_config.json",
    "chat_template.jinja",
    "generation_config.json",
    "preprocessor_config.json",
)
_WEIGHT_FILES = r"model(-\d+-of-\d+)?\.safetensors"
# Left free, so that the chats can still be saved.
_SPARE_BYTES = 100_000_000
_STAGES = {
    "waiting": N_("Waiting for another download of this model"),
    "downloading": N_("Downloading"),
    "checking": N_("Checking"),
    "converting": N_("Converting"),
}


class PullProgress(NamedTuple):
    stage: Literal["waiting", "downloading", "checking", "converting"]
    fraction: float = 0.0
    total_bytes: int = 0

    @property
    def label(self) -> str:
        return _(_STAGES[self.stage])

    @property
    def amount(self) -> str:
        if self.stage != "downloading":
            return ""
        return f"{size_text(self.fraction * self.total_bytes)} / {size_text(self.total_bytes)}"


OnProgress = Callable[[PullProgress], None]


def choose_gguf(reference: Reference, files: list[hub.HubFile]) -> list[hub.HubFile]:
    """The parts of the one model that `reference` means. None if the repository has no GGUF."""
    by_path = {file.path: file for file in files}
    models = [
        path
        for path in by_path
        if path.lower().endswith(".gguf")
        and part_names(path)[0] == path
        and not re.search(_NOT_A_CHAT_MODEL, path)
    ]
    if not models:
        return []
    matches = [reference.file] if reference.file in models else []
    for wanted in [reference.file] if reference.file else [*_QUANTISATIONS, ""]:
        matches = matches or list(filter(reference._replace(file=wanted).names, models))
    if len(matches) != 1:
        problem = _("Name one file of {repo}, as {repo}:FILE. It has: {files}")
        choices = ", ".join((matches or models)[:30])
        raise library.ModelNotFound(problem.format(repo=reference.repo, files=choices))
    parts = part_names(matches[0])
    if missing := [part for part in parts if part not in by_path]:
        problem = _("{repo} lacks {file}, a part of this model. Choose another.")
        raise hub.HubError(problem.format(repo=reference.repo, file=missing[0]))
    return [by_path[part] for part in parts]


@asynccontextmanager
async def _alone_with(repo: str, on_progress: OnProgress) -> AsyncIterator[None]:
    """Two processes that append to one file would spoil it."""
    with manage.lock_file(repo).open("w") as lock:
        while True:
            with suppress(BlockingIOError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            on_progress(PullProgress("waiting"))
            await asyncio.sleep(0.2)
        yield


async def _download(
    files: list[hub.HubFile], folder: Path, on_progress: OnProgress, *, room_after: float = 0
) -> None:
    total, done = sum(file.size for file in files), 0
    present = sum(download.bytes_present(file, folder / file.path) for file in files)
    needed = total - present + room_after + _SPARE_BYTES
    if (free := shutil.disk_usage(paths.private_dir(paths.models_dir())).free) < needed:
        problem = _("This model needs {needed} of free space, and there is {free}. Make room.")
        message = problem.format(needed=size_text(needed), free=size_text(free))
        raise TensaiError(message, code="no_space")

    def report(stage: Literal["downloading", "checking"], count: int) -> None:
        on_progress(PullProgress(stage, (done + count) / total, total))

    async with hub.connect() as client:
        for file in files:
            paths.private_dir((folder / file.path).parent)
            await download.download(client, file, folder / file.path, report)
            done += file.size


async def _convert(
    reference: Reference, files: list[hub.HubFile], target: Path, on_progress: OnProgress
) -> None:
    weights = [file for file in files if re.fullmatch(_WEIGHT_FILES, file.path)]
    config = [file for file in files if file.path == "config.json"]
    if reference.file or not (weights and config):
        problem = _("{repo} has no GGUF model. Look for one with: tensai models search")
        raise library.ModelNotFound(problem.format(repo=reference.repo))
    library.require_engine()  # It does the quantising.
    if not catalogue.can_convert():
        problem = _(
            "{repo} has no GGUF file, and converting needs tensai[convert], which is for desktops. "
            "Look for a GGUF version with: tensai models search"
        )
        raise TensaiError(problem.format(repo=reference.repo), code="cannot_convert")
    await asyncio.to_thread(import_module, "gguf")  # Slow enough to freeze a screen.
    from tensai_tui.models import convert

    sources = target.with_name(manage.SOURCES)
    small = config + [file for file in files if file.path in _SMALL_FILES]
    await _download(small, sources, lambda progress: None)
    try:
        convert.check(sources)
    except TensaiError:
        manage.delete_files([sources / file.path for file in small])
        raise
    # An F16 copy as large as the weights, and a quantised one of at most 55% of that.
    room = 1.55 * sum(file.size for file in weights)
    await _download(weights, sources, on_progress, room_after=room)
    await convert.convert(
        sources, target, lambda done: on_progress(PullProgress("converting", done))
    )
    shutil.rmtree(sources)


def _already_here(settings: Settings, reference: Reference) -> str:
    if name := library.pulled_name(settings, reference):
        with suppress(EngineError):
            spec, entry = library.spec_of(settings, name), catalogue.entry_of(reference)
            read_header(spec.path)
            if spec.projector or (entry and entry.sees):
                read_projector(spec.projector)
            return name
    return ""


async def _fetch(reference: Reference, on_progress: OnProgress) -> tuple[Reference, Path, str]:
    """Gives the exact source, the file to load, and its projector if it has one."""
    async with hub.connect() as client:
        files = await hub.list_files(client, reference.repo)
    folder = manage.folder_of(reference.repo)
    if parts := choose_gguf(reference, files):
        by_path = {file.path: file for file in files}
        eyes = [by_path[path] for path in projectors.candidates(parts[0].path, by_path)[:1]]
        await _download(parts + eyes, folder, on_progress)
        try:
            read_header(folder / parts[0].path)
        except EngineError:
            manage.delete_files([folder / part.path for part in parts + eyes])
            problem = _("{file} of {repo} is not a model that tensai can read. Choose another.")
            message = problem.format(file=parts[0].path, repo=reference.repo)
            raise EngineError(message, code="bad_model") from None
        projector = _usable(folder / eyes[0].path) if eyes else ""
        return reference._replace(file=parts[0].path), folder / parts[0].path, projector
    target = folder / f"{PurePosixPath(reference.repo).name}.gguf"
    await _convert(reference, files, target, on_progress)
    return reference, target, _usable(projectors.converted_beside(target))


def _usable(projector: Path) -> str:
    """The same kind of file serves models that only hear."""
    with suppress(EngineError):
        read_projector(projector)
        return str(projector)
    manage.delete_files([projector])
    return ""


async def pull(settings: Settings, reference: str, on_progress: OnProgress) -> str:
    """Fetch and register a model, and give its name. A cancelled pull resumes at the next."""
    wanted = catalogue.resolve(reference)
    try:
        async with _alone_with(wanted.repo, on_progress):
            settings.refresh()
            if not (name := _already_here(settings, wanted)):
                name = manage.register_pulled(settings, *await _fetch(wanted, on_progress))
    except OSError as error:
        raise cannot_write(manage.folder_of(wanted.repo), error) from None
    manage.use_if_first(settings, name)
    return name
