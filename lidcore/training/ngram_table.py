"""A table of hashed n-gram vectors in training, and rounding weights for a tagger."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..models.compact.network import WEIGHT_GRID


def bag_of_ngrams(table: Tensor, buckets: np.ndarray, starts: np.ndarray, dropout: float) -> Tensor:
    """[words, dimensions] each word's sum of rows. `buckets` is [characters, n-gram lengths]; bucket 0 is skipped."""
    flat = torch.as_tensor(buckets.view(np.int32).ravel(), device=table.device)
    kept = (torch.rand(len(flat), device=table.device) >= dropout) & (flat > 0)
    offsets = (kept.cumsum(0) - kept.long())[torch.as_tensor(starts * buckets.shape[1], device=table.device)]
    # On a CPU, making a gradient for the whole table would take half of each step.
    used, places = flat[kept].unique(return_inverse=True)
    rows = functional.embedding(used.long(), table, sparse=table.device.type == "cpu")
    return functional.embedding_bag(places, rows, offsets, mode="sum") / max(1 - dropout, 1e-3)


def zero_table_gradient(module: nn.Module, table: Tensor) -> None:
    """`zero_grad`, but the table keeps a dense gradient for the sparse ones to be added to: the optimiser needs one."""
    gradient = torch.zeros_like(table) if table.grad is None else table.grad.zero_()
    nn.Module.zero_grad(module)
    table.grad = gradient


def quantised_table(table: Tensor) -> tuple[np.ndarray, np.ndarray]:
    """The table in int8, and the number that its entries stand to be multiplied by."""
    scale = table.abs().max() / 127
    return (table / scale).round().to(torch.int8).numpy(force=True), scale.reshape(1).numpy(force=True)


def on_weight_grid(weights: Tensor) -> np.ndarray:
    """The weights, rounded so that a tagger's float32 sums are exact."""
    return ((weights / WEIGHT_GRID).round() * WEIGHT_GRID).numpy(force=True)
