import runpy
from pathlib import Path

import pytest

main = runpy.run_path(str(Path(__file__).parents[2] / "scripts/check_wheels.py"))["main"]


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))

    def install(name, *requirements, tag="py3-none-any"):
        folder = tmp_path / f"{name}-1.0.dist-info"
        folder.mkdir()
        lines = [f"Name: {name}", "Version: 1.0", *(f"Requires-Dist: {r}" for r in requirements)]
        (folder / "METADATA").write_text("\n".join(lines))
        (folder / "WHEEL").write_text(f"Tag: {tag}")

    install("rusty", tag="cp314-abi3-manylinux_2_17_x86_64")
    return install


def test_a_compiled_package_is_found_behind_an_extra_and_an_android_marker(install):
    install("top", "middle", "middle[fast]")
    install("middle", "top", "rusty; extra == 'fast' and sys_platform == 'android'")
    with pytest.raises(SystemExit, match="rusty, which middle requires, has no pure"):
        main("top")


def test_exceptions_and_what_a_phone_never_installs_pass(install, capsys):
    install("top", "NumPy", "rusty; sys_platform == 'linux'", "rusty; extra == 'dev'")
    main("top")
    assert "numpy: Termux packages it" in capsys.readouterr().out
