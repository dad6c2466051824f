"""SmolLM2 in PyTorch, read from the very file that the server runs, with a LoRA adapter on it."""

from pathlib import Path

import gguf
import torch
from torch.nn import functional

from benchmarks.adapter.products import Frozen, packed

RANK = 4
ALPHA = 32
PLAIN_LAYERS = 12  # the lowest get no adapter, which spares their backward pass
PARTS = ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down")


class Network:
    def __init__(self, path: Path):
        reader = gguf.GGUFReader(path)
        self._layers, self._heads, self._epsilon, self._base = (
            reader.fields[f"llama.{key}"].contents()
            for key in (
                *("block_count", "attention.head_count"),
                *("attention.layer_norm_rms_epsilon", "rope.freq_base"),
            )
        )
        # The rounded weights, so that the adapter learns to work with their errors.
        self._weights = {
            tensor.name.removesuffix(".weight"): torch.tensor(
                gguf.dequantize(tensor.data, tensor.tensor_type)
            )
            for tensor in reader.tensors
        }
        adapted = [f"blk.{n}.{part}" for n in range(PLAIN_LAYERS, self._layers) for part in PARTS]
        self._transposed = {name: packed(self._weights[name].T) for name in adapted}
        self.adapter = {name: _new_pair(*self._weights[name].shape) for name in adapted}
        self._embeddings = self._weights.pop("token_embd")
        for name, weights in self._weights.items():
            self._weights[name] = packed(weights) if weights.ndim == 2 else weights

    def parameters(self) -> list[torch.Tensor]:
        return [half for pair in self.adapter.values() for half in pair]

    def logits(self, tokens, places, sees, wanted):
        """For the tokens at `wanted`. `sees[a, b]` says whether token a may attend to token b."""
        stream = self._embeddings[tokens]
        size = stream.shape[1] // self._heads
        angles = torch.outer(places.float(), self._base ** (-torch.arange(0, size, 2) / size))
        turns = torch.polar(torch.ones_like(angles), angles)[:, None]
        for layer in (f"blk.{n}." for n in range(self._layers)):
            normed = self._normed(stream, f"{layer}attn_norm")
            query, key, value = (
                self._product(normed, f"{layer}attn_{part}").unflatten(1, (self._heads, size))
                for part in "qkv"
            )
            heads = (
                each.transpose(0, 1)[None]
                for each in (_turned(query, turns), _turned(key, turns), value)
            )
            mixed = functional.scaled_dot_product_attention(*heads, attn_mask=sees)
            mixed = mixed[0].transpose(0, 1).flatten(1)
            stream = stream + self._product(mixed, f"{layer}attn_output")
            normed = self._normed(stream, f"{layer}ffn_norm")
            gate, up = (self._product(normed, f"{layer}ffn_{part}") for part in ("gate", "up"))
            stream = stream + self._product(functional.silu(gate) * up, f"{layer}ffn_down")
        # Not in whole numbers: the gradient of unlikely tokens would round to nothing, and they
        # would grow likely.
        return self._normed(stream[wanted], "output_norm") @ self._embeddings.T

    def load(self, path: Path) -> None:
        for tensor in gguf.GGUFReader(path).tensors:
            name, letter = tensor.name.split(".weight.lora_")
            self.adapter[name]["ab".index(letter)].data = torch.tensor(tensor.data).float()

    def save(self, path: Path) -> None:
        writer = gguf.GGUFWriter(path, "llama")
        writer.add_type(gguf.GGUFType.ADAPTER)
        writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
        writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, ALPHA)
        for name, pair in self.adapter.items():
            for letter, half in zip("ab", pair, strict=True):
                writer.add_tensor(f"{name}.weight.lora_{letter}", half.detach().half().numpy())
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()

    def _normed(self, stream, name):
        normed = functional.rms_norm(stream, stream.shape[1:], eps=self._epsilon)
        return normed * self._weights[name]

    def _product(self, inputs, name):
        outputs = Frozen.apply(inputs, self._weights[name], self._transposed.get(name))
        if name not in self.adapter:
            return outputs
        down, up = self.adapter[name]
        return outputs.addmm_(inputs @ down.T, up.T, alpha=ALPHA / RANK)


def _new_pair(outputs: int, inputs: int):
    down = (torch.rand(RANK, inputs) * 2 - 1) / inputs**0.5
    return down.requires_grad_(), torch.zeros(outputs, RANK, requires_grad=True)


def _turned(heads, turns):
    """Rotary positions, on neighbouring pairs as in llama.cpp."""
    pairs = torch.view_as_complex(heads.unflatten(-1, (-1, 2)))
    return torch.view_as_real(pairs * turns).flatten(-2)
