"""Ragged arrays: groups of different lengths, such as sentences, held end to end in one flat array."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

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
    return np.arange(len(lengths)).repeat(lengths)


def boxes(lengths: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each length, the groups that have it and the places of their items, as [length, groups].

    Reducing such boxes is several times faster than `reduceat` over rows.
    """
    starts, counts = starts_of(lengths), np.bincount(lengths)
    order, ends = lengths.astype(np.min_scalar_type(len(counts))).argsort(kind="stable"), counts.cumsum()
    for length in counts.nonzero()[0].tolist():
        alike = order[ends[length] - counts[length] : ends[length]]
        yield alike, starts.take(alike) + np.arange(length)[:, None]


def group_sums(
    values: np.ndarray, lengths: np.ndarray, dtype: type = np.float32, rows: np.ndarray | None = None
) -> np.ndarray:
    """The sum of each group's values; zero for an empty group. With `rows`, an item's values are in its row."""
    if len(lengths) == 1:
        return np.add.reduce(values if rows is None else values.take(rows, axis=0), dtype=dtype, keepdims=True)
    sums: np.ndarray = np.empty((len(lengths), *values.shape[1:]), dtype)
    for alike, box in boxes(lengths):
        sums[alike] = np.add.reduce(values.take(box if rows is None else rows.take(box), axis=0), dtype=dtype)
    return sums
