"""Linear layers in 8-bit integers.

Each token is scaled on its own and integer sums are exact, so a token's result is the same
whatever else is in the batch. Ordinary dynamic quantisation shares one scale across the batch.
"""

from dataclasses import dataclass

import torch
from torch import Tensor

# Without VNNI torch multiplies integers in a plain loop, and the other 8-bit kernels overflow at 16 bits.
# Float32 holds the same sums exactly.
HAS_INTEGER_KERNEL = bool(torch.cpu.get_capabilities().get("avx512_vnni"))


@dataclass(frozen=True)
class IntegerLinear:
    centre: Tensor
    smoothing: Tensor
    weight: Tensor
    scale: Tensor
    bias: Tensor

    @classmethod
    def approximating(cls, weight: Tensor, bias: Tensor, sample: Tensor) -> IntegerLinear:
        """Quantise a layer, moving the outliers of a ``sample`` of its inputs into the weights.

        Xiao et al., SmoothQuant, ICML 2023.
        """
        centre = sample.mean(0)
        spread = (sample - centre).abs().amax(0)
        moved = (spread.clamp(min=spread.median()) / weight.abs().amax(0).clamp(min=1e-3)).sqrt()
        smoothed = weight * moved
        scale = smoothed.abs().amax(1).clamp(min=1e-8) / 127
        integers = smoothed.div_(scale[:, None]).round_().to(torch.int8)
        return cls(centre, 1 / moved, integers.T.contiguous(), scale, bias + weight @ centre)

    def __call__(self, inputs: Tensor) -> Tensor:
        inputs = (inputs - self.centre).mul_(self.smoothing)
        step = torch.maximum(inputs.amax(1, keepdim=True), -inputs.amin(1, keepdim=True)) / 127 + 1e-12
        inputs.mul_(1 / step).round_()
        if HAS_INTEGER_KERNEL:
            sums = torch._int_mm(inputs.to(torch.int8), self.weight).float()
        else:
            sums = _multiply_as_floats(inputs, self.weight)
        return sums.mul_(step).mul_(self.scale).add_(self.bias)


def _multiply_as_floats(inputs: Tensor, weight: Tensor) -> Tensor:
    # For a few tokens most of the time goes on converting the weights, unless they stay in the cache.
    rows = max(128, 4 * len(inputs))
    first, *others = zip(inputs.split(rows, dim=1), weight.split(rows), strict=True)
    sums: Tensor = first[0] @ first[1].float()
    for part, integers in others:
        sums.addmm_(part, integers.float())
    return sums
