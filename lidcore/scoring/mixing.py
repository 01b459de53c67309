"""How much text is mixed, for each sentence or for a corpus. Only language labels count."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..languages import covering_code, is_language
from ..sentence import WordBatch
from ..text.ragged import owners
from .scores import number_labels, ratio

MEASURES = {
    "cmi": "CMI",
    "m_index": "M-index",
    "i_index": "I-index",
    "language_entropy": "language entropy",
    "burstiness": "burstiness",
    "span_entropy": "span entropy",
}


class Tally(NamedTuple):
    """How often each value occurs in each group. The three arrays are parallel, and no count is 0."""

    groups: np.ndarray
    values: np.ndarray
    counts: np.ndarray
    size: int  # the number of groups

    @classmethod
    def of(cls, groups: np.ndarray, values: np.ndarray, size: int, weights: np.ndarray | None = None) -> Tally:
        """From a group and a value for each occurrence."""
        base = values.max(initial=0) + 1
        keys, places = np.unique(groups * base + values, return_inverse=True)
        return cls(keys // base, keys % base, np.bincount(places, weights).astype(float), size)

    @classmethod
    def of_one_group(cls, counts: Mapping[int, int]) -> Tally:
        """From each value's count."""
        return cls(np.zeros(len(counts), int), np.array(list(counts), int), np.array([*counts.values()], float), 1)

    def sums(self, terms: np.ndarray | None = None) -> np.ndarray:
        """For each group, the sum of its terms, or else how many values it has."""
        return np.bincount(self.groups, terms, self.size)

    def totals(self) -> np.ndarray:
        """For each group, how many occurrences it has."""
        return self.sums(self.counts)

    def entropy(self) -> np.ndarray:
        """For each group, in bits."""
        shares = self.counts / self.totals()[self.groups]
        return np.abs(self.sums(shares * np.log2(shares)))


class Mixing(NamedTuple):
    """All that the measures need to know of some groups of sentences. A span is a run of one language."""

    languages: list[str]
    words: Tally  # by language, as an index into `languages`
    spans: Tally  # by length
    sentences: np.ndarray  # for each group, how many of its sentences have a language word

    @classmethod
    def by_sentence(cls, batch: WordBatch) -> Mixing:
        """Each sentence as a group."""
        names, (labels,) = number_labels(batch.labels or [])
        is_counted = np.array(list(map(is_language, names)), bool)[labels]
        sentence_of_word = owners(batch.lengths if batch.labels else [])[is_counted]
        labels = labels[is_counted]
        span_starts = np.flatnonzero(np.diff(sentence_of_word, prepend=-1) | np.diff(labels, prepend=-1))
        span_lengths = np.diff(span_starts, append=len(labels))
        sentence_of_span = sentence_of_word[span_starts]
        words = Tally.of(sentence_of_span, labels[span_starts], len(batch), weights=span_lengths)
        return cls(names, words, Tally.of(sentence_of_span, span_lengths, len(batch)), words.sums() > 0)

    def measures(self, expected: Sequence[str] = ()) -> dict[str, list[float | None]]:
        """Each of MEASURES for each group. What is undefined is 0, except burstiness, which is None."""
        switches = self.spans.totals() - self.sentences
        measures = {
            "cmi": self.cmi(),
            "m_index": self._m_index(expected),
            "i_index": ratio(switches, self.words.totals() - self.sentences),
            "language_entropy": self.words.entropy(),
            "burstiness": self._burstiness(),
            "span_entropy": self.spans.entropy(),
        }
        return {name: _rounded(values) for name, values in measures.items()}

    def cmi(self) -> np.ndarray:
        """The percentage of each group's words that are not in its commonest language."""
        totals, commonest = self.words.totals(), np.zeros(self.words.size)
        np.maximum.at(commonest, self.words.groups, self.words.counts)
        return ratio(100 * (totals - commonest), totals)

    def _m_index(self, expected: Sequence[str]) -> np.ndarray:
        """Over the expected languages if there are any, since one stray word would otherwise raise k."""
        words = self._words_in(expected) if len(expected) > 1 else self.words
        k = len(expected) if len(expected) > 1 else words.sums()
        squared_shares = ratio(words.sums(words.counts**2), words.totals() ** 2)
        return ratio(1 - squared_shares, (k - 1) * squared_shares)

    def _words_in(self, expected: Sequence[str]) -> Tally:
        codes = [covering_code(name, expected) for name in self.languages]
        numbers = np.array([expected.index(code) if code else -1 for code in codes], int)[self.words.values]
        kept = numbers >= 0
        return Tally.of(self.words.groups[kept], numbers[kept], self.words.size, self.words.counts[kept])

    def _burstiness(self) -> np.ndarray:
        spans, span_count = self.spans, self.spans.totals()
        mean = ratio(self.words.totals(), span_count)
        squares = spans.sums(spans.counts * (spans.values - mean[spans.groups]) ** 2)
        deviation = np.sqrt(ratio(squares, span_count - 1))
        return np.where(span_count > 1, ratio(deviation - mean, deviation + mean), np.nan)


def _rounded(values: np.ndarray) -> list[float | None]:
    return np.where(np.isnan(values), None, values.round(6)).tolist()  # type: ignore[call-overload]


def sentence_measures(batch: WordBatch, languages: Sequence[str] = ()) -> dict[str, list[float | None]]:
    """Each of MEASURES for each sentence. The M-index is taken over `languages`, if they are given."""
    return Mixing.by_sentence(batch).measures(languages)
