"""install.sh, against the fakes of fakes.sh."""

import re
import subprocess

import pytest

DESKTOP_ARGUMENTS = "-DLLAVA_BUILD=ON -DLLAMA_OPENSSL=OFF -DLLAMA_SUBPROCESS=OFF"

V8 = "fp asimd evtstrm aes pmull sha1 sha2 crc32"
FP16 = f"{V8} atomics fphp asimdhp"
DOTPROD = f"{FP16} cpuid asimdrdm lrcpc dcpop asimddp"
I8MM = f"{DOTPROD} jscvt fcma sha3 sm3 sm4 sha512 asimdfhm dit uscat ilrcpc flagm i8mm bf16 bti"


def cpuinfo(*clusters):
    cores = [(features, part) for count, features, part in clusters for _core in range(count)]
    return "".join(
        f"processor\t: {index}\nBogoMIPS\t: 38.40\nFeatures\t: {features}\n"
        f"CPU implementer\t: 0x41\nCPU architecture: 8\nCPU part\t: {part}\n\n"
        for index, (features, part) in enumerate(cores)
    )


CHIPS = {
    "Helio G35": (cpuinfo((8, V8, "0xd03")), "armv8-a"),
    "Snapdragon 845": (cpuinfo((4, FP16, "0x803"), (4, FP16, "0x802")), "armv8-a"),
    "Tensor G2": (
        cpuinfo((4, DOTPROD, "0xd05"), (2, DOTPROD, "0xd41"), (2, DOTPROD, "0xd44")),
        "armv8.2-a+dotprod+fp16",
    ),
    "Snapdragon 8 Gen 2": (
        cpuinfo((3, I8MM, "0xd46"), (4, I8MM, "0xd4d"), (1, I8MM, "0xd4e")),
        "armv8.2-a+dotprod+fp16+i8mm",
    ),
    "Tensor G3, with SVE": (
        cpuinfo((9, f"{I8MM} sve sve2 svei8mm svebf16", "0xd4d")),
        "armv8.2-a+dotprod+fp16+i8mm",
    ),
    "cores that differ": (cpuinfo((4, DOTPROD, "0xd05"), (4, V8, "0x002")), "armv8-a"),
    "a kernel with one block": (
        f"Processor\t: AArch64 Processor rev 4 (aarch64)\nprocessor\t: 0\nprocessor\t: 1\n"
        f"Features\t: {V8}\nHardware\t: Qualcomm Technologies, Inc MSM8953",
        "armv8-a",
    ),
    "nothing readable": ("", "armv8-a"),
}


def test_run_leaves_the_streams_the_folder_and_the_arguments_to_tensai(desktop):
    done = desktop.install("--run", "ask", "--uninstall", "two  words", stdin="piped")
    assert done.stdout == f"tensai in {desktop.home}: [ask][--uninstall][two  words] piped\n"
    assert re.findall(r"\d+%", done.stderr) == ["10%", "50%", "100%"]
    assert desktop.engine == DESKTOP_ARGUMENTS
    assert desktop.calls("pip")[-1].endswith(".[convert]")
    assert desktop.calls("pkg") == []


def test_a_second_run_is_silent_and_installs_nothing(termux):
    termux.install()
    assert termux.install("--run", "doctor").stderr == ""
    assert termux.calls() == ["tensai doctor"]


def test_on_termux(termux):
    termux.set(packages="clang")
    done = termux.install(stdin="not for pkg")
    assert done.stdout == ""
    assert "minutes" in done.stderr
    assert done.stderr.endswith("Start it with: tensai\n")
    pkg, venv, libraries, build, tensai, readers, byte_compile = [
        call for call in termux.calls() if "--version" not in call and "engine stop" not in call
    ]
    assert pkg.endswith(" python-pip python-numpy python-lxml termux-api cmake ninja")
    assert readers.endswith(" poppler python-pillow tesseract zbar libheif-progs")
    assert "--system-site-packages" in venv
    assert "--only-binary numpy,lxml" in libraries
    assert "textual" in libraries and "llama" not in libraries
    assert "-DGGML_OPENMP=OFF -DGGML_NATIVE=OFF" in build
    assert tensai.endswith("--editable .")
    assert "compileall" in byte_compile
    assert termux.run("tensai", "a b", stdin="x").stdout.endswith("[a b] x\n")


