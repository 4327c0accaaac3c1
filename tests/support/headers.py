"""GGUF files with a true header and no real weights, for everything short of loading them."""

import random
import tempfile
from pathlib import Path

import gguf
import numpy as np

# Qwen3-1.7B's dimensions.
QWEN3 = {
    "block_count": 28,
    "context_length": 40960,
    "embedding_length": 2048,
    "feed_forward_length": 6144,
    "attention.head_count": 16,
    "attention.head_count_kv": 8,
    "attention.key_length": 128,
    "attention.value_length": 128,
}


def write_gguf(file, numbers=QWEN3, *, architecture="qwen3", tensors=(), template="", **split):
    writer = gguf.GGUFWriter(file, architecture, **split)
    for key, value in numbers.items():
        add = writer.add_array if isinstance(value, list) else writer.add_uint32
        add(f"{architecture}.{key}", value)
    writer.add_token_list(["a", "é", "long" * 20])
    writer.add_string("tokenizer.chat_template", template)
    weights = np.frombuffer(random.Random(0).randbytes(64 * 256 * 4), np.float32)
    writer.add_tensor("token_embd.weight", weights.reshape(256, 64))
    for name in tensors:
        writer.add_tensor(name, np.ones(8, np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return file


def gguf_files(name="tiny-Q4_K_M.gguf", **options):
    """The content of each part, by its name."""
    with tempfile.TemporaryDirectory() as folder:
        write_gguf(Path(folder, name), **options)
        return {file.name: file.read_bytes() for file in sorted(Path(folder).iterdir())}


def grow(file, size):
    """Make a model as heavy as a real one, without using the disk."""
    with file.open("r+b") as stream:
        stream.truncate(size)
    return file
