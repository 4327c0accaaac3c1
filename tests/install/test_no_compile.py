"""install.sh --no-engine and --prebuilt, against the fakes and a GitHub on loopback."""

import hashlib
import io
import json
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

RELEASE = "/repos/ggml-org/llama.cpp/releases/tags/b12651"
ANDROID = "llama-b12651-bin-android-arm64.tar.gz"
LIBRARIES = ["libggml-base.so", "libggml-cpu-android_armv8.0_1.so", "libggml.so", "libllama.so"]
UNWANTED = ["llama-cli", "libllama-common.so", "libggml-rpc.so", "libggml-cpu-android_armv9.2_1.so"]


def archive_of(names):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name in names:
            member = tarfile.TarInfo(f"llama-b12651/{name}")
            member.size = len(b"released code")
            archive.addfile(member, io.BytesIO(b"released code"))
    return packed.getvalue()


class GitHub(HTTPServer):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.server.files.get(self.path)
            self.send_response(404 if body is None else 200)
            self.end_headers()
            self.wfile.write(body or b"")

    def __init__(self):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.publish(archive_of(LIBRARIES + UNWANTED))

    def publish(self, archive, **changes):
        self.checksum = hashlib.sha256(archive).hexdigest()
        asset = {"name": ANDROID, "digest": f"sha256:{self.checksum}"}
        asset |= {"browser_download_url": f"{self.url}/archive", **changes}
        other = {"name": "llama-b12651-bin-android-arm64-snapdragon.tar.gz"}
        self.files = {RELEASE: json.dumps({"assets": [other, asset]}).encode(), "/archive": archive}


@pytest.fixture(autouse=True)
def github(monkeypatch):
    with GitHub() as server:
        monkeypatch.setenv("GITHUB", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def prebuilt(machine):
    return sorted(file.name for file in machine.root.glob(".venv/prebuilt/*"))


def test_no_engine_needs_no_compiler_and_a_second_run_adds_it(termux):
    termux.set_free(800)
    assert "add the engine:\n  ./install.sh\n" in termux.install("--no-engine").stderr
    pkg, _readers = termux.calls("pkg")
    assert "--no-install-recommends python python-ensurepip-wheels " in pkg and "clang" not in pkg
    assert termux.calls("pip")[-1].endswith("--no-deps --editable .")
    assert termux.calls("build") == []
    assert termux.install("--no-engine", "--run").stderr == ""
    assert termux.calls() == ["tensai "]

    termux.set_free(2100)
    termux.install()
    assert termux.calls("pkg")[0].endswith("confold clang cmake ninja")
    assert len(termux.calls("build")) == 1
    assert "add the engine" not in termux.install("--no-engine").stderr
    assert termux.engine.endswith("dotprod+fp16")


def test_a_python_that_came_without_its_pip_wheel_is_repaired(termux):
    termux.set(packages="python")
    termux.install()
    assert "python-ensurepip-wheels" in termux.calls("pkg")[0]


def test_no_engine_suits_a_32_bit_phone_and_its_repair_does_not_compile(termux):
    termux.set(uname="armv8l")
    termux.install("--no-engine")
    termux.set_python("3.15")
    assert termux.run("tensai").stderr.endswith("install.sh --no-engine\n")


def test_a_failed_build_leaves_the_assistant_working(desktop):
    desktop.install("--no-engine")
    desktop.set(build_error="Killed")
    desktop.install(status=1)
    assert desktop.run(desktop.launcher).returncode == 0


def test_an_upgrade_does_not_add_the_engine(desktop):
    desktop.install("--no-engine")
    (desktop.fake / "bin/git").symlink_to(desktop.fake / "fakes.sh")
    assert desktop.install("--upgrade", "--run", "x").stdout.endswith("[x] \n")
    assert desktop.calls("pip") and not desktop.calls("build")


@pytest.mark.parametrize("option", ["--prebuilt", "--rebuild"])
def test_no_engine_and_an_engine_is_wrong_usage(desktop, option):
    assert option in desktop.install("--no-engine", option, status=2).stderr
    assert desktop.calls() == []


def test_prebuilt_takes_only_the_libraries_and_is_kept_until_a_rebuild(termux):
    assert "never been tried on a phone" in termux.install("--prebuilt").stderr
    assert (prebuilt(termux), termux.engine) == (LIBRARIES, "bindings")
    assert not termux.calls("build") and "clang" not in str(termux.calls("pkg"))

    termux.set_python("3.15")
    termux.install()
    assert prebuilt(termux) == LIBRARIES
    assert termux.calls("curl") + termux.calls("build") + termux.calls("pkg") == []

    termux.install("--rebuild")
    assert prebuilt(termux) == [] and termux.engine.endswith("dotprod+fp16")


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda github, phone: github.files.clear(), "404"),
        (lambda github, phone: github.files.update({"/archive": b"cut"}), "and should be"),
        (lambda github, phone: github.publish(b"", digest=None), "with a checksum"),
        (lambda github, phone: github.publish(archive_of(LIBRARIES[1:])), "libggml-base"),
        (lambda github, phone: phone.set(illegal="released code"), "trial. It died of SIGILL"),
        (lambda github, phone: phone.set(wrong="released code"), "results are wrong"),
    ],
    ids=["no release", "damaged", "no checksum", "incomplete", "illegal instruction", "wrong"],
)
def test_prebuilt_falls_back_to_compiling(termux, github, spoil, said):
    spoil(github, termux)
    assert said in termux.install("--prebuilt").stderr.partition("will be compiled")[0]
    assert termux.calls("pkg")[1].endswith("clang cmake ninja")
    assert prebuilt(termux) == [] and termux.engine.endswith("dotprod+fp16")
    assert not list(termux.home.glob(".cache/tensai-build/*prebuilt"))


def test_the_users_checksum_outranks_githubs(termux, monkeypatch):
    monkeypatch.setenv("PREBUILT_SHA256", "0" * 64)
    assert f"should be {'0' * 64}" in termux.install("--prebuilt").stderr
    assert prebuilt(termux) == []


def test_another_address_needs_a_checksum(desktop, github, monkeypatch):
    monkeypatch.setenv("PREBUILT_URL", f"{github.url}/archive")
    assert "needs PREBUILT_SHA256" in desktop.install("--prebuilt").stderr
    assert desktop.calls("curl") == []
    monkeypatch.setenv("PREBUILT_SHA256", github.checksum.upper())
    desktop.install("--rebuild", "--prebuilt")
    assert prebuilt(desktop) == LIBRARIES and len(desktop.calls("curl")) == 1


def test_prebuilt_takes_the_library_for_pictures(termux, github):
    github.publish(archive_of([*LIBRARIES, "libmtmd.so", "llama-mtmd-cli"]))
    assert "no libmtmd" not in termux.install("--prebuilt").stderr
    assert prebuilt(termux) == [*LIBRARIES, "libmtmd.so"]
