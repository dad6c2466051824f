"""Products with fixed weights in whole numbers, which a plain processor does twice as fast."""

import functools
import warnings

import torch

LARGEST_WEIGHT = 127
BLOCK = 64  # columns that are mixed with one another

# Turning both sides by one Hadamard matrix leaves their product as it was, and spreads the few
# huge values that rounding would otherwise keep at the cost of all the rest.
_MIXER = functools.reduce(torch.kron, [torch.tensor([[1.0, 1], [1, -1]])] * 6) / BLOCK**0.5


class Frozen(torch.autograd.Function):
    """Needs the weights packed both ways, where a gradient is to pass."""

    @staticmethod
    def forward(ctx, inputs, weights, transposed):
        ctx.transposed = transposed
        return _times(inputs, weights)

    @staticmethod
    def backward(ctx, gradient):
        return _times(gradient, ctx.transposed), None, None


def packed(weights):
    mixed = _mixed(weights)
    steps = mixed.abs().amax(1).clamp_min(1e-9) / LARGEST_WEIGHT
    with warnings.catch_warnings(action="ignore"):  # PyTorch means to move these functions
        rounded = torch.quantize_per_channel(mixed, steps, steps.long() * 0, 0, torch.qint8)
        return torch.ops.quantized.linear_prepack(rounded, None)


def _times(inputs, weights):
    mixed = _mixed(inputs)
    sizes = torch.maximum(mixed.amax(1, keepdim=True), -mixed.amin(1, keepdim=True)) + 1e-20
    return torch.ops.quantized.linear_dynamic(mixed.div_(sizes), weights, True).mul_(sizes)


def _mixed(rows):
    return (rows.reshape(-1, BLOCK) @ _MIXER).view(rows.shape)