@pytest.mark.parametrize("chip", CHIPS)
def test_the_build_suits_the_cpu(termux, chip):
    text, architecture = CHIPS[chip]
    termux.set(cpuinfo=text, pip_cache="flags of an earlier build")
    termux.install()
    assert termux.engine.endswith(f"-DGGML_CPU_ARM_ARCH={architecture}")


@pytest.mark.parametrize(
    ("kilobytes", "cores", "jobs"),
    [(1_400_000, 8, 1), (3_700_000, 8, 2), (7_650_000, 4, 4), (15_600_000, 8, 6)],
)
def test_jobs_are_limited_by_memory_and_cores(termux, kilobytes, cores, jobs):
    termux.set(meminfo=f"MemTotal:  {kilobytes} kB\nMemFree:  100 kB", nproc=cores)
    termux.install()
    assert termux.calls("build")[0].split()[1] == f"jobs={jobs}"


@pytest.mark.parametrize("variable", ["TERMUX_APP_PACKAGE_MANAGER", "TERMUX_MAIN_PACKAGE_FORMAT"])
def test_a_termux_that_uses_pacman(termux, monkeypatch, variable):
    monkeypatch.setenv(variable, "pacman")
    termux.set(uses_pacman=1, packages="clang")
    termux.install("--no-engine")
    termux.install()
    assert termux.calls("pkg")[0] == "pkg install --noconfirm cmake ninja"


def test_a_killed_build_is_explained_and_not_taken_for_done(termux, phone):
    termux.set(build_error="clang++: error: unable to execute command: Killed")
    done = termux.install("--wake-lock", status=1)
    assert "CMAKE_BUILD_PARALLEL_LEVEL=1" in done.stderr
    assert len(phone.calls("termux-wake-lock")) == 1
    assert not phone.state["wake_lock"]
    (termux.fake / "build-error").unlink()
    phone.set(wake_lock=True)  # The user's own.
    termux.install()
    assert len(termux.calls("build")) == 1
    assert phone.state["wake_lock"]


@pytest.mark.parametrize("news", ["Google Play", "32-bit", "2500 MB"])
def test_bad_news_comes_before_anything_is_installed(termux, phone, news):
    {
        "Google Play": phone.play_build,
        "32-bit": lambda: termux.set(uname="armv8l"),
        "2500 MB": lambda: termux.set_free(1200),
    }[news]()
    done = termux.install(status=1)
    assert news in done.stderr and "--force" in done.stderr
    assert termux.calls() == []
    termux.install("--force")
    termux.set_python("3.13")
    termux.install()


@pytest.mark.parametrize(
    ("trouble", "advice"),
    [
        ({"offline": 1}, "Check the connection"),
        ({"old_libraries": 1}, "pkg upgrade"),
        ({"python_version": "3.10"}, "Python 3.11 or later"),
    ],
)
def test_other_trouble_comes_before_the_build(termux, trouble, advice):
    termux.set(**trouble)
    assert advice in termux.install(status=1).stderr
    assert termux.calls("build") == []


def test_what_can_be_fixed_later_is_said_before_the_build(termux, phone, monkeypatch):
    phone.without_api()
    monkeypatch.setenv("TERMUX_VERSION", "0.118.0")
    before = termux.install().stderr.partition("Compiling")[0]
    assert "Termux:API app is missing" in before
    assert "0.118.2 or later" in before


