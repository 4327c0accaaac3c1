import os
import struct

import gguf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensai_tui.engine.header import read_header
from tensai_tui.engine.protocol import EngineError
from tests.support.headers import gguf_files, write_gguf

WHOLE = gguf_files()["tiny-Q4_K_M.gguf"]


def refusal(file):
    with pytest.raises(EngineError) as caught:
        read_header(file)
    return caught.value


def test_a_real_model_reads_as_the_gguf_package_reads_it(small_model):
    header = read_header(small_model)
    assert (header.architecture, header.number("block_count")) == ("llama", 30)
    assert "<|im_start|>" in header.chat_template
    embeddings = header.tensors["token_embd.weight"]
    assert embeddings == (gguf.GGMLQuantizationType.Q8_0, (576, 49152), 576 * 49152 * 34 // 32)
    assert len(header.tensors) == 272


def test_a_missing_file(tmp_path):
    assert refusal(tmp_path / "no.gguf").code == "model_not_found"


def test_a_folder_or_a_pipe_is_not_a_model(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "not a GGUF" in refusal(tmp_path).message
    assert "not a GGUF" in refusal(tmp_path / "pipe").message


def start(tensors, entries):
    return b"GGUF" + struct.pack("<IQQ", 3, tensors, entries)


def array(kind, count):
    return start(0, 1) + struct.pack("<Q1sIIQ", 1, b"k", 9, kind, count) + bytes(100)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "is empty"),
        (b"<!DOCTYPE html>", "not a GGUF"),
        (b"version https://git-lfs.github.com/spec/v1", "not a GGUF"),
        (b"GG", "cut short"),
        (WHOLE[:200], "cut short"),
        (WHOLE[:-1], "cut short"),
        (b"GGUF" + struct.pack(">I", 3) + WHOLE[8:], "version of GGUF"),
        (start(2**60, 0), "damaged"),
        (start(0, 2**60), "damaged"),
        (start(0, 1) + struct.pack("<Q", 2**62), "damaged"),
        (array(8, 2**60), "damaged"),
        (array(4, 2**60), "cut short"),
        (array(9, 1), "damaged"),
        (start(0, 0), "not a language model"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_clear_sentence(tmp_path, content, said):
    (file := tmp_path / "bad.gguf").write_bytes(content)
    error = refusal(file)
    assert error.code == "bad_model"
    assert said in error.message
    assert str(file) in error.message


@given(st.integers(0, 700), st.binary(min_size=1, max_size=8))
def test_a_spoilt_header_never_crashes_the_reader(tmp_path, offset, noise):
    (file := tmp_path / "bad.gguf").write_bytes(
        WHOLE[:offset] + noise + WHOLE[offset + len(noise) :]
    )
    try:
        assert read_header(file).file_bytes == len(WHOLE)
    except EngineError as error:
        assert error.code == "bad_model"


def test_every_part_of_a_split_model_is_checked(tmp_path):
    write_gguf(tmp_path / "m.gguf", tensors=["output.weight"], split_max_tensors=1)
    first, second = sorted(tmp_path.glob("*.gguf"))
    header = read_header(first)
    assert set(header.tensors) == {"token_embd.weight", "output.weight"}
    assert header.file_bytes == first.stat().st_size + second.stat().st_size
    assert "Choose the first part" in refusal(second).message
    second.write_bytes(second.read_bytes()[:-1])
    assert f"{second} is cut short" in refusal(first).message
    second.unlink()
    assert f"{second} does not exist" in refusal(first).message
    assert "original names" in refusal(first.rename(tmp_path / "renamed.gguf")).message
