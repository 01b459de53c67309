"""From counts to the tables of how common each word is: the dictionary, what an unlisted word costs, and stems."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...models.multilingual.dictionary import Dictionary
from ...models.multilingual.settings import FIRST_LANGUAGE, IMPOSSIBLE, STEPS
from ...models.multilingual.stems import STEM_LENGTHS, STRONGEST, build_stem_table
from ...models.multilingual.word_scores import COLUMN_SCRIPT
from ...text.scripts import HAN, LATIN, SCRIPTS
from .counts import Counts
from .layout import NO_COLUMN

LEAST_LISTED = 0.06  # a word with a smaller count teaches spelling only
UNLISTED_COUNT = 0.3  # no unlisted word is likelier than a word with this count
LEAST_TOTAL = 2000  # so that a word in a tiny list does not look common
STEMS = 20_000


@dataclass
class Entries:
    """One for each word and column."""

    words: np.ndarray
    hashes: np.ndarray
    scripts: np.ndarray
    columns: np.ndarray
    counts: np.ndarray

    @classmethod
    def of(cls, counts: Counts, columns: np.ndarray) -> Entries:
        """Sum the counts of the spellings that fold to one word."""
        kept = np.flatnonzero((columns != NO_COLUMN) & (counts.counts > 0))
        keys = counts.hashes[kept] + columns[kept].astype(np.uint64)
        _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
        firsts, sums = kept[firsts], np.bincount(groups, counts.counts[kept])
        return cls(counts.words[firsts], counts.hashes[firsts], counts.scripts[firsts], columns[firsts], sums)

    def sums(self, values: np.ndarray, width: int) -> np.ndarray:
        """[scripts, columns] the sum of a value over each language's entries."""
        cells = COLUMN_SCRIPT[self.scripts].astype(int) * width + self.columns
        return np.bincount(cells, values, len(SCRIPTS) * width).reshape(-1, width)[COLUMN_SCRIPT]


def _in_steps(probabilities: np.ndarray) -> np.ndarray:
    return np.rint(-STEPS * np.log(probabilities)).clip(0, 120).astype(np.uint8)


def frequency_tables(entries: Entries, possible: np.ndarray, english: int) -> dict[str, np.ndarray]:
    """The weights that say how common words are. `possible` is [scripts, columns]."""
    width = possible.shape[1]
    totals = np.maximum(entries.sums(entries.counts, width), LEAST_TOTAL)
    # As in Good-Turing estimation, the share of new words follows the share of words that were seen about once.
    unlisted_shares = (entries.sums(entries.counts * (entries.counts < 1.5), width) / totals).clip(0.03, 0.5)
    unlisted_shares[:, :FIRST_LANGUAGE] = 0.5
    least_unlisted = _in_steps(UNLISTED_COUNT / totals)
    # Without spaces, a word is a phrase, which no list would have however long it is.
    least_unlisted[COLUMN_SCRIPT == HAN], unlisted_shares[COLUMN_SCRIPT == HAN] = 0, 0.5
    frequencies = entries.counts / totals[entries.scripts, entries.columns]
    listed = entries.counts >= LEAST_LISTED
    dictionary = Dictionary.build(entries.hashes[listed], entries.columns[listed], _in_steps(frequencies[listed]))
    is_english = (entries.scripts == LATIN) & (entries.columns == english) & (english >= FIRST_LANGUAGE)
    return {
        **{f"dictionary.{name}": array for name, array in dictionary._asdict().items()},
        "unlisted": _in_steps(unlisted_shares),
        "least_unlisted": np.where(possible, least_unlisted, IMPOSSIBLE).astype(np.uint8),
        "stems": _stems(entries.words[is_english], entries.hashes[is_english], frequencies[is_english]),
    }


def _stems(words: np.ndarray, hashes: np.ndarray, frequencies: np.ndarray) -> np.ndarray:
    """A stem is the stronger evidence the commoner it is, and the less likely its letters are to meet by chance."""
    lengths = np.fromiter(map(len, words), int, len(words))
    fitting = np.flatnonzero(np.isin(lengths, STEM_LENGTHS))
    chosen = fitting[np.argsort(-frequencies[fitting], kind="stable")[:STEMS]]
    strengths = np.log(frequencies[chosen]) + 1.8 * lengths[chosen] + 6
    return build_stem_table(hashes[chosen], np.rint(strengths).clip(1, STRONGEST))
