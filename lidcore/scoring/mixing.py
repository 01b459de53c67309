"""How much text is mixed, for each sentence or for a corpus. Only language labels count."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..languages import is_language
from ..sentence import WordBatch
from ..text.ragged import owners
from .scores import number_labels

MEASURES = {
    "cmi": "CMI",
    "m_index": "M-index",
    "i_index": "I-index",
    "language_entropy": "language entropy",
    "burstiness": "burstiness",
    "span_entropy": "span entropy",
}
Tally = tuple[np.ndarray, np.ndarray, np.ndarray]  # a group, a value, and how often the group has that value


def _tally(groups: np.ndarray, values: np.ndarray) -> Tally:
    base = values.max(initial=0) + 1
    keys, counts = np.unique(groups * base + values, return_counts=True)
    return keys // base, keys % base, counts


def _measures(languages: Tally, spans: Tally, sentences: np.ndarray) -> dict[str, np.ndarray]:
    """For each group of sentences. What is undefined is 0, except burstiness, which is NaN below two spans."""
    size = len(sentences)

    def total(tally: Tally, weights: np.ndarray | None) -> np.ndarray:
        return np.bincount(tally[0], weights, size)

    def entropy(tally: Tally) -> np.ndarray:
        shares = tally[2] / total(tally, tally[2])[tally[0]]
        return np.abs(total(tally, shares * np.log2(shares)))

    def ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
        return np.divide(above, below, out=np.zeros(size), where=below > 0)

    words, span_count = total(languages, languages[2]), total(spans, spans[2])
    commonest = np.zeros(size)
    np.maximum.at(commonest, languages[0], languages[2].astype(float))
    purity = ratio(total(languages, languages[2] ** 2.0), words**2)
    mean = ratio(words, span_count)
    deviation = np.sqrt(ratio(total(spans, spans[2] * (spans[1] - mean[spans[0]]) ** 2), span_count - 1))
    return {
        "cmi": 100 * ratio(words - commonest, words),
        "m_index": ratio(1 - purity, (total(languages, None) - 1) * purity),
        "i_index": ratio(span_count - sentences, words - sentences),
        "language_entropy": entropy(languages),
        "burstiness": np.where(span_count > 1, ratio(deviation - mean, deviation + mean), np.nan),
        "span_entropy": entropy(spans),
    }


def _tallies(batch: WordBatch) -> tuple[Tally, Tally]:
    """Each sentence's words by language, and its runs of one language by length."""
    names, (labels,) = number_labels(batch.labels or [])
    counted = np.array(list(map(is_language, names)), bool)[labels]
    lengths = batch.lengths if batch.labels else [0] * len(batch)
    sentences, labels = owners(lengths)[counted], labels[counted]
    starts = np.flatnonzero(np.diff(sentences, prepend=-1) | np.diff(labels, prepend=-1))
    return _tally(sentences, labels), _tally(sentences[starts], np.diff(starts, append=len(labels)))


def _plain(values: np.ndarray) -> list[float | None]:
    return np.where(np.isnan(values), None, values.round(6)).tolist()  # type: ignore[call-overload]


def sentence_measures(batch: WordBatch) -> dict[str, list[float | None]]:
    languages, spans = _tallies(batch)
    has_language = np.bincount(languages[0], minlength=len(batch)) > 0
    return {name: _plain(values) for name, values in _measures(languages, spans, has_language).items()}


@dataclass
class CorpusStatistics:
    """Totals that grow batch by batch. No span or switch crosses the end of a sentence."""

    labels: Counter[str] = field(default_factory=Counter)
    spans: Counter[int] = field(default_factory=Counter)
    sentences: int = 0
    with_language: int = 0
    mixed: int = 0
    cmi_sum: float = 0.0

    def add(self, batch: WordBatch) -> None:
        languages, spans = _tallies(batch)
        has_language = np.bincount(languages[0], minlength=len(batch)) > 0
        cmi = _measures(languages, spans, has_language)["cmi"]
        self.labels.update(batch.labels or ())
        self.spans.update({length: int(n) for length, n in enumerate(np.bincount(spans[1], spans[2])) if n})
        self.sentences += len(batch)
        self.with_language += int(has_language.sum())
        self.mixed += int((cmi > 0).sum())
        self.cmi_sum += float(cmi.sum())

    def summary(self) -> dict[str, Any]:
        def whole(counts: dict[int, int]) -> Tally:
            return (np.zeros(len(counts), int), np.array(list(counts), int), np.array(list(counts.values()), int))

        languages = dict(enumerate(count for label, count in self.labels.items() if is_language(label)))
        measures = _measures(whole(languages), whole(self.spans), np.array([self.with_language]))
        return {
            "sentences": self.sentences,
            "words": self.labels.total(),
            "mixed_sentences": self.mixed,
            "labels": dict(self.labels.most_common()),
            **{name: _plain(values)[0] for name, values in measures.items()},
            "mean_cmi": round(self.cmi_sum / max(self.sentences, 1), 6),
            "mean_cmi_of_mixed": round(self.cmi_sum / max(self.mixed, 1), 6),
        }
