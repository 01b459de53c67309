"""Whatever a model works out from a word alone, kept for the next time that the word comes."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from .growing import distinct, grown
from .lexicon import Lexicon, Numbered

TYPES_AT_ONCE = 4096  # so that a model's arrays stay in the processor's cache


class TypeCache:
    """Tables with a row for each word type, filled by `compute` as new types arrive."""

    def __init__(self, compute: Callable[[list[str]], tuple[np.ndarray, ...]]) -> None:
        self._compute = compute
        self._lexicon: Lexicon | None = None

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return TypeCache, (self._compute,)  # a copy in another process starts empty

    def lookup(self, numbered: Numbered) -> tuple[np.ndarray, list[np.ndarray]]:
        """Each word's row, and the tables. `compute` must accept an empty list."""
        if self._lexicon is None:  # later lexicons write over these, which spares the page faults of new ones
            self._tables = [np.zeros((1, *empty.shape[1:]), empty.dtype) for empty in self._compute([])]
        if numbered.lexicon is not self._lexicon:
            self._lexicon = numbered.lexicon
            self._rows = np.zeros(0, np.int32)
            self._used = 1  # row 0 stays zero: it marks a type as new, and serves as padding
        self._rows = grown(self._rows, len(numbered.lexicon))
        new = distinct(numbered.ids.compress(self._rows.take(numbered.ids) == 0))
        for start in range(0, len(new), TYPES_AT_ONCE):
            self._add(numbered.lexicon, new[start : start + TYPES_AT_ONCE])
        return self._rows.take(numbered.ids).astype(int), self._tables

    def _add(self, lexicon: Lexicon, ids: np.ndarray) -> None:
        end = self._used + len(ids)
        self._tables = [grown(table, end) for table in self._tables]
        for table, rows in zip(self._tables, self._compute(lexicon.spell(ids)), strict=True):
            table[self._used : end] = rows
        self._rows[ids] = np.arange(self._used, end)
        self._used = end
