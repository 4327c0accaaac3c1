"""Projectors with random weights, for the tiny models."""

import base64
import io

import gguf
import numpy as np
from PIL import Image

_WIDTH, _HIDDEN, _PATCH, _SIZE = 32, 64, 8, 64


def picture(colour, size=(96, 64)):
    """As a request holds it."""
    image, file = Image.new("RGB", size, colour), io.BytesIO()
    image.paste("white", (0, 0, 20, 30))
    image.save(file, "JPEG")
    return base64.b64encode(file.getvalue()).decode()


def _shapes(kind, width):
    shapes = {"v.patch_embd": (_WIDTH, 3, _PATCH, _PATCH), "v.post_ln": (_WIDTH,)}
    shapes |= {f"v.blk.0.attn_{name}": (_WIDTH, _WIDTH) for name in ("q", "k", "v", "out")}
    shapes |= {"v.blk.0.ln1": (_WIDTH,), "v.blk.0.ln2": (_WIDTH,)}
    shapes |= {"v.blk.0.ffn_up": (_HIDDEN, _WIDTH), "v.blk.0.ffn_down": (_WIDTH, _HIDDEN)}
    if kind == "idefics3":
        shapes["mm.model.fc"] = (width, 4 * _WIDTH)
    else:
        del shapes["v.patch_embd"]
        shapes |= {"mm.0": (4 * _WIDTH, 4 * _WIDTH), "mm.2": (width, 4 * _WIDTH)}
    named = {f"{name}.weight": shape for name, shape in shapes.items()}
    named |= {f"{name}.bias": shape[:1] for name, shape in shapes.items() if "fc" not in name}
    if kind == "idefics3":
        return named | {"v.position_embd.weight": ((_SIZE // _PATCH) ** 2, _WIDTH)}
    frames = ("v.patch_embd.weight", "v.patch_embd.weight.1")
    return named | dict.fromkeys(frames, (_WIDTH, 3, _PATCH, _PATCH))


def write_tiny_projector(file, kind="idefics3", width=64):
    """`qwen2vl_merger` is the other kind: a picture's cells share their positions."""
    writer, random = gguf.GGUFWriter(file, "clip"), np.random.default_rng(0)
    writer.add_clip_has_vision_encoder(True)
    writer.add_clip_projector_type(kind)
    numbers = {"projection_dim": width, "image_size": _SIZE, "patch_size": _PATCH}
    numbers |= {"embedding_length": _WIDTH, "feed_forward_length": _HIDDEN, "block_count": 1}
    numbers |= {"attention.head_count": 2, "projector.scale_factor": 2, "preproc_image_size": 256}
    for key, value in numbers.items():
        writer.add_uint32(f"clip.vision.{key}", value)
    writer.add_vision_attention_layernorm_eps(1e-6)
    writer.add_vision_image_mean([0.5] * 3)
    writer.add_vision_image_std([0.5] * 3)
    for name, shape in _shapes(kind, width).items():
        values = random.standard_normal(shape) / shape[-1] ** 0.5
        writer.add_tensor(name, values.astype(np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return file
