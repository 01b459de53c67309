"""How common a word is in each language that has it: a hash table that holds no words, only their fingerprints."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...text.ragged import owners

WORDS_PER_BUCKET = 12  # at most, on average


def _fingerprints(hashes: np.ndarray) -> np.ndarray:
    return (hashes >> 48).astype(np.uint16)


def _buckets(hashes: np.ndarray, count: int) -> np.ndarray:
    return hashes.view(np.int64) & (count - 1)


class Listings(NamedTuple):
    """Some entries of the dictionary."""

    words: np.ndarray  # which of the words that were looked up
    columns: np.ndarray
    surprisals: np.ndarray


class Dictionary(NamedTuple):
    """Entries in order of their buckets. About one lookup in 10,000 finds another word's entry."""

    bounds: np.ndarray  # [buckets + 1] where each bucket's entries begin
    fingerprints: np.ndarray  # [entries]
    columns: np.ndarray  # [entries] which language
    surprisals: np.ndarray  # [entries]

    @classmethod
    def build(cls, hashes: np.ndarray, columns: np.ndarray, surprisals: np.ndarray) -> Dictionary:
        count = 1 << (len(hashes) // WORDS_PER_BUCKET).bit_length()
        buckets = _buckets(hashes, count)
        order = np.argsort(buckets, kind="stable")
        bounds = np.concatenate([[0], np.bincount(buckets, minlength=count).cumsum()]).astype(np.int32)
        return cls(
            bounds, _fingerprints(hashes)[order], columns[order].astype(np.uint8), surprisals[order].astype(np.uint8)
        )

    def find(self, hashes: np.ndarray) -> Listings:
        buckets = _buckets(hashes, len(self.bounds) - 1)
        ends = self.bounds[1:].take(buckets)
        sizes = ends - self.bounds.take(buckets)
        words = owners(sizes)
        entries = np.arange(len(words)) + (ends - sizes.cumsum()).take(words)
        matches = (self.fingerprints.take(entries) == _fingerprints(hashes).take(words)).nonzero()[0]
        entries = entries.take(matches)
        return Listings(words.take(matches), self.columns.take(entries), self.surprisals.take(entries))
