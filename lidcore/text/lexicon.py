"""Numbers for word types, so that whatever depends on a word alone is worked out once."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import chain

import numpy as np

from ..sentence import Batch, RawBatch, WordBatch
from .growing import MAX_TYPES, distinct, grown
from .interning import Interner
from .pieces import cut_into_pieces
from .ragged import spans, starts_of
from .simple_pieces import are_plain_words, cut_simple_pieces
from .strings import PADDING, Coded, Packed
from .tokenizer import tokenize
from .words import Words

FEW_PIECES = 200  # for so few, the short cuts would not pay
MAX_BYTES = 10_000_000  # of all its strings


@dataclass(slots=True)
class Numbered:
    """Sentences whose words are numbers in a lexicon."""

    lexicon: Lexicon | SmallLexicon
    ids: np.ndarray
    lengths: np.ndarray

    @property
    def starts(self) -> np.ndarray:
        return starts_of(self.lengths)

    def words(self) -> list[str]:
        return self.lexicon.spell(self.ids)

    def fill(self, batch: RawBatch) -> WordBatch:
        """The batch that was numbered, with its words."""
        return batch.with_words(self.lexicon.coded(self.ids), self.lengths.tolist())

    def some_words(self, places: np.ndarray) -> Numbered:
        """The words at these places, as one sentence."""
        return Numbered(self.lexicon, self.ids.take(places), np.array([len(places)]))

    def select(self, sentences: np.ndarray) -> tuple[Numbered, np.ndarray]:
        """Some of the sentences, and where their words stand among all the words."""
        if len(sentences) == len(self.lengths) == 1:
            return self, np.arange(len(self.ids))
        positions = spans(self.starts[sentences], self.lengths[sentences])
        return Numbered(self.lexicon, self.ids[positions], self.lengths[sentences]), positions


class Lexicon:
    """Numbers strings as they arrive, and remembers how each piece of raw text splits into words."""

    def __init__(self) -> None:
        self._interner = Interner()
        self._bytes = np.zeros(PADDING, np.uint8)  # the strings, end to end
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
        return self.coded(ids).listed

    def coded(self, ids: np.ndarray) -> Coded:
        return Coded(ids, Packed(self._bytes[: self._bytes_used + PADDING], self._starts, self._ends))

    def words(self, ids: np.ndarray) -> Words:
        return Words.of(Packed.of(self.coded(ids)))

    def number(self, batch: Batch) -> Numbered:
        """Number a batch's words, cutting its texts into words first if it is raw."""
        if not isinstance(batch, RawBatch):
            return Numbered(self, self._intern(Packed.of(batch.words)), np.array(batch.lengths, int))
        packed, last_pieces = cut_into_pieces(Packed.of(batch.texts))
        pieces = self._intern(packed)
        self._split(distinct(pieces.compress(self._first.take(pieces) == 0)))
        counts = self._count.take(pieces)
        ids = self._parts.take(spans(self._first.take(pieces), counts)).astype(int)
        return Numbered(self, ids, np.diff(counts.cumsum()[last_pieces], prepend=0))

    def _intern(self, packed: Packed) -> np.ndarray:
        known = len(self)
        ids, firsts = self._interner.number(packed)
        new, start = packed.take(firsts).compacted(), self._bytes_used
        self._starts, self._ends, self._first, self._count = (
            grown(array, len(self)) for array in (self._starts, self._ends, self._first, self._count)
        )
        self._starts[known : len(self)], self._ends[known : len(self)] = new.starts + start, new.ends + start
        self._bytes = grown(self._bytes, start + len(new.data))
        self._bytes[start : start + len(new.data)] = new.data
        self._bytes_used += len(new.data) - PADDING
        return ids

    def _split(self, pieces: np.ndarray) -> None:
        if len(pieces) > FEW_PIECES:
            plain = are_plain_words(self.words(pieces))
            self._record(pieces[plain], np.ones(plain.sum(), int), pieces[plain])
            pieces = pieces[~plain]
        if len(pieces) > FEW_PIECES:
            is_simple, counts, parts = cut_simple_pieces(self.words(pieces))
            self._record(pieces[is_simple], counts, self._intern(parts))
            pieces = pieces[~is_simple]
        words = list(map(tokenize, self.spell(pieces)))
        counts = np.fromiter(map(len, words), int, len(words))
        self._record(pieces, counts, self._intern(Packed.of(list(chain.from_iterable(words)))))

    def _record(self, pieces: np.ndarray, counts: np.ndarray, parts: np.ndarray) -> None:
        start, self._parts_used = self._parts_used, self._parts_used + len(parts)
        self._parts = grown(self._parts, self._parts_used)
        self._parts[start : self._parts_used] = parts
        self._first[pieces] = start + starts_of(counts)
        self._count[pieces] = counts


class SmallLexicon:
    """A lexicon for one line at a time, where a dict spares the many array calls that `Lexicon` makes."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._strings: list[str] = []
        self._size = 0

    def __len__(self) -> int:
        return len(self._strings)

    @property
    def is_full(self) -> bool:
        return len(self) > MAX_TYPES or self._size > MAX_BYTES

    def spell(self, ids: np.ndarray) -> list[str]:
        return list(map(self._strings.__getitem__, ids.tolist()))

    coded = spell

    def words(self, ids: np.ndarray) -> Words:
        return Words.of(self.spell(ids))

    def number(self, batch: Batch) -> Numbered:
        """As `Lexicon.number`, for a batch of one sentence."""
        words = tokenize(batch.texts[0]) if isinstance(batch, RawBatch) else batch.words
        for word in words:
            if word not in self._numbers:
                self._numbers[word] = len(self._strings)
                self._strings.append(word)
                self._size += len(word)
        return Numbered(self, np.array(list(map(self._numbers.__getitem__, words)), int), np.array([len(words)]))


def tokenized(batch: Batch) -> WordBatch:
    """The batch with its raw texts cut into words; a batch that has words is returned as it is."""
    return Lexicon().number(batch).fill(batch) if isinstance(batch, RawBatch) else batch
