"""Numbers for word types, so that whatever depends on a word alone is worked out once."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ..sentence import Batch, RawBatch, WordBatch
from .interning import Interner
from .ragged import spans, starts_of
from .strings import PADDING, Coded, Packed
from .tokenizer import PLAIN_WORD, tokenize

# Past either bound a tagger starts a new lexicon, which keeps memory flat.
MAX_TYPES = 250_000
MAX_BYTES = 10_000_000
_MAYBE_TAG = re.compile(rb"</?[A-Za-z][^<>\0\n]*>")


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
    return ids.compress(np.diff(ids, prepend=-1) > 0)


@dataclass(slots=True)
class Numbered:
    """Sentences whose words are numbers in a lexicon."""

    lexicon: Lexicon
    ids: np.ndarray
    lengths: np.ndarray

    @property
    def starts(self) -> np.ndarray:
        return starts_of(self.lengths)

    def words(self) -> list[str]:
        return self.lexicon.spell(self.ids)

    def fill(self, batch: Batch) -> WordBatch:
        """The batch that was numbered, with its words if it was raw."""
        if not isinstance(batch, RawBatch):
            return batch
        return batch.with_words(self.lexicon.coded(self.ids), self.lengths.tolist())

    def select(self, sentences: np.ndarray) -> tuple[Numbered, np.ndarray]:
        """Some of the sentences, and where their words stand among all the words."""
        positions = spans(self.starts[sentences], self.lengths[sentences])
        return Numbered(self.lexicon, self.ids[positions], self.lengths[sentences]), positions


def _pieces(lines: Packed) -> Packed:
    """The lines cut at spaces, except in what may be an HTML tag. No word spans two pieces."""
    is_gap = lines.data[:-PADDING] == ord(" ")
    is_gap[lines.ends] = True
    for start in np.flatnonzero(lines.data == ord("<")).tolist():
        if tag := _MAYBE_TAG.match(lines.data.data, start):
            is_gap[start : tag.end()] = False
    return Packed.between(lines.data, np.flatnonzero(is_gap))


class Lexicon:
    """Numbers strings as they arrive, and remembers how each piece of raw text splits into words."""

    def __init__(self) -> None:
        self._interner = Interner()
        self._strings = np.zeros(0, object)
        self._bytes = np.zeros(PADDING, np.uint8)  # the same strings, end to end
        self._starts, self._ends = np.zeros(0, np.int32), np.zeros(0, np.int32)
        self._bytes_used = 0
        # A piece's words are _parts[first : first + count]; a first of 0 means not yet split.
        self._first = np.zeros(0, np.int32)
        self._count = np.zeros(0, np.int32)
        self._parts = np.zeros(1, np.int32)
        self._parts_used = 1

    def __len__(self) -> int:
        return self._interner.size

    @property
    def is_full(self) -> bool:
        return len(self) > MAX_TYPES or self._bytes_used > MAX_BYTES

    def spell(self, ids: np.ndarray) -> list[str]:
        return self._strings.take(ids).tolist()

    def coded(self, ids: np.ndarray) -> Coded:
        return Coded(ids, Packed(self._bytes[: self._bytes_used + PADDING], self._starts, self._ends), self._strings)

    def number(self, batch: Batch) -> Numbered:
        """Number a batch's words, cutting its texts into words first if it is raw."""
        if not isinstance(batch, RawBatch):
            return Numbered(self, self._intern(Packed.of(batch.words)), np.array(batch.lengths, int))
        lines = Packed.of(batch.texts)
        packed = _pieces(lines)
        pieces = self._intern(packed)
        self._split(_distinct(pieces.compress(self._first.take(pieces) == 0)))
        counts = self._count.take(pieces)
        ids = self._parts.take(spans(self._first.take(pieces), counts)).astype(int)
        return Numbered(self, ids, np.diff(counts.cumsum()[packed.ends.searchsorted(lines.ends)], prepend=0))

    def _intern(self, packed: Packed) -> np.ndarray:
        known = len(self)
        ids, firsts = self._interner.number(packed)
        new, start = packed.take(firsts).compacted(), self._bytes_used
        self._strings, self._starts, self._ends, self._first, self._count = (
            _grown(array, len(self)) for array in (self._strings, self._starts, self._ends, self._first, self._count)
        )
        self._strings[known : len(self)] = new.listed
        self._starts[known : len(self)], self._ends[known : len(self)] = new.starts + start, new.ends + start
        self._bytes = _grown(self._bytes, start + len(new.data))
        self._bytes[start : start + len(new.data)] = new.data
        self._bytes_used += len(new.data) - PADDING
        return ids

    def _split(self, pieces: np.ndarray) -> None:
        plain = np.fromiter(map(bool, map(PLAIN_WORD.fullmatch, self.spell(pieces))), bool, len(pieces))
        self._record(pieces[plain], np.ones(plain.sum(), int), pieces[plain])
        words = list(map(tokenize, self.spell(pieces[~plain])))
        counts = np.fromiter(map(len, words), int, len(words))
        self._record(pieces[~plain], counts, self._intern(Packed.of(list(chain.from_iterable(words)))))

    def _record(self, pieces: np.ndarray, counts: np.ndarray, parts: np.ndarray) -> None:
        start, self._parts_used = self._parts_used, self._parts_used + len(parts)
        self._parts = _grown(self._parts, self._parts_used)
        self._parts[start : self._parts_used] = parts
        self._first[pieces] = start + starts_of(counts)
        self._count[pieces] = counts


def tokenized(batch: Batch) -> WordBatch:
    """The batch with its raw texts cut into words; a batch that has words is returned as it is."""
    return Lexicon().number(batch).fill(batch) if isinstance(batch, RawBatch) else batch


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
        self._rows = _grown(self._rows, len(numbered.lexicon))
        new = _distinct(numbered.ids.compress(self._rows.take(numbered.ids) == 0))
        for start in range(0, len(new), 16_384):
            self._add(numbered.lexicon, new[start : start + 16_384])
        return self._rows.take(numbered.ids).astype(int), self._tables

    def _add(self, lexicon: Lexicon, ids: np.ndarray) -> None:
        end = self._used + len(ids)
        self._tables = [_grown(table, end) for table in self._tables]
        for table, rows in zip(self._tables, self._compute(lexicon.spell(ids)), strict=True):
            table[self._used : end] = rows
        self._rows[ids] = np.arange(self._used, end)
        self._used = end
