"""Hashed character n-grams, for many words at once. Saved models depend on every detail here."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from unicodedata import normalize

import numpy as np

from ...text.ragged import starts_of

LONGEST_NGRAM = 5
MAX_CHARACTERS = 30  # a longer word is known by its two ends
_START, _END = 2, 3
_MULTIPLIER = np.uint32(0x01000193)
_MIXER = np.uint32(0x9E3779B1)
_POWERS = np.cumprod(np.full(MAX_CHARACTERS + 2, 0x85EBCA6B, np.uint32), dtype=np.uint32)


@dataclass(slots=True)
class Features:
    """Bucket numbers: a row for each character of each word and its two marks, a column for each n-gram length.

    Bucket 0 is empty and stands for an n-gram that runs off the word. No n-gram starts in a word's last row,
    which holds the whole word, its letter case, and its length and script instead.
    """

    buckets: np.ndarray
    sizes: np.ndarray  # rows of each word

    @property
    def starts(self) -> np.ndarray:
        return starts_of(self.sizes)

    @property
    def weights(self) -> np.ndarray:
        """What each word's summed vector is multiplied by, so that long words do not shout."""
        return (0.5 / np.sqrt(self.sizes)).astype(np.float32)


def _folded(word: str) -> str:
    """Lower case and plain letters for ornamental ones. Indic text skips the slow normalisation."""
    form = (word if "\u0900" <= word < "\u0e00" else normalize("NFKC", word)).lower()
    half = MAX_CHARACTERS // 2
    return form if len(form) <= MAX_CHARACTERS else form[:half] + form[-half:]


def _characters(words: Sequence[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The marked words' code points end to end, the size of each, and each one's letter case."""
    forms = [word.lower() if word.isascii() and len(word) <= MAX_CHARACTERS else _folded(word) for word in words]
    sizes = np.fromiter(map(len, forms), int, len(forms)) + 2
    text = chr(_START) + (chr(_END) + chr(_START)).join(forms) + chr(_END)
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    # `massss` reads as `mass`: a letter counts twice at most.
    ends = np.cumsum(sizes)
    keep = np.ones(len(codes), bool)
    keep[2:] = (codes[2:] != codes[1:-1]) | (codes[2:] != codes[:-2]) | (codes[2:] <= _END)
    sizes = np.add.reduceat(keep, ends - sizes, dtype=int)
    case = np.fromiter(map(str.islower, words), np.uint32, len(words))
    others = list(compress(words, (case == 0).tolist()))
    case[case == 0] = [2 * word.istitle() + 4 * word.isupper() for word in others]
    return codes[keep], sizes, case


def extract(words: Sequence[str], bits: int, shortest: int) -> Features:
    """The features of each word, in 2**bits buckets, from n-grams of `shortest` to LONGEST_NGRAM characters."""
    orders = LONGEST_NGRAM - shortest + 1
    if not words:
        return Features(np.zeros((0, orders), np.uint32), np.zeros(0, int))
    codes, sizes, case = _characters(words)
    ends = np.cumsum(sizes)
    starts = ends - sizes
    hashes = np.zeros((len(codes), orders), np.uint32)
    rolling = codes * _MIXER
    for order in range(1, LONGEST_NGRAM + 1):
        if order > 1:
            rolling = (rolling[:-1] ^ codes[order - 1 :]) * _MULTIPLIER
            rolling ^= rolling >> 15
        if order >= shortest:
            column = hashes[:, order - shortest]
            column[: len(rolling)] = rolling
            for back in range(2, order):
                column[np.maximum(ends - back, starts)] = 0
    places = np.arange(len(codes)) - np.repeat(starts, sizes)
    whole = np.add.reduceat(codes * _POWERS[places], starts, dtype=np.uint32)
    shape = np.minimum(sizes, 14).astype(np.uint32) + (codes[starts + 1] >> 7 << 4)
    extras = [whole, (whole ^ (whole >> 13)) * _MULTIPLIER, case + 1, shape << 4, whole + case + 1]
    hashes[ends - 1] = np.stack(extras[:orders], axis=1)
    hashes *= _MIXER
    hashes >>= 32 - bits
    return Features(hashes, sizes)


def sum_vectors(features: Features, table: np.ndarray) -> np.ndarray:
    """Each word's rows of an int8 table, summed exactly."""
    # Longest first, so that the words that have a given row are a prefix.
    order = np.argsort(-features.sizes.astype(np.int8), kind="stable")
    starts = features.starts[order]
    counts = np.bincount(features.sizes)[::-1].cumsum()[::-1][1:]
    sums = np.zeros((features.buckets.shape[1], len(order), table.shape[1]), np.int16)
    for row, count in enumerate(counts.tolist()):
        sums[:, :count] += table.take(features.buckets.take(starts[:count] + row, axis=0).T, axis=0)
    vectors = np.empty(sums.shape[1:], np.float32)
    vectors[order] = sums.sum(axis=0, dtype=np.int16)
    return vectors
