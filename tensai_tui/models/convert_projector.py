"""The half of SmolVLM that looks at pictures, from safetensors to a projector's GGUF file."""

import asyncio
import json
from contextlib import closing
from pathlib import Path
from typing import Any

import gguf
from numpy.typing import NDArray

from tensai_tui.models.safetensors import Stored, tensors_in

ARCHITECTURE = "Idefics3ForConditionalGeneration"
#: How the names of its tensors start.
PREFIXES = ("model.vision_model.", "model.connector.")
_BLOCK = 32


def _describe(writer: gguf.GGUFWriter, config: dict[str, Any], scaling: dict[str, Any]) -> None:
    vision = config["vision_config"]
    writer.add_clip_has_vision_encoder(True)
    writer.add_clip_projector_type(gguf.VisionProjectorType.IDEFICS3)
    writer.add_vision_projection_dim(config["text_config"]["hidden_size"])
    writer.add_vision_projector_scale_factor(config["scale_factor"])
    writer.add_vision_image_size(vision["image_size"])
    writer.add_vision_patch_size(vision["patch_size"])
    writer.add_vision_embedding_length(vision["hidden_size"])
    writer.add_vision_feed_forward_length(vision["intermediate_size"])
    writer.add_vision_block_count(vision["num_hidden_layers"])
    writer.add_vision_head_count(vision["num_attention_heads"])
    writer.add_vision_attention_layernorm_eps(vision.get("layer_norm_eps", 1e-6))
    writer.add_vision_use_gelu(True)
    writer.add_vision_image_mean(scaling["image_mean"])
    writer.add_vision_image_std(scaling["image_std"])
    writer.add_vision_preproc_image_size(scaling["size"]["longest_edge"])


def _kind(name: str, tensor: Stored) -> gguf.GGMLQuantizationType:
    """Embeddings are added or convolved, which quantised weights cannot be."""
    is_matrix = len(tensor.shape) == 2 and "_embd." not in name and not tensor.shape[1] % _BLOCK
    return gguf.GGMLQuantizationType.Q8_0 if is_matrix else gguf.GGMLQuantizationType.F32


def _converted(name: str, tensor: Stored) -> NDArray[Any]:
    return gguf.quantize(tensor.read(), _kind(name, tensor))


async def write_projector(folder: Path, target: Path) -> None:
    config, scaling = (
        json.loads((folder / name).read_bytes())
        for name in ("config.json", "preprocessor_config.json")
    )
    layers = min(config["vision_config"]["num_hidden_layers"], 1024)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.MMPROJ, layers)
    with closing(gguf.GGUFWriter(target, "clip")) as writer:
        _describe(writer, config, scaling)
        for name, tensor in tensors_in(folder):
            if name.startswith(PREFIXES):
                stem, dot, suffix = name.rpartition(".")
                known = names[stem] + dot + suffix
                # Quantised, they are small enough to be held until all are written.
                values = await asyncio.to_thread(_converted, known, tensor)
                writer.add_tensor(known, values, raw_dtype=_kind(known, tensor))
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
