"""Hashed character n-grams, for many words at once. Saved models depend on every detail here."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from unicodedata import normalize

import numpy as np

from ...text.letters import END, START, STYLED_LETTERS, code_points, ngram_hashes, to_buckets, without_stretching
from ...text.ragged import starts_of

LONGEST_NGRAM = 5
MAX_CHARACTERS = 30  # a longer word is known by its two ends
_MULTIPLIER = np.uint32(0x01000193)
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
    form = (word if "\u0900" <= word < "\u0e00" else normalize("NFKC", word).translate(STYLED_LETTERS)).lower()
    half = MAX_CHARACTERS // 2
    return form if len(form) <= MAX_CHARACTERS else form[:half] + form[-half:]


def _characters(words: Sequence[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The marked words' code points end to end, the size of each, and each one's letter case."""
    forms = [word.lower() if word.isascii() and len(word) <= MAX_CHARACTERS else _folded(word) for word in words]
    sizes = np.fromiter(map(len, forms), int, len(forms)) + 2
    text = START + (END + START).join(forms) + END
    codes = code_points(text)
    keep = without_stretching(codes)
    sizes = np.add.reduceat(keep, starts_of(sizes), dtype=int)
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
    ends = sizes.cumsum()
    starts = ends - sizes
    hashes = ngram_hashes(codes, sizes, LONGEST_NGRAM)[shortest - 1 :]
    places = np.arange(len(codes)) - starts.repeat(sizes)
    whole = np.add.reduceat(codes * _POWERS[places], starts, dtype=np.uint32)
    shape = np.minimum(sizes, 14).astype(np.uint32) + (codes[starts + 1] >> 7 << 4)
    extras = [whole, (whole ^ (whole >> 13)) * _MULTIPLIER, case + 1, shape << 4, whole + case + 1]
    hashes[:, ends - 1] = extras[:orders]
    return Features(to_buckets(hashes, bits).T, sizes)
