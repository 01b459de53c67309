"""Tagging in 8-bit integers, on request. It calls oneDNN through operators that torch does not document."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import Any

import torch
from torch import Tensor, nn

NARROWEST = 512  # in a narrower layer, rounding costs as much as it saves
LARGEST_WEIGHT = 63  # AVX2 adds two products in 16 bits, which larger weights would overflow


@lru_cache(1)  # queries, keys and values read the same rows
def _rounded(rows: Tensor) -> tuple[Tensor, Tensor]:
    """The rows as bytes around 128, and the size of each row's step."""
    steps = torch.maximum(rows.amax(dim=-1, keepdim=True), -rows.amin(dim=-1, keepdim=True)).clamp_(min=1e-9) / 127
    return torch.addcmul(torch.tensor(128.5), rows, 1 / steps).to(torch.uint8), steps


class Int8Linear(nn.Module):
    """Each subword gets a scale of its own. One for the whole batch changes several times as many labels."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        weight = layer.weight.detach()
        self.scales = weight.abs().amax(dim=1).clamp(min=1e-9) / LARGEST_WEIGHT
        self.levels = (weight / self.scales[:, None]).round_().to(torch.int8)
        self.zeros = torch.zeros(len(weight), dtype=torch.long)
        self.bias = layer.bias.detach()

    @cached_property
    def _prepacked(self) -> Tensor:
        return torch.ops.onednn.qlinear_prepack(self.levels, None)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_prepacked"}

    def forward(self, rows: Tensor) -> Tensor:
        levels, steps = _rounded(rows)
        sums = torch.ops.onednn.qlinear_pointwise(
            levels, 1.0, 128, self._prepacked, self.scales, self.zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(self.bias, sums, steps, out=sums)


def can_use_int8(device: torch.device) -> bool:
    """Whether the device is a processor that has the instructions."""
    is_x86 = torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512") and torch.backends.mkldnn.is_available()
    return device.type == "cpu" and is_x86


def use_int8(model: nn.Module) -> None:
    """Replace the wide linear layers, for good: the model can no longer be trained or saved."""
    for parent in list(model.modules()):
        for name, layer in parent.named_children():
            if isinstance(layer, nn.Linear) and min(layer.weight.shape) >= NARROWEST:
                setattr(parent, name, Int8Linear(layer))
