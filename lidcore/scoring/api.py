"""`lidcore.evaluate` and `lidcore.measure`: what `cslid eval` and `cslid stats` report, for sentences or files."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from itertools import chain, islice
from typing import Any

from ..errors import CslidError
from ..formats import ReadOptions, Source, open_source
from ..labels import NO_LABEL
from ..languages import parse_languages
from ..sentence import Batch, RawBatch, Sentence, WordBatch
from .comparison import compare
from .corpus import Statistics, describe
from .report import build_report

Corpus = Iterable[Sentence] | Sentence | str | os.PathLike[str]
SENTENCES_AT_ONCE = 4096


@dataclass(frozen=True)
class Evaluation:
    """What `cslid eval --json` prints for one prediction. docs/measures.md defines each figure."""

    accuracy: float
    macro_f1: float
    weighted_f1: float
    support: int
    labels: dict[str, dict[str, float]] = field(repr=False)
    pair: dict[str, Any] | None = field(repr=False)
    switch_points: dict[str, float] | None = field(repr=False)
    interval: dict[str, list[float]] | None = field(repr=False)
    confusion: dict[str, list[Any]] = field(repr=False)
    errors: list[dict[str, Any]] = field(repr=False)
    signature: str = field(repr=False)

    @property
    def pair_f1(self) -> float | None:
        """The mean F1 of the two languages, over the words that the gold gives one of them."""
        return self.pair["macro_f1"] if self.pair else None


def evaluate(
    gold: Corpus,
    predicted: Corpus,
    *,
    lang: str | Iterable[str] | None = None,
    labels: str | Sequence[str] = (),
    bootstrap: int = 1000,
    seed: int = 0,
) -> Evaluation:
    """Score predicted labels against gold ones. Each side is some sentences, or a file's path."""
    options = ReadOptions(languages=parse_languages(lang), sentence_labels=True)
    comparison = compare(as_source(gold, "gold", options), [as_source(predicted, "predicted", options)])
    chosen = labels.split(",") if isinstance(labels, str) else labels
    report = build_report(comparison, chosen, resamples=bootstrap, seed=seed)
    figures: dict[str, Any] = {figure.name: report.get(figure.name) for figure in fields(Evaluation)}
    return Evaluation(**figures)


def measure(corpus: Corpus, *, lang: str | Iterable[str] | None = None) -> Statistics:
    """The size and the mixing of some labelled sentences, of one, or of a file."""
    total, _ = describe([as_source(corpus, "the corpus", ReadOptions(languages=parse_languages(lang)))])
    return total


def as_source(corpus: Corpus, name: str, options: ReadOptions) -> Source:
    """A file, opened; or sentences, as if they had been read from one."""
    if isinstance(corpus, (str, os.PathLike)):
        return open_source(corpus, options)
    source = Source(name, "jsonl", options, iter(()), [])
    source.batches = _batches([corpus] if isinstance(corpus, Sentence) else corpus, source)
    return source


def _batches(sentences: Iterable[Sentence], source: Source) -> Iterator[Batch]:
    remaining = iter(sentences)
    while group := list(islice(remaining, SENTENCES_AT_ONCE)):
        for sentence in group:
            if not isinstance(sentence, Sentence) or len(sentence.tokens) != len(sentence.labels):
                raise CslidError(f"{source.name} must hold Sentences with a label for each token, not {sentence!r:.60}")
        words = list(chain.from_iterable(sentence.tokens for sentence in group))
        labels = list(chain.from_iterable(sentence.labels for sentence in group))
        has_word_labels = any(label != NO_LABEL for label in labels)
        if source.options.sentence_labels and not has_word_labels and any(sentence.label for sentence in group):
            line_labels = [sentence.label or NO_LABEL for sentence in group]
            yield RawBatch([sentence.text for sentence in group], sentence_labels=line_labels)
        else:
            lengths = [len(sentence.tokens) for sentence in group]
            yield WordBatch(words, source.translate(labels, words), lengths=lengths, fields=[s.fields for s in group])
