"""SmolLM's published weights as a GGUF file, with no PyTorch."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import gguf
import numpy as np
from numpy.typing import NDArray

from narrator.llm.model import ModelError
from narrator.llm.sources import CONVERTED, TEMPLATE

Kind = gguf.GGMLQuantizationType
Token = gguf.TokenType

# A smaller model is quick anyway, and four bits would leave little of it.
FOUR_BITS_FROM_WIDTH = 2048
ROWS_AT_ONCE = 512


class Family(NamedTuple):
    architecture: gguf.MODEL_ARCH
    splitting: tuple[str, ...]  # the tokenizer's steps
    splitter: str  # llama.cpp's name for them
    kept_as: str


FAMILIES = {
    "llama": Family(gguf.MODEL_ARCH.LLAMA, ("Digits", "ByteLevel"), "smollm", CONVERTED),
    "smollm3": Family(gguf.MODEL_ARCH.SMOLLM3, ("Split", "ByteLevel"), "smaug-bpe", "smollm3.gguf"),
}


def check_convertible(folder: Path) -> None:
    """Look at the small files, before the weights are fetched."""
    config, tokenizer = _read(folder / "config.json"), _read(folder / "tokenizer.json")
    steps = (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])
    family = FAMILIES.get(config.get("model_type", ""))
    if (
        family is None
        or config.get("rope_scaling")
        or tuple(step.get("type") for step in steps) != family.splitting
    ):
        raise ModelError(
            "only SmolLM2 and SmolLM3 can be converted; name a repository with GGUF files"
        )


def convert(folder: Path, target: Path, progress: Callable[[float], None]) -> str:
    """Returns the name to keep the file under."""
    config = _read(folder / "config.json")
    family = FAMILIES[config["model_type"]]
    shards = sorted(folder.glob("*.safetensors"))
    tensors = {name: weights for shard in shards for name, weights in _tensors(shard).items()}
    names = gguf.get_tensor_name_map(family.architecture, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[family.architecture])
    try:
        _describe(writer, config)
        _add_vocabulary(writer, config, _read(folder / "tokenizer.json"))
        writer.add_tokenizer_pre(family.splitter)
        if (folder / TEMPLATE).is_file():
            writer.add_chat_template((folder / TEMPLATE).read_text(encoding="utf-8"))
        for name, weights in tensors.items():
            kind = _kind(name, weights, config["hidden_size"])
            size = int(np.prod(gguf.quant_shape_to_byte_shape(weights.shape, kind)))
            known_as = names.get_name(name, try_suffixes=(".weight",))
            if known_as is None:
                raise ModelError(f"the weights hold a part that SmolLM lacks ({name})")
            writer.add_tensor_info(known_as, weights.shape, np.dtype(np.float32), size, kind)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for done, (name, weights) in enumerate(tensors.items()):
            progress(done / len(tensors))
            kind = _kind(name, weights, config["hidden_size"])
            if count := heads.get(name.split(".")[-2]):
                weights = _interleaved(weights, count)
            rows = range(0, len(weights), ROWS_AT_ONCE)
            parts = [gguf.quantize(_widened(weights[r : r + ROWS_AT_ONCE]), kind) for r in rows]
            writer.write_tensor_data(np.concatenate(parts))
    finally:
        writer.close()
    return family.kept_as


def _read(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes()))


def _tensors(path: Path) -> dict[str, NDArray[np.uint16]]:
    """Views of a safetensors file. Its own library cannot hand bfloat16 to numpy."""
    raw = np.memmap(path, mode="r")
    start = 8 + int.from_bytes(raw[:8].tobytes(), "little")
    header = json.loads(raw[8:start].tobytes())
    header.pop("__metadata__", None)
    if any(entry["dtype"] != "BF16" for entry in header.values()):
        raise ModelError("only bfloat16 weights can be converted")
    return {
        name: np.asarray(raw[start:][slice(*entry["data_offsets"])])
        .view(np.uint16)
        .reshape(entry["shape"])
        for name, entry in header.items()
    }


def _widened(bfloat16: NDArray[np.uint16]) -> NDArray[np.float32]:
    return (bfloat16.astype(np.uint32) << 16).view(np.float32)


def _interleaved(weights: NDArray[np.uint16], heads: int) -> NDArray[np.uint16]:
    """llama.cpp rotates neighbouring rows of a head, where the original pairs its halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def _kind(name: str, weights: NDArray[np.uint16], width: int) -> gguf.GGMLQuantizationType:
    if weights.ndim == 1:
        return Kind.F32
    return Kind.Q4_0 if width >= FOUR_BITS_FROM_WIDTH and ".layers." in name else Kind.Q8_0


def _describe(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _add_vocabulary(
    writer: gguf.GGUFWriter, config: dict[str, Any], tokenizer: dict[str, Any]
) -> None:
    added = tokenizer["added_tokens"]
    numbers = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in added}
    # Tags such as <tool_call> are not special: the server must pass them on as text.
    types = {
        token["content"]: Token.CONTROL if token.get("special", True) else Token.USER_DEFINED
        for token in added
    }
    tokens = sorted(numbers, key=numbers.__getitem__)
    writer.add_tokenizer_model("gpt2")
    writer.add_token_list(tokens)
    writer.add_token_types([types.get(token, Token.NORMAL) for token in tokens])
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
