"""Loading the engine from a folder: the real libraries, and tiny ones made to be wrong."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tensai_tui.engine.worker.prebuilt import COMMIT
from tensai_tui.engine.worker.trial import BAD_BUILD
from tests.support.engine_source import engine_source

# It has none of llama.cpp's functions, so the bindings could not even be imported on top of it.
BASE = 'const char *ggml_commit(void) { return "%s"; }'
REGISTRY = """
#include <stdio.h>
const char *ggml_commit(void);
static const char *cpu;
const char *ggml_backend_dev_by_type(int type) { return cpu; }
void ggml_backend_load_all_from_path(const char *folder) {
    char plugin[4096];
    snprintf(plugin, sizeof plugin, "%s/libggml-cpu-any.so", folder);
    if (fopen(plugin, "r")) cpu = ggml_commit();
}
"""
LOAD = (
    "import sys, pathlib, tensai_tui.engine.worker.prebuilt as p; p.load(pathlib.Path(sys.argv[1]))"
)


def library(folder, name, source, *needs):
    """With no search path, as on Android."""
    if not shutil.which("cc"):
        pytest.skip("no C compiler")
    link = [f"-Wl,-soname,lib{name}.so,--no-as-needed", f"-L{folder}", *(f"-l{n}" for n in needs)]
    command = ["cc", "-shared", "-fPIC", "-xc", "-", "-o", folder / f"lib{name}.so", *link]
    subprocess.run(command, input=source, text=True, check=True)


def python(*arguments, folder=""):
    environment = os.environ | {"LLAMA_CPP_LIB_PATH": str(folder)}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def trial(folder):
    return python("-m", "tensai_tui.engine.worker.trial", folder=folder)


def test_the_commit_is_that_of_the_pinned_bindings():
    assert (engine_source() / ".git/modules/vendor/llama.cpp/HEAD").read_text().strip() == COMMIT


def test_real_libraries_run_from_another_folder(tmp_path):
    (tmp_path / "mes bibliothèques").symlink_to(Path(find_spec("llama_cpp").origin).parent / "lib")
    done = trial(tmp_path / "mes bibliothèques")
    if "holds commit unknown" in done.stderr:
        pytest.skip("this engine was compiled without git")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("source", "found"),
    [(BASE % "6c01da6", "6c01da6"), (BASE % "f5e", "f5e"), ("int old;", "unknown")],
    ids=["another", "too short", "too old to say"],
)
def test_another_commit_is_refused_before_the_bindings_load(tmp_path, source, found):
    library(tmp_path, "ggml-base", source)
    done = trial(tmp_path)
    said = f"tensai needs llama.cpp commit f5e6915, and {tmp_path} holds commit {found}.\n"
    assert (done.returncode, done.stderr) == (BAD_BUILD, said)


def test_libraries_with_no_search_path_load_and_need_a_cpu_plug_in(tmp_path):
    library(tmp_path, "ggml-base", BASE % COMMIT[:9])
    library(tmp_path, "ggml", REGISTRY, "ggml-base")
    library(tmp_path, "llama", "int llama;", "ggml", "ggml-base")
    assert "no libggml-cpu plug-in" in trial(tmp_path).stderr
    (tmp_path / "libggml-cpu-any.so").touch()
    assert python("-c", LOAD, tmp_path).returncode == 0


def test_doctor_names_a_folder_that_is_wrong_and_the_way_out(tensai, tmp_path, monkeypatch):
    from tensai_tui.cli.checks.engine import built_with

    built_with.cache_clear()
    monkeypatch.setenv("LLAMA_CPP_LIB_PATH", "/nowhere")
    done = tensai("doctor")
    assert done.code == 1
    assert "Cannot load /nowhere/libllama.so" in done.out and "unset LLAMA_CPP_LIB_PATH" in done.out
