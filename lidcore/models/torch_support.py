"""What the torch code shares: the device, its precision, and sums over sentences."""

from __future__ import annotations

import os
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from ..errors import UsageError
from ..text.ragged import owners


def pick_device(name: str = "auto") -> torch.device:
    """The named device, or the best there is. Under torchrun each process takes its own GPU."""
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    if name == "cuda":
        name = f"cuda:{os.environ.get('LOCAL_RANK', '0')}"
    try:
        return torch.zeros(1, device=name).device
    except (RuntimeError, AssertionError, ImportError):
        raise UsageError(f"no device {name!r} here; use --device cpu, or leave it out") from None


def has_bf16(device: torch.device) -> bool:
    """Whether the hardware has bf16 instructions; emulating them is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()


def in_bf16(device: torch.device, enabled: bool) -> torch.autocast:
    """A block in which matrices are multiplied in bf16."""
    return torch.autocast("cuda" if device.type == "cuda" else "cpu", torch.bfloat16, enabled=enabled)


def segment_sums(rows: Tensor, lengths: Sequence[int] | np.ndarray) -> Tensor:
    """The sum of each consecutive group of rows."""
    groups = torch.as_tensor(owners(lengths), device=rows.device)
    return rows.new_zeros(len(lengths), rows.shape[1]).index_add(0, groups, rows)
