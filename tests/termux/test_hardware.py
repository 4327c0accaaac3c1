import os

import pytest

from tensai_tui.termux import hardware


@pytest.fixture
def chip(tmp_path, monkeypatch):
    def make(parts, files=None, allowed=None):
        blocks = [
            f"processor\t: {core}\nBogoMIPS\t: 38.40\nFeatures\t: fp asimd asimddp"
            f"{' i8mm' if core else ''}\nCPU implementer\t: 0x41\nCPU part\t: {part}\n\n"
            for core, part in enumerate(parts)
        ]
        (tmp_path / "cpuinfo").write_text("".join(blocks))
        for name, values in (files or {}).items():
            for core, value in enumerate(values):
                (file := tmp_path / f"cpu{core}" / name).parent.mkdir(parents=True, exist_ok=True)
                file.write_text(f"{value}\n")
        monkeypatch.setattr(hardware, "CPUINFO", tmp_path / "cpuinfo")
        monkeypatch.setattr(hardware, "CPUS", tmp_path)
        monkeypatch.setattr(os, "sched_getaffinity", lambda pid: allowed or set(range(len(parts))))

    return make


@pytest.mark.parametrize(
    ("parts", "files", "big", "threads"),
    [
        (["0xd05"] * 6 + ["0xd0b"] * 2, {}, [6, 7], 2),
        (["0x805"] * 4 + ["0x804"] * 4, {}, [4, 5, 6, 7], 4),
        (["0xd46"] * 3 + ["0xd4d"] * 4 + ["0xd4e"], {}, [3, 4, 5, 6, 7], 5),
        (["0xd03"] * 8, {"cpufreq/cpuinfo_max_freq": [2300] * 4 + [1800] * 4}, [0, 1, 2, 3], 4),
        (["0x001"] * 8, {"cpu_capacity": [790] * 6 + [1024] * 2}, [*range(8)], 6),
        (["0xfff"] * 4, {"cpu_capacity": [300, 300, 900, 1024]}, [2, 3], 2),
        (["0"] * 4, {"topology/thread_siblings_list": ["0,2", "1,3"] * 2}, [0, 1, 2, 3], 2),
    ],
    ids=["2+6", "kryo", "1+4+3", "all little", "all big", "unknown parts", "hyperthreads"],
)
def test_big_cores(chip, parts, files, big, threads):
    chip(parts, files)
    assert (hardware.big_cores(), hardware.thread_count()) == (big, threads)


def test_in_the_background_android_may_allow_little_cores_only(chip):
    chip(["0xd05"] * 6 + ["0xd0b"] * 2, allowed={0, 1, 2})
    assert hardware.big_cores() == [0, 1, 2]


def test_features_are_those_of_every_core(chip):
    chip(["0xd05"] * 2)
    assert hardware.cpu_features() == {"fp", "asimd", "asimddp"}


def test_denied_files_leave_every_core(chip):
    chip(["0xd05", "0xd0b"])
    hardware.CPUINFO.unlink()
    assert (hardware.big_cores(), hardware.cpu_features()) == ([0, 1], set())
