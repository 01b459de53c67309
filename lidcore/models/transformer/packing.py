"""Windows as the rows of a batch: padded, one to a row; or packed, several to a row, which wastes next to nothing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ...text.ragged import spans
from .alignment import Window

# Encoders that take a mask for each pair of subwords, so that windows can share a row
PACKABLE = ("bert", "distilbert", "electra", "roberta", "xlm-roberta", "camembert")
HIDDEN = -1e9  # added to the attention between subwords of different windows


class EncoderInput(NamedTuple):
    arguments: dict[str, Tensor]
    origins: Sequence[int]  # where each window starts, counting subwords through all the rows


def by_length(windows: Iterable[Window], budget: int, will_pack: bool = False) -> Iterator[list[Window]]:
    """Batches within a budget of subwords, longest first. One that will be padded holds like lengths."""
    batch: list[Window] = []
    size = 0
    for window in sorted(windows, key=lambda window: -len(window.ids)):
        wastes_padding = not will_pack and size > budget / 8 and len(window.ids) < 0.75 * len(batch[0].ids)
        if batch and (wastes_padding or size + len(window.ids) > budget):
            yield batch
            batch, size = [], 0
        batch.append(window)
        size += len(window.ids if will_pack else batch[0].ids)
    if batch:
        yield batch


def padded(rows: Sequence[Sequence[int]], filler: int, device: torch.device) -> tuple[Tensor, Tensor]:
    """The rows as one matrix, and a mask of what is not filler."""
    sizes = np.fromiter(map(len, rows), int, len(rows))
    mask = np.arange(sizes.max()) < sizes[:, None]
    matrix = np.full(mask.shape, filler)
    matrix[mask] = list(chain.from_iterable(rows))
    return torch.as_tensor(matrix, device=device), torch.as_tensor(mask, device=device).long()


def padded_input(windows: Sequence[Window], filler: int, device: torch.device) -> EncoderInput:
    """A row for each window."""
    ids, mask = padded([window.ids for window in windows], filler, device)
    return EncoderInput({"input_ids": ids, "attention_mask": mask}, range(0, ids.numel(), ids.shape[1]))


def packed_input(windows: Sequence[Window], filler: int, first_position: int, device: torch.device) -> EncoderInput:
    """Windows share rows. Each counts its own positions, and attends only to itself."""
    sizes = np.array([len(window.ids) for window in windows])
    layout = _tightest_layout(sizes.tolist())
    places = spans(np.array(layout.origins), sizes)  # (subwords,)

    def matrix(values: Sequence[int] | np.ndarray, elsewhere: int) -> Tensor:
        flat = np.full(layout.rows * layout.width, elsewhere)
        flat[places] = values
        return torch.as_tensor(flat.reshape(layout.rows, layout.width), device=device)

    own_origins = np.repeat(layout.origins, sizes)
    window_of = matrix(own_origins, -1)
    are_apart = window_of[:, None, :, None] != window_of[:, None, None, :]  # (rows, 1, width, width)
    arguments = {
        "input_ids": matrix(list(chain.from_iterable(window.ids for window in windows)), filler),
        "position_ids": matrix(places - own_origins, 0) + first_position,
        "attention_mask": are_apart * HIDDEN,
    }
    return EncoderInput(arguments, layout.origins)


class _Layout(NamedTuple):
    origins: list[int]
    rows: int
    width: int


def _tightest_layout(sizes: list[int]) -> _Layout:
    widths = (max(sizes), max(sizes) + min(sizes), 2 * max(sizes))
    return min((_first_fit(sizes, width) for width in widths), key=lambda layout: layout.rows * layout.width)


def _first_fit(sizes: list[int], width: int) -> _Layout:
    """Each window goes into the first row that has room for it."""
    used: list[int] = []  # of each row
    origins = []
    for size in sizes:
        row = next((row for row, taken in enumerate(used) if taken + size <= width), len(used))
        if row == len(used):
            used.append(0)
        origins.append(row * width + used[row])
        used[row] += size
    return _Layout(origins, len(used), width)
