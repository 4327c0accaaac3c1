"""Adding models to the settings, choosing one, and removing them with their files."""

import asyncio
import fcntl
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from tensai_tui import paths
from tensai_tui.engine import habits
from tensai_tui.engine.header import part_names, read_header
from tensai_tui.engine.local import stop_worker, worker_status
from tensai_tui.engine.states import erase_model_states
from tensai_tui.errors import TensaiError, UsageError, cannot_write
from tensai_tui.i18n import _
from tensai_tui.models import catalogue, library, projectors
from tensai_tui.models.describe import size_text
from tensai_tui.models.reference import Reference, parse_reference
from tensai_tui.settings import Settings
from tensai_tui.settings.keys import SERVICES, get_key, set_key

#: In the folder of a repository: what is downloaded only to be converted.
SOURCES = ".sources"
_NAME_LENGTH = 64


def folder_of(repo: str) -> Path:
    """The hub ignores letter case, so a pull typed another way resumes in the same folder."""
    root = paths.models_dir()
    same = (each for each in root.glob("*/*") if str(each).lower() == str(root / repo).lower())
    return next(same, root / repo)


def lock_file(repo: str) -> Path:
    """Locked while `repo` is being pulled."""
    return paths.private_dir(paths.run_dir()) / f"pull-{repo.lower().replace('/', '+')}.lock"


def _is_taken(settings: Settings, name: str) -> bool:
    """A server's key is stored under its model's name, beside those of the services."""
    return name.casefold() in map(str.casefold, [*settings.model_names(), *SERVICES])


def _plain(text: str) -> str:
    return re.sub(r"[^\w.+-]+", "-", text)[:_NAME_LENGTH].strip(".-")


def new_name(settings: Settings, chosen: str, hint: str) -> str:
    """The name that the user chose, if it can be one. Without one, a free name like `hint`."""
    if not chosen:
        base = _plain(hint) or "model"
        names = (f"{base}-{number}" if number > 1 else base for number in count(1))
        return next(name for name in names if not _is_taken(settings, name))
    if chosen != _plain(chosen):
        problem = _("A model's name is made of letters, digits, dots and dashes, such as {name}.")
        raise UsageError(problem.format(name=_plain(chosen) or "my-model"))
    if _is_taken(settings, chosen):
        raise UsageError(_("The name {name} is taken. Choose another.").format(name=chosen))
    return chosen


def set_options(settings: Settings, name: str, **options: object) -> None:
    settings.update({f"models.{name}.{key}": value for key, value in options.items()})


def use_if_first(settings: Settings, name: str) -> None:
    if not settings["model"]:
        settings.set("model", name)


def register_pulled(settings: Settings, source: Reference, file: Path, projector: str = "") -> str:
    """A model that is fetched again keeps its name and its settings."""
    options = {"path": str(file), "source": str(source)}
    if projector:
        options["projector"] = projector
    if not (name := library.pulled_name(settings, source)):
        entry = catalogue.entry_of(source)
        name = new_name(settings, "", entry.name if entry else library.name_from_file(file.name))
        if entry and entry.tools != "auto":
            options["tools"] = entry.tools
    set_options(settings, name, **options)
    return name


def add_file(settings: Settings, path: str, name: str = "", projector: str = "") -> str:
    """Register a GGUF file where it is, unless it already is, and give its name."""
    file = library.absolute(path)
    header = read_header(file)
    if projector:
        projectors.check(projector := library.absolute(projector), header)
    known = library.registered_name(settings, file)
    if known and name.casefold() in ("", known.casefold()):
        name = known
    else:
        name = new_name(settings, name, library.name_from_file(file))
    if not (projector or Path(library.spec_of(settings, name).projector).is_file()):
        projector = projectors.found_beside(Path(file), header)
    set_options(settings, name, path=file, **({"projector": projector} if projector else {}))
    use_if_first(settings, name)
    return name


async def add_server(settings: Settings, url: str, name: str, remote_model: str, key: str) -> str:
    """Register one model of an OpenAI-compatible server. It never becomes the default here."""
    from tensai_tui.web.completions import Server

    if name:
        key = key or get_key(new_name(settings, name, ""))
    server = Server(settings, url, key, name)
    try:
        offers = {offer.name: offer for offer in await server.offers()}
    except TensaiError as error:
        if error.code == "bad_key":
            problem = _("{host} wants a valid key. Add --key, then type it.")
            error.message = problem.format(host=server.host)
        raise
    if not remote_model and len(offers) == 1:
        (remote_model,) = offers
    if not remote_model or (offers and remote_model not in offers):
        problem = _("Name a model of {host} with --remote-model. It lists: {names}")
        names = ", ".join([*offers][:30]) or _("none")
        raise UsageError(problem.format(host=server.host, names=names))
    name = new_name(settings, name, f"{library.name_from_file(remote_model)}-remote")
    if key != get_key(name):  # A key left under this name was meant for another host.
        set_key(name, key)
    set_options(settings, name, url=server.url, remote_model=remote_model)
    if offer := offers.get(remote_model):
        habits.remember(library.spec_of(settings, name), context=offer.context)
        if await server.sees(offer):
            set_options(settings, name, pictures=True)
    return name


