"""The trial, the worker and doctor, on the real engine with one of its functions made faulty."""

import re
import shutil
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tensai_tui import paths
from tensai_tui.cli.checks.engine import PROBE, built_with
from tensai_tui.engine import installation
from tensai_tui.engine.local import LocalEngine, log_file, stop_worker
from tensai_tui.engine.protocol import EngineError, ModelSpec, Request
from tensai_tui.engine.worker.trial import BAD_BUILD
from tensai_tui.termux import hardware
from tests.support.real_templates import turns

SETTINGS = {"engine.idle_minutes": 1, "engine.notifications": False, "engine.wake_lock": False}
# Every compute thread calls this one.
CRASH = "void ggml_barrier(void *pool) { %s; }"
SEGFAULT = CRASH % "*(volatile int *)0 = 0"
# Products with repacked Q4_0 weights: gemm serves a batch, and gemv a single token.
ZEROS = """void ggml_%s_q4_0_%s_q8_0(int n, float *out, long stride, void *x, void *y, int rows, int columns) {
    for (int row = 0; row < rows; row++) memset(out + row * stride, 0, columns * sizeof *out);
}"""  # noqa: E501


@pytest.fixture
def spoil(tmp_path, monkeypatch, home):
    def spoil(source):
        """The processes started from now on take these functions in place of llama.cpp's."""
        if not shutil.which("cc"):
            pytest.skip("no C compiler")
        headers = "#include <signal.h>\n#include <stdlib.h>\n#include <string.h>\n"
        command = ["cc", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / "fault.so"]
        subprocess.run(command, input=headers + source, text=True, check=True)
        monkeypatch.setenv("LD_PRELOAD", str(tmp_path / "fault.so"))

    built_with.cache_clear()
    yield spoil
    built_with.cache_clear()
    stop_worker()


def trial():
    return subprocess.run(PROBE, capture_output=True, text=True)


async def death(model):
    spec = ModelSpec("test", str(model), threads=2)
    engine = LocalEngine(spec, SETTINGS | {"language": "en"})
    with pytest.raises(EngineError) as caught:
        [event async for event in engine.generate(Request("Be brief.", turns("Hello")))]
    assert caught.value.code == "engine_died"
    return caught.value.message


def test_the_real_engine_passes_without_the_gguf_package(tmp_path, monkeypatch):
    (tmp_path / "gguf.py").write_text("raise ImportError('not on Termux')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    done = trial()
    assert (done.returncode, done.stderr) == (0, "")


def test_bindings_without_their_libraries_are_a_bad_build(tmp_path, monkeypatch):
    bindings = Path(find_spec("llama_cpp").origin).parent
    shutil.copytree(bindings, tmp_path / "llama_cpp", ignore=shutil.ignore_patterns("lib"))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    done = trial()
    assert done.returncode == BAD_BUILD and "not found" in done.stderr


@pytest.mark.parametrize("kernel", ["gemm", "gemv"])
def test_a_wrong_kernel_for_repacked_weights_fails(spoil, kernel):
    if not re.search("(AVX2|DOTPROD) = 1", trial().stdout):
        pytest.skip("this engine repacks nothing")
    spoil("\n".join(ZEROS % (kernel, layout) for layout in ("8x8", "4x8", "4x4")))
    done = trial()
    assert done.returncode == BAD_BUILD and "results are wrong" in done.stderr
    with pytest.raises(EngineError, match=r"results are wrong.*--rebuild"):
        built_with()


def test_a_crash_fails_and_doctor_names_it(spoil, tensai):
    spoil(SEGFAULT)
    assert trial().returncode == -signal.SIGSEGV
    done = tensai("doctor")
    assert done.code == 1 and "SIGSEGV" in done.out


@pytest.mark.parametrize(
    ("source", "name", "cause"),
    [
        (SEGFAULT, "SIGSEGV", "does not suit this CPU"),
        (CRASH % "raise(SIGILL)", "SIGILL", "instructions that this CPU does not have"),
        (CRASH % "abort()", "SIGABRT", "its own checks"),
    ],
    ids=["segfault", "illegal", "abort"],
)
async def test_a_dead_worker_names_its_signal_and_logs_a_traceback(
    spoil, tiny_models, source, name, cause
):
    spoil(source)
    message = await death(tiny_models["llama"])
    assert name in message and cause in message and "Android" not in message
    assert re.search(r'model\.py", line \d+ in decode', log_file().read_text())


async def test_a_kill_is_not_blamed_on_an_earlier_crash(spoil, tiny_models):
    paths.private_dir(paths.run_dir())
    log_file().write_text("Fatal signal: SIGSEGV\n")
    spoil(CRASH % "raise(SIGKILL)")
    message = await death(tiny_models["llama"])
    assert "SIGKILL" in message and "memory" in message and "SIGSEGV" not in message


async def test_a_worker_that_crashes_as_it_starts_says_so(spoil, tiny_models):
    spoil("void ggml_time_init(void) { raise(SIGILL); }")
    assert "SIGILL" in await death(tiny_models["llama"])


def test_the_worker_keeps_clear_of_amx_kernels():
    program = """
import sys
from tensai_tui.engine import fit
from tensai_tui.engine.protocol import ModelSpec
from tensai_tui.engine.worker.bindings import llama
llama.llama_print_system_info = lambda: sys.argv[1].encode()
llama.llama_model_load_from_file = lambda path, params: print(params.use_extra_bufts)
from tensai_tui.engine.worker.model import Model
Model._load(ModelSpec("test"), fit.Plan(512, "well", 1, 2, True), bool)
"""
    for features, repacked in (("AVX512 = 1", "True\n"), ("AMX_INT8 = 1", "False\n")):
        command = [sys.executable, "-c", program, features]
        assert subprocess.check_output(command, text=True) == repacked


def test_the_repair_with_pip_leaves_amx_out(monkeypatch, tmp_path):
    monkeypatch.setattr(installation, "_INSTALLER", tmp_path / "absent")
    monkeypatch.setattr(hardware, "cpu_features", lambda: {"avx2", "amx_int8"})
    assert "CXXFLAGS=-mno-amx-int8 pip install" in installation.how_to_repair()
