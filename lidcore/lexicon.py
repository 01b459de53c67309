"""Numbers for word types, so that whatever depends on a word alone is worked out once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import chain, count, islice

import numpy as np

from .sentence import Batch
from .tokenizer import is_plain, split_piece, split_pieces

# Past either bound a tagger starts a new lexicon, which keeps memory flat.
MAX_TYPES = 250_000
MAX_CHARACTERS = 5_000_000


def spans(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges `start .. start + length`, joined."""
    ends = np.cumsum(lengths)
    return np.repeat(starts - (ends - lengths), lengths) + np.arange(ends[-1] if len(ends) else 0)


def _grown(array: np.ndarray, size: int) -> np.ndarray:
    """The array with room for `size` rows; new rows are zero."""
    if size <= len(array):
        return array
    # Untouched pages cost no memory, so a large table takes its final size at once.
    capacity = 2 * size if size < MAX_TYPES // 50 else max(size * 5 // 4, MAX_TYPES * 5 // 4)
    larger = np.zeros((capacity, *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger


def _distinct(ids: np.ndarray) -> np.ndarray:
    ids = np.sort(ids)  # several times faster than np.unique, which hashes
    return ids[np.diff(ids, prepend=-1) > 0]


@dataclass(slots=True)
class Numbered:
    """Sentences whose words are numbers in a lexicon."""

    lexicon: Lexicon
    ids: np.ndarray
    lengths: np.ndarray

    @property
    def starts(self) -> np.ndarray:
        return np.cumsum(self.lengths) - self.lengths

    def words(self) -> list[str]:
        return self.lexicon.spell(self.ids)

    def fill(self, batch: Batch) -> Batch:
        """The batch that was numbered, with its words if it was raw."""
        if not batch.is_raw:
            return batch
        return replace(batch, words=self.words(), lengths=self.lengths.tolist(), fits_a_line=True)

    def select(self, sentences: np.ndarray) -> tuple[Numbered, np.ndarray]:
        """Some of the sentences, and where their words stand among all the words."""
        positions = spans(self.starts[sentences], self.lengths[sentences])
        return Numbered(self.lexicon, self.ids[positions], self.lengths[sentences]), positions


class Lexicon:
    """Numbers strings in order of arrival, and remembers how each piece of raw text splits into words."""

    def __init__(self) -> None:
        self._ids: defaultdict[str, int] = defaultdict(count().__next__)
        self._strings = np.zeros(0, object)
        self._characters = 0
        # A piece's words are _parts[first : first + count]; a count of 0 means not yet split.
        self._first = np.zeros(0, np.int32)
        self._count = np.zeros(0, np.int32)
        self._parts = np.zeros(0, np.int32)
        self._parts_used = 0

    def __len__(self) -> int:
        return len(self._ids)

    @property
    def is_full(self) -> bool:
        return len(self) > MAX_TYPES or self._characters > MAX_CHARACTERS

    def spell(self, ids: np.ndarray) -> list[str]:
        return self._strings.take(ids).tolist()

    def number(self, batch: Batch) -> Numbered:
        """Number a batch's words, cutting its texts into words first if it is raw."""
        if not batch.is_raw:
            return Numbered(self, self._intern(batch.words, len(batch.words)), np.array(batch.lengths, int))
        lines = split_pieces(batch.texts or ())
        line_ends = np.fromiter(chain([0], map(len, lines)), int).cumsum()
        pieces = self._intern(chain.from_iterable(lines), line_ends[-1])
        self._split(_distinct(pieces[self._count[pieces] == 0]))
        counts = self._count[pieces]
        ids = self._parts[spans(self._first[pieces], counts)].astype(int)
        return Numbered(self, ids, np.diff(np.concatenate([[0], counts.cumsum()])[line_ends]))

    def _intern(self, strings: Iterable[str], total: int) -> np.ndarray:
        known = len(self)
        ids = np.fromiter(map(self._ids.__getitem__, strings), int, total)
        new = list(islice(reversed(self._ids), len(self) - known))[::-1]
        self._strings, self._first, self._count = (
            _grown(array, len(self)) for array in (self._strings, self._first, self._count)
        )
        self._strings[known : len(self)] = new
        self._characters += sum(map(len, new))
        return ids

    def _split(self, pieces: np.ndarray) -> None:
        plain = np.fromiter(map(is_plain, self.spell(pieces)), bool, len(pieces))
        self._record(pieces[plain], np.ones(plain.sum(), int), pieces[plain])
        words = list(map(split_piece, self.spell(pieces[~plain])))
        counts = np.fromiter(map(len, words), int, len(words))
        self._record(pieces[~plain], counts, self._intern(chain.from_iterable(words), counts.sum()))

    def _record(self, pieces: np.ndarray, counts: np.ndarray, parts: np.ndarray) -> None:
        start, self._parts_used = self._parts_used, self._parts_used + len(parts)
        self._parts = _grown(self._parts, self._parts_used)
        self._parts[start : self._parts_used] = parts
        self._first[pieces] = start + counts.cumsum() - counts
        self._count[pieces] = counts


def tokenized(batch: Batch) -> Batch:
    """The batch with its raw texts cut into words; a batch that has words is returned as it is."""
    return Lexicon().number(batch).fill(batch) if batch.is_raw else batch


class TypeCache:
    """Tables with a row for each word type, filled by `compute` as new types arrive."""

    def __init__(self, compute: Callable[[list[str]], tuple[np.ndarray, ...]]) -> None:
        self._compute = compute
        self._lexicon: Lexicon | None = None

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return TypeCache, (self._compute,)  # a copy in another process starts empty

    def lookup(self, numbered: Numbered) -> tuple[np.ndarray, list[np.ndarray]]:
        """Each word's row, and the tables. `compute` must accept an empty list."""
        if numbered.lexicon is not self._lexicon:
            self._lexicon = numbered.lexicon
            self._rows = np.zeros(0, np.int32)
            self._tables = [np.zeros((1, *empty.shape[1:]), empty.dtype) for empty in self._compute([])]
            self._used = 1  # row 0 stays zero: it marks a type as new, and serves as padding
        self._rows = _grown(self._rows, len(numbered.lexicon))
        new = _distinct(numbered.ids[self._rows[numbered.ids] == 0])
        for start in range(0, len(new), 16_384):
            self._add(numbered.lexicon, new[start : start + 16_384])
        return self._rows[numbered.ids].astype(int), self._tables

    def _add(self, lexicon: Lexicon, ids: np.ndarray) -> None:
        end = self._used + len(ids)
        self._tables = [_grown(table, end) for table in self._tables]
        for table, rows in zip(self._tables, self._compute(lexicon.spell(ids)), strict=True):
            table[self._used : end] = rows
        self._rows[ids] = np.arange(self._used, end)
        self._used = end
