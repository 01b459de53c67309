"""The correction: a linear model of character n-grams and the base's probabilities, added to the base's logits."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from ...text.ragged import group_sums, spans, starts_of
from ..compact.features import LONGEST_NGRAM, extract

# A word has a say in its own label, in the next word's, in the previous word's and in its whole line's.
VIEWS = OWN, NEXT, PREVIOUS, LINE = range(4)
UNKNOWN = 0  # the hash of no n-gram, and the row of any that was not shown; its weights stay zero


@dataclass
class Ngrams:
    """The hashed character n-grams of some words, end to end."""

    WHOLE_WORD: ClassVar[int] = 0
    WORD_SHAPE: ClassVar[int] = -1

    hashes: np.ndarray
    orders: np.ndarray  # for each hash: its n, or WHOLE_WORD (once a word) or WORD_SHAPE
    counts: np.ndarray  # (words,)

    @classmethod
    def of(cls, words: Sequence[str]) -> Ngrams:
        features = extract(words, bits=32, shortest=1)
        orders = np.tile(np.arange(1, LONGEST_NGRAM + 1, dtype=np.int8), (len(features.buckets), 1))
        last_rows = features.sizes.cumsum() - 1  # see `Features`
        orders[last_rows], orders[last_rows, 0] = cls.WORD_SHAPE, cls.WHOLE_WORD
        exists = (features.buckets != UNKNOWN) | (orders == cls.WHOLE_WORD)
        return cls(features.buckets[exists], orders[exists], np.add.reduceat(exists.sum(axis=1), features.starts))

    def places(self, words: np.ndarray) -> np.ndarray:
        """Where these words' n-grams are."""
        return spans(self.starts[words], self.counts[words])

    @cached_property
    def starts(self) -> np.ndarray:
        """Where each word's n-grams begin."""
        return starts_of(self.counts)


def shifted(values: np.ndarray, lengths: np.ndarray, step: int) -> np.ndarray:
    """Each word's row moved on by one place (or back, for -1) within its line, with zeros where none arrives."""
    moved = np.roll(values, step, axis=0)
    edges = starts_of(lengths) if step > 0 else lengths.cumsum() - 1
    moved[edges[lengths > 0]] = 0
    return moved


def line_means(values: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """For each word, the mean of its line's rows."""
    means = group_sums(np.ascontiguousarray(values), lengths) / np.maximum(lengths, 1)[:, None].astype(np.float32)
    return means.repeat(lengths, axis=0)


@dataclass
class Correction:
    hashes: np.ndarray  # (n-grams,) those of the training words, sorted, from UNKNOWN on
    is_familiar: np.ndarray  # (n-grams,) whether a word of a shown language had it
    ngram_weights: np.ndarray  # (n-grams, views, labels)
    base_weights: np.ndarray  # (labels, views * labels) from the base's probabilities of the shown labels

    def rows(self, ngrams: Ngrams) -> np.ndarray:
        """Each n-gram's row of weights."""
        places = self.hashes.searchsorted(ngrams.hashes).clip(max=len(self.hashes) - 1)
        return np.where(self.hashes[places] == ngrams.hashes, places, UNKNOWN)

    def word_scores(self, rows: np.ndarray, counts: np.ndarray) -> np.ndarray:
        """(words, views, labels), from the rows of each word's n-grams. Long words do not shout."""
        sums = group_sums(self.ngram_weights, counts, rows=rows)
        return sums / np.sqrt(counts, dtype=np.float32)[:, None, None]

    def logits(self, word_scores: np.ndarray, probabilities: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """(words, labels): what to add to the base's log probabilities of the shown labels."""
        # In float64 the matrix library's order of summing, which depends on the batch, is lost in the rounding.
        from_base = (probabilities.astype(float) @ self.base_weights).astype(np.float32)
        said = word_scores + from_base.reshape(word_scores.shape)
        by_neighbours = shifted(said[:, NEXT], lengths, 1) + shifted(said[:, PREVIOUS], lengths, -1)
        return said[:, OWN] + by_neighbours + line_means(said[:, LINE], lengths)
