"""The compiled engine, the memory that it has, and the model that it is to load."""

import os
import re
import sys
from functools import cache
from pathlib import Path

from tensai_tui import i18n
from tensai_tui.cli.checks.finding import Finding, Findings
from tensai_tui.engine import death, fit, installation
from tensai_tui.engine.protocol import EngineError, ModelSpec
from tensai_tui.i18n import _
from tensai_tui.models.describe import size_text
from tensai_tui.models.library import find_model, require_engine, unknown_model
from tensai_tui.settings import Settings, SettingsError
from tensai_tui.termux import hardware, system
from tensai_tui.termux.process import NoAnswer, run_blocking

PROBE = (sys.executable, "-P", "-m", "tensai_tui.engine.worker.trial")
PROBE_SECONDS = 60
#: The features that matter for speed: /proc/cpuinfo's name, then llama.cpp's.
FEATURES = {
    "asimd": "NEON",
    "asimddp": "DOTPROD",
    "asimdhp": "FP16_VA",
    "i8mm": "MATMUL_INT8",
    "avx2": "AVX2",
    "avx512f": "AVX512",
}
_SMALLEST_MEMORY = 2_600_000_000  # What a phone sold with 3 GB reports.


@cache
def built_with() -> list[str]:
    """Those of FEATURES that the engine has, once it has been seen to run."""
    try:
        done = run_blocking((*PROBE, i18n.language()), timeout=PROBE_SECONDS)
    except NoAnswer:
        problem = _("It hangs on a tiny model.")
    else:
        if not done.code:
            flags = re.findall(r"(\w+) = 1", done.stdout)
            return [name for name, flag in FEATURES.items() if flag in flags]
        if done.code < 0:
            problem = death.cause(-done.code)
        else:
            problem = _("It fails its trial. {reason}").format(reason=done.reason)
    raise EngineError(f"{problem} {installation.how_to_repair()}")


def engine() -> Findings:
    if not installation.is_installed():
        yield Finding("warning", installation.how_to_add())
        return
    built, cpu = built_with(), hardware.cpu_features()
    text = _("It runs. CPU features: {features}.").format(features=", ".join(built) or "-")
    if prebuilt := installation.prebuilt_folder():
        text += " " + _("Its libraries are the prebuilt ones in {folder}.").format(folder=prebuilt)
    yield Finding("ok", text)
    # Without dotprod, install.sh builds for plain ARM.
    wanted = FEATURES.keys() & cpu - (set() if "asimddp" in cpu else {"asimdhp"})
    if unused := sorted(wanted - set(built)):
        slow = _("It would be faster with {features}, which this CPU lists.")
        slow = slow.format(features=", ".join(unused))
        yield Finding("warning", f"{slow} {installation.how_to_repair()}")
    packaged = Path(os.environ.get("PREFIX", ""), "lib/libggml.so")
    if system.is_termux() and packaged.exists() and not prebuilt:
        clash = _("Termux's llama-cpp may take the place of its libraries. If it crashes, run:")
        yield Finding("warning", f"{clash} pkg uninstall llama-cpp")


def memory() -> Findings:
    total = hardware.total_ram()
    text = _("{size}. Big cores to compute on: {count}.")
    yield Finding("ok", text.format(size=size_text(total), count=hardware.thread_count()))
    if total < _SMALLEST_MEMORY:
        yield Finding("warning", _("Under 3 GB, only the smallest model may fit."))


def model() -> Findings:
    try:
        settings = Settings()
    except SettingsError:
        yield Finding("note", _("Not checked until the settings are fixed."))
        return
    if not settings["model"]:
        # A second line would repeat that there is no engine.
        yield Finding("warning", unknown_model(settings, "").message.partition("\n")[0])
    elif not (spec := find_model(settings)).url:
        yield from _local_model(spec)
    elif settings["tools.internet"]:
        text = _("{name} runs on a server, which doctor does not contact.")
        yield Finding("note", text.format(name=spec.name))
    else:
        text = _("{name} runs on a server. Run: tensai config set tools.internet true")
        yield Finding("problem", text.format(name=spec.name))


def _local_model(spec: ModelSpec) -> Findings:
    require_engine()
    plan = fit.plan(spec)
    needs = _("{name} needs about {size} of memory, with a context of {context} tokens.").format(
        name=spec.name, size=size_text(plan.needed_bytes), context=plan.context
    )
    if plan.verdict == "well":
        yield Finding("ok", needs)
    elif plan.verdict == "tight" or spec.load_anyway:
        fix = _("That is tight: close other apps, or choose a smaller model.")
        yield Finding("warning", f"{needs} {fix}")
    else:
        fix = _("It will not fit. Choose a smaller model: tensai models pull")
        yield Finding("problem", f"{needs} {fix}")
    if spec.template and not Path(spec.template).is_file():
        problem = _("Its template {file} does not exist. Correct it with: tensai config edit")
        yield Finding("problem", problem.format(file=spec.template))
    if system.is_termux() and os.path.realpath(spec.path).startswith("/storage/"):
        yield Finding("warning", _("Shared storage is slow. Move the file to Termux's home."))
