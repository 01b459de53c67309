"""Ragged arrays: groups of different lengths, such as sentences, held end to end in one flat array."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np


def starts_of(lengths: Sequence[int] | np.ndarray) -> np.ndarray:
    """Where each group begins."""
    lengths = np.asarray(lengths, int)
    return lengths.cumsum() - lengths


def spans(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges `start .. start + length`, joined."""
    if not lengths.all():
        starts, lengths = starts[lengths > 0], lengths[lengths > 0]
    # Summing the steps from place to place is faster than np.repeat.
    steps = np.ones(lengths.sum(), int)
    steps[:1] = starts[:1]
    steps[lengths[:-1].cumsum()] = starts[1:] - starts[:-1] - lengths[:-1] + 1
    return steps.cumsum(out=steps)


def owners(lengths: Sequence[int] | np.ndarray) -> np.ndarray:
    """For each item of consecutive groups of these lengths, the number of its group."""
    return np.repeat(np.arange(len(lengths)), lengths)
