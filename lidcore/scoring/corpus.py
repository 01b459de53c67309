"""The figures that describe a labelled corpus, gathered batch by batch in flat memory."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

import numpy as np

from ..formats import Source
from ..labels import NO_LABEL, is_known
from ..languages import UNNAMED_PAIR, is_language
from ..sentence import Batch, RawBatch, WordBatch, with_fields
from ..text.lexicon import tokenized
from .mixing import Mixing, Tally, sentence_measures

CMI_LIMITS = (0, 10, 20, 30, 40, 50)  # a range holds its upper limit and not its lower
CMI_RANGES = ("0", *(f"{low}-{high}" for low, high in pairwise([*CMI_LIMITS, 100])))
MOST_WORDS_HELD = 500_000


@dataclass(frozen=True)
class Statistics:
    """What `cslid stats --json` prints. docs/measures.md defines each figure."""

    sentences: int
    empty_sentences: int
    words: int
    vocabulary: int
    mixed_sentences: int
    sentence_length: dict[str, float]
    labels: dict[str, int]
    not_languages: list[str]
    cmi: float
    m_index: float
    i_index: float
    language_entropy: float
    burstiness: float | None
    span_entropy: float
    mean_cmi: float
    mean_cmi_of_mixed: float
    cmi_distribution: dict[str, int]


class Vocabulary:
    """Counts distinct words, ignoring letter case. When they are too many to hold, it samples them by their hash."""

    def __init__(self) -> None:
        self._held: set[str] = set()
        self._one_in = 1

    def add(self, words: Iterable[str]) -> None:
        """Count these words too."""
        self._held.update(self._sampled(map(str.lower, words)))
        while len(self._held) > MOST_WORDS_HELD:
            self._one_in *= 2
            self._held = set(self._sampled(self._held))

    def _sampled(self, words: Iterable[str]) -> Iterable[str]:
        if self._one_in == 1:
            return words
        return (word for word in words if zlib.crc32(word.encode(errors="replace")) % self._one_in == 0)

    def __len__(self) -> int:
        return len(self._held) * self._one_in


@dataclass
class CorpusCounts:
    """Totals that grow batch by batch. No span or switch crosses the end of a sentence."""

    labels: Counter[str] = field(default_factory=Counter)
    span_lengths: Counter[int] = field(default_factory=Counter)
    sentence_lengths: Counter[int] = field(default_factory=Counter)
    cmi_ranges: Counter[int] = field(default_factory=Counter)  # sentences, by index into CMI_RANGES
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    sentences_with_language: int = 0
    cmi_sum: float = 0.0

    def add(self, batch: WordBatch) -> None:
        """Count these sentences too."""
        mixing = Mixing.by_sentence(batch)
        cmi = mixing.cmi()
        spans = np.bincount(mixing.spans.values, mixing.spans.counts)
        self.labels.update(batch.labels or ())
        self.span_lengths.update({length: int(spans[length]) for length in np.flatnonzero(spans).tolist()})
        self.sentence_lengths.update(batch.lengths)
        self.cmi_ranges.update(np.searchsorted(CMI_LIMITS, cmi[np.flatnonzero(batch.lengths)]).tolist())
        self.vocabulary.add(set(batch.words))
        self.sentences_with_language += int(mixing.sentences.sum())
        self.cmi_sum += float(cmi.sum())

    def statistics(self, expected: Sequence[str] = ()) -> Statistics:
        """The figures so far. The M-index is taken over the expected languages, if they are given."""
        labels = dict(self.labels.most_common())
        languages = list(filter(is_language, labels))
        words = Tally.of_one_group({number: labels[language] for number, language in enumerate(languages)})
        mixing = Mixing(
            languages, words, Tally.of_one_group(self.span_lengths), np.array([self.sentences_with_language])
        )
        measures: dict[str, Any] = {name: value for name, (value,) in mixing.measures(expected).items()}
        with_words = self.cmi_ranges.total()  # a stray blank line must not move the means
        mixed = with_words - self.cmi_ranges[0]
        return Statistics(
            sentences=self.sentence_lengths.total(),
            empty_sentences=self.sentence_lengths[0],
            words=self.labels.total(),
            vocabulary=len(self.vocabulary),
            mixed_sentences=mixed,
            sentence_length=_length_summary(self.sentence_lengths),
            labels=labels,
            not_languages=[label for label in labels if label not in languages],
            **measures,
            mean_cmi=round(self.cmi_sum / max(with_words, 1), 6),
            mean_cmi_of_mixed=round(self.cmi_sum / max(mixed, 1), 6),
            cmi_distribution={name: self.cmi_ranges[number] for number, name in enumerate(CMI_RANGES)},
        )


def _length_summary(sentences_by_length: Counter[int]) -> dict[str, float]:
    lengths, counts = np.array(sorted(item for item in sentences_by_length.items() if item[0]) or [(0, 1)]).T
    sentences = counts.sum()
    middle_two = lengths[counts.cumsum().searchsorted([(sentences - 1) // 2, sentences // 2], side="right")]
    mean = float(lengths @ counts / sentences)
    return {"mean": round(mean, 6), "median": float(middle_two.mean()), "max": int(lengths[-1])}


def labelled_batches(source: Source) -> Iterator[WordBatch]:
    """The batches of a file that must have labels."""
    for batch in map(tokenized, source):
        if batch.labels is None and batch.words:
            raise source.error(None, "it has no labels; pipe it through cslid tag first, or see --from")
        yield batch


def describe(sources: Iterable[Source]) -> tuple[Statistics, list[Statistics]]:
    """The statistics of one or more files together, and of each."""
    total = CorpusCounts()
    each: list[Statistics] = []
    for source in sources:
        counts = [CorpusCounts(), total] if each else [total]  # the first file's counts are the total so far
        for batch in labelled_batches(source):
            for own in counts:
                own.add(batch)
        each.append(_statistics(counts[0], source))
    return _statistics(total, source), each


def _statistics(counts: CorpusCounts, source: Source) -> Statistics:
    statistics = counts.statistics(source.options.languages)
    tagset = source.tagset
    if not (tagset and tagset.family == "lince" and set(UNNAMED_PAIR) & statistics.labels.keys()):
        return statistics
    # With no --lang, LinCE's labels stay as they are.
    spelled: Counter[str] = Counter()
    for label, count in statistics.labels.items():
        spelled[tagset.spell(label)] += count
    not_languages = list(dict.fromkeys(tagset.write(statistics.not_languages)))
    return replace(statistics, labels=dict(spelled.most_common()), not_languages=not_languages)


def unknown_labels(labels: Iterable[str]) -> list[str]:
    """Those that cslid takes for no language without knowing what they are."""
    return [label for label in labels if not (label == NO_LABEL or is_known(label) or is_language(label))]


def with_measures(batch: Batch, languages: Sequence[str] = ()) -> RawBatch:
    """The sentences' texts, with their measures added to their fields."""
    columns = sentence_measures(tokenized(batch), languages)
    rows = [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
    fields = batch.label_as_field().fields
    return RawBatch(
        batch.as_texts(), fields=list(map(with_fields, fields, rows)) if fields else rows, first=batch.first
    )
