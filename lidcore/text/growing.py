"""Arrays that grow as word types arrive."""

from __future__ import annotations

import numpy as np

# Past this a tagger starts a new lexicon, which keeps memory flat.
MAX_TYPES = 235_000


def grown(array: np.ndarray, size: int) -> np.ndarray:
    """The array with room for `size` rows; new rows are zero."""
    if size <= len(array):
        return array
    # Untouched pages cost no memory, so a large table takes its final size at once.
    capacity = 2 * size if size < MAX_TYPES // 50 else max(size * 5 // 4, MAX_TYPES * 5 // 4)
    larger = np.zeros((capacity, *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger


def distinct(ids: np.ndarray) -> np.ndarray:
    """The numbers in order, once each."""
    if len(ids) < 50:
        return np.array(sorted(set(ids.tolist())), ids.dtype)
    ids = np.sort(ids)  # several times faster than np.unique, which hashes
    return np.concatenate([ids[:1], ids[1:].compress(ids[1:] != ids[:-1])])
