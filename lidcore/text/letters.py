"""Words as arrays of plain lower-case letters, with hashes of their n-grams. Saved models depend on every detail."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np

from .characters import CharacterTable
from .growing import distinct
from .ragged import group_sums
from .scripts import scripts_of
from .words import END, START, STYLED_LETTERS, Words

MAX_LETTERS = 40  # a longer word is known by its beginning
# Letters that people type for one another
_VARIANTS = str.maketrans("’‘ʼʻ`´şţ", "''''''șț")
# What people may or may not type: a hashtag's sign, joiners, the dot that İ leaves, and Hebrew and Arabic vowels
_OPTIONAL = [*map(ord, "#\u00ad\u200c\u200d\u2060\ufe0f\u0307\u0640\u0670"), *range(0x591, 0x5BE), *range(0x64B, 0x653)]

_PLAIN = np.arange(0x20001, dtype=np.uint32)
_PLAIN[[*STYLED_LETTERS, *_VARIANTS]] = [*STYLED_LETTERS.values(), *_VARIANTS.values()]
_PLAIN[_OPTIONAL] = 0

_CASEFOLDED = CharacterTable(lambda character: ord(character.casefold()[0]), np.uint32)
# numpy takes an array of no dimensions in half the time that it takes a number, which counts for a single line.
_MIXER, _MULTIPLIER, _SHIFT = (np.array(number, np.uint32) for number in (0x9E3779B1, 0x01000193, 15))
_START, _END = (np.array(ord(mark), np.uint32) for mark in (START, END))
_WEIGHT_BY_SIZE = (0.5 / np.sqrt(np.arange(20 * MAX_LETTERS).clip(1))).astype(np.float32)[:, None]
_BASE = 0x9E3779B97F4A7C15
_POWERS = np.cumprod(np.full(MAX_LETTERS + 2, _BASE, np.uint64))
_INVERSE_POWERS = np.cumprod(np.full(MAX_LETTERS + 2, pow(_BASE, -1, 2**64), np.uint64))


def _folded(word: str) -> str:
    return normalize("NFKC", word[:MAX_LETTERS].replace(START, "").replace(END, "")).casefold()


def stretching(codes: np.ndarray) -> np.ndarray:
    """The places of the letters to drop so that `massss` reads as `mass`: a letter counts twice at most."""
    repeats = codes[1:] == codes[:-1]
    thirds = (repeats[1:] & repeats[:-1]).nonzero()[0]
    return thirds.compress(codes.take(thirds) > _END) + 2 if len(thirds) else thirds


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
        is_irregular = words.change_when_normalised() | (words.sizes > MAX_LETTERS + 2)
        if words.hold_marks:
            is_irregular[:] = True
        codes = _PLAIN.take(words.folded(_CASEFOLDED, is_irregular, _folded)[0], mode="clip")
        stretched = stretching(codes)
        if len(stretched):
            codes[stretched] = 0
            stretched = distinct((codes == _START).nonzero()[0].searchsorted(stretched) - 1)
        if np.count_nonzero(codes) < len(codes):
            codes = codes.compress(codes.astype(bool))
        starts, ends = (codes == _START).nonzero()[0], (codes == _END).nonzero()[0]
        return cls(codes, starts, ends - starts + 1, stretched)

    def scripts(self) -> tuple[np.ndarray, np.ndarray]:
        """The script of each word and of each character. Beside any other script, Latin letters do not count."""
        by_character = scripts_of(self.codes)
        return np.maximum.reduceat(by_character, self.starts), by_character

    def running_hashes(self) -> np.ndarray:
        """[characters] sums from which `part_hashes` gets the hash of any part of a word."""
        places = np.arange(len(self.codes)) - self.starts.repeat(self.sizes)
        return (self.codes * _POWERS.take(places, mode="clip")).cumsum()

    def word_hashes(self, running: np.ndarray) -> np.ndarray:
        """As `part_hashes` of all each word's letters."""
        return _mixed((running.take(self.starts + self.sizes - 2) - running.take(self.starts)) * _INVERSE_POWERS[:1])


def part_hashes(running: np.ndarray, starts: np.ndarray, skipped: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """64 bits for so many letters of a word, after skipping some. The same letters hash alike wherever they stand."""
    before = starts + skipped
    sums = running.take(before + lengths, mode="clip") - running.take(before, mode="clip")
    return _mixed(sums * _INVERSE_POWERS.take(skipped))


def _mixed(hashes: np.ndarray) -> np.ndarray:
    hashes ^= hashes >> 29
    hashes *= _POWERS[1:2]
    hashes ^= hashes >> 32
    return hashes


def ngram_hashes(codes: np.ndarray, starts: np.ndarray, longest: int) -> np.ndarray:
    """[longest, characters] hashes of the n-grams that begin at each character; 0 where one runs off its word."""
    hashes = np.zeros((longest, len(codes)), np.uint32)
    rolling = np.multiply(codes, _MIXER, out=hashes[0])
    before_words = starts[1:] - np.arange(1, longest)[:, None]
    for extra in range(1, longest):
        row = hashes[extra]
        rolling = np.bitwise_xor(rolling[:-1], codes[extra:], out=row[:-extra])
        rolling *= _MULTIPLIER
        rolling ^= rolling >> _SHIFT
        row[before_words[:extra]] = 0
    return hashes


def to_buckets(hashes: np.ndarray, bits: int) -> np.ndarray:
    """The hashes, in place, as rows of a table of 2**bits. 0 stays 0."""
    hashes *= _MIXER
    hashes >>= 32 - bits
    return hashes


def sum_vectors(table: np.ndarray, buckets: np.ndarray, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """[words, dimensions] exact sums of an int8 table's rows, for [n-gram lengths, characters] buckets."""
    if 0 < len(sizes) < 32:  # for one line, the number of calls is what costs
        by_character = np.add.reduce(table.take(buckets, axis=0).astype(np.int16), dtype=np.int16)
        return np.add.reduceat(by_character, starts, dtype=np.int16).astype(np.float32)
    by_character = table.take(buckets[0], axis=0).astype(np.int16)
    for longer in buckets[1:]:
        by_character += table.take(longer, axis=0)
    return group_sums(by_character, sizes, np.int16).astype(np.float32)


def vector_weights(sizes: np.ndarray) -> np.ndarray:
    """[words, 1] what each word's summed vector is multiplied by, so that long words do not shout."""
    return _WEIGHT_BY_SIZE.take(sizes, axis=0, mode="clip")
