"""The models that the settings know. Every `tensai ask` imports this: keep it light."""

import os
import re
from pathlib import Path
from typing import Any

from tensai_tui.engine import installation
from tensai_tui.engine.protocol import ModelSpec
from tensai_tui.errors import TensaiError, did_you_mean
from tensai_tui.i18n import _
from tensai_tui.models.reference import ENDING, Reference, parse_reference
from tensai_tui.settings import Settings


class ModelNotFound(TensaiError):
    code = "model_not_found"


class EngineMissing(ModelNotFound):
    """As with no model, plain requests work and any other message is left unsent."""

    code = "engine_missing"


def require_engine() -> None:
    if not installation.is_installed():
        raise EngineMissing(installation.how_to_add())


def absolute(path: str, base: Path | None = None) -> str:
    """Links are kept: the parts of a split model are found by name, next to the first."""
    return os.path.normpath((base or Path.cwd()) / os.path.expanduser(path))  # noqa: PTH111


def spec_of(settings: Settings, name: str) -> ModelSpec:
    """The model registered as exactly `name`, whether or not its file is still there."""

    def option(key: str) -> Any:
        return settings[f"models.{name}.{key}"]

    def file(key: str) -> str:
        return absolute(option(key), settings.file.parent) if option(key) else ""

    projector = file("projector")
    has_eyes = os.path.isfile(projector) and installation.can_see()  # noqa: PTH113
    return ModelSpec(
        name=name,
        path=file("path"),
        url=option("url"),
        remote_model=option("remote_model"),
        tools=option("tools"),
        template=file("template"),
        # That setting is made for the phone's memory.
        context=option("context") or (0 if option("url") else settings["engine.context"]),
        threads=settings["engine.threads"],
        flash_attention=settings["engine.flash_attention"],
        cache_type=settings["engine.cache_type"],
        load_anyway=option("load_anyway"),
        projector=projector,
        sees=option("pictures") if option("url") else has_eyes,
    )


def why_blind(spec: ModelSpec) -> str:
    """What keeps a model that has a projector from seeing, and how to mend it. Else ""."""
    if spec.sees or spec.url or not spec.projector or not installation.is_installed():
        return ""
    if not installation.can_see():
        return installation.how_to_see()
    problem = _("The projector {file} does not exist. Pull or add {name} again.")
    return problem.format(file=spec.projector, name=spec.name)


def source_of(settings: Settings, name: str) -> Reference | None:
    return parse_reference(settings[f"models.{name}.source"])


def _is_path(wanted: str) -> bool:
    if wanted.startswith(("/", "./", "../", "~")) or os.path.isfile(wanted):  # noqa: PTH113
        return True
    reference = parse_reference(wanted)
    return wanted.lower().endswith(".gguf") and not (reference and reference.file)


def pulled_name(settings: Settings, reference: Reference) -> str:
    """The name of a model that came from `reference`, or ""."""
    names = settings.model_names()
    return next((name for name in names if reference.covers(source_of(settings, name))), "")


def registered_name(settings: Settings, wanted: str) -> str:
    """The name under which the settings know a name, a file or a reference, or ""."""
    names = settings.model_names()
    same = [name for name in names if name.casefold() == wanted.casefold()]
    if same:
        return wanted if wanted in same else same[0]
    if _is_path(wanted):
        file = absolute(wanted)
        return next((name for name in names if spec_of(settings, name).path == file), "")
    reference = parse_reference(wanted)
    return pulled_name(settings, reference) if reference else ""


def name_from_file(path: str) -> str:
    return re.sub(ENDING, "", Path(path).name)


def needs_pull(settings: Settings, wanted: str) -> bool:
    """Whether `wanted` is an OWNER/REPO[:FILE] that is not on this device."""
    if not wanted or _is_path(wanted) or not parse_reference(wanted):
        return False
    if not (name := registered_name(settings, wanted)):
        return True
    return bool(source_of(settings, name)) and not Path(spec_of(settings, name).path).exists()


def unknown_model(settings: Settings, wanted: str) -> ModelNotFound:
    if not wanted:
        command = "use NAME" if settings.model_names() else "pull"
        problem = _("No model is chosen yet. Run: tensai models {command}").format(command=command)
        if not installation.is_installed():
            problem += "\n" + installation.how_to_add()
    elif parse_reference(wanted):
        problem = _("{name} is not downloaded. Run: tensai models pull {name}").format(name=wanted)
    else:
        hint = did_you_mean(wanted, settings.model_names()) or " " + _("See: tensai models list")
        problem = _("There is no model called {name}.").format(name=wanted) + hint
    return ModelNotFound(problem)


def find_model(settings: Settings, wanted: str = "") -> ModelSpec:
    """The model for a name, a .gguf path, a pulled OWNER/REPO[:FILE], or else the default one."""
    wanted = wanted.strip() or settings["model"]
    if name := registered_name(settings, wanted):
        spec = spec_of(settings, name)
    elif _is_path(wanted):
        # No model is registered under the empty name, so this one gets the defaults.
        spec = spec_of(settings, "")._replace(name=name_from_file(wanted), path=absolute(wanted))
    else:
        raise unknown_model(settings, wanted)
    if spec.url or os.path.exists(spec.path):  # noqa: PTH110
        return spec
    if not spec.path:
        problem = _("The settings give {name} neither a path nor a url.").format(name=name)
        raise ModelNotFound(problem)
    problem = _("The model file {file} does not exist.").format(file=spec.path)
    if name and (source := source_of(settings, name)):
        problem += " " + _("Run: tensai models pull {name}").format(name=source)
    raise ModelNotFound(problem)
