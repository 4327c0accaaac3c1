"""What install.sh does with an engine that fails its trial, against the fakes of fakes.sh."""

import pytest

XEON = "flags\t\t: fpu sse4_2 avx f16c fma avx2 bmi2 avx512f amx_tile amx_int8"
I8MM = "Features\t: fp asimd asimdhp asimddp i8mm"
NATIVE = "SUBPROCESS=OFF$"


def keep(machine, target, content):
    """Leave a wheel as an earlier installation would have."""
    pinned = (machine.root / "pyproject.toml").read_text().partition("llama-cpp-python==")[2]
    version = pinned.partition('"')[0]
    folder = machine.home / f".cache/tensai-build/{version}-{target}"
    folder.mkdir(parents=True)
    (folder / "old.whl").write_text(f"llama_cpp_python=={version}\n{content}\n")


def test_a_native_build_leaves_amx_out(desktop):
    desktop.set(cpuinfo=XEON, macros="#define __AMX_INT8__ 1")
    desktop.install()
    assert desktop.engine.endswith("-DCMAKE_C_FLAGS=-mno-amx-int8 -DCMAKE_CXX_FLAGS=-mno-amx-int8")


@pytest.mark.parametrize(
    ("fault", "said"),
    [("illegal", "SIGILL"), ("crashes", "SIGSEGV"), ("wrong", "results are wrong")],
)
def test_a_bad_native_build_gives_way_to_avx2_for_good(desktop, fault, said):
    desktop.set(cpuinfo=XEON, **{fault: NATIVE})
    stderr = desktop.install().stderr
    assert said in stderr and "Using a safer build (avx2)" in stderr
    assert "-DGGML_NATIVE=OFF" in desktop.engine and "-DGGML_AVX2=ON" in desktop.engine
    desktop.set_python("3.13")
    assert "failed" not in desktop.install().stderr
    assert desktop.calls("build") == [] and "-DGGML_AVX2=ON" in desktop.engine


def test_a_cpu_without_avx2_skips_that_step(desktop):
    desktop.set(cpuinfo="flags\t\t: fpu sse4_2 avx", crashes=NATIVE)
    desktop.install()
    assert len(desktop.calls("build")) == 2 and "-DGGML_AVX2=OFF" in desktop.engine


@pytest.mark.parametrize(
    ("bad", "builds", "target"), [("i8mm", 2, "armv8.2-a+dotprod+fp16"), ("dotprod", 3, "armv8-a")]
)
def test_a_phone_gives_up_one_feature_at_a_time(termux, bad, builds, target):
    termux.set(cpuinfo=I8MM, wrong=bad)
    termux.install()
    assert len(termux.calls("build")) == builds and termux.engine.endswith(f"={target}")


def test_a_kept_wheel_is_used_if_it_passes(desktop):
    keep(desktop, "native", "old flags")
    desktop.install()
    assert (desktop.calls("build"), desktop.engine) == ([], "old flags")


def test_a_kept_wheel_that_fails_is_compiled_again_and_not_taken_from_pips_cache(desktop):
    keep(desktop, "native", "old flags")
    desktop.set(pip_cache="old flags", crashes="old flags")
    assert "The kept engine (native) failed its trial" in desktop.install().stderr
    assert desktop.engine.endswith("SUBPROCESS=OFF")


def test_an_upgrade_tries_the_engine_that_is_installed(desktop):
    keep(desktop, "native", "old flags")
    desktop.install()
    (desktop.root / ".venv/installed-convert").unlink()
    desktop.set(wrong="old flags")
    assert "The installed engine failed its trial" in desktop.install().stderr
    assert desktop.engine.endswith("SUBPROCESS=OFF")


def test_a_target_that_failed_is_not_compiled_again_before_a_rebuild(termux):
    termux.set(illegal="armv8")
    assert "--rebuild" in termux.install("--run", status=1).stderr
    assert not termux.launcher.exists() and not (termux.root / ".venv/engine").exists()
    termux.install(status=1)
    assert termux.calls("build") == []
    (termux.fake / "illegal").unlink()
    termux.install("--rebuild")
    assert termux.engine.endswith("dotprod+fp16")


def test_a_trial_that_cannot_be_held_costs_no_build(termux):
    termux.set(trial_error="OSError: No space left on device")
    assert "No space left" in termux.install(status=1).stderr
    assert len(termux.calls("build")) == 1
    (termux.fake / "trial-error").unlink()
    termux.install()
    assert termux.calls("build") == [] and termux.engine.endswith("dotprod+fp16")
