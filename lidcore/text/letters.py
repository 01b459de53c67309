"""Words as arrays of plain lower-case letters, with hashes of their n-grams. Saved models depend on every detail."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np

from .characters import CharacterTable
from .growing import distinct
from .ragged import starts_of
from .scripts import scripts_of
from .words import COMBINING, END, IRREGULAR, START, STYLED_LETTERS, Words

MAX_LETTERS = 40  # a longer word is known by its beginning
# Letters that people type for one another
_VARIANTS = str.maketrans("’‘ʼʻ`´şţ", "''''''șț")
# What people may or may not type: a hashtag's sign, joiners, the dot that İ leaves, and Hebrew and Arabic vowels
_OPTIONAL = [*map(ord, "#\u00ad\u200c\u200d\u2060\ufe0f\u0307\u0640\u0670"), *range(0x591, 0x5BE), *range(0x64B, 0x653)]

_PLAIN = np.arange(0x20001, dtype=np.uint32)
_PLAIN[[*STYLED_LETTERS, *_VARIANTS]] = [*STYLED_LETTERS.values(), *_VARIANTS.values()]
_PLAIN[_OPTIONAL] = 0

_CASEFOLDED = CharacterTable(lambda character: ord(character.casefold()[0]), np.uint32)
_MIXER = np.uint32(0x9E3779B1)
_MULTIPLIER = np.uint32(0x01000193)
_BASE = 0x9E3779B97F4A7C15
_POWERS = np.cumprod(np.full(MAX_LETTERS + 2, _BASE, np.uint64))
_INVERSE_POWERS = np.cumprod(np.full(MAX_LETTERS + 2, pow(_BASE, -1, 2**64), np.uint64))


def _folded(word: str) -> str:
    return normalize("NFKC", word[:MAX_LETTERS].replace(START, "").replace(END, "")).casefold()


def without_stretching(codes: np.ndarray) -> np.ndarray:
    """Which characters to keep so that `massss` reads as `mass`: a letter counts twice at most."""
    keep = np.ones(len(codes), bool)
    keep[2:] = (codes[2:] != codes[1:-1]) | (codes[2:] != codes[:-2]) | (codes[2:] <= ord(END))
    return keep


@dataclass(slots=True)
class Letters:
    """Some words end to end, each between its two marks."""

    codes: np.ndarray  # [characters]
    starts: np.ndarray  # [words]
    sizes: np.ndarray  # [words], marks included
    stretched: np.ndarray  # which words had a letter three times running

    @classmethod
    def of(cls, words: Sequence[str]) -> Letters:
        """Letter case, ornament, width and stretching are taken out. There must be a word."""
        words = Words.of(words)
        is_irregular = ((words.traits & (IRREGULAR | COMBINING)) > 0) | (words.sizes > MAX_LETTERS + 2)
        if np.count_nonzero(words.codes | 1 == ord(END)) > 2 * len(words):  # some hold a mark of their own
            is_irregular[:] = True
        codes = _PLAIN.take(words.folded(_CASEFOLDED, is_irregular, _folded)[0], mode="clip")
        is_kept = without_stretching(codes)
        stretched = (~is_kept).nonzero()[0]
        if len(stretched):
            stretched = distinct((codes == ord(START)).nonzero()[0].searchsorted(stretched) - 1)
        codes = codes.compress(is_kept & (codes > 0))
        starts = (codes == ord(START)).nonzero()[0]
        return cls(codes, starts, (codes == ord(END)).nonzero()[0] + 1 - starts, stretched)

    def scripts(self) -> tuple[np.ndarray, np.ndarray]:
        """The script of each word and of each character. Beside any other script, Latin letters do not count."""
        by_character = scripts_of(self.codes)
        return np.maximum.reduceat(by_character, self.starts), by_character

    def running_hashes(self) -> np.ndarray:
        """[characters] sums from which `part_hashes` gets the hash of any part of a word."""
        places = np.arange(len(self.codes)) - self.starts.repeat(self.sizes)
        return (self.codes * _POWERS.take(places, mode="clip")).cumsum()

    def word_hashes(self, running: np.ndarray) -> np.ndarray:
        return part_hashes(running, self.starts, np.zeros(1, int), self.sizes - 2)


def part_hashes(running: np.ndarray, starts: np.ndarray, skipped: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """64 bits for so many letters of a word, after skipping some. The same letters hash alike wherever they stand."""
    before = starts + skipped
    hashes = (running.take(before + lengths, mode="clip") - running.take(before, mode="clip")) * _INVERSE_POWERS[
        skipped
    ]
    hashes ^= hashes >> np.uint64(29)
    hashes *= _POWERS[1]
    return hashes ^ (hashes >> np.uint64(32))


def ngram_hashes(codes: np.ndarray, sizes: np.ndarray, longest: int) -> np.ndarray:
    """[longest, characters] hashes of the n-grams that begin at each character; 0 where one runs off its word."""
    hashes = np.zeros((longest, len(codes)), np.uint32)
    hashes[0] = rolling = codes * _MIXER
    in_word = np.ones(len(codes), bool)
    in_word[starts_of(sizes)] = False
    is_whole = in_word[1:]
    for length in range(2, longest + 1):
        rolling = (rolling[:-1] ^ codes[length - 1 :]) * _MULTIPLIER
        rolling ^= rolling >> 15
        np.multiply(rolling, is_whole, out=hashes[length - 1, : len(rolling)])
        is_whole = is_whole[:-1] & in_word[length:]
    return hashes


def to_buckets(hashes: np.ndarray, bits: int) -> np.ndarray:
    """The hashes, in place, as rows of a table of 2**bits. 0 stays 0."""
    hashes *= _MIXER
    hashes >>= 32 - bits
    return hashes


def sum_vectors(table: np.ndarray, buckets: np.ndarray, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """[words, dimensions] exact sums of an int8 table's rows, for [n-gram lengths, characters] buckets."""
    if 0 < len(sizes) < 32:  # for one line, the number of calls is what costs
        by_character = table.take(buckets, axis=0).sum(axis=0, dtype=np.int16)
        return np.add.reduceat(by_character, starts, dtype=np.int16).astype(np.float32)
    # Longest first, so that the words that have a character at a given place are a prefix.
    order = np.argsort(-sizes.astype(np.int16), kind="stable")
    starts, counts = starts[order], np.bincount(sizes)[::-1].cumsum()[::-1][1:]
    sums = np.zeros((len(buckets), len(order), table.shape[1]), np.int16)
    for place, count in enumerate(counts.tolist()):
        sums[:, :count] += table.take(buckets.take(starts[:count] + place, axis=1), axis=0)
    vectors = np.empty(sums.shape[1:], np.float32)
    vectors[order] = sums.sum(axis=0, dtype=np.int16)
    return vectors