def test_an_api_app_installed_after_the_shell_started_is_found(termux, monkeypatch):
    monkeypatch.delenv("TERMUX_API_VERSION")
    monkeypatch.setenv("TERMUX_VERSION", "0.119.0-beta.3")
    assert "Note:" not in termux.install().stderr


def test_the_launcher_notices_a_new_python_and_the_repair_does_not_compile(termux):
    termux.install()
    termux.set_python("3.15")
    done = termux.run("tensai")
    assert (done.returncode, done.stdout) == (1, "")
    assert "pkg upgrade" in done.stderr and f"{termux.root}/install.sh" in done.stderr
    termux.install()
    assert termux.calls("venv") and not termux.calls("build")
    assert termux.run("tensai").returncode == 0


def test_a_moved_folder_is_noticed_and_repaired(desktop):
    desktop.install()
    desktop.root = desktop.root.rename(desktop.home / "elsewhere")
    assert "no longer installed" in desktop.run(desktop.launcher).stderr
    desktop.install()
    assert desktop.calls("venv") and not desktop.calls("build")
    assert desktop.run(desktop.launcher).returncode == 0


def test_upgrade_compiles_only_for_a_new_engine(desktop):
    def git(*arguments):
        identity = ["-c", "user.name=tensai", "-c", "user.email=tensai@example.org"]
        subprocess.run(["git", "-C", origin, *identity, *arguments], check=True)

    def release(old, new):
        project = origin / "pyproject.toml"
        project.write_text(project.read_text().replace(old, new))
        git("commit", "-qam", "Release")

    origin = desktop.root.rename(desktop.home / "origin")
    git("init", "-q")
    git("add", ".")
    git("commit", "-qm", "Start")
    git("clone", "-q", ".", desktop.root)
    desktop.install()

    release('"httpx', '"newcomer", "httpx')
    assert desktop.install("--upgrade", "--run", "x", stdin="y").stdout.endswith("[x] y\n")
    assert desktop.calls()[0] == "tensai engine stop"
    assert "newcomer" in desktop.calls("pip")[0]
    assert desktop.calls("build") == []

    release("llama-cpp-python==", "llama-cpp-python==1")
    desktop.install("--upgrade")
    assert len(desktop.calls("build")) == 1


def test_rebuild_compiles_afresh(desktop):
    desktop.install()
    desktop.set(pip_cache="stale flags")
    desktop.install("--rebuild")
    assert len(desktop.calls("build")) == 1
    assert desktop.engine == DESKTOP_ARGUMENTS


def test_uninstall_keeps_the_users_data_and_says_where(termux, monkeypatch):
    monkeypatch.delenv("TENSAI_HOME")
    chats = termux.home / ".local/share/tensai/tensai.db"
    chats.parent.mkdir(parents=True)
    chats.write_text("chats")
    termux.install()
    done = termux.install("--uninstall")
    assert "kept" in done.stderr and str(chats.parent) in done.stderr
    assert termux.calls() == ["tensai engine stop"]
    assert chats.read_text() == "chats"
    for gone in (termux.launcher, termux.root / ".venv", termux.home / ".cache/tensai-build"):
        assert not gone.exists()
    termux.install("--uninstall")


def test_a_tensai_command_of_another_origin_is_left_alone(desktop):
    desktop.launcher.parent.mkdir(parents=True)
    desktop.launcher.write_text("pip's")
    assert ".venv/bin/tensai" in desktop.install().stderr
    desktop.install("--uninstall")
    assert desktop.launcher.read_text() == "pip's"


def test_an_unknown_option_is_wrong_usage(desktop):
    assert "--run" in desktop.install("--rnu", status=2).stderr
    assert desktop.calls() == []


def test_the_test_script_installs_its_tools_and_no_launcher(desktop):
    desktop.run(desktop.root / "scripts/test", "-k", "r18")
    assert desktop.calls("pip")[-1].endswith(".[dev]")
    assert desktop.calls()[-1] == "python -m pytest -n 2 -k r18"
    assert not desktop.launcher.exists()
