"""Hashed character n-grams, for many words at once. Saved models depend on every detail here."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np

from ...text.characters import CharacterTable
from ...text.letters import ngram_hashes, stretching, to_buckets
from ...text.words import CASED, COMBINING, IRREGULAR, LOWER_CASE, STYLED_LETTERS, UPPER_CASE, Words

LONGEST_NGRAM = 5
MAX_CHARACTERS = 30  # a longer word is known by its two ends
_MULTIPLIER = np.uint32(0x01000193)
_POWERS = np.cumprod(np.full(MAX_CHARACTERS + 2, 0x85EBCA6B, np.uint32), dtype=np.uint32)
_INDIC = range(0x900, 0xE00)
_LOWERED = CharacterTable(lambda character: ord(character.lower()[0]), np.uint32)


@dataclass(slots=True)
class Features:
    """Bucket numbers: a row for each character of each word and its two marks, a column for each n-gram length.

    Bucket 0 is empty and stands for an n-gram that runs off the word. No n-gram starts in a word's last row,
    which holds the whole word, its letter case, and its length and script instead.
    """

    buckets: np.ndarray
    starts: np.ndarray  # each word's first row
    sizes: np.ndarray  # rows of each word


def _folded(word: str) -> str:
    """Lower case and plain letters for ornamental ones. Indic text skips the slow normalisation."""
    form = (word if word and ord(word[0]) in _INDIC else normalize("NFKC", word).translate(STYLED_LETTERS)).lower()
    half = MAX_CHARACTERS // 2
    return form if len(form) <= MAX_CHARACTERS else form[:half] + form[-half:]


def _characters(words: Words) -> tuple[np.ndarray, np.ndarray]:
    """The folded words' code points end to end, and the size of each."""
    is_irregular, changing = words.sizes > MAX_CHARACTERS + 2, words.traits & (IRREGULAR | COMBINING)
    if np.count_nonzero(changing):
        is_indic = words.initials - _INDIC.start < len(_INDIC)  # they are unsigned
        is_irregular |= changing > COMBINING * is_indic
    codes, sizes = words.folded(_LOWERED, is_irregular, _folded)
    dropped = stretching(codes)
    if not len(dropped):
        return codes, sizes
    is_kept = np.ones(len(codes), bool)
    is_kept[dropped] = False
    return codes.compress(is_kept), sizes - np.bincount(sizes.cumsum().searchsorted(dropped), minlength=len(sizes))


def _letter_cases(words: Words) -> np.ndarray:
    """`islower() + 2 * istitle() + 4 * isupper()` of each word."""
    cased, by_character = words.traits & CASED, words.character_traits & CASED
    cases = (cased == LOWER_CASE).astype(np.uint32)
    if np.count_nonzero(cased > LOWER_CASE):
        # In a title, lower case comes only after a cased letter, and a capital only after none.
        is_misplaced = (by_character[1:] > 0) & ((by_character[1:] == LOWER_CASE) != (by_character[:-1] > 0))
        cases[(cased > 0) & ~np.logical_or.reduceat(is_misplaced, words.starts)] = 2
        cases[cased == UPPER_CASE] += 4
    return cases


def extract(words: Sequence[str], bits: int, shortest: int) -> Features:
    """The features of each word, in 2**bits buckets, from n-grams of `shortest` to LONGEST_NGRAM characters."""
    orders = LONGEST_NGRAM - shortest + 1
    if not words:
        return Features(np.zeros((0, orders), np.uint32), np.zeros(0, int), np.zeros(0, int))
    words = Words.of(words)
    (codes, sizes), case = _characters(words), _letter_cases(words)
    ends = sizes.cumsum()
    starts = ends - sizes
    hashes = ngram_hashes(codes, starts, LONGEST_NGRAM)[shortest - 1 :]
    places = np.arange(len(codes)) - starts.repeat(sizes)
    whole = np.add.reduceat(codes * _POWERS.take(places), starts, dtype=np.uint32)
    shape = np.minimum(sizes, 14).astype(np.uint32) + (codes[1:].take(starts) >> 7 << 4)
    extras = [whole, (whole ^ (whole >> 13)) * _MULTIPLIER, case + 1, shape << 4, whole + case + 1]
    hashes[:, ends - 1] = extras[:orders]
    return Features(to_buckets(hashes, bits).T, starts, sizes)
