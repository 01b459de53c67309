"""Whatever a model works out from a word alone, kept for the next time that the word comes."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from .growing import distinct, grown
from .lexicon import Numbered
from .words import Words

TYPES_AT_ONCE = 4096  # so that a model's arrays stay in the processor's cache


class TypeCache:
    """Tables with a row for each word type, filled by `compute` as new types arrive."""

    def __init__(self, compute: Callable[[Words], tuple[np.ndarray, ...]]) -> None:
        self._compute = compute
        self._lexicon: object = None
        self._tables: list[np.ndarray] = []

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return TypeCache, (self._compute,)  # a copy in another process starts empty

    def lookup(self, numbered: Numbered) -> tuple[np.ndarray, list[np.ndarray]]:
        """Each word's row, and the tables. `compute` must accept no words."""
        if numbered.lexicon is not self._lexicon:
            # The tables are written over, which spares the page faults of new ones.
            self._lexicon = numbered.lexicon
            self._rows = np.zeros(0, int)
            self._used = 1  # row 0 stays zero: it marks a type as new, and serves as padding
        self._rows = grown(self._rows, len(numbered.lexicon))
        rows = self._rows.take(numbered.ids)
        if np.count_nonzero(rows) == len(rows) and self._tables:
            return rows, self._tables
        new = distinct(numbered.ids[rows == 0])
        for start in range(0, max(len(new), 1), TYPES_AT_ONCE):
            ids = new[start : start + TYPES_AT_ONCE]
            self._add(ids, self._compute(numbered.lexicon.words(ids)))
        return self._rows.take(numbered.ids), self._tables

    def _add(self, ids: np.ndarray, parts: tuple[np.ndarray, ...]) -> None:
        end = self._used + len(ids)
        if not self._tables:
            self._tables = [np.zeros((1, *part.shape[1:]), part.dtype) for part in parts]
        if end > len(self._tables[0]):
            self._tables = [grown(table, end) for table in self._tables]
        for table, part in zip(self._tables, parts, strict=True):
            table[self._used : end] = part
        self._rows[ids] = np.arange(self._used, end)
        self._used = end