def use(settings: Settings, name: str, *, load_anyway: bool = False) -> None:
    """Make `name` the model that answers, unless its file is no model."""
    if not (spec := library.find_model(settings, name)).url:
        read_header(spec.path)
    settings.update({"model": name} | ({f"models.{name}.load_anyway": True} if load_anyway else {}))


def not_yet_pulled(settings: Settings) -> list[catalogue.Entry]:
    offered = catalogue.offered()
    return [entry for entry in offered if not library.pulled_name(settings, entry.reference)]


def _files_of(settings: Settings, names: Iterable[str]) -> set[Path]:
    specs = (library.spec_of(settings, name) for name in names)
    files = (file for spec in specs for file in (spec.path, spec.projector))
    return {Path(part).resolve() for file in files if file for part in part_names(file)}


def owned_files(settings: Settings, name: str) -> list[Path]:
    """What removing `name` deletes: files that tensai downloaded and that no other model uses."""
    if not library.source_of(settings, name):
        return []
    others = _files_of(settings, set(settings.model_names()) - {name})
    ours = paths.models_dir().resolve()
    files = _files_of(settings, [name]) - others
    return [file for file in files if file.is_relative_to(ours) and file.exists()]


def size_of(files: Iterable[Path]) -> int:
    return sum(file.stat().st_size for file in files if file.exists())


def removal_question(settings: Settings, name: str) -> str:
    if files := owned_files(settings, name):
        question = _("Remove {name} and delete its {size}?")
    else:
        question = _("Remove {name} from the list? No file is deleted.")
    return question.format(name=name, size=size_text(size_of(files)))


def unfinished(settings: Settings) -> dict[str, list[Path]]:
    """What interrupted pulls left, by the reference that resumes each."""
    used, left = _files_of(settings, settings.model_names()), defaultdict(list)
    for folder in sorted(paths.models_dir().glob("*/*/")):
        repo = f"{folder.parent.name}/{folder.name}"
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            path = file.relative_to(folder).as_posix()
            whole = re.sub(r"\.gguf\.\w+\.part$", ".gguf", path)
            if whole != path and projectors.is_named_as_one(whole):
                left[repo].append(file)
            elif whole != path or (len(part_names(path)) > 1 and file.resolve() not in used):
                left[str(Reference(repo, part_names(whole)[0]))].append(file)
            elif path.startswith(f"{SOURCES}/") or path.endswith(".part"):
                left[repo].append(file)
    return left


def delete_files(files: Iterable[Path]) -> None:
    """Delete files of the models folder, and the folders that this empties."""
    ours = paths.models_dir().resolve()
    for file in files:
        try:
            file.unlink(missing_ok=True)
        except OSError as error:
            raise cannot_write(file, error) from None
        with suppress(OSError):
            for folder in file.resolve().parents:
                if ours in folder.parents:
                    folder.rmdir()


def discard_unfinished(settings: Settings, wanted: str) -> bool:
    """Delete what pulls of `wanted` left, and say if there was any."""
    reference = catalogue.resolve(wanted)
    with lock_file(reference.repo).open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            problem = _("{repo} is being downloaded. Stop that first.").format(repo=reference.repo)
            raise TensaiError(problem) from None
        left = unfinished(settings)
        sources = [source for source in left if reference.covers(parse_reference(source))]
        delete_files(file for source in sources for file in left[source])
    return bool(sources)


def _release(path: str) -> None:
    """Free the memory and the cached states of a model that is no longer wanted."""
    if (worker_status() or {}).get("path") == path:
        stop_worker()
    erase_model_states(path)


async def remove(settings: Settings, name: str) -> None:
    """Forget a model. A file that the user added stays where it is."""
    spec, files = library.spec_of(settings, name), owned_files(settings, name)
    if settings["model"] != name and library.registered_name(settings, settings["model"]) == name:
        settings.set("model", "")  # Chosen by another spelling.
    settings.remove_model(name)
    delete_files(files)
    if not spec.url:
        others = (library.spec_of(settings, other).path for other in settings.model_names())
        if spec.path not in others:
            await asyncio.to_thread(_release, spec.path)
    elif name not in SERVICES and get_key(name):
        set_key(name, "")
