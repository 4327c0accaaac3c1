"""A real sshd on loopback, with keys and settings made for one test."""

import getpass
import os
import shlex
import shutil
import socket
import subprocess

import pytest

from tests.support.cli import ROOT, wait_until


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def ssh(tmp_path):
    """`ssh(command, "-tt")` is the argument list that runs `command` through it."""
    sshd = shutil.which("sshd", path=os.environ["PATH"] + ":/usr/sbin")
    if not (sshd and shutil.which("ssh") and shutil.which("ssh-keygen")):
        pytest.skip("OpenSSH is not installed")
    for name in ("host", "user"):
        keygen = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / name]
        subprocess.run(keygen, check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "known").write_text(f"[127.0.0.1]:{port} {(tmp_path / 'host.pub').read_text()}")
    (tmp_path / "sshd_config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {tmp_path}/host\nPidFile none\nUsePAM no\n"
        f"AuthorizedKeysFile {tmp_path}/user.pub\nStrictModes no\n"
        "AuthenticationMethods publickey\n"
    )
    command = [sshd, "-f", tmp_path / "sshd_config"]
    if (check := subprocess.run([*command, "-t"], capture_output=True, text=True)).returncode:
        pytest.skip(f"sshd cannot run here: {check.stderr}")

    def arguments(remote, *options):
        variables = [f"{name}={os.environ[name]}" for name in ("TENSAI_HOME", "LANG")]
        return [
            *("ssh", "-F", "none", "-p", str(port), "-i", tmp_path / "user", *options),
            *("-oBatchMode=yes", "-oIdentitiesOnly=yes", "-oLogLevel=ERROR"),
            f"-oUserKnownHostsFile={tmp_path}/known",
            f"{getpass.getuser()}@127.0.0.1",
            f"cd {shlex.quote(str(ROOT))} && exec env {shlex.join([*variables, *remote])}",
        ]

    with subprocess.Popen([*command, "-D", "-E", tmp_path / "sshd.log"]) as server:
        try:
            wait_until(lambda: _is_listening(port))
            yield arguments
        finally:
            server.terminate()
